"""A file's text, and the line and column of any offset in it."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import Literal, NamedTuple

from content_audit.core.result import Location

_EXCERPT_BEFORE = 80
_EXCERPT_WIDTH = 240


class Hidden(NamedTuple):
    """Where a secret or a personal number stands. `name` is the token's service or the kind of number."""

    kind: Literal["key", "token", "number"]
    name: str
    start: int
    end: int


class Source:
    """Decoded, with no BOM and with CRLF as LF. Only LF ends a line, as in git."""

    def __init__(
        self, path: str, text: str, encoding: str = "utf-8", written: str = "", hidden: tuple[Hidden, ...] = ()
    ) -> None:
        self.path = path
        self.text = text
        self.encoding = encoding
        self.written = written or text
        """`text` with no masks. Only for writing the file or sending the post: never show it."""
        self.hidden = hidden

    def revealed(self, text: str) -> str:
        """A part or an edit of `self.text`, with what each mask hides put back."""
        values = {self.text[each.start : each.end]: self.written[each.start : each.end] for each in self.hidden}
        masks = "|".join(map(re.escape, sorted(values, key=len, reverse=True)))
        return re.sub(masks, lambda found: values[found[0]], text) if values else text

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate([len(line) + 1 for line in self.text.split("\n")])]

    def line_of(self, offset: int) -> int:
        return bisect_right(self._line_starts, min(offset, len(self.text)))

    def offset_of(self, line: int, column: int) -> int:
        return self._line_starts[min(line, len(self._line_starts)) - 1] + column - 1

    def locate(self, start: int, end: int) -> Location:
        line, end_line = self.line_of(start), self.line_of(max(start, end - 1))
        line_start, line_end = self._line_starts[line - 1], self._line_starts[line] - 1
        shown_from = line_start if line_end - line_start <= _EXCERPT_WIDTH else max(line_start, start - _EXCERPT_BEFORE)
        return Location(
            self.path,
            line,
            column=start - line_start + 1,
            end_line=end_line,
            end_column=end - self._line_starts[end_line - 1] + 1,
            excerpt=self.text[shown_from : min(line_end, shown_from + _EXCERPT_WIDTH)],
            excerpt_column=shown_from - line_start + 1,
        )
