"""Markdown as plain text, for platforms that would show its marks. A link keeps its address."""

import re
from typing import Any

import pyromark

_BLOCKS = ("Paragraph", "Heading", "CodeBlock", "HtmlBlock", "List", "Table")
_OPTIONS = pyromark.Options.ENABLE_STRIKETHROUGH | pyromark.Options.ENABLE_TABLES
_LINE_BREAK_TAG = re.compile(r"<br\s*/?>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


def plain_text(markdown: str) -> str:
    writer = _Writer()
    for event in pyromark.events(markdown, options=_OPTIONS):
        kind, value = (event, None) if isinstance(event, str) else next(iter(event.items()))
        name, details = next(iter(value.items())) if isinstance(value, dict) else (value, None)
        if kind == "Start":
            writer.start(str(name), details)
        elif kind == "End":
            writer.end(str(name))
        elif kind in ("Text", "Code"):
            writer.text += str(name)
        elif kind in ("Html", "InlineHtml"):
            writer.text += _TAG.sub("", _LINE_BREAK_TAG.sub("\n", str(name)))
        elif kind in ("SoftBreak", "HardBreak"):
            writer.text += "\n"
    return writer.text.strip()


class _Writer:
    def __init__(self) -> None:
        self.text = ""
        self._numbers: list[int | None] = []
        """The next number of each open list."""
        self._links: list[tuple[int, str]] = []

    def start(self, name: str, details: Any) -> None:
        if name == "List":
            self._numbers.append(details)
        elif name == "Item":
            number = self._numbers[-1]
            self._break(1)
            self.text += "  " * (len(self._numbers) - 1) + ("- " if number is None else f"{number}. ")
            self._numbers[-1] = None if number is None else number + 1
        elif name in ("Link", "Image"):
            self._links.append((len(self.text), details["dest_url"]))
        elif name == "TableCell" and self.text[-1:] not in ("", "\n"):
            self.text += " | "

    def end(self, name: str) -> None:
        if name == "List":
            self._numbers.pop()
        if name in ("Link", "Image"):
            start, address = self._links.pop()
            label, address = self.text[start:], address.removeprefix("mailto:")
            if address and label != address:
                self.text += f" ({address})" if label else address
        elif name in ("TableHead", "TableRow"):
            self._break(1)
        elif name in _BLOCKS:
            self._break(1 if self._numbers else 2)

    def _break(self, lines: int) -> None:
        if not self.text.endswith("\n" * lines):
            self.text = self.text.rstrip() + "\n" * lines
