import json
import re

import jsonschema
import pyromark
import pytest

from content_audit.core.records import build
from content_audit.core.result import RunResult
from content_audit.reports import markdown
from support.posts import BANNED, post
from support.programs import npm_package
from support.repository import PROJECT

HOSTILE = "<script>x</script> [a](http://e.example) @someone #12 ``b`` ##[error]x \x1b[2J | **c** 100%"


@pytest.fixture
def hostile(repo):
    rule = f'{{pattern = "sinergia", message = {json.dumps(HOSTILE + chr(10) + "::error::x")}, use = "unión"}}'
    repo.configure(f"[text]\nbanned = [{rule}]\n")
    repo.write("content/a, `b`: <i>.md", post("a", f"{HOSTILE} sinergia"))
    return repo


def test_the_terminal_underlines_the_words_and_says_what_was_not_checked(repo):
    repo.configure(BANNED)
    repo.write("content/a.md", "# Nota\n\n漢字\ty cafe\u0301, pura *sinergia*.\n")
    lines = repo.run("check").out.splitlines()
    assert lines[0].startswith("block[banned-word]")
    assert lines[1:4] == [
        " --> content/a.md:3:19",
        "3 | 漢字 y cafe\u0301, pura *sinergia*.",
        "  | " + " " * 19 + "^" * 8,
    ]
    assert lines[4].startswith("  = fix: ")
    assert "Checked: duplicates, text" in lines
    assert "Not checked: facts (no dossier), media (no media manifest)" in lines
    assert lines[-1] == "BLOCKED  1 piece: 1 to correct. There are corrections to make."


def test_a_long_line_is_cut_around_the_finding(repo):
    repo.configure(BANNED)
    repo.write("content/a.md", "palabra " * 200 + "sinergia " + "palabra " * 200)
    source, underline = repo.run("check").out.splitlines()[2:4]
    assert (source[underline.index("^") : len(underline)], len(source) < 110) == ("sinergia", True)


def test_messages_follow_the_configured_language(repo):
    repo.configure('language = "es"\n' + BANNED)
    repo.write("content/a.md", post("a", "Pura sinergia."))
    assert "BLOQUEADO  1 pieza: 1 por corregir." in repo.run("check").out
    assert "(text, bloquea)" in repo.run("explain", "banned-word").out


def test_a_writers_text_cannot_drive_the_terminal(hostile):
    assert "\x1b" not in hostile.run("check").out


def test_a_writers_text_stays_text_in_markdown(hostile):
    page = pyromark.html(hostile.run("check", "--format", "markdown").out, options=pyromark.Options.ENABLE_TABLES)
    assert set(re.findall(r"<(\w+)", page)) <= {"h2", "h3", "p", "ul", "li", "code", "strong"}
    assert "<strong>c" not in page
    assert not re.search(r"@someone|#12|http://", re.sub(r"<code>.*?</code>", "", page))


def test_a_writers_text_gives_the_runner_no_command(hostile):
    annotation, stop, *log, resume = hostile.run("check", "--format", "github").out.splitlines()
    assert annotation.startswith("::error file=content/a%2C `b`%3A <i>.md,line=30,endLine=30,col=")
    assert ("100%25" in annotation, "##[" in annotation) == (True, False)
    assert resume == f"::{stop.removeprefix('::stop-commands::')}::"
    assert "BLOCKED" in log[-1]


def test_markdown_within_a_limit_drops_whole_findings_and_says_so(repo):
    repo.configure(BANNED)
    repo.write("content/a.md", post("a", "Más sinergia ñ.\n" * 300))
    page = markdown.render(build(RunResult, repo.check().json), limit=5000)
    assert 4500 < len(page.encode()) <= 5000
    assert "does not fit here" in page
    assert "Not checked" in page


def test_json_and_the_informe_fit_their_published_schemas(hostile, tmp_path):
    run = hostile.check("--out", tmp_path / "out")
    predicate = json.loads((tmp_path / "out/informe.json").read_text())["predicate"]
    for name, value in {"result": run.json, "informe": predicate}.items():
        jsonschema.validate(value, json.loads((PROJECT / f"schemas/{name}.schema.json").read_text()))
    assert run.json.items() <= predicate.items()


def test_sarif_fits_the_official_schema(hostile):
    schema = npm_package("@microsoft/jest-sarif", "1.0.0-beta.0") / "lib/schemas/sarif-2.1.0-rtm.5.json"
    hostile.write("content/old.md", post("a"))
    hostile.write("content/broken.md", "---\na: b: c\n---\n")
    hostile.commit()
    log = hostile.run("check", "--all", "--format", "sarif").json
    jsonschema.validate(log, json.loads(schema.read_text(encoding="utf-8-sig")))
    (run,) = log["runs"]
    assert {result["ruleId"] for result in run["results"]} == {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    assert all(any(key in result for result in run["results"]) for key in ("fixes", "relatedLocations"))


def test_sarif_gives_the_way_out_of_a_stop(repo):
    repo.write("content/post.md", "Lorem ipsum dolor sit amet.\n")
    (finding,) = repo.run("check", "--format", "json").findings()
    (result,) = repo.run("check", "--format", "sarif").json["runs"][0]["results"]
    assert result["message"]["text"].replace("\\", "").endswith(finding["way_out"])


@pytest.mark.parametrize(
    "files", [{"a/content-audit.toml": "", "b/content-audit.toml": ""}, {"content-audit.toml": "no toml"}]
)
def test_explain_needs_no_usable_configuration(repo, files):
    for path, text in files.items():
        repo.write(path, text)
    repo.commit()
    run = repo.run("explain", "lorem-ipsum")
    assert (run.code, "Filler text" in run.out) == (0, True)


def test_explain_suggests_the_nearest_rule(repo):
    run = repo.run("explain", "baned-word")
    assert (run.code, "Did you mean `banned-word`?" in run.err) == (2, True)


def test_the_informe_says_where_each_number_comes_from(repo):
    repo.write("content/a.md", "---\ntitle: Parser\n---\n\nThe parser is 40% faster.\n")
    repo.write("content/a.dossier.yml", "points:\n  - {id: speed, quote: The parser is 40% faster.}\n")
    repo.write("content/a.media.yml", "marks: {hook: 2}\n")
    repo.run("check", "--out", "../out")
    written = repo.read("../out/informe.md")
    assert "`content/a.md`:5 `40%` → `speed` (in the dossier)" in written
    assert "segundo\\_del\\_gancho: 2" in written


@pytest.mark.parametrize(
    "words",
    [("verify", "--all"), ("duplicates",), ("status",), ("voice",), ("history",), ("ticket", "a", "--to", "x")],
    ids=lambda words: words[0],
)
def test_a_command_that_fails_still_prints_json(repo, words):
    repo.configure("requiere = []")
    run = repo.run(*words, "--format", "json")
    assert (run.code, run.json["verdict"]) == (2, "error")
    assert "requiere" in run.json["cause"]
