"""The YAML that most front matter is: one-line values, and lists of them.

Importing the real parser would be a tenth of a commit's time. Anything else, valid or not, is left to it.
"""

import re
from typing import Any

from content_audit.core.records import KeyPath
from content_audit.formats.structured.values import Place, Structured
from content_audit.text.source import Source

_WORDS = {"": None, "~": None} | {
    spelled: value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spelled in (word, word.title(), word.upper())
}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(\.[0-9]+)?")
_LINE = re.compile(r"(?:([A-Za-z][\w.-]{0,99}):| *-)(?: +|$)", re.ASCII)
_ITEM = re.compile(r""" *("[^"\\]*"|'[^']*'|\w(?:[\w ./+-]*[\w./+-])?) *(?:,(?=.)|$)""")
_QUOTED_LIST = re.compile(r'\["[^"\\]*+"(?:, ?"[^"\\]*+")*+\]')


class _NotFlatError(Exception):
    pass


def plain_scalar(text: str) -> Any:
    """What a value with no quotes means."""
    if number := _NUMBER.fullmatch(text):
        return float(text) if number[1] else int(text)
    return _WORDS.get(text, text)


def read_flat_yaml(source: Source, start: int, end: int | None) -> Structured | None:
    text = source.text[start:end]
    try:
        data, places = _table(text, start, every_place=False)
    except _NotFlatError:
        return None
    return Structured(source, data, lambda: _table(text, start, every_place=True)[1], known_places=places)


def _table(text: str, offset: int, *, every_place: bool) -> tuple[dict[str, Any], dict[KeyPath, Place]]:
    """Lists of keywords are most of some sites' front matter, and hardly anyone asks where their items are."""
    places: dict[KeyPath, Place] = {(): Place(offset, offset, offset)}
    table: dict[str, Any] = {}
    open_key, dash = None, ""
    for line in text.split("\n"):
        if not line.isprintable():
            raise _NotFlatError
        if head := _LINE.match(line):
            key, written, at = head[1], line[head.end() :].rstrip(), offset + head.end()
            if key and key not in table:
                if not every_place and _QUOTED_LIST.fullmatch(written):
                    table[key], places[key,] = written.split('"')[1::2], Place(offset, at, at + len(written))
                else:
                    table[key] = _value(written, (key,), offset, at, places)
                open_key, dash = None if written else key, ""
            elif not key and open_key and written and dash in ("", head[0]):
                items = table[open_key] = table[open_key] or []
                items.append(_value(written, (open_key, len(items)), at, at, places))
                dash = head[0]
            else:
                raise _NotFlatError
        elif line.strip() and line[0] != "#":
            raise _NotFlatError
        offset += len(line) + 1
    return table, places


def _value(written: str, keys: KeyPath, key_offset: int, at: int, places: dict[KeyPath, Place]) -> Any:
    first, inner = written[:1], written[1:-1]
    if first in ('"', "'") and written.endswith(first, 1) and first not in inner and "\\" not in inner:
        places[keys] = Place(key_offset, at + 1, at + 1 + len(inner))
        return inner
    places[keys] = Place(key_offset, at, at + len(written))
    if first == "[" and written[-1] == "]":
        items: list[Any] = []
        position = 0
        while position < len(inner):
            if not (item := _ITEM.match(inner, position)):
                raise _NotFlatError
            start, position = at + 1 + item.start(1), item.end()
            items.append(_value(item[1], (*keys, len(items)), start, start, places))
        return items
    if (first and not first.isalnum() and first not in "/¿¡") or ": " in written + " " or " #" in written:
        raise _NotFlatError
    return plain_scalar(written)
