"""The parts of a piece that a point can be about: its title, its opening, its ending."""

from collections.abc import Sequence

from content_audit.core.result import Location
from content_audit.formats.document import Block
from content_audit.site.checklist import Part
from content_audit.site.piece import Piece

BODY = ("heading", "paragraph", "item", "cell")


def title_of(blocks: Sequence[Block]) -> Block | None:
    """The front matter's title, or else a first-level heading that opens the body."""
    first = next((block for block in blocks if block.kind == "title" or block.kind in BODY), None)
    return first if first and (first.kind == "title" or (first.kind == "heading" and first.level == 1)) else None


def running_text(blocks: Sequence[Block]) -> list[Block]:
    """What opens and ends a piece: the words that are spoken or, with no transcript, its paragraphs and items."""
    spoken = [block for block in blocks if block.kind == "cue"]
    return spoken or [block for block in blocks if block.kind in ("paragraph", "item")]


def place_of(piece: Piece, part: Part) -> Location:
    """Where a finding goes when it quotes nothing."""
    title, prose = title_of(piece.blocks), running_text(piece.blocks)
    if prose and part in ("opening", "ending"):
        return prose[0 if part == "opening" else -1].locate()
    return title.locate() if title else Location(piece.path)
