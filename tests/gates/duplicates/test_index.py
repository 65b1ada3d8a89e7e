import os
import random
import shutil
import subprocess
from array import array
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content_audit.core.storage import cache_folder
from content_audit.gates.duplicates import sources
from content_audit.gates.duplicates.fingerprints import Fingerprints, Layout
from content_audit.gates.duplicates.metadata import IndexEntry
from content_audit.gates.duplicates.postings import PostingsBatch, pack_batch
from content_audit.gates.duplicates.word_mask import WordMask
from support.index_file import index_file, index_rows, run_sql
from support.posts import post
from support.repository import COMMAND
from support.stories import BREAD, BREAD_SAME_VOCABULARY, BREAD_SENTENCE_BY_SENTENCE, piece

ASK = ("duplicates", "content/new.md", "--format", "json")


@pytest.fixture
def answer(blog):
    """The answer from a cold cache, scores included."""
    blog.write("content/new.md", piece(BREAD_SAME_VOCABULARY))
    result = blog.run(*ASK)
    assert result.code == 3
    return result.json


@pytest.fixture
def parsed(monkeypatch):
    """The published pieces that were parsed."""
    paths, read = [], sources.read_document
    monkeypatch.setattr(sources, "read_document", lambda path, *a, **k: paths.append(path) or read(path, *a, **k))
    return paths


def test_only_what_changed_is_indexed(blog, parsed):
    ask = ("duplicates", blog.write("content/new.md", post("own")))
    blog.run(*ask)
    assert len(parsed) == 6
    parsed.clear()
    blog.git("mv", "content/note-0.md", "content/moved.md")
    blog.write("content/note-1.md", post("edited"))
    os.utime(blog.root / "content/note-2.md", (0, 0))
    blog.run(*ask)
    blog.git("restore", "content/note-1.md")
    blog.run(*ask)
    assert parsed == ["content/note-1.md"]
    assert blog.git("status", "--porcelain", "--ignored").count("\n") == 1


def test_what_other_branches_left_changes_no_score(blog, answer):
    blog.git("switch", "-c", "other")
    for number in range(12):
        blog.git("add", blog.write(f"content/other-{number}.md", piece(BREAD_SENTENCE_BY_SENTENCE, number)))
        assert blog.run(*ASK).json != answer
    blog.git("commit", "-m", "more")
    blog.git("switch", "main")
    assert blog.run(*ASK).json == answer
    assert sum(name.endswith(" keys") for name in index_rows(cache_folder())) <= 3


def test_an_edit_on_a_larger_site_changes_no_score(blog):
    for number in range(40):
        blog.write(f"content/more-{number}.md", post(f"more {number}", "Rye flour in winter."))
    blog.commit()
    blog.write("content/new.md", piece(BREAD_SAME_VOCABULARY))
    blog.run(*ASK)
    blog.write("content/more-7.md", post("edited"))
    warm = blog.run(*ASK).json
    shutil.rmtree(cache_folder())
    assert blog.run(*ASK).json == warm


def test_staging_the_piece_changes_no_score(blog, answer):
    blog.git("add", "content/new.md")
    assert blog.run(*ASK).json == answer


def test_damage_anywhere_changes_no_answer(blog, answer):
    rng, file = random.Random(1), index_file(cache_folder())
    intact = file.read_bytes()
    for trial in range(24):
        data = bytearray(intact)
        at = rng.randrange(len(data) if trial % 2 else 300)
        if trial % 6 == 0:
            del data[at * (trial > 0) :]
        else:
            data[at : at + 8] = rng.randbytes(8) if trial % 3 else bytes(8)
        file.write_bytes(data)
        assert blog.run(*ASK).json == answer


def test_a_missing_row_changes_no_answer(blog, answer):
    intact = index_file(cache_folder()).read_bytes()
    for name in index_rows(cache_folder()):
        index_file(cache_folder()).write_bytes(intact)
        run_sql(index_file(cache_folder()), "DELETE FROM rows WHERE name = ?", name)
        assert blog.run(*ASK).json == answer, name


@pytest.mark.parametrize("at", [0, 18, 47], ids=["not-sqlite", "takes-no-writes", "unknown-format"])
def test_an_index_that_sqlite_refuses_is_replaced(blog, answer, parsed, at):
    with index_file(cache_folder()).open("r+b") as file:
        file.seek(at)
        file.write(b"\x09")
    blog.git("add", blog.write("content/note-1.md", post("edited")))
    for _ in ("refused", "replaced", "read"):
        parsed.clear()
        blog.run(*ASK)
    assert parsed == ["content/bread.md"], "only the match, to quote it"


