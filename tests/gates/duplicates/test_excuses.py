import pytest

from support.posts import prose
from support.stories import BREAD, HUERTO, piece


def staged(repo):
    """Each piece's findings, as rule and severity."""
    repo.git("add", "-A")
    pieces = repo.check("--staged", "--only", "duplicates").pieces
    return {path[8:]: [(f["rule"], f["severity"]) for f in each["findings"]] for path, each in pieces.items()}


def touch(repo, path):
    repo.write(path, repo.read(path) + "\nThanks.\n")


@pytest.mark.parametrize("newcomer", ["new.md", "note-1.md"], ids=["added", "edited"])
def test_the_newcomer_is_the_copy(blog, newcomer):
    touch(blog, "content/bread.md")
    blog.write(f"content/{newcomer}", piece(BREAD))
    assert staged(blog) == {"bread.md": [("older-piece", "advice")], newcomer: [("copied-piece", "block")]}


def test_and_the_one_that_takes_the_slug(blog):
    touch(blog, "content/bread.md")
    blog.write("content/new.md", piece(prose("own"), front="slug: bread\n"))
    assert staged(blog) == {"bread.md": [("older-piece", "advice")], "new.md": [("same-slug", "block")]}


def test_an_old_piece_that_takes_a_new_one_s_text_is_not_excused(blog):
    blog.write("content/new.md", piece(prose("own")))
    blog.write("content/note-1.md", piece(prose("own"), "Note"))
    assert staged(blog)["note-1.md"] == [("copied-piece", "block")]


def test_an_old_copy_stays_a_debt_when_both_are_touched(blog):
    blog.write("content/copy.md", piece(BREAD))
    blog.commit()
    touch(blog, "content/bread.md")
    touch(blog, "content/copy.md")
    blog.git("add", "-A")
    assert [f.get("inherited") for f in blog.check("--staged").findings("copied-piece")] == [True, True]


@pytest.mark.parametrize(("old", "new"), [("en", "es"), ("v1", "v2")])
def test_pages_that_were_alike_are_no_new_repeat_in_another_language_or_version(repo, old, new):
    for name, text in (("lts", BREAD), ("current", BREAD), ("about", prose("about"))):
        repo.write(f"content/{old}/{name}.md", piece(text, name))
    repo.commit()
    for name in ("lts", "current"):
        repo.write(f"content/{new}/{name}.md", piece(HUERTO, name))
    assert list(staged(repo).values()) == [[("repeat-in-the-original", "advice")]] * 2

    repo.write(f"content/{new}/about.md", piece(HUERTO, "Pasted by mistake"))
    assert ("copied-piece", "block") in staged(repo)[f"{new}/about.md"]


def test_two_new_copies_do_not_excuse_their_translations_nor_the_reverse(repo):
    repo.commit()
    for language, text in (("en", BREAD), ("es", HUERTO)):
        for name in ("one", "other"):
            repo.write(f"content/{language}/{name}.md", piece(text, name))
    assert list(staged(repo).values()) == [[("copied-piece", "block")]] * 4


def test_versions_of_a_manual_are_not_compared(repo, judge):
    repo.git("add", repo.write("content/docs/v1/starter.md", piece(BREAD)))
    assert (
        judge(piece(BREAD), "content/docs/v2/renamed.md") == judge(piece(BREAD), "content/docs/starter.md") == ["NEW"]
    )
    assert judge(piece(BREAD), "content/docs/v1/again.md")[0] == "DUPLICATE"


def test_a_small_edit_that_tips_an_old_piece_over_a_threshold_is_advice(repo):
    def findings(shared_words):
        passage = " ".join(prose("source", 60).split()[:shared_words])
        repo.write("content/old.md", piece(f"{prose('own', 30)}\n\n{passage}\n\n{prose('more', 30)}", "Old"))
        return [
            (each["rule"], each["severity"]) for each in repo.check("--base", "HEAD", "--only", "duplicates").findings()
        ]

    repo.write("content/source.md", piece(prose("source", 60), "Source"))
    repo.commit()
    assert findings(115) == []
    repo.commit()
    assert findings(125) == [("old-likeness", "advice")]
    assert findings(190) == [("copied-passage", "review")]


