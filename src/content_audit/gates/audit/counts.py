"""Measurements of the text itself, for checklists to set limits on."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from content_audit.core.result import Location
from content_audit.formats.document import Markup
from content_audit.gates.audit.parts import BODY
from content_audit.site.piece import Piece


class Count(NamedTuple):
    value: float
    places: tuple[Location, ...] = ()
    """Of each case, or of the largest."""


def _cases(piece: Piece, spans: list[tuple[int, int]]) -> Count:
    return Count(len(spans), tuple(piece.document.source.locate(*span) for span in spans))


def _visible(piece: Piece, kind: str) -> Iterator[Markup]:
    return (markup for markup in piece.document.markup if markup.kind == kind)


def _words(piece: Piece) -> Count:
    body = (block for block in piece.document.blocks if block.kind in BODY)
    return Count(sum(len(block.text.split()) for block in body))


def _longest_paragraph(piece: Piece) -> Count:
    paragraphs = (block for block in piece.document.blocks if block.kind == "paragraph")
    longest = max(paragraphs, key=lambda block: len(block.text.split()), default=None)
    return Count(len(longest.text.split()), (longest.locate(),)) if longest else Count(0)


def _bare_fences(piece: Piece) -> Count:
    fences = _visible(piece, "code_block")
    return _cases(piece, [(fence.start, fence.start + 3) for fence in fences if fence.language == ""])


def _images_without_alt(piece: Piece) -> Count:
    text, images = piece.document.source.text, _visible(piece, "image")
    spans = [(start, end) for _, start, end, _ in images if re.match(r"!\[\s*\]", text[start:end])]
    # An empty `alt` is how HTML says that an image is only decoration.
    for tag in re.finditer(r"""<img\b(?:[^<>"']|"[^"]*"|'[^']*')*>""", text, re.IGNORECASE):
        if not re.search(r"[\s:]alt\b|\{\.\.\.", tag[0], re.IGNORECASE) and _is_html(piece, tag.start()):
            spans.append(tag.span())
    return _cases(piece, sorted(spans))


def _is_html(piece: Piece, offset: int) -> bool:
    """As against code, or a comment."""
    html = _visible(piece, "html")
    return not _in_comment(piece, offset) and any(markup.start <= offset < markup.end for markup in html)


def _in_comment(piece: Piece, offset: int) -> bool:
    return any(comment.start <= offset < comment.end for comment in piece.document.comments)


def _skipped_levels(piece: Piece) -> Count:
    headings = (block for block in piece.document.blocks if block.kind == "heading" and block.level)
    return _cases(piece, [below.span() for above, below in pairwise(headings) if below.level > above.level + 1])


COUNTS: dict[str, Callable[[Piece], Count]] = {
    "palabras": _words,
    "palabras_del_parrafo_mas_largo": _longest_paragraph,
    "caracteres_del_titulo": lambda piece: Count(len(piece.document.title)),
    "bloques_de_codigo_sin_lenguaje": _bare_fences,
    "imagenes_sin_alt": _images_without_alt,
    "saltos_de_encabezado": _skipped_levels,
}
