"""A piece's prose as passages, each with the text that gives it its meaning: a heading, a lead-in, a table's row."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from content_audit.core.result import Location
from content_audit.formats.document import Block
from content_audit.gates.facts.reading.prose import Prose
from content_audit.site.addresses import language_of
from content_audit.site.piece import Piece
from content_audit.text.language import guess_locale

FRONT_KINDS = ("title", "description", "post")
"""The texts of the front matter, each of which is read on its own."""

# A foreign name has a function word or two, and must not change how its neighbours are read.
_OTHER_LANGUAGE_MARGIN = 3


class Passage(Prose):
    def __init__(self, block: Block, locale: str) -> None:
        super().__init__(block.text, guess_locale(block.text, locale, _OTHER_LANGUAGE_MARGIN))
        self.block = block
        self.kind = block.kind
        self.quoted = block.quoted
        self.previous: Passage | None = None
        self.following: Passage | None = None
        self.lead_in: Passage | None = None
        """What introduces the list, the table or the quotation that it belongs to."""
        self.row: Sequence[Passage] = ()
        """For a cell: the other cells of its row."""
        self.header: Passage | None = None
        """For a cell: the top of its column."""

    @cached_property
    def is_title_case(self) -> bool:
        """Whether capitals say nothing about names here."""
        long_words = [index for index in self.whole if self.tokens.is_word(index) and len(self.tokens.word(index)) > 3]
        capitals = sum(map(self.tokens.is_capitalised, long_words))
        return capitals == len(long_words) and (self.kind in ("title", "heading", "cell") or capitals > 4)

    def offset(self, index: int) -> int:
        """Where a token is in its file."""
        return self.block.offset(self.tokens.spans[index][0])

    def index_of_offset(self, offset: int) -> int:
        """The first token at or after an offset of the file."""
        return bisect_left(self.whole, offset, key=self.offset)

    def locate(self, first: int, stop: int) -> Location:
        return self.block.locate(*self.tokens.span(first, stop))


class Extract(NamedTuple):
    """Some words of the piece."""

    passage: Passage
    stretch: range

    @property
    def text(self) -> str:
        return self.passage.written(self.stretch)

    @property
    def place(self) -> Location:
        return self.passage.locate(self.stretch.start, self.stretch.stop)


def piece_locale(piece: Piece) -> str:
    declared = language_of(piece.path, piece.meta)
    return declared or guess_locale(" ".join(block.text for block in piece.blocks[:40]), None)


def read_passages(piece: Piece, locale: str) -> list[Passage]:
    passages = [passage for block in piece.blocks if len((passage := Passage(block, locale)).tokens)]
    body = [passage for passage in passages if passage.kind not in FRONT_KINDS]
    for previous, passage in pairwise(body):
        passage.previous, previous.following = previous, passage
        if passage.kind in ("item", "cell") or passage.quoted:
            same_group = previous.quoted if passage.quoted else previous.kind == passage.kind
            passage.lead_in = previous.lead_in if same_group else previous
    for is_table, cells in groupby(body, key=lambda passage: passage.kind == "cell"):
        if is_table:
            _link_cells(list(cells))
    return passages


def _link_cells(cells: list[Passage]) -> None:
    rows = [list(row) for _, row in groupby(cells, key=lambda cell: cell.block.source.line_of(cell.offset(0)))]
    headers = {_column(cell): cell for cell in rows[0]}
    for row in rows[1:]:
        for cell in row:
            cell.row = [other for other in row if other is not cell]
            cell.header = headers.get(_column(cell))


def _column(cell: Passage) -> int:
    """Counted by bars, since an empty cell has no block."""
    text, offset = cell.block.source.text, cell.offset(0)
    before = text[text.rfind("\n", 0, offset) + 1 : offset].lstrip(" >").removeprefix("|")
    return before.count("|") - before.count("\\|")