def test_renaming_one_of_an_old_pair_does_not_make_the_other_s_debt_new(blog):
    blog.write("content/copy.md", piece(BREAD))
    blog.commit()
    blog.git("mv", "content/bread.md", "content/sourdough.md")
    touch(blog, "content/copy.md")
    assert staged(blog) == {name: [("copied-piece", "advice")] for name in ("copy.md", "sourdough.md")}


def guide(name, front=""):
    return piece(f"This is how it goes on {name}.\n\n{BREAD}", f"Baking on {name}", front)


@pytest.mark.parametrize(
    ("old", "new", "front"),
    [
        ("install/linux.md", "install/macos.md", ""),
        ("linux/setup/index.md", "macos/setup/index.md", ""),
        ("on-linux.md", "on-macos.md", "date: 2024-01-02\nweight: 2\n"),
    ],
)
def test_a_manual_may_repeat_a_page_for_another_subject(repo, old, new, front):
    repo.write(f"content/{old}", guide("Linux", front))
    repo.commit()
    repo.write(f"content/{new}", guide("macOS", front))
    assert staged(repo) == {new: [("sibling-page", "advice")]}


@pytest.mark.parametrize(
    ("new", "text"),
    [
        ("install/macos.md", guide("Linux").replace("Baking on Linux", "Baking on macOS")),
        ("install/macos.md", guide("macOS", "date: 2024-01-02\n")),
        ("other/macos.md", guide("macOS")),
        ("install/weekends.md", guide("weekends")),
    ],
    ids=["only retitled", "a dated post", "another folder", "no name"],
)
def test_other_copies_of_a_page_are_still_blocked(repo, new, text):
    repo.write("content/install/linux.md", guide("Linux"))
    repo.commit()
    repo.write(f"content/{new}", text)
    assert staged(repo) == {new: [("copied-piece", "block")]}


@pytest.mark.parametrize(
    ("name", "front", "finding"),
    [
        ("useOven", "", ("sibling-page", "advice")),
        ("useOven", "date: 2024-01-02\n", ("copied-piece", "block")),
        ("knead", "", ("copied-piece", "block")),
    ],
    ids=["its own name", "a dated post", "the other's name"],
)
def test_reference_pages_are_told_apart_by_their_code(repo, name, front, finding):
    repo.write("content/api/knead.md", piece(f"Call `knead()`.\n\n{BREAD}", "Kneading"))
    repo.commit()
    repo.write("content/hooks/use-oven.md", piece(f"Call `{name}()`.\n\n{BREAD}", "The oven", front))
    assert staged(repo) == {"hooks/use-oven.md": [finding]}


@pytest.mark.parametrize(
    ("path", "finding"),
    [("recipes/_index.md", ("overview-text", "advice")), ("tools/_index.md", ("copied-passage", "review"))],
)
def test_an_index_may_quote_the_pages_of_its_own_section(repo, path, finding):
    repo.write("content/recipes/bread.md", piece(BREAD, "Bread"))
    repo.commit()
    repo.write(f"content/{path}", piece(f"{' '.join(BREAD.split()[:150])}\n\n{prose('own')}\n\n{prose('more')}", "All"))
    assert staged(repo) == {path: [finding]}


def test_one_page_rendered_to_two_files_is_advice(blog):
    blog.write("content/bread.markdown", blog.read("content/bread.md") + "\nThanks.\n")
    assert staged(blog) == {"bread.markdown": [("same-page", "advice")]}


def test_another_text_under_that_name_takes_the_address(blog):
    blog.write("content/bread.markdown", piece(prose("own")))
    assert staged(blog) == {"bread.markdown": [("same-slug", "block")]}


def test_a_page_s_second_file_does_not_hide_what_both_copy(blog):
    for name in ("new.md", "new.markdown"):
        blog.write(f"content/{name}", piece(BREAD))
    assert ("copied-piece", "block") in staged(blog)["new.md"]
