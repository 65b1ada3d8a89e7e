import pytest

from support.posts import BANNED, post
from support.repository import Repository
from support.stories import BREAD, piece

PNG = b"\x89PNG\r\n\x1a\n\0"


def selected(repo, *arguments):
    run = repo.check(*arguments, "--only", "text")
    assert run.code != 2, run.out + run.err
    return sorted(run.pieces)


def test_no_selection_takes_what_differs_from_head_untracked_included(repo):
    for name in ("kept", "edited", "deleted"):
        repo.write(f"content/{name}.md", post(name))
    repo.commit()
    repo.write("content/edited.md", post("edited", "Más."))
    repo.write("content/año [1] nuevo.mdx", post("new"))
    repo.write("notes/elsewhere.md", post("elsewhere"))
    (repo.root / "content/deleted.md").unlink()
    assert selected(repo) == ["content/año [1] nuevo.mdx", "content/edited.md"]
    assert selected(repo, "--all") == ["content/año [1] nuevo.mdx", "content/edited.md", "content/kept.md"]


def test_staged_reads_the_index_and_not_the_disk(repo):
    repo.configure(BANNED)
    repo.write("content/a.md", post("a", "Pura sinergia."))
    repo.git("add", "-A")
    repo.write("content/a.md", post("a"))
    repo.write("content/untracked.md", post("b", "Pura sinergia."))
    run = repo.check("--staged")
    assert (run.code, list(run.pieces)) == (1, ["content/a.md"])


@pytest.mark.parametrize("disk", ["same length", "crlf", "folder", "link", "gone"])
def test_staged_compares_with_what_git_holds_whatever_is_on_the_disk(repo, disk):
    published = repo.root / repo.write("content/old.md", piece(BREAD, "Pan"))
    repo.commit()
    repo.git("add", repo.write("content/new.md", piece(BREAD, "Otra vez")))
    data = published.read_bytes()
    published.unlink()
    if disk == "folder":
        published.mkdir()
    elif disk == "link":
        published.symlink_to("new.md")
    elif disk != "gone":
        published.write_bytes(data.replace(b"\n", b"\r\n") if disk == "crlf" else data.replace(b"e", b"x"))
    [finding] = repo.check("--staged").findings("copied-piece")
    assert "100%" in finding["message"]


@pytest.mark.parametrize("flags", [(), ("--staged",), ("--all",)])
def test_the_first_commit(tmp_path, flags):
    repo = Repository(tmp_path / "new")
    repo.write("a.md", post("a"))
    repo.git("add", "-A")
    assert selected(repo, *flags) == ["a.md"]


def test_a_configuration_not_yet_added_still_governs_a_commit(tmp_path):
    repo = Repository(tmp_path / "new")
    repo.git("add", repo.write("content/a.md", post("a", "Pura sinergia.")))
    repo.configure(BANNED)
    assert repo.check("--staged").code == 1


def test_with_no_configuration_housekeeping_is_not_content(tmp_path):
    repo = Repository(tmp_path / "plain", git=False)
    for path in ("README.md", "blog/CHANGELOG.md", ".github/x.md", "blog/readme-driven.md", "history.md"):
        repo.write(path, post(path))
    assert selected(repo) == ["blog/readme-driven.md", "history.md"]


@pytest.mark.parametrize("changed", ["a.dossier.yml", "a.media.yml", "img/foto uno.png", "cover.png", "offer.txt"])
@pytest.mark.parametrize("flags", [(), ("--staged",), ("--base", "HEAD")])
def test_a_change_to_a_file_that_a_piece_names_selects_that_piece(repo, changed, flags):
    repo.write("content/a.md", post("a", "![Foto](img/foto%20uno.png)", "audit: {context: [offer.txt]}\n"))
    repo.write("content/b.md", post("b", "![Otra](/other/foto%20uno.png)"))
    repo.write("content/a.dossier.yml", "points: []\n")
    repo.write("content/a.media.yml", "thumbnail: cover.png\n")
    for path, data in {"img/foto uno.png": PNG, "cover.png": PNG, "offer.txt": "Oferta.\n"}.items():
        repo.write(f"content/{path}", data)
    repo.commit()
    file = repo.root / "content" / changed
    file.write_bytes(file.read_bytes() + b"\n")
    repo.git("add", "-A")
    assert selected(repo, *flags) == ["content/a.md"]


