"""What a writer reads after a model's audit."""

import re

import pytest

from support.audits import ANALYSIS, CASE, CLOSE, FILLER, HOOK, PROMISE, TITLE, auditor, false, true, use
from support.browser import look_at

NEW_TITLE = "Your chair wobbles, but not because of its legs"
GUARANTEE = "Cut «clamp it overnight», which promises too much."
RETITLE = "Say in the title what the reader gains."
ANSWERS = {
    "titulo_curiosidad": false(f"«{TITLE}» leaves nothing open.", RETITLE, reemplazo=NEW_TITLE),
    "titulo_solucion": false(f"«{TITLE}» names no gain.", RETITLE, reemplazo=NEW_TITLE),
    "tiene_gancho_5s": false(f"«{HOOK}» is slow.", "Open with the beech chair."),
    "sin_relleno": false(),
    "cierre_con_gancho": false(f"«{CLOSE}»", "Name the table that nobody could level."),
    "sin_promesas_de_resultado": false(f"«{PROMISE}» is a guarantee.", GUARANTEE),
    "caso_concreto": true(f"«{CASE}»"),
}


@pytest.fixture
def shown(site, server, tmp_path):
    use(site, server, 'profile = "newsletter"')
    server.steps = [auditor(**ANSWERS)]
    run = site.run("chair", "--out", tmp_path / "out")
    assert str(tmp_path / "out/informe.html") in run.err
    return {"text": run.out} | {kind: (tmp_path / f"out/informe.{kind}").read_text() for kind in ("md", "html")}


def test_the_gravest_leads_and_points_that_share_a_remedy_are_one_item(shown):
    for text in shown.values():
        order = ("Do these first", "promises too much", RETITLE, NEW_TITLE, "Open with the beech", "Editing", "Close")
        places = [text.index(words) for words in order]
        assert places == sorted(places)
        assert "5 to correct" in text
        assert ANALYSIS.strip() in text
        assert "… names no gain." in text
    assert shown["text"].count(RETITLE) == shown["md"].count(RETITLE) == 1


def test_the_stock_sentence_is_added_only_to_a_bare_quotation(shown):
    reasons = re.findall(r"why: (.*)", shown["text"])
    assert f"«{FILLER}» adds nothing." in reasons
    assert [reason for reason in reasons if CLOSE in reason] != [f"«{CLOSE}»"]


def test_on_a_phone_the_first_thing_to_do_is_on_the_first_screen(shown, tmp_path):
    seen = look_at(
        tmp_path / "out/informe.html",
        360,
        """{
          fits: page.documentElement.scrollWidth <= page.documentElement.clientWidth,
          first: page.querySelector('#finding-1').getBoundingClientRect().bottom,
          holds: [...page.querySelectorAll('.holds tr')].map(row => row.innerText),
          text: page.body.innerText,
        }""",
    )
    assert seen["fits"] and seen["first"] < 640
    assert any("concrete case" in row and CASE in row for row in seen["holds"])
    assert not [point for point in ANSWERS if point in seen["text"]]


def test_a_pass_is_a_few_lines_that_give_each_remedy_once(repo):
    for n in range(6):
        repo.write(
            f"content/{n}.md",
            f"---\naudit: {{profile: {('post', 'articulo', 'newsletter')[n % 3]}}}\n---\n\nNota {n}.\n",
        )
    checked, skipped, partial, verdict = repo.run("check").out.splitlines()
    assert (checked, skipped) == (
        "Checked: duplicates, text",
        "Not checked: facts (no dossier), media (no media manifest)",
    )
    assert re.fullmatch(r"In part: audit: \d+ of \d+ points not judged\. To have a model judge, set [^;]*", partial)
    assert verdict.startswith("PASS  6 pieces")


def test_reasons_that_differ_only_in_a_files_name_are_said_once(repo):
    for n in range(3):
        repo.write(f"content/{n}.md", f"---\naudit: {{profile: video_corto}}\n---\n\nNota {n}.\n")
        repo.write(f"content/{n}.media.yml", "marks: {hook: 0}\n")
    (line,) = [line for line in repo.run("check").out.splitlines() if "media" in line]
    assert line.endswith("`content/0.media.yml` (and 2 more like it)")
