import pytest

from content_audit.engine.fixes import fix
from content_audit.engine.run import Options
from content_audit.engine.workspace import Workspace
from support import audits
from support.model_server import ModelServer

CONFIG = '[text]\nbanned = [{pattern = "utilize", use = "use"}, {pattern = "tick", use = "✓"}]\n'
TEXT = "---\ntitle: We utilize it\n---\n\nCafé  \nWe utilize glue, and utilize it\twell."


@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n", 2).replace("é  \n", "e\u0301\r\r\n").encode() + b"\x1a",
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.encode().replace(b"glue", b"gl\xfce"),
    ],
)
def test_every_other_byte_is_kept(repo, save):
    repo.configure(CONFIG)
    run = repo.run("check", repo.write("content/a.md", save(TEXT)), "--fix")
    assert (repo.root / "content/a.md").read_bytes() == save(TEXT.replace("utilize", "use"))
    assert run.code == 0
    assert 'content/a.md:6:4: "utilize" → "use" [banned-word]' in run.out
    assert "Applied 3 fixes." in run.out


def test_what_the_encoding_lacks_and_what_is_suppressed_are_left(repo):
    repo.configure(CONFIG)
    data = "Café tick.\n\nWe utilize it. <!-- audit-allow banned-word: quoted -->\n".encode("cp1252")
    run = repo.check(repo.write("content/a.md", data), "--fix")
    assert (run.json["verdict"], (repo.root / "content/a.md").read_bytes()) == ("blocked", data)


def test_a_staged_file_is_fixed_only_when_it_has_no_other_changes(repo):
    repo.configure(CONFIG)
    repo.write("content/a.md", "We utilize glue.\n")
    repo.write("content/b.md", "They utilize nails.\n")
    repo.git("add", "-A")
    repo.write("content/b.md", "Now they utilize nails.\n")
    run = repo.run("check", "--staged", "--fix")
    assert (repo.read("content/a.md"), repo.read("content/b.md")) == ("We use glue.\n", "Now they utilize nails.\n")
    assert run.code == 1
    assert "content/b.md has changes that were not checked" in run.out


def test_a_ref_cannot_be_fixed(repo):
    repo.commit()
    run = repo.run("check", "--base", "HEAD", "--head", "HEAD", "--fix")
    assert (run.code, "working tree" in run.err) == (2, True)


@pytest.mark.parametrize("flags", [["--watch"], ["--stdin-filename", "content/a.md"]])
def test_nothing_is_fixed_while_watching_or_from_standard_input(repo, flags):
    repo.configure(CONFIG)
    repo.write("content/a.md", TEXT)
    run = repo.run("check", "--fix", *flags)
    assert (run.code, flags[0] in run.err, repo.read("content/a.md")) == (2, True, TEXT)


def test_a_models_wording_is_applied_only_when_its_point_is_named(repo):
    better = "Old chairs fail at the joints."

    def answer(request):
        changes = {"sin_relleno": audits.false(f"«{audits.FILLER}»", reemplazo=better)}
        return audits.auditor(**(changes if audits.FILLER in repo.read(audits.PATH) else {}))(request)

    with ModelServer(answer) as server:
        audits.use(repo, server)
        repo.write(audits.PATH, audits.piece())
        assert repo.run("check", audits.PATH, "--fix").code == 1
        assert repo.read(audits.PATH) == audits.piece()
        run = repo.run("check", audits.PATH, "--fix", "--fix-wording", "sin_relleno")
    assert (run.code, repo.read(audits.PATH)) == (0, audits.piece().replace(audits.FILLER, better))


def test_a_file_that_is_saved_during_the_run_is_not_fixed_at_the_old_places(repo):
    repo.configure(CONFIG)
    path = repo.write("content/a.md", "We utilize glue.\n")
    workspace = Workspace.open(repo.root)
    assert workspace.site.all_pieces() == [path]
    repo.write(path, "These days we utilize nails.\n")
    assert fix(workspace, [path], Options()) == ([], [path])
    assert repo.read(path) == "These days we utilize nails.\n"