@pytest.mark.parametrize("changed", ["warning.md", "inner.md", "glue.py", "sign.png", "talk.mp3"])
def test_a_change_to_what_a_piece_includes_or_plays_selects_that_piece(repo, changed):
    repo.write("content/a.md", post("a", '{{% include "parts/warning.md" %}}\n\n<audio src="/parts/talk.mp3"></audio>'))
    repo.write("content/b.md", post("b", '{{% include "other/warning.md" %}}'))
    repo.write("parts/warning.md", 'Careful.\n\n{{% include "inner" %}}\n')
    repo.write("parts/inner.md", '![A sign](sign.png)\n\n{{< readfile "glue.py" >}}\n')
    for path, data in {
        "glue.py": "x = 1\n",
        "sign.png": PNG,
        "talk.mp3": b"\0",
        "../other/warning.md": "No.\n",
    }.items():
        repo.write(f"parts/{path}", data)
    repo.commit()
    file = repo.root / "parts" / changed
    file.write_bytes(file.read_bytes() + b"\n")
    repo.git("add", "-A")
    assert selected(repo) == selected(repo, "--staged") == selected(repo, "--base", "HEAD") == ["content/a.md"]


def test_deleting_a_dossier_selects_its_piece(repo):
    repo.write("content/a.md", post("a"))
    repo.write("content/a.dossier.yml", "points: []\n")
    repo.commit()
    repo.git("rm", "content/a.dossier.yml")
    assert selected(repo, "--staged") == ["content/a.md"]


def test_a_context_file_is_no_piece_until_nobody_names_it(repo):
    repo.write("content/a.md", post("a", front="audit: {context: [notes/offer.md]}\n"))
    repo.write("content/notes/offer.md", "La oferta.\n")
    repo.commit()
    assert selected(repo, "--all") == ["content/a.md"]
    repo.write("content/a.md", post("a"))
    assert selected(repo, "--base", "HEAD") == ["content/a.md", "content/notes/offer.md"]


def test_pieces_cannot_excuse_themselves_or_each_other_as_context(repo):
    for name, other in ("ab", "ba", "cc"):
        repo.write(f"content/{name}.md", post(name, front=f"audit: {{context: [{other}.md]}}\n"))
    assert selected(repo, "--all") == ["content/a.md", "content/b.md", "content/c.md"]


def test_names_are_paths_from_the_current_folder_or_folders_or_aliases(repo):
    repo.write("content/es/a.md", post("a", front="audit: {aliases: [primera]}\n"))
    repo.write("content/en/b.md", post("b"))
    assert selected(repo, "-C", "content/es", "a.md", "../en") == ["content/en/b.md", "content/es/a.md"]
    assert selected(repo, "primera") == ["content/es/a.md"]


@pytest.mark.parametrize("name", ["content/missing.md", "notes.md", "../outside.md"])
def test_naming_what_is_no_piece_is_an_error_not_a_pass(repo, name):
    repo.write("notes.md", post("a"))
    repo.write("../outside.md", post("b"))
    run = repo.run("check", name)
    assert run.code == 2
    assert name in run.err


def test_an_include_that_matches_nothing_does_not_pass(repo):
    assert repo.run("check", "--all").code == 0
    repo.write("posts/a.md", post("a"))
    run = repo.run("check", "--all")
    assert run.code == 2
    assert "`include` matches none" in run.err


