"""Whether a page shows a text whole, and how many times. Markup, spacing, case and punctuation do not count."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from content_audit.formats.document import GAP, Block
from content_audit.formats.html import EDGE
from content_audit.posts.destinations import visible

# What changes the sense of a text: its words, its numbers with their sign and decimal point, and the signs for money.
_WORD = re.compile(r"(?:(?<![^\s(])-(?=\d))?(?:\d[.,:](?=\d)|[^\W_])+|[%$¢-¥₠-₿]")
# What a platform replaces with something of its own: a link, an address, an emoji's name.
_REPLACED = re.compile(rf"{GAP}|https?://\S+|www\.\S+|\S+@\S+\.\w+|(?<!\w):[a-z0-9_+-]+:(?!\w)|\((?:c|r|tm)\)")
_FOOTNOTE = re.compile(r"\[\^[^\]]+\]:")


class ExpectedText(NamedTuple):
    passages: list[str]
    """In the order in which they must appear."""
    notes: list[str]
    """Footnotes, which a site shows wherever it likes."""


class PageMatch(NamedTuple):
    copies: int
    found: int
    """How many passages were there, in order, before the one that is missing."""
    missing: str | None


def prose_of(blocks: Sequence[Block]) -> ExpectedText:
    wanted, in_note = ExpectedText([], []), False
    for block in blocks:
        text, start = block.source.text, block.offset(0)
        line = text[text.rfind("\n", 0, start) + 1 : start]
        in_note = bool(_FOOTNOTE.match(line)) or (in_note and line.startswith(("    ", "\t")))
        (wanted.notes if in_note else wanted.passages).extend(_passages(block.text))
    return wanted


def literally(text: str) -> ExpectedText:
    return ExpectedText([passage for line in text.splitlines() for passage in _passages(line)], [])


def _passages(text: str) -> Iterator[str]:
    return (part.strip() for part in _REPLACED.split(text) if _Letters(part).text)


def find_copies(wanted: ExpectedText, texts: Sequence[str]) -> PageMatch:
    """`texts` are a feed's entries, or one page. A copy lies within one of them."""
    each = [_find_in(wanted, _Letters(text)) for text in texts or [""]]
    copies = sum(match.copies for match in each)
    return PageMatch(copies, len(wanted.passages), None) if copies else max(each, key=lambda match: match.found)


def _find_in(wanted: ExpectedText, page: "_Letters") -> PageMatch:
    passages = [_Letters(passage).text for passage in wanted.passages]
    copies = position = 0
    while passages:
        for index, passage in enumerate(passages):
            if (end := page.end_of(passage, position)) is None:
                if not copies:
                    return PageMatch(0, index, wanted.passages[index])
                absent = next((note for note in wanted.notes if page.end_of(_Letters(note).text, 0) is None), None)
                return PageMatch(0 if absent else copies, len(passages), absent)
            position = end
        copies += 1
    return PageMatch(0, 0, None)


class _Letters:
    """A text's words with nothing between them, since a tag may or may not part two words."""

    def __init__(self, text: str) -> None:
        plain = unicodedata.normalize("NFC", visible(text).casefold()).replace("−", "-").replace(EDGE, " ")
        words = _WORD.findall(plain)
        self.text = "".join(words)
        self._edges, length = {0}, 0
        for word in words:
            length += len(word)
            self._edges.add(length)

    def end_of(self, passage: str, position: int) -> int | None:
        """Where the next match ends. It takes whole words, so that `5` is not found in `50`."""
        while (start := self.text.find(passage, position)) >= 0:
            if start in self._edges and start + len(passage) in self._edges:
                return start + len(passage)
            position = start + 1
        return None
