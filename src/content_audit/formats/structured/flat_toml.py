"""The TOML that most front matter is: texts, lists of them and flags, at the top or in a table.

The real parser is slow to import and to run, and gives no positions. Anything else, valid or not, is left to it.
"""

import re
from typing import Any

from content_audit.core.records import KeyPath
from content_audit.formats.structured.values import Place, Structured
from content_audit.text.source import Source

_TEXT = r"""(?:"[^"\\\n]*+"|'[^'\n]*+')"""
# Only the real parser knows how long each month is.
_DATE = r"20\d\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])"
_LINE = re.compile(
    rf"(?:(?P<key>[\w-]++) *+= *+(?P<value>{_TEXT}|true|false|{_DATE}|\[(?:\s*+{_TEXT} *+(?:,|(?=\s*+\])))*+\s*+\])"
    r"|\[(?P<table>[\w-]++)\])? *+(?:#.*)?(?:\n|\Z)",
    re.ASCII,
)
_FLAGS = {"true": True, "false": False}


def read_flat_toml(source: Source, start: int, end: int | None) -> Structured | None:
    text = source.text[:end]
    if not text[start:].replace("\n", "").isprintable():
        return None
    data: dict[str, Any] = {}
    places: dict[KeyPath, Place] = {}
    table = data
    parent: KeyPath = ()
    while start < len(text):
        if not (line := _LINE.match(text, start)) or line["key"] in table or line["table"] in data:
            return None
        if name := line["table"]:
            table = data[name] = {}
            parent = (name,)
            places[parent] = Place(start, start, start)
        elif key := line["key"]:
            table[key] = _value(line["value"], (*parent, key), start, line.start("value"), places)
        start = line.end()
    return Structured(source, data, lambda: places)


def _value(written: str, keys: KeyPath, key_offset: int, at: int, places: dict[KeyPath, Place]) -> Any:
    if written[0] in "\"'":
        places[keys] = Place(key_offset, at + 1, at + len(written) - 1, '"' if written[0] == '"' else "")
        return written[1:-1]
    if written[0] == "[":
        places[keys] = Place(key_offset, at, at + 1)
        items = enumerate(re.finditer(_TEXT, written))
        return [_value(item[0], (*keys, n), at + item.start(), at + item.start(), places) for n, item in items]
    places[keys] = Place(key_offset, at, at + len(written))
    return _FLAGS.get(written, written)
