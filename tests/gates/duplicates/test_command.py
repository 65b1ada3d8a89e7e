from support.posts import post, prose
from support.repository import Repository
from support.stories import BREAD, HUERTO, piece


def test_an_unreadable_piece_does_not_hide_the_others(blog):
    blog.write("content/broken.md", "---\ntitle: [\n---\n")
    blog.write("content/copy.md", piece(BREAD))
    result = blog.run("duplicates", "--format", "json")
    assert (result.code, [answer["state"] for answer in result.json["pieces"]]) == (2, ["ERROR", "DUPLICATE"])


def test_a_draft_may_live_anywhere(blog, judge):
    assert judge(piece(BREAD), "../draft.md")[0] == judge(piece(BREAD), "notes/draft.md")[0] == "DUPLICATE"


def test_the_answer_is_in_spanish_when_the_site_is(blog):
    blog.configure('language = "es"\n')
    assert "está copiado de content/huerto.md" in blog.run("duplicates", blog.write("content/n.md", piece(HUERTO))).out


def test_all_maps_the_clusters_strongest_first(blog):
    blog.write("content/a-section.md", piece(prose("own", 40) + prose(1, 12)))
    blog.write("content/copy-1.md", piece(BREAD, "One"))
    blog.write("content/copy-2.md", piece(BREAD, "Two"))
    blog.commit()
    result = blog.run("duplicates", "--all", "--format", "json")
    assert [(cluster["state"], cluster["paths"]) for cluster in result.json["clusters"]] == [
        ("DUPLICATE", ["content/bread.md", "content/copy-1.md", "content/copy-2.md"]),
        ("REVIEW", ["content/a-section.md", "content/note-1.md"]),
    ]
    shown = blog.run("duplicates", "--all")
    assert (shown.code, shown.out.splitlines()[0]) == (1, "DUPLICATE  Cluster 1: 3 pieces")


def test_archive_moves_only_duplicates_and_never_over_a_file(blog):
    blog.write("old/copy.md", "kept")
    paths = blog.write("content/copy.md", piece(BREAD)), blog.write("content/new.md", post("own"))
    result = blog.run("duplicates", *paths, "--archive", "old", "--format", "json")
    assert (result.code, result.pieces["content/copy.md"]["archived"]) == (1, "old/copy-2.md")
    assert (blog.read("old/copy.md"), blog.read("old/copy-2.md")) == ("kept", piece(BREAD))
    assert [(blog.root / path).exists() for path in paths] == [False, True]


def test_archive_leaves_a_published_piece(blog):
    blog.git("add", blog.write("content/copy.md", piece(BREAD)))
    result = blog.run("duplicates", "content/bread.md", "content/copy.md", "--archive", "old")
    assert (result.code, result.out.count("Not moved"), (blog.root / "old").exists()) == (1, 2, False)


def test_archive_loses_nothing_when_the_folder_cannot_be_made(blog):
    result = blog.run("duplicates", blog.write("content/copy.md", piece(BREAD)), "--archive", "content/bread.md")
    assert (result.code, blog.read("content/copy.md")) == (2, piece(BREAD))


def test_outside_git_only_a_declared_draft_is_moved(tmp_path):
    site = Repository(tmp_path / "plain", git=False)
    site.configure("")
    site.write("content/a.md", piece(BREAD))
    site.write("content/b/index.md", piece(BREAD, front="draft: true\n"))
    site.run("duplicates", "content", "--archive", "old")
    assert sorted(path.relative_to(site.root).as_posix() for path in site.root.rglob("*.md")) == [
        "content/a.md",
        "old/b.md",
    ]
