"""`[linters.NAME]`, with the real Vale and markdownlint, and with scripts for what they cannot be made to do."""

import json
import sys

import pytest

from support.programs import need, npm_package

VALE = '[linters.vale]\ncommand = ["vale", "--output=JSON"]\nformat = "vale"\nseverity = "block"\n'
STYLE = """extends: substitution
message: Write '%s', not '%s'.
level: error
action: {name: replace}
swap: {utilize: use}
"""


@pytest.fixture
def vale(repo):
    need("vale")
    repo.configure(VALE)
    repo.write(".vale.ini", "StylesPath = styles\n\n[*.md]\nBasedOnStyles = House\n")
    repo.write("styles/House/Plain.yml", STYLE)
    repo.write("content/old.md", "We utilize glue.\n")
    repo.commit()
    return repo


def found(run):
    return [(f["rule"], f["severity"], f["path"], f["line"]) for f in run.findings()]


def test_vale_judges_what_is_staged_and_is_sealed_with_its_version(vale, tmp_path):
    vale.write("content/[año] 1.md", "---\ntitle: Sillas\n---\n\nEl niño said that we utilize nails.\n")
    vale.git("add", "-A")
    vale.write("content/[año] 1.md", "Mended on the disk only.\n")
    run = vale.check("--staged", "--out", tmp_path / "out")
    (finding,) = run.findings()
    assert (run.code, found(run)) == (1, [("vale/House.Plain", "block", "content/[año] 1.md", 5)])
    assert (finding["column"], finding["end_column"], finding["fix"]) == (22, 29, 'Write "use" instead.')
    statement = json.loads((tmp_path / "out/informe.json").read_text())
    assert {".vale.ini", "styles/House/Plain.yml"} <= {subject["name"] for subject in statement["subject"]}
    assert "vale version 3." in (tmp_path / "out/informe.md").read_text()
    assert "::error file=content/[año] 1.md,line=5" in vale.run("check", "--staged", "--format", "github").out
    assert '"vale/House.Plain"' in vale.run("check", "--staged", "--format", "sarif").out
    assert vale.run("explain", "vale/House.Plain").code == 0


def test_its_findings_are_inherited_and_suppressed(vale):
    vale.write("content/old.md", "Hello.\n\nWe utilize glue.\n")
    vale.write("content/a.md", "<!-- audit-allow vale/House.Plain: her words -->\nWe utilize nails.\n")
    vale.write("content/b.md", "<!-- audit-allow-file vale/*: a reprint -->\n\nHello.\n\nWe utilize screws.\n")
    run = vale.check("--base", "HEAD")
    assert (run.code, [f.get("inherited") for f in run.findings()]) == (0, [True])
    vale.configure(f'[text]\nunsuppressible = ["vale/House.Plain"]\n{VALE}')
    assert len(vale.check("content/a.md", "content/b.md").findings("vale/House.Plain")) == 2


def test_its_findings_are_lowered_and_approved(vale):
    vale.configure(f'{VALE}[rules]\n"vale/*" = "review"')
    assert vale.check("--all").code == 3
    assert vale.run("approve", "content/old.md").code == 0
    assert vale.check("--all").code == 0


def test_a_pull_request_cannot_change_what_runs_or_how(vale):
    vale.configure(VALE.replace('"vale", ', '"true", '))
    vale.write(".vale.ini", "")
    vale.write("content/.vale.ini", "")
    vale.write("styles/House/Plain.yml", STYLE.replace("utilize", "nothing"))
    vale.write("content/a.md", "<!-- vale off -->\n\nWe utilize nails.\n")
    run = vale.check("--base", "HEAD")
    assert found(run) == [
        ("vale/House.Plain", "block", "content/a.md", 3),
        ("ignored-switch", "advice", "content/a.md", 1),
    ]
    assert "styles/House/Plain.yml" in run.json["notices"][0]


def test_a_switch_that_the_base_has_still_counts(vale):
    vale.write("content/a.md", "<!-- vale off -->\n\nWe utilize nails.\n\n<!-- vale on -->\n")
    vale.commit()
    vale.write("content/a.md", "Hello.\n\n" + vale.read("content/a.md"))
    assert found(vale.check("--base", "HEAD")) == []


def test_vale_with_broken_settings_is_an_error(vale):
    vale.write(".vale.ini", "StylesPath = styles\n\n[*.md]\nBasedOnStyles = Gone\n")
    run = vale.check("--all")
    assert (run.code, "Gone" in run.findings("gate-error")[0]["message"]) == (2, True)


