"""A piece's prose, cut where its findings and its evidence begin and end."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from content_audit.core.result import Finding
from content_audit.formats.document import GAP, Block, Document
from content_audit.gates.audit import PointEntry
from content_audit.site.piece import Piece

_STRONGEST_FIRST = ("block", "review", "advice", "evidence")


class Mark(NamedTuple):
    kind: str
    """A severity, or `evidence`."""
    note: str
    number: int | None
    path: str
    start: tuple[int, int]
    """Line and column."""
    end: tuple[int, int]

    @classmethod
    def of_finding(cls, number: int, finding: Finding, note: str) -> "Mark":
        start = finding.line, finding.column
        end = (finding.end_line, finding.end_column) if finding.end_line and finding.end_column else start
        return cls(finding.severity, note, number, finding.path, start, end)

    @classmethod
    def of_evidence(cls, point: PointEntry) -> "Mark":
        start, end = (point["line"], point["column"]), (point["end_line"], point["end_column"])
        return cls("evidence", point["question"], None, point["path"], start, end)


class Part(NamedTuple):
    text: str
    kind: str | None
    note: str
    ending: list[Mark]
    """The findings whose numbers follow this part."""


class Paragraph(NamedTuple):
    block: Block
    line: int
    parts: list[Part]
    is_code: bool = False


def marked_prose(piece: Piece, marks: Sequence[Mark]) -> list[Paragraph]:
    """With the code blocks that are marked, each in its place."""
    numbered: set[int | None] = {None}
    paragraphs, blocks = [], list(piece.blocks)
    code = [block for block in _code_blocks(piece.document) if any(_span_in(block, mark) for mark in marks)]
    for block in code:
        before = (
            n for n, other in enumerate(blocks, 1) if other.source is block.source and other.offset(0) < block.offset(0)
        )
        blocks.insert(max(before, default=0), block)
    for block in blocks:
        spans = {mark: span for mark in marks if (span := _span_in(block, mark))}
        cuts = sorted({0, len(block.text), *(edge for span in spans.values() for edge in span)})
        parts = []
        for start, end in pairwise(cuts):
            over = [mark for mark, (first, last) in spans.items() if first <= start and end <= last]
            closing = {mark.number: mark for mark in over if spans[mark][1] == end and mark.number not in numbered}
            numbered.update(closing)
            kind = min((mark.kind for mark in over), key=_STRONGEST_FIRST.index, default=None)
            note = " · ".join(dict.fromkeys(mark.note for mark in over))
            parts.append(Part(block.text[start:end].replace(GAP, "[…]"), kind, note, list(closing.values())))
        paragraphs.append(Paragraph(block, block.source.line_of(block.offset(0)), parts, block in code))
    return paragraphs


def _code_blocks(document: Document) -> list[Block]:
    spans = ((markup.start, markup.end) for markup in document.markup if markup.kind == "code_block")
    return [Block("paragraph", document.source.text[start:end], document.source, [0], [start]) for start, end in spans]


def _span_in(block: Block, mark: Mark) -> tuple[int, int] | None:
    if mark.path != block.source.path or not block.text:
        return None
    start, end = block.source.offset_of(*mark.start), block.source.offset_of(*mark.end)
    if end <= block.offset(0) or start > block.offset(len(block.text) - 1):
        return None
    first, last = (bisect_left(range(len(block.text)), offset, key=block.offset) for offset in (start, end))
    return (first, last) if first < last else None
