"""The literal values in JavaScript: an object, or a series of declarations. Nothing is run, so the rest is None."""

import re
from typing import Any

from content_audit.core.records import KeyPath
from content_audit.formats.structured.values import MAX_DEPTH, Place, Structured, too_deep
from content_audit.text.source import Source

_TOKEN = (
    r"(?s)(?P<comment>//[^\n\r]*+|/\*.*?(?:\*/|\Z))"
    r"|(?P<string>\"(?:[^\"\\\n]++|\\.)*+\"|'(?:[^'\\\n]++|\\.)*+'|`(?:[^`\\]++|\\.)*+`)|(?P<word>[\w$]++)|\S"
)
_ESCAPE = r"(?s)\\(u[dD][89abAB][\da-fA-F]{2}\\u[\da-fA-F]{4}|u[\da-fA-F]{4}|x[\da-fA-F]{2}|.)"
_WORDS = {"true": True, "false": False}
_DECLARATIONS = ("const", "let", "var")


def read_script(source: Source, start: int, end: int) -> Structured:
    return _Reader(source, start, end).read()


class _Reader:
    def __init__(self, source: Source, start: int, end: int) -> None:
        self._source = source
        tokens = re.compile(_TOKEN).finditer(source.text, start, end)
        self._tokens = [token for token in tokens if not token["comment"]]
        self._at = 0
        self._places: dict[KeyPath, Place] = {}

    def read(self) -> Structured:
        data: dict[str, Any] = {}
        while self._peek():
            if self._at == 0 and self._peek() == "{":
                data = self._table(())
            elif self._peek() in _DECLARATIONS and self._peek(2) == "=":
                name = self._tokens[self._at + 1]
                self._at += 3
                data[name[0]] = self._value((name[0],), name.start())
            else:
                self._skip()
        return Structured(self._source, data, lambda: self._places)

    def _peek(self, ahead: int = 0) -> str:
        return self._tokens[self._at + ahead][0] if self._at + ahead < len(self._tokens) else ""

    def _skip(self) -> None:
        """One token, or all that its bracket holds."""
        depth = 0
        while text := self._peek():
            self._at += 1
            depth += (text in ("{", "[", "(")) - (text in ("}", "]", ")"))
            if depth <= 0:
                return

    def _value(self, keys: KeyPath, key_offset: int) -> Any:
        if not self._peek():
            return None
        token = self._tokens[self._at]
        if len(keys) > MAX_DEPTH:
            raise too_deep(self._source, token.start())
        self._places[keys] = Place(key_offset, *token.span())
        if token[0] in ("{", "["):
            return self._table(keys) if token[0] == "{" else self._list(keys)
        if not token["string"]:
            return int(token[0]) if re.fullmatch(r"[0-9]{1,18}", token[0]) else _WORDS.get(token[0])
        self._at += 1
        self._places[keys] = Place(key_offset, token.start() + 1, token.end() - 1, '"')
        return re.sub(_ESCAPE, _unescaped, token[0][1:-1])

    def _table(self, keys: KeyPath) -> dict[str, Any]:
        table = {}
        self._at += 1
        while self._peek() not in ("}", ""):
            if self._peek(1) == ":":
                name = self._tokens[self._at]
                key = name[0][1:-1] if name["string"] else name[0]
                self._at += 2
                table[key] = self._value((*keys, key), name.start())
            self._end_item("}")
        self._at += 1
        return table

    def _list(self, keys: KeyPath) -> list[Any]:
        items: list[Any] = []
        self._at += 1
        while self._peek() not in ("]", ""):
            items.append(self._value((*keys, len(items)), self._tokens[self._at].start()))
            self._end_item("]")
        self._at += 1
        return items

    def _end_item(self, closer: str) -> None:
        while self._peek() not in (",", closer, ""):
            self._skip()
        self._at += self._peek() == ","


def _unescaped(escape: re.Match[str]) -> str:
    if len(escape[1]) == 1:
        return " " if escape[1] in "nrtvf\n" else escape[1]
    return escape[0].encode().decode("unicode_escape").encode("utf-16", "surrogatepass").decode("utf-16", "replace")
