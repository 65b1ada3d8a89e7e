import sys

import pytest

from content_audit.core.cache import Cache
from content_audit.core.config.duplicates import DuplicatesConfig
from content_audit.gates.duplicates.embeddings import Embedder
from support.posts import prose
from support.stories import BREAD_ANOTHER_STORY, BREAD_FRESH_WORDS, piece
from support.word_model import in_other_words, write_word_model

SEMANTIC = "[duplicates]\nsemantic = true\n"


@pytest.fixture
def not_installed(monkeypatch):
    monkeypatch.setitem(sys.modules, "tokenizers", None)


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


@pytest.fixture
def site(repo):
    """Six posts, and a small model that knows another word for each of theirs."""
    texts = [prose(seed, 12) for seed in range(7)]
    write_word_model(repo.root / "model", texts)
    repo.configure(SEMANTIC + "semantic_model = 'model'\n")
    for seed, text in enumerate(texts[:6]):
        repo.git("add", repo.write(f"content/{'abcdef'[seed]}.md", piece(text, "abcdef"[seed])))
    return repo


def test_a_post_in_other_words_is_a_review_and_a_new_one_is_not(site, judge):
    assert judge(piece(in_other_words(prose(1, 12)))) == ["REVIEW", ("similar-meaning", "content/b.md")]
    assert judge(piece(in_other_words(prose(6, 12)))) == ["NEW"]


def test_translations_of_the_source_do_not_hide_it(site, judge):
    for language in ("es", "fr", "de"):
        site.git("add", site.write(f"content/b.{language}.md", piece(prose(1, 12), "b")))
    assert judge(piece(in_other_words(prose(1, 12))))[0] == "REVIEW"


def test_another_kind_of_model_names_the_extra_that_runs_it(site, monkeypatch):
    monkeypatch.setitem(sys.modules, "sentence_transformers", None)
    site.write("model/config.json", '{"model_type": "mpnet"}')
    result = site.run("duplicates", "content/a.md")
    assert (result.code, ".[semantic-torch]" in result.out) == (2, True)


def test_a_damaged_model_is_an_error(site):
    site.write("model/model.safetensors", "cut short")
    result = site.run("duplicates", "content/a.md")
    assert (result.code, "cannot load the model `model`" in result.out) == (2, True)


@pytest.mark.semantic
def test_the_vectors_are_those_of_sentence_transformers(tmp_path):
    """The figures come from that library, version 6.3."""
    sentences = ["今日はカレーの作り方を紹介します。", "आज हम  चाय बनाएँगे। "]
    vectors = Embedder(DuplicatesConfig().semantic_model, tmp_path, Cache(tmp_path)).vectors(sentences)
    expected = [0.0326, 0.007, -0.0219, 0.0648, 0.0054, -0.0231, 0.0012, 0.0751]
    assert vectors[:, :4].ravel().tolist() == pytest.approx(expected, abs=1e-3)


@pytest.mark.semantic
def test_the_real_model_sees_a_story_told_again(blog, judge):
    retold = ["REVIEW", ("similar-meaning", "content/bread.md")]
    assert judge(piece(BREAD_FRESH_WORDS)) == ["NEW"]

    blog.configure(SEMANTIC)
    assert judge(piece(BREAD_ANOTHER_STORY)) == ["NEW"]
    assert judge(piece(BREAD_FRESH_WORDS)) == retold
    blog.configure(SEMANTIC + "semantic_threshold = 0.95\n")
    assert judge(piece(BREAD_FRESH_WORDS)) == ["NEW"]

    blog.configure(SEMANTIC + f"semantic_model = '{blog.root / 'content'}'\n")
    assert judge(piece(BREAD_FRESH_WORDS)) == ["ERROR"]
