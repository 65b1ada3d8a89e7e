import subprocess
import sys

import pytest

from support.posts import BANNED, post

BROKEN = "---\ntitle: Dos: el regreso\n---\n\nTexto.\n"


@pytest.mark.parametrize("output", ["text", "json", "markdown", "github", "sarif"])
def test_the_exit_code_is_the_same_in_every_format(repo, output):
    repo.configure('require = ["facts"]\n' + BANNED)
    codes = [repo.run("check", "--format", output).code]
    for name, text in {"a": post("a"), "b": post("b", "Pura sinergia."), "c": BROKEN}.items():
        repo.write(f"content/{name}.md", text)
        codes.append(repo.run("check", "--format", output).code)
    assert codes == [0, 3, 1, 2]


def test_an_unreadable_piece_hides_no_finding_of_the_others(repo):
    repo.configure(BANNED)
    repo.write("content/a.md", BROKEN)
    repo.write("content/b.md", post("b", "Pura sinergia."))
    run = repo.check()
    assert [(f["path"], f["rule"], f["line"]) for f in run.findings()] == [
        ("content/a.md", "unreadable", 2),
        ("content/b.md", "banned-word", 30),
    ]
    assert [piece["verdict"] for piece in run.pieces.values()] == ["error", "blocked"]


def test_what_did_not_run_is_never_shown_as_passed(repo):
    repo.write("content/a.md", post("a"))
    gates = repo.check().pieces["content/a.md"]["gates"]
    statuses = {gate: report["status"] for gate, report in gates.items()}
    assert statuses == {
        "duplicates": "pass",
        "text": "pass",
        "facts": "skipped",
        "media": "skipped",
        "audit": "partial",
    }
    assert all(gates[gate]["reason"] for gate in ("facts", "media", "audit"))
    assert repo.check("--only", "text").pieces["content/a.md"]["gates"]["duplicates"]["status"] == "skipped"


def test_require(repo):
    repo.configure('require = ["media", "text"]\n')
    repo.write("content/a.md", post("a"))
    assert repo.check().code == 0
    assert repo.check("--only", "media").code == 3
    repo.write("content/a.md", post("a", front="audit: {profile: video_corto}\n"))
    assert [f["gate"] for f in repo.check().findings("required-gate")] == ["media"]
    repo.git("add", "-A")
    assert repo.check("--staged").findings("required-gate") == []


def test_an_override_beats_the_front_matter_and_keeps_the_other_settings(repo):
    override = '[[overrides]]\npaths = ["content/videos/**"]\naudit.profile = "video_largo"\ntext.discouraged = ["muy"]'
    repo.configure('require = ["media"]\n' + BANNED + override)
    for folder in ("videos", "blog"):
        repo.write(f"content/{folder}/a.md", post(folder, "Muy poca sinergia.", "audit: {profile: articulo}\n"))
    rules = {path: {f["rule"] for f in piece["findings"]} for path, piece in repo.check().pieces.items()}
    assert rules["content/blog/a.md"] == {"banned-word"}
    assert rules["content/videos/a.md"] >= {"banned-word", "discouraged-word", "required-gate"}


@pytest.mark.parametrize(
    ("config", "line", "words"),
    [
        ("[text]\nbaned = []\n", 3, "Did you mean `banned`?"),
        ('\n\nrequire = ["audits"]\n', 4, "'audit'"),
        ("[text\n", 2, "TOML"),
        ('[audit]\nmax_iter = "many"\n', 3, "whole number"),
        ('[audit]\ngenerator = "claud"\n[models.claude]\nprovider = "anthropic"\nmodel = "m"\n', 3, "mean `claude`"),
        ('[[overrides]]\npaths = ["a"]\naudit.profle = "post"\n', 4, "Did you mean `profile`?"),
        ("version = 2\nfuture = true\n", 2, "Upgrade"),
        ('language = "es"\nexclud = []\n', 3, "¿Querías decir `exclude`?"),
    ],
)
def test_a_broken_configuration_names_its_line_and_the_next_step(repo, config, line, words):
    repo.configure(config)
    run = repo.check()
    assert (run.code, run.json["verdict"]) == (2, "error")
    assert f"content-audit.toml:{line}: " in run.err
    assert words in run.err


def test_an_unknown_profile_is_an_error_on_its_line(repo):
    repo.write("content/a.md", post("a", front="audit:\n  profile: articlo\n"))
    (finding,) = repo.check().findings()
    assert (finding["line"], "articulo" in finding["fix"]) == (4, True)


def test_the_commit_path_imports_nothing_heavy(repo):
    repo.configure(BANNED)
    repo.write("content/a.md", post("a"))
    repo.commit()
    repo.git("add", repo.write("content/b.md", post("b", front="audit: {aliases: [dos]}\n")))
    script = "import sys; from content_audit.cli.main import main; print(main(['hook']), *sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], cwd=repo.root, capture_output=True, check=True)
    code, *modules = done.stdout.decode().split()
    heavy = {"anthropic", "pydantic", "jinja2", "numpy", "PIL", "cryptography", "jsonschema", "httpx2", "filelock"}
    assert (code, heavy & set(modules)) == ("0", set())


def test_an_unmet_requirement_leaves_the_gate_partial_and_spares_a_draft(repo):
    repo.configure('require = ["duplicates"]\n[duplicates]\nalso = ["gone"]\n')
    repo.write("content/a.md", post("a"))
    repo.write("content/draft.md", post("draft", front="draft: true\n"))
    found = [(piece["verdict"], piece["gates"]["duplicates"]["status"]) for piece in repo.check().pieces.values()]
    assert found == [("review", "partial"), ("pass", "partial")]


@pytest.mark.parametrize("pointer", ["content/a.md", "notes.txt"])
def test_a_text_left_in_lfs_was_not_read_so_it_does_not_pass(repo, pointer):
    repo.write("content/a.md", post("a", front="audit: {context: [../notes.txt]}\n"))
    repo.write("notes.txt", "Notas.")
    repo.write(pointer, f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 12\n")
    run = repo.check()
    assert (run.code, [(f["path"], "git lfs pull" in f["fix"]) for f in run.findings()]) == (2, [(pointer, True)])


def test_a_mistyped_command_is_suggested_whatever_its_flags(repo):
    run = repo.run("chek", "--staged")
    assert (run.code, run.err.splitlines()[-1]) == (2, "Did you mean `check`?")