@pytest.mark.parametrize("flags", [(), ("--staged",), ("--base", "HEAD")])
def test_a_root_below_the_top_of_the_repository(tmp_path, flags):
    repo = Repository(tmp_path / "mono")
    repo.write("web/content-audit.toml", BANNED)
    repo.write("sources/a.yml", "points: []\n")
    repo.commit()
    repo.write("web/a.md", post("a", "Pura sinergia.", "audit: {dossier: ../sources/a.yml}\n"))
    repo.write("other.md", post("b"))
    repo.git("add", "-A")
    for where in ((), ("-C", "web")):
        run = repo.check(*where, *flags)
        assert (run.code, list(run.pieces)) == (1, ["a.md"])
        assert sorted(run.pieces["a.md"]["files"]) == ["../sources/a.yml", "a.md"]
    assert "file=web/a.md," in repo.run("check", *flags, "--format", "github").out


@pytest.mark.parametrize("flags", [("--all",), ("--staged",)])
def test_symbolic_links(repo, tmp_path, flags):
    repo.configure(BANNED)
    repo.write("content/a.md", post("a"))
    repo.write("vault/b.md", post("b", "Pura sinergia."))
    (tmp_path / "secret.md").write_text("Secreto con sinergia.")
    for link, target in {"latest": "a.md", "b": "../vault/b.md", "out": tmp_path / "secret.md"}.items():
        (repo.root / f"content/{link}.md").symlink_to(target)
    repo.git("add", "-A")
    run = repo.check(*flags)
    verdicts = {path: piece["verdict"] for path, piece in run.pieces.items()}
    assert verdicts == {"content/a.md": "pass", "content/b.md": "blocked", "content/out.md": "error"}
    assert "Secreto" not in run.out


@pytest.mark.parametrize("name", ["../../secret.yml", "/etc/hostname", "../.git/config"])
def test_a_piece_names_nothing_outside_the_repository(repo, name):
    repo.write("../secret.yml", "points: []\n")
    repo.write("content/a.md", post("a", front=f"audit:\n  dossier: {name}\n"))
    (finding,) = repo.check().findings()
    assert (finding["line"], finding["message"]) == (4, f"`{name}` lies outside the repository")


def test_a_linked_worktree_as_a_hook_sees_it(repo, tmp_path, monkeypatch):
    repo.configure(BANNED)
    repo.commit()
    repo.git("worktree", "add", tmp_path / "linked")
    linked = Repository(tmp_path / "linked", git=False)
    linked.git("add", linked.write("content/a.md", post("a", "Pura sinergia.")))
    monkeypatch.setenv("GIT_DIR", linked.git("rev-parse", "--absolute-git-dir"))
    assert linked.check("-C", "content", "--staged").code == 1


def test_a_merge_commit_checks_only_what_the_merge_itself_wrote(repo):
    repo.configure(BANNED)
    repo.commit()
    repo.git("switch", "-c", "other")
    repo.write("content/theirs.md", post("theirs", "Pura sinergia."))
    repo.commit()
    repo.git("switch", "main")
    repo.commit()
    repo.git("merge", "--no-commit", "--no-ff", "other")
    repo.git("add", repo.write("content/mine.md", post("mine")))
    assert selected(repo, "--staged") == ["content/mine.md"]


def test_a_sparse_checkout_still_has_its_published_pieces(repo):
    repo.write("content/old/a.md", post("a"))
    repo.commit()
    repo.git("sparse-checkout", "set", "content/new")
    repo.write("content/new/b.md", post("a"))
    assert repo.check().pieces["content/new/b.md"]["gates"]["duplicates"]["status"] == "blocked"


def test_an_informe_written_inside_the_tree_is_not_a_piece(tmp_path):
    repo = Repository(tmp_path / "plain")
    repo.write("a.md", post("a"))
    assert repo.run("check", "--out", "out").code == 0
    assert selected(repo) == ["a.md"]


