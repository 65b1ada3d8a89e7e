import sys
from importlib.util import find_spec

import pytest

from support.programs import unavailable
from support.stories import BREAD_ANOTHER_STORY, BREAD_FRESH_WORDS, piece

SEMANTIC = "[duplicates]\nsemantic = true\n"


@pytest.fixture
def not_installed(monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)


def test_asked_for_and_not_installed_is_an_error_with_the_command(blog, not_installed):
    blog.configure(SEMANTIC)
    result = blog.run("check", blog.write("content/new.md", piece(BREAD_FRESH_WORDS)))
    assert (result.code, 'pip install ".[semantic]"' in result.out) == (2, True)


@pytest.mark.parametrize("flag", ["--staged", "--offline"])
def test_it_is_left_out_of_a_commit_and_says_so(blog, not_installed, flag):
    blog.configure(SEMANTIC)
    blog.write("content/new.md", piece(BREAD_FRESH_WORDS))
    blog.git("add", "-A")
    result = blog.check(flag)
    checked = result.pieces["content/new.md"]
    assert (result.code, checked["gates"]["duplicates"]["status"], len(checked["narrowed"])) == (0, "partial", 1)


@pytest.mark.semantic
def test_the_real_model_sees_a_story_told_again(blog, judge):
    if not find_spec("sentence_transformers"):
        unavailable("the semantic extra is not installed")
    retold = ["REVIEW", ("similar-meaning", "content/bread.md")]
    assert judge(piece(BREAD_FRESH_WORDS)) == ["NEW"]

    blog.configure(SEMANTIC)
    assert judge(piece(BREAD_ANOTHER_STORY)) == ["NEW"]
    assert judge(piece(BREAD_FRESH_WORDS)) == retold
    blog.configure(SEMANTIC + "semantic_threshold = 0.95\n")
    assert judge(piece(BREAD_FRESH_WORDS)) == ["NEW"]

    blog.configure(SEMANTIC + f"semantic_model = '{blog.root / 'content'}'\n")
    assert judge(piece(BREAD_FRESH_WORDS)) == ["ERROR"]
