"""Each point's quote is sought at its `url`. Every page here is on a server that the test starts."""

import hashlib
import json

import pytest

from content_audit.core import parallel
from support.page_server import serving
from support.sources import PAGE, QUOTE, VERIFYING, pdf

INVENTED = "Our new parser is up to 60% faster."
ARTICLE = "<p>" + "We wrote much more about the parser here. " * 60
UNREADABLE = {
    "HTTP 404": (404, {}, PAGE),
    "HTTP 503": (503, {}, ""),
    "a login": "<h1>Acme</h1><p>Please sign in to continue.</p>",
    "a paywall": f'<script type="application/ld+json">{{"isAccessibleForFree": false}}</script>{ARTICLE}',
    "a script": '<div id="root"></div><script src="app.js"></script>',
    "is gone": "<title>Page not found</title><p>We could not find that page for you.</p>",
    "home page": (302, {"Location": "/"}, ""),
    "not a web page": (200, {"Content-Type": "image/png"}, b"\x89PNG"),
    "a scan": pdf(),
    "damaged": pdf("Words")[:200],
}


@pytest.fixture
def web(repo):
    repo.configure(VERIFYING)
    with serving() as server:
        server.pages |= {"/launch": PAGE, "/": ARTICLE}
        server.launch = f"{server.url}/launch"
        yield server


def dossier(*points):
    return json.dumps({"points": [{"id": f"p{n}", "quote": QUOTE} | each for n, each in enumerate(points)]}, indent=1)


def sources(run):
    return run.pieces["content/a.md"]["gates"]["facts"]["details"]["sources"]


def test_each_point_is_found_confirmed_or_not_checked_and_a_page_is_fetched_once(piece, web):
    points = ({"url": web.launch}, {"url": f"{web.launch}#speed"}, {"confirmed_by": "ana"}, {})
    run = piece("News.\n", dossier=dossier(*points))
    assert [each["state"] for each in sources(run)] == ["found", "found", "confirmed", "not_checked"]
    assert sources(run)[0]["page_sha256"] == hashlib.sha256(PAGE.encode()).hexdigest()
    assert (run.code, web.asked, [each["rule"] for each in run.findings()]) == (0, ["/launch"], ["unchecked-source"])


def test_the_informe_says_of_each_point_who_looked_and_shows_a_sum(repo, piece, web, tmp_path):
    fee = {"quote": "The fee rises from $8 to $10 <b>now</b>."}
    piece("The fee is up 25%.\n", dossier=dossier({"url": web.launch}, {"confirmed_by": "ana"}, fee))
    repo.check("content/a.md", "--out", str(tmp_path / "out"))
    for name in ("informe.md", "informe.html"):
        page = (tmp_path / "out" / name).read_text(encoding="utf-8")
        digest = hashlib.sha256(PAGE.encode()).hexdigest()[:16]
        for words in ("found in its source", digest, "confirmed by ana", "not checked", "1 of 3", "(10 − 8) ÷ 8 = 25%"):
            assert words in page
        assert "<b>now" not in page


def test_an_invented_quote_blocks_with_the_nearest_passage_whoever_confirmed_it(piece, web):
    run = piece("News.\n", dossier=dossier({"url": web.launch, "quote": INVENTED, "confirmed_by": "ana"}))
    [finding] = run.findings()
    assert (run.code, finding["rule"], finding["path"]) == (1, "quote-not-in-source", "content/a.dossier.yml")
    assert finding["related"][1]["text"] == "Our new parser is up to 40 % faster."


@pytest.mark.parametrize(("unseen", "code"), [("Nobody has ever lost a file.", 1), ("It never crashes.", 3)])
def test_words_in_a_script_block_and_words_that_a_click_may_show_go_to_a_person(piece, web, unseen, code):
    assert piece("News.\n", dossier=dossier({"url": web.launch, "quote": unseen})).code == code


def test_a_page_that_cannot_be_read_goes_to_a_person_with_its_cause(piece, web):
    web.pages |= {f"/{n}": page for n, page in enumerate(UNREADABLE.values())}
    run = piece("News.\n", dossier=dossier(*({"url": f"{web.url}/{n}"} for n in range(len(UNREADABLE)))))
    assert (run.code, {each["state"] for each in sources(run)}) == (3, {"not_checked"})
    for cause, finding in zip(UNREADABLE, run.findings("unreadable-source"), strict=True):
        assert cause in finding["message"]


