"""Measurements of the text itself, for checklists to set limits on."""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from content_audit.core.result import Location
from content_audit.gates.audit.markup import markup
from content_audit.gates.audit.parts import BODY
from content_audit.site.piece import Piece


class Count(NamedTuple):
    value: float
    places: tuple[Location, ...] = ()
    """Of each case, or of the largest."""


def _cases(piece: Piece, spans: list[tuple[int, int]]) -> Count:
    return Count(len(spans), tuple(piece.document.source.locate(*span) for span in spans))


def _visible(piece: Piece, *kinds: str) -> Iterator[tuple[Any, int, int]]:
    document = piece.document
    for name, details, (start, end) in markup(document.source, document.body_start):
        if name in kinds and not _in_comment(piece, start):
            yield details, start, end


def _words(piece: Piece) -> Count:
    body = (block for block in piece.document.blocks if block.kind in BODY)
    return Count(sum(len(block.text.split()) for block in body))


def _longest_paragraph(piece: Piece) -> Count:
    paragraphs = (block for block in piece.document.blocks if block.kind == "paragraph")
    longest = max(paragraphs, key=lambda block: len(block.text.split()), default=None)
    return Count(len(longest.text.split()), (longest.locate(),)) if longest else Count(0)


def _bare_fences(piece: Piece) -> Count:
    fences = _visible(piece, "CodeBlock")
    return _cases(piece, [(start, start + 3) for kind, start, _ in fences if kind == {"Fenced": ""}])


def _images_without_alt(piece: Piece) -> Count:
    text, images = piece.document.source.text, _visible(piece, "Image")
    spans = [(start, end) for _, start, end in images if re.match(r"!\[\s*\]", text[start:end])]
    # An empty `alt` is how HTML says that an image is only decoration.
    for tag in re.finditer(r"""<img\b(?:[^<>"']|"[^"]*"|'[^']*')*>""", text, re.IGNORECASE):
        if not re.search(r"[\s:]alt\b|\{\.\.\.", tag[0], re.IGNORECASE) and _is_html(piece, tag.start()):
            spans.append(tag.span())
    return _cases(piece, sorted(spans))


def _is_html(piece: Piece, offset: int) -> bool:
    """As against code, or a comment."""
    html = _visible(piece, "HtmlBlock", "InlineHtml")
    return not _in_comment(piece, offset) and any(start <= offset < end for _, start, end in html)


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
