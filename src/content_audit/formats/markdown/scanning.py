"""What the passes over a body share: what they have found, and a text that is masked in place."""

import re
from functools import cache
from typing import NamedTuple

from content_audit.core.config.reading import ReadingConfig
from content_audit.formats.document import Block, Comment, Link, Markup
from content_audit.formats.markdown.blocks import NOTHING
from content_audit.text.source import Source

BLANK_LINE = r"\n[ \t>]*\n"
END_OF_LINE = r"[ \t]*(?:\n|\Z)"

compiled = cache(re.compile)
"""Most pieces need few of the patterns, so each is compiled on first use."""


class Found(NamedTuple):
    source: Source
    blocks: list[Block]
    links: list[Link]
    comments: list[Comment]
    groups: list[tuple[int, int]]
    """The source offsets of each list, table, block quotation, block of code and tag of several lines."""
    unclosed: list[tuple[int, int]]
    """The opening marks of code fences and comments that never end."""
    markup: list[Markup]
    nested: list[Block]
    """Markdown that stands inside other markup, such as a caption or a grid table's cell. It is parsed on its own."""
    directives: list[tuple[int, int]]
    """The source offsets of what the first release took for code: see `Link.newly_read`."""
    choices: ReadingConfig
    is_pandoc: bool
    prose_only: bool
    """The parser may then leave out links and markup."""


class Canvas:
    """A stretch of the source. A mask is as long as what it hides, so every offset stays true."""

    def __init__(self, text: str, base: int, found: Found) -> None:
        # With a line break in front, the first line starts like any other.
        self.text = "\n" + text
        self.base = base - 1
        self.found = found
        self.nesting: list[int] = []
        """Offsets in the lines that open an indented body."""
        self.raw_until = 0
        """Before this offset, a template's marks are printed as they are."""
        self._masks: list[tuple[int, int, str]] = []
        self._ahead: dict[str, re.Match[str] | None] = {}

    def next(self, pattern: str, position: int) -> re.Match[str] | None:
        """Remembers each answer, so that a thousand openers with no closer cost one search and not a thousand."""
        known = self._ahead.get(pattern)
        if pattern not in self._ahead or (known and known.start() < position):
            known = self._ahead[pattern] = compiled(pattern).search(self.text, position)
        return known

    def closer(self, pattern: str, position: int, *bounds: str) -> re.Match[str] | None:
        """The next match, if it comes before at least one of the patterns in `bounds`."""
        if not (found := self.next(pattern, position)):
            return None
        limits = (self.next(bound, position) for bound in bounds)
        return found if any(limit is None or found.start() < limit.start() for limit in limits) else None

    def starts_line(self, position: int) -> bool:
        while self.text[position - 1] in " \t>":
            position -= 1
        return self.text[position - 1] == "\n"

    def line_end(self, position: int) -> int:
        end = self.text.find("\n", position)
        return len(self.text) if end < 0 else end

    def fills_line(self, start: int, end: int) -> bool:
        return bool(compiled(END_OF_LINE).match(self.text, end)) and self.starts_line(start)

    def mask(self, start: int, end: int, filler: str) -> int:
        """`filler` is one character to repeat, or the whole mask."""
        self._masks.append((start, end, filler))
        return end

    def hide(self, start: int, end: int, inline: str = NOTHING) -> int:
        """What fills its lines leaves them blank. What sits among words leaves `inline`."""
        return self.mask(start, end, " " if self.fills_line(start, end) else inline)

    def comment(self, start: int, inner_start: int, inner_end: int, end: int) -> int:
        self.found.comments.append(
            Comment(self.text[inner_start:inner_end].strip(), self.base + start, self.base + end)
        )
        return self.hide(start, end)

    def comment_from(self, opener: re.Match[str], closing: str, *, is_long: bool = True) -> int | None:
        """Only a comment that starts its line may cross a blank one. If it may be indented code, it ends with that."""
        start, end = opener.span()
        bounds = [BLANK_LINE]
        if is_long and self.starts_line(start):
            may_be_code = compiled(r"(?:\A|\n)\n(?: {4}|\t)\Z").search(self.text, max(0, start - 6), start)
            bounds.append(r"\n\n\S" if may_be_code else r"\Z")
        closer = self.closer(closing, end, *bounds)
        return self.comment(start, end, *closer.span()) if closer else None

    def masked(self) -> str:
        parts, position = [], 0
        for start, end, filler in sorted(self._masks):
            if start >= position:
                parts += [self.text[position:start], filler * ((end - start) // len(filler))]
                position = end
        return "".join([*parts, self.text[position:]])


def dedent(text: str, markers: list[int] | None) -> str:
    """Moves indentation to the end of the line above, so that no other character changes its offset.

    In MDX, in HTML and in an admonition's body, indentation means nesting and not code.
    `markers` are offsets in the lines that open a nested body. With None, every line is moved.
    """
    if markers is None:
        return re.sub(r"\n[ \t]+", lambda line: line[0][1:] + "\n", text)
    pending, depths = markers[::-1], [0]

    def shift(line: re.Match[str]) -> str:
        indent = line[1]
        width = len(indent.expandtabs(4))
        while width < depths[-1]:
            depths.pop()
        while pending and pending[-1] <= line.start():
            pending.pop()
            if width >= depths[-1] + 4:
                depths.append(width)
        moved = len(indent)
        while moved and len(indent[: moved - 1].expandtabs(4)) >= depths[-1]:
            moved -= 1
        return f"{indent[:moved]}\n{indent[moved:]}"

    return re.sub(r"\n([ \t]{0,200}+)(?=\S)", shift, text)
