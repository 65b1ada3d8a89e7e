import json
import tomllib

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from content_audit.core.errors import AuditError
from content_audit.formats.saving import editable, saved_as
from content_audit.formats.structured.editing import Editor

ALIAS = ("audit", "aliases", 1)
PROFILE = ("audit", "profile")


@pytest.mark.parametrize(
    ("syntax", "before", "keys", "after"),
    [
        ("yaml", "", PROFILE, 'audit:\n  profile: "x"\n'),
        ("yaml", "# only\n", ("title",), '# only\ntitle: "x"\n'),
        ("yaml", "a:   1.10 # n", ("title",), 'a:   1.10 # n\ntitle: "x"\n'),
        ("yaml", "Título: old  # why\nb: ~\n", ("titulo",), 'Título: "x"  # why\nb: ~\n'),
        ("yaml", "title: >-\n  one\n  two\n\n# next\nb: 1\n", ("title",), 'title: "x"\n\n# next\nb: 1\n'),
        ("yaml", "title:\nb: 1\n", ("title",), 'title: "x"\nb: 1\n'),
        ("yaml", "a: |\n  text\n", ("title",), 'a: |\n  text\ntitle: "x"\n'),
        ("yaml", "audit:\nb: 1\n", PROFILE, 'audit:\n  profile: "x"\nb: 1\n'),
        ("yaml", "audit:\n    id: a # n\n# b\nb: 1\n", PROFILE, 'audit:\n    id: a # n\n    profile: "x"\n# b\nb: 1\n'),
        ("yaml", "audit: {id: a} # n\n", PROFILE, 'audit: {id: a, "profile": "x"} # n\n'),
        ("yaml", "audit: {}\n", PROFILE, 'audit: {"profile": "x"}\n'),
        ("yaml", "audit:\n  aliases: [a, ] # n\n", ALIAS, 'audit:\n  aliases: [a, "x", ] # n\n'),
        (
            "yaml",
            "audit:\n  aliases:\n  - a # n\n  id: b\n",
            ALIAS,
            'audit:\n  aliases:\n  - a # n\n  - "x"\n  id: b\n',
        ),
        ("yaml", "a: &n 1\nb: *n\n", ("title",), 'a: &n 1\nb: *n\ntitle: "x"\n'),
        ("yaml", "a: &n 1\nb: 2\nc:\n  - *n\n", ("title",), 'a: &n 1\nb: 2\nc:\n  - *n\ntitle: "x"\n'),
        ("yaml", "a: 😀\ntitle:\xa0old\n", ("title",), 'a: 😀\ntitle: "x"\n'),
        ("toml", "title = 'a' # n\n[b]\nc = 1_0\n", ("title",), "title = 'x' # n\n[b]\nc = 1_0\n"),
        ("toml", "[audit] # n\naliases = ['a']\n", ALIAS, "[audit] # n\naliases = ['a', \"x\"]\n"),
        ("toml", 'audit.id = "a"\n', PROFILE, 'audit.id = "a"\naudit.profile = "x"\n'),
        ("json", '{\n\t"a": 1.10\n}', PROFILE, '{\n\t"a": 1.10,\n\t"audit": {"profile": "x"}\n}'),
        ("json", '{"title": "a\\"b", "c": 1}', ("title",), '{"title": "x", "c": 1}'),
        ("json", '{"audit": {"aliases": ["a"]}}', ALIAS, '{"audit": {"aliases": ["a", "x"]}}'),
    ],
)
def test_only_the_value_changes(syntax, before, keys, after):
    editor = Editor("a.md", before, syntax)
    editor.set(keys, "x")
    assert editor.text == after


@pytest.mark.parametrize("text", ["title: &t Old\nseo: *t\n", "title: {en: A, es: B}\n"])
def test_an_edit_that_would_change_more_is_refused(text):
    editor = Editor("a.md", text)
    with pytest.raises(AuditError, match="without changing something else"):
        editor.set(("title",), "x")
    assert editor.text == text


@given(st.text(st.characters(exclude_categories=["Cs"]), min_size=1) | st.sampled_from(["no", "1e3", "0:30", "~"]))
def test_any_text_stays_text_for_other_parsers(text):
    for syntax, before, load in (
        ("yaml", "", yaml.safe_load),
        ("toml", "title = ''", tomllib.loads),
        ("json", "{}", json.loads),
    ):
        editor = Editor("a.md", before, syntax)
        editor.set(("title",), text)
        assert load(editor.text) == {"title": text}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_is_saved_as_it_was(encoding, end):
    original = "año\nniño\nfin".replace("\n", end).encode(encoding)
    saved = saved_as("a.md", original, editable("a.md", original).replace("niño\n", "niña\nleón\n"))
    assert saved == "año\nniña\nleón\nfin".replace("\n", end).encode(encoding)


def test_untouched_lines_keep_mixed_ends_and_mixed_encodings():
    original = b"a\r\nb\r\n\xc3\xb1 \xf1 \x81\nc\r\r\n"
    assert saved_as("a.md", original, "z\n" + editable("a.md", original)) == b"z\r\n" + original