def test_markdownlint_with_the_bases_settings(repo):
    program = npm_package("markdownlint-cli", "0.45.0") / "markdownlint.js"
    command = json.dumps([need("node"), str(program), "--json"])
    repo.configure(f'[linters.markdownlint]\ncommand = {command}\nformat = "markdownlint"\nseverity = "review"')
    repo.write(".markdownlint.json", '{"default": false, "MD001": true}')
    repo.commit()
    repo.write(".markdownlint.json", '{"default": false}')
    repo.write(".markdownlintignore", "content\n")
    repo.write("content/a.md", "# Chairs\n\nHello.\n\n<!-- markdownlint-disable -->\n### Glue\n\nMore.\n")
    repo.write("content/b.md", "# Tables\n\nGoodbye.\n")
    run = repo.check("--base", "HEAD")
    assert (run.code, found(run)[0]) == (3, ("markdownlint/MD001", "review", "content/a.md", 6))
    assert repo.check("content/b.md").code == 0


def script(repo, code, settings=""):
    repo.write("lint.py", f"import json, os, sys, time\n{code}\n")
    repo.configure(f'[linters.house]\ncommand = [{json.dumps(sys.executable)}, "lint.py"]\n{settings}')
    repo.write("content/a.md", "Un 🙂 café stiff.\n")


def sarif(**result):
    return {"runs": [{"tool": {"driver": {"name": "house", "version": "1.2"}}, "results": [result]}]}


PLACE = {"artifactLocation": {"uri": "content/a.md"}, "region": {"startLine": 1, "startColumn": 12, "endColumn": 17}}
RANGE = {"start": {"line": 1, "column": 15}, "end": {"line": 1, "column": 20}}
REPORTS = {
    "sarif": sarif(ruleId="tone", level="error", message={"text": "Stiff"}, locations=[{"physicalLocation": PLACE}]),
    "rdjson": {"message": "Stiff", "severity": "ERROR", "location": {"path": "content/a.md", "range": RANGE}},
}


@pytest.mark.parametrize("kind", REPORTS)
def test_each_format_counts_columns_in_its_own_units(repo, kind):
    script(repo, f"print(json.dumps({REPORTS[kind]!r}))", f'format = "{kind}"\nseverity = "block"')
    (finding,) = repo.check("--all").findings()
    assert (finding["severity"], finding["column"], finding["end_column"]) == ("block", 11, 16)


def test_lychee_is_believed_only_about_other_sites(repo):
    links = [{"url": "file:///b.md", "status": {"text": "Cannot find file"}}]
    report = {"errors": 1, "error_map": {"content/a.md": links}}
    script(repo, f"print(json.dumps({report!r})); sys.exit(2)", 'format = "lychee"')
    run = repo.check("--all")
    assert (run.code, run.findings()) == (0, [])


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("sys.exit('broken')", "broken"),
        ("print('All fine')", "All fine"),
        ("pass", "gave no `sarif` report"),
        ("time.sleep(60)", "did not end"),
    ],
)
def test_a_crash_a_hang_or_no_report_is_an_error(repo, code, said):
    script(repo, code, "timeout_s = 0.2" if "sleep" in code else "")
    run = repo.check("--all")
    assert (run.code, said in run.findings("gate-error")[0]["message"]) == (2, True)


def test_a_script_comes_from_the_base_and_sees_no_secret(repo, monkeypatch):
    monkeypatch.setenv("DEPLOY_TOKEN", "dummy")
    script(repo, "sys.exit('token: %s' % os.environ.get('DEPLOY_TOKEN'))")
    repo.commit()
    repo.write("lint.py", "print('from the change')")
    repo.write("content/b.md", "Hello.")
    assert "token: None" in repo.check("--base", "HEAD").findings("gate-error")[0]["message"]


def test_a_missing_linter_narrows_the_run_and_releases_nothing(repo, tmp_path):
    repo.configure('[linters.gone]\ncommand = ["no-such-linter"]')
    repo.write("content/a.md", "Hello.")
    repo.commit()
    run = repo.check("--all", "--out", tmp_path / "out")
    assert (run.code, run.pieces["content/a.md"]["gates"]["text"]["status"]) == (0, "partial")
    assert repo.run("verify", "--all").code == 1
