"""Sets a piece's title and its `audit` keys in the front matter."""

from typing import Any

from content_audit.core.records import KeyPath
from content_audit.formats.document import Document
from content_audit.formats.structured.editing import Editor, Syntax

_AUDIT_PLACES = (("audit",), ("extra", "audit"), ("params", "audit"))
_ZOLA_TABLES = ("extra", "taxonomies")


class Front:
    def __init__(self, document: Document) -> None:
        if document.problem:
            raise document.problem
        self.meta = document.meta
        self._untouched = text = document.source.written
        self._opening, inside, self._rest, syntax = _split(text, document.body_start)
        self._editor, self._inside = Editor(document.path, inside, syntax), inside
        # Zola refuses unknown keys at the top.
        zola = syntax == "toml" and any(self._editor.get(table) is not None for table in _ZOLA_TABLES)
        used = (keys for keys in _AUDIT_PLACES if self._editor.get(*keys) is not None)
        self._audit: KeyPath = next(used, _AUDIT_PLACES[zola])

    @property
    def text(self) -> str:
        return self._untouched if self._editor.text == self._inside else self._opening + self._editor.text + self._rest

    def set_title(self, title: str) -> None:
        spanish = self._editor.get("titulo") is not None and self._editor.get("title") is None
        self._editor.set(("titulo" if spanish else "title",), title)

    def set(self, key: str, value: str) -> None:
        """A key under `audit`."""
        self._editor.set((*self._audit, key), value)

    def add(self, key: str, item: str, instead_of: str | None = None) -> None:
        """An item of a list under `audit`."""
        keys = (*self._audit, key)
        listed: Any = self._editor.get(*keys)
        if isinstance(listed, list):
            self._editor.set((*keys, listed.index(instead_of) if instead_of in listed else len(listed)), item)
        else:
            self._editor.set(keys, [item] if listed in (None, instead_of) else [str(listed), item])


def _split(text: str, body_start: int) -> tuple[str, str, str, Syntax]:
    """What comes before the keys, the keys, what comes after them, and their syntax."""
    head = text[:body_start]
    if not head:
        return "---\n", "", "---\n" + (text and f"\n{text}"), "yaml"
    if head.lstrip().startswith("{"):
        return "", head, text[body_start:], "json"
    start, end = head.index("\n", len(head) - len(head.lstrip())) + 1, head.rstrip("\n").rfind("\n") + 1
    fence = head[:start]
    syntax: Syntax = "json" if "json" in fence else "toml" if "toml" in fence or "+++" in fence else "yaml"
    return fence, text[start:end], text[end:], syntax
