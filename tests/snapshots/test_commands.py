"""What each command prints when no model is asked."""

import re

import pytest

INFORME_PIECES = ("content/en/patch-a-tube.md", "content/faults/changed-figure.md", "content/faults/copied-piece.md")


@pytest.mark.parametrize("form", ["text", "json", "markdown", "github", "sarif"])
def test_check(examples, snapshot, form):
    printed = examples.transcript(f"check --all --format {form}")
    for token in re.findall(r"::stop-commands::(\w+)", printed):
        printed = printed.replace(token, "TOKEN")
    snapshot(f"check-{form}.txt", printed)


def test_finding_ids(examples, snapshot):
    """Stored approvals name findings by these ids."""
    findings = examples.check("--all").findings()
    snapshot("finding-ids.txt", "".join(f"{found['id']} {found['rule']} {found['path']}\n" for found in findings))


def test_informe(examples, snapshot, tmp_path):
    out = tmp_path / "out"
    assert examples.run("check", *INFORME_PIECES, "--out", out, "--unsigned").code == 1
    snapshot("informe.json", examples.readable((out / "informe.json").read_text(encoding="utf-8")))
    for name in ("informe.md", "informe.html"):
        snapshot(name, (out / name).read_text(encoding="utf-8"))


def test_duplicates(examples, snapshot):
    subjects = (
        "--all",
        "content/faults/copied-piece.md content/faults/rewritten-piece.md content/es/cadena-de-bici.md",
        "--topic 'Sharpening a chisel on a whetstone'",
        "--topic 'Pagar el taller con criptomonedas'",
        "--topic 'Keeping bees on a roof' --slug bees --tags garden",
    )
    for form in ("text", "json"):
        commands = [f"duplicates {subject} --format {form}" for subject in subjects]
        snapshot(f"duplicates-{form}.txt", examples.transcript(*commands))


def test_explain(examples, snapshot):
    rules = [line.split()[0] for line in examples.run("explain").out.splitlines()]
    snapshot("explain.txt", examples.transcript("explain", *(f"explain {rule}" for rule in rules)))


def test_audit_by_rules_and_its_history(examples, snapshot):
    printed = examples.transcript(
        "audit sharpen-a-chisel --dry-run",
        "audit sharpen-a-chisel",
        "audit measurement-limit",
        "audit cadena-de-bici titulo 'La cadena salta, pero tiene arreglo'",
        "history",
        "history measurement-limit",
        "history measurement-limit --format json",
    )
    snapshot("audit-rules.txt", printed)


def test_measure_with_no_video(examples, snapshot):
    commands = [f"measure {piece} --no-record" for piece in ("patch-a-tube", "measurement-limit", "visual-gap")]
    snapshot("measure.txt", examples.transcript(*commands, f"{commands[0]} --format json"))


def test_errors(examples, snapshot):
    examples.write("content/broken.md", "---\ntitle: [never closed\n---\n\nText.\n")
    examples.write("content/option.md", "---\ntitle: An option\naudit:\n  profil: articulo\n---\n\nText.\n")
    printed = examples.transcript(
        "check content/absent.md",
        "check content/absent.md --format json",
        "check content/broken.md content/option.md",
        "check --base no-such-branch",
        "audit sharpen-a-chisle",
        "audit sharpen-a-chisel --points no_such_point",
        "audit sharpen-a-chisel --generator nobody",
        "explain baned-word",
        "verify absent.json",
    )
    for tables in ("[audit]\nmax_iter = 0\n", '[audit]\ngenerater = "rules"\n', '[council]\nmembers = ["a"]\n'):
        examples.add_settings(tables)
        printed += f"\n{tables}" + examples.transcript("check --all")
    snapshot("errors.txt", printed)


@pytest.mark.parametrize("language", ["en"])
def test_help(examples, snapshot, monkeypatch):
    monkeypatch.setenv("COLUMNS", "1000")
    overview = examples.transcript("--help")
    commands = re.findall(r"^  ([a-z]+)  ", overview, re.MULTILINE)
    pages = examples.transcript(*(f"{command} --help" for command in commands))
    snapshot("help.txt", f"{overview}\n{_without_layout(pages)}")


def _without_layout(pages):
    """Python versions differ in the usage line, in the columns, and in repeating a value after each alias."""
    pages = re.sub(r"^usage: .*\n( .*\n)*\n", "", pages, flags=re.MULTILINE)
    pages = re.sub(r"\n {8,}|(?<=\S) {2,}", "  ", pages)
    return re.sub(r"(?<=[ ,] )(--?[\w-]+) \S+( \[\S+ \.\.\.\])?(?=, -)|(?<=, )(--[\w-]+) \S+(?=, -)", r"\1\3", pages)