def test_one_approval_covers_a_dead_page_and_the_pieces_statistics(repo, piece, web):
    points = dossier({"url": f"{web.url}/gone"})
    assert len(piece("It has 900 users. Only 37% of cats purr.\n", dossier=points).findings()) == 3
    assert (repo.run("approve", "content/a.md").code, repo.check("content/a.md").code) == (0, 0)


def test_a_private_address_needs_the_policys_leave(repo, piece, web):
    repo.configure("[facts]\nverify_sources = true")
    run = piece("News.\n", dossier=dossier({"url": web.launch}))
    assert (run.code, web.asked) == (3, [])
    assert "network.private" in run.findings()[0]["message"]


def test_a_file_is_a_source_only_inside_the_repository_and_never_its_own(repo, piece, web, outside):
    repo.write("content/launch.txt", QUOTE)
    repo.write(".gitignore", "ignored.txt\n")
    repo.write("content/ignored.txt", QUOTE)
    urls = ("launch.txt", "ignored.txt", str(outside("a.txt", QUOTE)), "a.dossier.yml", "a.md")
    run = piece(f"{QUOTE}\n", dossier=dossier(*({"url": url} for url in urls)))
    assert [each["state"] for each in sources(run)] == ["found", *["not_checked"] * 4]


def test_nothing_is_fetched_on_a_commit_offline_or_unasked_and_the_result_says_so(repo, piece, web):
    points = dossier({"url": web.launch, "quote": INVENTED})
    offline = piece("News.\n", "content/a.md", "--offline", dossier=points)
    repo.git("add", "-A")
    staged = piece("News.\n", "--staged", dossier=points)
    repo.configure("")
    off = piece("News.\n", dossier=points)
    assert [(run.code, sources(run)[0]["state"]) for run in (offline, staged, off)] == [(0, "not_checked")] * 3
    assert "search of sources" in " ".join(offline.pieces["content/a.md"]["narrowed"])
    assert ("is off" in sources(off)[0]["reason"], web.asked) == (True, [])


def test_a_quote_that_a_seal_found_outlives_its_page_and_a_changed_one_does_not(repo, piece, web, tmp_path):
    piece("News.\n", dossier=dossier({"url": web.launch}))
    first = repo.check("content/a.md", "--out", str(tmp_path / "out"))
    del web.pages["/launch"]
    web.asked.clear()
    later = piece("News, with no typo.\n", dossier=dossier({"url": web.launch}))
    assert (later.code, sources(later), web.asked) == (0, sources(first), [])
    assert piece("News.\n", dossier=dossier({"url": web.launch, "quote": INVENTED})).code == 3


def test_a_branch_answers_for_the_points_that_it_adds(repo, piece, web):
    old = {"url": web.launch, "quote": INVENTED}
    piece("News.\n", "content/a.md", "--offline", dossier=dossier(old))
    repo.commit()
    run = piece("More news.\n", "--base", "HEAD", dossier=dossier(old, {"url": web.launch, "quote": "It is free."}))
    assert sorted(each["severity"] for each in run.findings()) == ["advice", "block"]


