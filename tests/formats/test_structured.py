import subprocess
import sys
from dataclasses import dataclass, field
from typing import Literal

import pytest

from content_audit.core.errors import AuditError
from content_audit.formats.structured import load_json, load_toml, load_yaml
from content_audit.text.source import Source


@dataclass(frozen=True)
class Point:
    id: str
    confirmed_by: str = "nobody"
    sure: bool = False
    level: Literal["primary", "other"] = "other"


@dataclass(frozen=True)
class File:
    points: tuple[Point, ...] = ()
    marks: dict[str, float | str] = field(default_factory=dict)


def source(text):
    return Source("file", text)


def test_a_record_is_built_from_what_people_type():
    text = (
        "---\nPoints:\n  - ID: 1.10\n    Confirmed-By: no\n    sure: Sí\n  - id: b\n    "
        "confirmed_by:\nmarks: {a: 0:30, b: 5}\n---\n"
    )
    assert load_yaml(source(text)).build(File) == File((Point("1.10", "no", True), Point("b")), {"a": "0:30", "b": 5})


def test_merge_keys_are_followed():
    text = "points:\n  - &first {id: a, confirmed_by: me}\n  - <<: *first\n    id: b\n"
    assert load_yaml(source(text)).build(File).points[1] == Point("b", "me")


@pytest.mark.parametrize(
    ("load", "text", "line"),
    [
        (load_yaml, "Points:\n  - id: a\n  - id: b\n    sur: true\n", 4),
        (load_toml, '[[points]]\nid = "a" # [[points]]\n\n[[points]]\nid = "b"\nsur = true\n', 6),
        (load_toml, 'marks.a = 07:32:00\npoints = [\n  {id = """a\n]"""},\n  {id = "b", sur = true},\n]\n', 5),
        (load_json, '{"points": [\n{"id": "a"},\n{"id": "b",\n"sur": true}]}', 4),
    ],
)
def test_a_wrong_key_is_reported_on_its_line(load, text, line):
    with pytest.raises(AuditError) as raised:
        load(source(text)).build(File)
    assert (raised.value.path, raised.value.line, raised.value.fix) == ("file", line, "Did you mean `sure`?")


@pytest.mark.parametrize(
    ("load", "text", "line", "said"),
    [
        (load_yaml, "a: 1\nb: 2\na: 3\n", 3, "repeated"),
        (load_toml, "a = 1\na = 3\n", 2, "repeated"),
        (load_json, '{"a": 1,\n"a": 3}', 2, "repeated"),
        (load_yaml, "a: 1\n---\nb: 2\n", 2, "second document"),
        (load_yaml, 'a: 1\nb: "C:\\Users"\n', 2, "backslash"),
        (load_toml, 'a = 1\nb = "\\w+"\n', 2, "backslash"),
        (load_toml, "a = “b”\n", 1, "straight quotes"),
        (load_toml, "a = 1\n<<<<<<< HEAD\n", 2, "merge conflict"),
        (load_yaml, "a: *bold*\n", 1, "between quotes"),
    ],
)
def test_errors_say_what_to_do(load, text, line, said):
    with pytest.raises(AuditError) as raised:
        load(source(text))
    assert raised.value.line == line
    assert said in raised.value.cause + raised.value.fix


def test_no_break_spaces_count_as_spaces_outside_toml_strings():
    assert load_toml(source('a\xa0=\xa0["b\xa0c",\xa02024-03-09]')).data == {"a": ["b\xa0c", "2024-03-09"]}


def test_yaml_tags_run_nothing():
    assert load_yaml(source("a: !!python/object/apply:os.getcwd []")).data == {"a": []}


@pytest.mark.parametrize(
    ("load", "text", "other"), [("load_toml", "a = 1", "yaml"), ("load_yaml", "a: [[1]]", "tomllib")]
)
def test_a_loader_imports_only_its_own_parser(load, text, other):
    program = (
        "import sys; from content_audit.text import source; from content_audit.formats import structured;"
        f"structured.{load}(source.Source('f', {text!r})); sys.exit({other!r} in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_the_configuration_is_read_as_other_editors_save_it(repo):
    repo.write("content-audit.toml", 'language = "es"\r\n[Text]\r\nbanned\xa0= "añil"\r\n'.encode("utf-16"))
    (finding,) = repo.check(repo.write("content/a.md", "El añil."), "--only", "text").findings()
    assert finding["message"].startswith("«añil»")
