"""Where the values of a TOML or JSON text are. Their parsers do not say, so this walks the text that they accepted."""

import json
import re
from contextlib import suppress

from content_audit.core.records import KeyPath
from content_audit.formats.structured.values import Place

STRINGS_AND_COMMENTS = (
    r'"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|'
    r"'''.*?'{3,5}|"
    r'"(?:[^"\\]++|\\.)*+"|'
    r"'[^'\n]*+'|#[^\n]*+"
)


class Walk:
    def __init__(self, text: str, base: int, assignment: str) -> None:
        """`assignment` is what stands between a key and its value: `=` or `:`."""
        self.places: dict[KeyPath, Place] = {}
        self.repeated: list[tuple[KeyPath, int]] = []
        self._assignment = assignment
        bare = rf"[^\s,\[\]{{}}\"'#{assignment}]++(?: (?=\d\d:)[^\s,\]}}#]++)?"
        found = re.finditer(rf"{STRINGS_AND_COMMENTS}|{bare}|\S", text, re.DOTALL)
        self._tokens = [(token[0], base + token.start()) for token in found if token[0][0] != "#"][::-1]

    def json(self) -> "Walk":
        self._value((), self._tokens[-1][1])
        return self

    def toml(self) -> "Walk":
        table: KeyPath = ()
        lengths: dict[KeyPath, int] = {}
        while self._tokens:
            if self._tokens[-1][0] == "[":
                table = self._header(lengths)
            else:
                self._pair(table)
        return self

    def _header(self, lengths: dict[KeyPath, int]) -> KeyPath:
        offset = self._tokens.pop()[1]
        is_list = self._take("[")
        *parents, last = self._key("]")
        keys: KeyPath = ()
        for name in parents:
            keys = (*keys, name, lengths[*keys, name] - 1) if (*keys, name) in lengths else (*keys, name)
        keys = (*keys, last)
        if is_list:
            self._take("]")
            lengths[keys] = lengths.get(keys, 0) + 1
            keys = (*keys, lengths[keys] - 1)
        self._open(keys, offset)
        return keys

    def _pair(self, table: KeyPath) -> None:
        offset = self._tokens[-1][1]
        keys = (*table, *self._key(self._assignment))
        if keys in self.places:
            self.repeated.append((keys, offset))
        if len(keys) > 1:
            self._open(keys[:-1], offset)
        self._value(keys, offset)

    def _open(self, keys: KeyPath, offset: int) -> None:
        for length in range(1, len(keys) + 1):
            self.places.setdefault(keys[:length], Place(offset, offset, offset))

    def _key(self, until: str) -> list[str]:
        names: list[str] = []
        while (token := self._tokens.pop()[0]) != until:
            names += [_unquoted(token)] if token[0] in "\"'" else filter(None, token.split("."))
        return names

    def _value(self, keys: KeyPath, key_offset: int) -> None:
        token, start = self._tokens.pop()
        quotes = 3 if token.startswith(('"""', "'''")) else int(token[0] in "\"'")
        escapes = '"' if token[0] == '"' else ""
        self.places[keys] = Place(key_offset, start + quotes, start + len(token) - quotes, escapes)
        index = 0
        while token in ("[", "{") and not self._take("]" if token == "[" else "}"):
            if token == "[":
                self._value((*keys, index), self._tokens[-1][1])
            else:
                self._pair(keys)
            self._take(",")
            index += 1

    def _take(self, token: str) -> bool:
        return self._tokens[-1][0] == token and bool(self._tokens.pop())


def _unquoted(key: str) -> str:
    if key[0] == '"' and "\\" in key:
        with suppress(ValueError):
            return str(json.loads(key, strict=False))
    return key[1:-1]