@pytest.mark.parametrize(
    ("markup", "file"),
    [
        ("![[foto.png]]", "adjuntos/foto.png"),
        ("![Foto](/img/foto.png)", "static/img/foto.png"),
        ("![Foto](~/assets/foto.png)", "src/assets/foto.png"),
        ('<img alt="Foto" src="../foto.png?w=2">', "foto.png"),
    ],
)
def test_a_local_image_is_part_of_the_piece_wherever_the_generator_keeps_it(repo, markup, file):
    repo.write("content/a.md", post("a", markup))
    repo.commit()
    repo.write(file, PNG)
    assert file in repo.check().pieces["content/a.md"]["files"]


@pytest.mark.parametrize("kind", ["submodule", "repository", "link"])
def test_pieces_in_a_folder_that_git_does_not_open_are_not_passed_over(repo, tmp_path, kind):
    other = Repository(tmp_path / "other")
    other.write("a.md", post("a"))
    other.commit()
    repo.write("content/own.md", post("own"))
    if kind == "link":
        (repo.root / "content/blog").symlink_to(other.root)
    else:
        how = ("submodule", "add") if kind == "submodule" else ("clone",)
        repo.git("-c", "protocol.file.allow=always", *how, other.root, "content/blog")
    for command in (("check", "--all"), ("verify", "--all"), ("verify", "--base", "HEAD")):
        run = repo.run(*command)
        assert (run.code, "content/blog: holds pieces" in run.err) == (2, True)
    repo.configure('exclude = ["content/blog"]\n')
    assert repo.check("--all").code == 0


def test_a_link_to_a_folder_of_pieces_is_only_another_name(repo):
    repo.write("content/2026/a.md", post("a"))
    (repo.root / "content/latest").symlink_to("2026")
    assert list(repo.check("--all").pieces) == ["content/2026/a.md"]


def test_a_site_in_an_ignored_folder_is_a_site_outside_git(repo):
    repo.write(".gitignore", "scratch/\n")
    repo.write("scratch/content-audit.toml", BANNED)
    repo.write("scratch/a.md", post("a", "Pura sinergia."))
    assert repo.check("-C", "scratch", "--all").code == repo.check("-C", "scratch").code == 1


def test_another_spelling_of_a_path_is_the_same_piece(repo):
    repo.write("content/Canción.md", post("a"))
    repo.commit()
    # What a file system that ignores case and Unicode form would show.
    repo.write(".git/info/exclude", typed := "content/cancio\u0301n.md")
    if not (repo.root / typed).exists():
        (repo.root / typed).hardlink_to(repo.root / "content/Canción.md")
    run = repo.check(typed)
    assert (run.code, list(run.pieces)) == (0, ["content/Canción.md"])


def test_naming_a_piece_that_is_not_staged_says_to_add_it(repo):
    run = repo.run("check", "--staged", repo.write("content/a.md", post("a")))
    assert (run.code, "git add" in run.err) == (2, True)


@pytest.mark.parametrize("suffix", [".jfif", ".TIFF"])
def test_every_picture_in_the_digest_selects_its_piece(repo, suffix):
    repo.write("content/a.md", post("a", f"![Foto](foto{suffix})"))
    repo.write(f"content/foto{suffix}", b"\0")
    repo.commit()
    repo.write(f"content/foto{suffix}", b"\0\1")
    assert f"content/foto{suffix}" in repo.check("--only", "text").pieces["content/a.md"]["files"]


def test_a_file_of_another_site_says_where_the_root_is(repo):
    run = repo.run("check", repo.write("../elsewhere.md", post("a")))
    assert (run.code, "outside the root" in run.err) == (2, True)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("changed", ["sources.yml", "cover.png"])
def test_a_piece_in_a_wide_encoding_is_selected_by_the_files_that_it_names(repo, encoding, changed):
    repo.write("content/a.md", post("a", "![A cover](cover.png)", "audit:\n  dossier: sources.yml\n").encode(encoding))
    files = {"sources.yml": b"points: [{id: a, quote: One.}]\n", "cover.png": PNG}
    for name, data in files.items():
        repo.write(f"content/{name}", data)
    repo.commit()
    repo.write(f"content/{changed}", files[changed] + b"\n")
    assert selected(repo) == ["content/a.md"]
