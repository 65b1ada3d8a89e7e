"""The parts of a piece that a point can be about: its title, its opening, its ending."""

from collections.abc import Sequence

from content_audit.core.result import Location
from content_audit.formats.document import Block
from content_audit.site.checklist import Point
from content_audit.site.piece import Piece

BODY = ("heading", "paragraph", "item", "cell")
OPENING_BLOCKS = 3
ENDING_BLOCKS = 2


def title_of(blocks: Sequence[Block]) -> Block | None:
    """The front matter's title, or else a first-level heading that opens the body."""
    first = next((block for block in blocks if block.kind == "title" or block.kind in BODY), None)
    return first if first and (first.kind == "title" or (first.kind == "heading" and first.level == 1)) else None


def running_text(blocks: Sequence[Block]) -> list[Block]:
    """What opens and ends a piece: the words that are spoken or, with no transcript, its paragraphs and items."""
    spoken = [block for block in blocks if block.kind == "cue"]
    return spoken or [block for block in blocks if block.kind in ("paragraph", "item")]


def blocks_judged(piece: Piece, points: Sequence[Point]) -> list[Block]:
    """The title, the opening and the ending, where one of the points is about them."""
    about, title, prose = {point.about for point in points}, title_of(piece.blocks), running_text(piece.blocks)
    return [
        *([title] if title and about & {"title", "packaging"} else []),
        *(prose[:OPENING_BLOCKS] if "opening" in about else []),
        *(prose[-ENDING_BLOCKS:] if "ending" in about else []),
    ]


def place_of(piece: Piece, point: Point) -> Location | None:
    """The part that a point is about, for a finding that quotes nothing. None when that is the whole piece."""
    title, prose = title_of(piece.blocks), running_text(piece.blocks)
    code = next((markup for markup in piece.document.markup if markup.kind == "code_block"), None)
    if point.needs == "thumbnail" and piece.media and piece.media.manifest.thumbnail:
        return Location(piece.media.manifest.thumbnail)
    if point.points_at == "code" and code:
        return piece.document.source.locate(code.start, code.end)
    if prose and point.about in ("opening", "ending"):
        return prose[0 if point.about == "opening" else -1].locate()
    return title.locate() if title and point.about in ("title", "packaging") else None


def top_of(piece: Piece) -> Location:
    """Where a finding about the whole piece goes."""
    title = title_of(piece.blocks)
    return title.locate() if title else Location(piece.path)
