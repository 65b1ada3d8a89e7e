"""`dossier add`, against a server that the test starts."""

import pytest
import yaml

from content_audit.core.errors import AuditError
from content_audit.engine.workspace import Workspace
from content_audit.features.dossier.add import add_to_dossier
from content_audit.features.dossier.results import AddRequest
from support.page_server import serving
from support.sources import PAGE, QUOTE, VERIFYING, pdf

PIECE, DOSSIER = "content/a.md", "content/a.dossier.yml"


@pytest.fixture
def web(repo):
    repo.configure(VERIFYING)
    repo.write(PIECE, "There is news.\n")
    with serving() as server:
        server.pages["/launch"] = PAGE
        server.launch = f"{server.url}/launch"
        yield server


def add(repo, *arguments):
    return repo.run("dossier", "add", PIECE, *map(str, arguments))


def points(repo):
    return yaml.safe_load((repo.root / DOSSIER).read_bytes())["points"]


def test_a_true_quote_is_written_once_with_the_pages_date_and_author(repo, web):
    assert add(repo, web.launch, "--quote", QUOTE).code == 0
    written = f'points:\n  - id: "p1"\n    quote: "{QUOTE}"\n    url: "{web.launch}"\n'
    assert repo.read(DOSSIER) == f'{written}    date: "2026-09-01"\n    speaker: "Acme"\n'
    assert "already" in add(repo, web.launch, "--quote", QUOTE).out
    assert len(points(repo)) == 1


def test_an_invented_quote_writes_nothing_and_shows_the_nearest_passage(repo, web):
    run = add(repo, web.launch, "--quote", "Our new parser is 40% faster.")
    assert (run.code, (repo.root / DOSSIER).exists()) == (1, False)
    assert "«Our new parser is up to 40 % faster.»" in run.out


@pytest.mark.parametrize(
    "before",
    [
        b"# Sources\npoints:\n- id: p2  # mine\n  quote: Old words.\n\n# The end\naliases: {Acme: [ACME]}\n",
        b"\xef\xbb\xbf# Sources\r\npoints:\r\n    -\r\n      id: p2\r\n      quote: >\r\n        Old words.\r\n",
        b"# Sources\npoints: [{id: p2, quote: Old words.}]",
        b"# Sources\npoints: []\n",
        b"# Sources, se\xf1or\npoints:\n",
        b"# Sources\n",
    ],
)
def test_the_file_keeps_its_comments_order_and_line_ends(repo, web, before):
    repo.write(DOSSIER, before)
    assert add(repo, web.launch, "--quote", QUOTE, "--level", "self_reported").code == 0
    after = (repo.root / DOSSIER).read_bytes()
    assert all(line in after for line in before.splitlines(keepends=True) if b"points" not in line)
    assert (b"\r" in before) == (after.count(b"\r\n") == after.count(b"\n"))
    read = Workspace.open(repo.root).site.piece(PIECE).dossier.points
    assert [point.id for point in read] == (["p2", "p3"] if b"p2" in before else ["p1"])
    assert (read[-1].quote, read[-1].level) == (QUOTE, "self_reported")


def test_passages_are_proposed_from_the_pieces_links_and_those_picked_trace_its_figures(repo, web):
    text = f"[The beta]({web.launch}) had 1,840 testers. The plan costs $17 a month.\n\n"
    repo.write(PIECE, f"{text}[Elsewhere]({web.url}/gone), 63% of cats purr. Wait 20 minutes.\n")
    result = add(repo, "--format", "json").json
    assert [(each["quote"], each["supports"], each["differs_from"]) for each in result["proposals"]] == [
        ("The beta had 1,840 testers in twelve countries.", ["1,840"], []),
        ("The plan costs $14 a month.", [], ["$17"]),
    ]
    assert (result["unmatched"], len(result["unread"]), (repo.root / DOSSIER).exists()) == (["63%"], 1, False)
    assert "--pick" in add(repo).out
    assert add(repo, "--pick", "3").code == 2
    assert add(repo, "--pick", "1").code == 0
    details = repo.check("--only", "facts").pieces[PIECE]["gates"]["facts"]["details"]
    assert (details["figures"][0]["state"], details["sources"][0]["state"]) == ("traced", "found")
    assert len(add(repo, "--format", "json").json["proposals"]) == 1


def test_a_pdf_in_the_repository_is_cited_by_its_path(repo, web):
    lines = ("Trial", "In our trial of the new parser, a group of 312 inter-", "national users saw no crash.")
    repo.write("sources/the trial.pdf", pdf(*lines))
    repo.write(PIECE, "The trial had 312 users.\n")
    assert add(repo, "sources/the trial.pdf", "--pick", "all").code == 0
    quote = "In our trial of the new parser, a group of 312 international users saw no crash."
    assert points(repo) == [
        {"id": "p1", "quote": quote, "url": "../sources/the trial.pdf", "date": "2026-03-04", "speaker": "Northlab"}
    ]
    assert repo.check(PIECE, "--only", "facts").findings() == []


def test_a_saved_copy_may_lie_anywhere_but_only_for_a_caller_that_gives_a_path(repo, web, outside):
    saved = outside("saved.html", PAGE)
    assert "cannot seek" in add(repo, saved, "--quote", QUOTE).out
    assert add(repo, saved, "--quote", QUOTE, "--cite", web.launch, "--id", "speed").code == 0
    assert [(each["id"], each.get("url")) for each in points(repo)] == [("p1", None), ("speed", web.launch)]
    with pytest.raises(AuditError, match="nor a file in the repository"):
        add_to_dossier(Workspace.open(repo.root), AddRequest(PIECE, str(saved), QUOTE))


def test_bad_input_is_an_error_that_names_the_cause(repo, web):
    repo.write(DOSSIER, "points: [{id: a, quote: Old words.}]\n")
    for arguments, cause in [
        ((f"{web.url}/gone", "--quote", QUOTE), "HTTP 404"),
        ((web.launch, "--quote", " "), "is empty"),
        ((web.launch, "--quote", QUOTE, "--id", "a"), "another point"),
        ((web.launch, "--quote", QUOTE, "--date", "01/09/2026"), "one reading"),
        ((PIECE, "--quote", "There is news."), "their own source"),
        (("nothing.pdf",), "nothing.pdf"),
        ((), "no outside page"),
    ]:
        run = add(repo, *arguments)
        assert (run.code, cause in run.err) == (2, True), run.err
    assert len(points(repo)) == 1


def test_proposals_are_the_articles_clean_sentences_and_rows_with_its_own_date(repo, web):
    web.pages["/port"] = (
        '<aside><time datetime="2020-01-01">Old</time> Most read: 4,300 ships that changed history</aside>'
        '<article><time datetime="2026-02-03">3 February</time>'
        "<p>Traf&shy;fic rose 12%<sup>1</sup> to 4,300&nbsp;ships in 2025.<sup>2</sup></p>"
        "<table><tr><th>Terminal<th>Containers<th>Share<tr><td>North<td>212,400<td>63%</table></article>"
    )
    repo.write(PIECE, "Traffic rose 12%, to 4,300 ships.\n\nThe North terminal moved 212,400 containers.\n")
    assert add(repo, f"{web.url}/port", "--pick", "all").code == 0
    assert [(each["quote"], each["date"]) for each in points(repo)] == [
        ("Traffic rose 12% to 4,300 ships in 2025.", "2026-02-03"),
        ("North | 212,400 | 63%", "2026-02-03"),
    ]
