"""A piece in the parts that the judge names and that a correction may touch."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from content_audit.formats.document import Block, Document
from content_audit.gates.facts.reading.passages import FRONT_KINDS
from content_audit.site.piece import Piece
from content_audit.text.timecode import clock

_TRANSCRIPT_SPAN_S = 60


class Section(NamedTuple):
    """A front matter text, a heading with what follows it, a card between two rules, or a minute of transcript."""

    id: str
    title: str
    path: str
    start: int
    """With `end`, its offsets in the decoded text of `path`."""
    end: int
    blocks: Sequence[Block]


def sections_of(piece: Piece) -> list[Section]:
    """Those that have prose, in order. No two overlap."""
    document = piece.document
    front = [block for block in document.blocks if block.kind in FRONT_KINDS]
    body = [block for block in document.blocks if block.kind not in FRONT_KINDS]
    parts = [
        *(Section("", f"{block.kind} {block.section}".strip(), piece.path, *block.span(), [block]) for block in front),
        *_of_body(document, body),
        *_of_transcript(piece.media.blocks if piece.media else ()),
    ]
    return [section._replace(id=f"s{number}") for number, section in enumerate(parts, 1)]


def _of_body(document: Document, blocks: Sequence[Block]) -> Iterator[Section]:
    text = document.source.text
    rules = [(markup.start, markup.end) for markup in document.markup if markup.kind == "rule"]
    headings = {text.rfind("\n", 0, block.offsets[0]) + 1 for block in blocks if block.kind == "heading"}
    starts = sorted({document.body_start, *headings, *(end for _, end in rules)})
    ends = sorted({len(text), *headings, *(start for start, _ in rules)})
    rule_ends = [end for _, end in rules]
    for start, group in groupby(blocks, key=lambda block: starts[bisect_right(starts, block.offsets[0]) - 1]):
        members = list(group)
        card = f"card {bisect_right(rule_ends, start) + 1}" if rules else "opening"
        title = members[0].text if members[0].kind == "heading" else card
        yield Section("", title, document.path, start, ends[bisect_right(ends, members[-1].offsets[0])], members)


def _of_transcript(blocks: Sequence[Block]) -> Iterator[Section]:
    for minute, group in groupby(blocks, key=lambda block: int(block.time_s or 0) // _TRANSCRIPT_SPAN_S):
        members = list(group)
        title = f"transcript {clock(minute * _TRANSCRIPT_SPAN_S)}–{clock((minute + 1) * _TRANSCRIPT_SPAN_S)}"
        yield Section("", title, members[0].source.path, members[0].span()[0], members[-1].span()[1], members)