SAID, MADE_UP = "Traffic rose 12% to 4,300 ships.", "The director resigned after the audit found irregular payments."
BANNER = '<div class="cookie-banner"><p>Before you continue, accept cookies to go on.</p></div>'
MENU = "<nav>" + '<a href="/x">Section name here</a> ' * 120 + "</nav>"
STORY = f"<article><p>{SAID}</p>{ARTICLE[:900]}</article>"
REAL_PAGES = {
    "footnote": ("<p>Traffic rose 12%<sup>2</sup> to 4,300 ships.", SAID, "found"),
    "linked-footnote": ('<p>Traffic rose<a href="#n1"><sup>1</sup></a> 12% to 4,300 ships.', SAID, "found"),
    "raised-digit": ("<p>Traffic¹ rose 12% to 4,300 ships.", SAID, "found"),
    "copied-footnote": ('<p>It rose sharply<sup><a href="#n">1</a></sup> in May.', "rose sharply1 in May", "found"),
    "pdf-footnote": (pdf("Traffic rose sharply1 in May."), "Traffic rose sharply in May.", "found"),
    "power": ("<p>There are 10<sup>6</sup> cells in it.", "There are 10 cells in it.", "absent"),
    "soft-hyphens": ("<p>La in&shy;ver&shy;si&oacute;n creci&oacute;.", "La inversión creció.", "found"),
    "styled-number": ("<p>We have <b>4,</b><b>300</b> ships.", "We have 4,300 ships.", "found"),
    "half-a-price": ("<p>The plan costs <b>$19</b><span>.99</span> a month.", "The plan costs $19", "absent"),
    "row": ("<table><tr><td>Vigo<td>120<td>340</table>", "Vigo 120 340", "found"),
    "joined-cells": ("<table><tr><td>Vigo<td>120<td>340</table>", "Vigo 120340", "absent"),
    "link-label": ('<p>Traffic <a>rose<i class="sr-only"> (new tab)</i></a> 12% to 4,300 ships.', SAID, "found"),
    "advert": ("<p>Traffic rose.</p><aside>Advertisement</aside><p>It fell.", "Traffic rose. It fell.", "found"),
    "streamed": (f'<div hidden id="S:0"><p>{SAID}</p></div>', SAID, "found"),
    "markdown": ((200, {"Content-Type": "text/markdown"}, "Traffic [rose](/a/b) 12% to 4,300 ships."), SAID, "found"),
    "banner": (BANNER + STORY, MADE_UP, "absent"),
    "login-box": (f'<nav>Sign in to comment <input type="password"></nav>{STORY}', MADE_UP, "absent"),
    "open-article": (f'<div class="no-paywall">{STORY}</div>', MADE_UP, "absent"),
    "accordion": (f"<p>Questions.</p><button>Traffic</button><div hidden><p>{SAID}</p></div>", SAID, "not_checked"),
    "closed-tab": (f'<p>Results.</p><div class="tab" style="display: none">{SAID}</div>', SAID, "not_checked"),
    "details": (f"<details><summary>Traffic</summary><p>{SAID}</p></details>", SAID, "found"),
    "not-in-the-tab": (f'{STORY}<div style="display:none">Other news.</div>', MADE_UP, "absent"),
    "only-in-a-script": (f'{STORY}<script>"{MADE_UP}"</script>', MADE_UP, "absent"),
    "only-a-banner": (BANNER, SAID, "not_checked"),
    "wall-under-a-menu": (f"{MENU}<p>Subscribe to continue reading.", SAID, "not_checked"),
    "gone-under-a-menu": (f"{MENU}<h1>Page not found</h1>", SAID, "not_checked"),
    "script-under-a-menu": (f'{MENU}<div id="root"></div><script src="a.js"></script>', SAID, "not_checked"),
    "moved": ('<meta http-equiv="refresh" content="0; url=/new"><p>Click here to go on.', SAID, "not_checked"),
}


def test_what_interrupts_or_surrounds_an_article_changes_nothing(piece, web):
    web.pages |= {f"/{name}": page for name, (page, _, _) in REAL_PAGES.items()}
    points = ({"id": name, "url": f"{web.url}/{name}", "quote": quote} for name, (_, quote, _) in REAL_PAGES.items())
    states = {each["point"]: each["state"] for each in sources(piece("News.\n", dossier=dossier(*points)))}
    assert states == {name: state for name, (_, _, state) in REAL_PAGES.items()}


def test_a_large_run_fetches_in_one_process_wherever_the_dossiers_are(repo, web, monkeypatch):
    monkeypatch.setattr(parallel, "workers_for", lambda pieces: 1 if parallel._work or pieces < 2 else 2)
    repo.write("sources.yml", dossier({"url": web.launch}))
    for name in "abcde":
        repo.write(f"content/{name}.md", f"---\naudit: {{dossier: ../sources.yml}}\n---\nNews of {name}.\n")
    assert sources(repo.check("--all", "--only", "facts"))[0]["state"] == "found"
    assert web.asked == ["/launch"]
