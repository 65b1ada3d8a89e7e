import json
import re

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from content_audit.core.errors import AuditError
from content_audit.formats.read_document import MAX_PIECE_BYTES, read_document
from content_audit.formats.structured import load_json, load_toml, load_yaml
from content_audit.text.decoding import decode
from content_audit.text.folding import Folded, fold

MARKUP = [
    *("\n", "\n\n", "\r\n", "\r", " ", "    ", "\t", "é", "e\u0301", "😀", "\u2028", "\xa0", "\u200b", "&amp;", "\\"),
    *("*", "**", "_", "`", "```", "~~~", "> ", "- ", "1. ", "# ", "|", "|-|", "---", "[", "](/a)", '](/a "', '")', "]"),
    *("![", "[[", "]]", "[^1]", "[^1]: ", "<div>", "</div>", "<b>", '<img alt="', '">', "<pre>", "</pre>", "<A ", "/>"),
    *("<!--", "-->", "{", "}", "{{", "}}", "{{< a ", ">}}", "{% comment %}", "{% endcomment %}", "{% raw %}", "{/*"),
    *("```ad-a\n", "$", "\\[", "{% endraw %}", "<p>", "|a|\n|-|\n", "[a]: b ", "[a]", '"', " ^abc", "export {"),
    *(
        "```{note}",
        "```{r}\n",
        "#| fig-cap: ",
        ":a: ",
        "{ref}`",
        "::a",
        "]{",
        '{b="',
        "[@a",
        "+--+--+\n",
        "<svg><text>",
    ),
    *("*/}", "%%", "$$", ":::", "!!! a\n", "import a from 'a'", "https://a.org/", "<!-- audit-allow a: b -->"),
]
DATA = [
    *("\n", "\r", " ", "  ", "\t", "\xa0", "title", "audit", "posts", "tags", "x", ": ", " = ", "- ", "? ", "#", ","),
    *(
        '"',
        "'",
        '"""',
        "[",
        "]",
        "{",
        "}",
        "|",
        ">",
        "&a ",
        "*a",
        "<<",
        "!t ",
        "\\",
        "\\ud83d",
        "1",
        "é",
        "\ufeff",
        "---",
    ),
]


def soup(parts):
    return st.lists(st.sampled_from(parts) | st.just("WORD"), max_size=30).map("".join)


def assert_positions_are_true(document):
    lines = document.source.text.split("\n")
    for block in document.blocks:
        for word in re.finditer("WORD", block.text):
            place = block.locate(*word.span())
            assert lines[place.line - 1][place.column - 1 : place.end_column - 1] == "WORD"


@settings(max_examples=400)
@given(soup(MARKUP), st.sampled_from(["a.md", "a.mdx", "a.qmd"]))
def test_positions_point_at_the_words_in_any_markup(text, path):
    assert_positions_are_true(read_document(path, text.encode()))


@settings(max_examples=300)
@given(soup(DATA), st.sampled_from(["---\ntitle: {}\n---", "---\n{}\n---", "+++\ntitle = {}\n+++", '{{"title": {}}}']))
def test_any_front_matter_gives_true_positions_or_a_clear_error(text, frame):
    document = read_document("a.md", frame.format(text).encode())
    assert_positions_are_true(document)
    assert document.problem is None or (document.problem.line and document.problem.fix)


@given(soup([*DATA, "😀", "\x85", "\u2028"]), st.sampled_from([None, '"', "'", "|", ">"]), st.booleans())
def test_positions_survive_every_style_of_yaml(title, style, is_unicode):
    head = yaml.dump({"title": title}, default_style=style, width=12, allow_unicode=is_unicode)
    document = read_document("a.md", f"---\n{head}---\n".encode())
    assert document.problem is None
    assert sum(block.text.count("WORD") for block in document.blocks) == title.count("WORD")
    assert_positions_are_true(document)


@given(st.binary(max_size=80), st.sampled_from([b"", b"---\n", b"+++\n", b"\xff\xfe", b'{"a":']))
def test_any_bytes_give_a_result_or_a_clear_error(data, start):
    problem = read_document("a.md", start + data).problem
    assert problem is None or (problem.path == "a.md" and problem.fix)


@given(st.text() | soup(["ß", "ﬁ", "n\u0303", "É", "  ", "\u200b", "\n", "İ", "е", "дa"]))
def test_folded_offsets_lead_back_to_the_original(text):
    folded = Folded(text)
    assert folded.span(len(folded.text), len(folded.text))[0] == len(text)
    for word in re.finditer("word", folded.text):
        assert fold(text[slice(*folded.span(*word.span()))]) == "word"


def test_a_piece_over_the_size_limit_is_refused():
    assert "4 MiB" in read_document("a.md", b"a" * (MAX_PIECE_BYTES + 1)).problem.cause


@pytest.mark.parametrize("encoding", ["utf-32", "utf-32-le", "utf-32-be"])
def test_another_encoding_is_refused_and_never_misread(encoding):
    assert "UTF-8" in read_document("a.md", "# Año\n".encode(encoding)).problem.fix


def test_a_binary_file_is_refused():
    assert "not text" in read_document("a.md", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").problem.cause


@pytest.mark.parametrize(("load", "frame"), [(load_yaml, "a: {}"), (load_toml, "a = {}"), (load_json, "{}")])
def test_nesting_has_a_limit(load, frame):
    assert "[[[]]]" in json.dumps(load(decode("f", frame.format("[" * 50 + "]" * 50).encode())).data)
    for depth in (150, 50_000):
        with pytest.raises(AuditError, match="nested more than 100"):
            load(decode("f", frame.format("[" * depth + "]" * depth).encode()))


@pytest.mark.parametrize(("width", "cause"), [(10, "aliases expand"), (1, "nested more than 100")])
def test_aliases_cannot_multiply_or_nest_without_limit(width, cause):
    rows = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * width)}]" for n in range(1, 200)]
    with pytest.raises(AuditError, match=cause):
        load_yaml(decode("f", "\n".join(["k0: &k0 a", *rows]).encode()))


def test_a_dotted_key_is_nesting_too():
    with pytest.raises(AuditError, match="nested more than 100"):
        load_toml(decode("f", b"a." * 50_000 + b"a = 1"))
