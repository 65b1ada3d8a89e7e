import pytest

from content_audit.engine.run import Options, examine
from content_audit.engine.workspace import Workspace
from support.stories import BREAD, BREAD_FRESH_WORDS, piece


def nearest(repo, **how):
    repo.git("add", repo.write("content/new.md", piece(BREAD_FRESH_WORDS)))
    job = examine(Workspace.open(repo.root, **how), ["content/new.md"], Options(only=("duplicates",))).job
    return job.outcomes["duplicates"].nearest_pieces()


def test_the_nearest_piece_comes_first_with_its_located_text(blog):
    first, *_ = nearest(blog)
    assert (first.path, first.title) == ("content/bread.md", "How I rescued a sourdough starter")
    assert (first.blocks[1].text.split(), first.blocks[1].locate().line) == (BREAD.split("\n\n")[0].split(), 6)


@pytest.mark.parametrize(
    "front",
    ["audit: {confidential: true}\n", "draft: true\n", "audit: {confidential: true, typo: 1}\n", "audit: {confid\n"],
)
def test_what_readers_may_not_see_is_never_shown(blog, front):
    blog.write("content/bread.md", piece(BREAD, "Bread", front))
    blog.commit()
    assert "content/bread.md" not in [near.path for near in nearest(blog)]


def test_nor_is_a_piece_that_this_change_stops_calling_confidential(blog):
    blog.write("content/bread.md", piece(BREAD, "Bread", "audit: {confidential: true}\n"))
    blog.commit()
    blog.write("content/bread.md", piece(BREAD, "Bread"))
    assert "content/bread.md" not in [near.path for near in nearest(blog, base="HEAD")]


def test_nor_is_a_note_in_also(repo):
    repo.configure('[duplicates]\nalso = ["../notes"]\n')
    repo.write("../notes/bread.md", piece(BREAD, "Bread"))
    assert nearest(repo) == []