def test_texts_that_no_branch_has_used_for_long_are_dropped(blog, answer):
    fresh = len(index_rows(cache_folder()))
    with mock.patch("content_audit.gates.duplicates.index._SPARE_TEXTS", 0):
        for number in range(30):
            blog.write("content/note-1.md", post(f"edit {number}"))
            blog.run(*ASK)
    assert len(index_rows(cache_folder())) < 3 * fresh
    blog.git("restore", "content/note-1.md")
    assert blog.run(*ASK).json == answer


def test_the_index_of_another_version_is_ignored_and_cleared_in_time(blog, answer):
    file = index_file(cache_folder())
    file.with_name("recent.sqlite").write_bytes(b"")
    os.utime(file.rename(file.with_name("old.sqlite")), (0, 0))
    assert blog.run(*ASK).json == answer
    assert {each.name for each in file.parent.iterdir()} == {file.name, "recent.sqlite"}


def test_a_read_only_index_is_read_and_left_as_it_is(blog, answer, parsed, monkeypatch):
    before, access = index_file(cache_folder()).read_bytes(), os.access
    # Permissions do not stop root, who runs the tests in CI.
    monkeypatch.setattr(os, "access", lambda path, mode, **more: mode != os.W_OK and access(path, mode, **more))
    parsed.clear()
    assert blog.run(*ASK).json == answer
    assert parsed == ["content/bread.md"], "only the match, to quote it"
    assert index_file(cache_folder()).read_bytes() == before


def test_a_cache_that_cannot_be_written_changes_no_answer(blog, answer):
    shutil.rmtree(cache_folder())
    cache_folder().write_text("not a folder")
    assert blog.run(*ASK).json == answer


def test_runs_at_once_agree(blog, answer):
    shutil.rmtree(cache_folder())
    runs = [subprocess.Popen([COMMAND, *ASK], cwd=blog.root, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    assert len({run.communicate()[0] for run in runs} | {blog.run(*ASK).out}) == 1
    assert blog.run(*ASK).json == answer


def test_a_commit_imports_nothing_slow(blog):
    blog.git("add", blog.write("content/new.md", piece(BREAD)))
    result = blog.spawn("check", "--staged", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert (result.code, "numpy" in result.err, "feedparser" in result.err) == (1, False, False)


@given(st.lists(st.sets(st.integers(0, 2**32 - 1) | st.integers(0, 9), max_size=300), max_size=8))
def test_a_batch_finds_exactly_the_holders(texts):
    entries = [IndexEntry(f"k{n}", b"", b"", 0, numbers) for n, numbers in enumerate(texts)]
    name, rows = pack_batch(entries)
    with mock.patch("content_audit.gates.duplicates.postings._POSTINGS_WORTH_NUMPY", 1):
        assert list(pack_batch(entries)[1].values()) == list(rows.values())
    batch = PostingsBatch(mock.Mock(read=rows.__getitem__), name)
    assert batch.row_names() == list(rows)
    for number in {0, 5, 2**32 - 1}.union(*texts):
        assert list(batch.holders(number)) == [n for n, numbers in enumerate(texts) if number in numbers]


@given(st.integers(1, 4), st.lists(st.sets(st.integers(0, 9)), max_size=6))
def test_marks_count_how_many_have_each_position(times, positions):
    marks = [WordMask(sum(1 << 8 * position for position in each), 10) for each in positions]
    common = WordMask.in_at_least(times, marks, 10)
    assert [n in common for n in range(10)] == [sum(n in each for each in positions) >= times for n in range(10)]


@given(st.lists(st.text("ab ñ.,1\u00a0\u2800\u200b-日\ufffc"), max_size=4))
def test_every_word_is_traced_to_where_it_is_written(texts):
    layout = Layout(texts)
    for position, word in enumerate(Fingerprints.of(texts).words):
        [(number, start, end)] = layout.places(position, position + 1)
        assert word in Fingerprints.of([texts[number][start:end]]).words


@given(st.lists(st.sampled_from([0, 1, 0x102, 0x10001, 0x1000002])))
def test_full_stops_are_told_from_the_zero_bytes_of_words(numbers):
    assert Fingerprints(array("I", numbers).tobytes()).words.tolist() == [number for number in numbers if number]
