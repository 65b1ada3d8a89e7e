"""The passages that a piece of evidence cites, in any quotation marks or bare."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from content_audit.content.checklist import Point
from content_audit.gates.audit.material import Material, Origin, Quote, words_of

_MARKS = tuple(
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r"«([^«»]+)»",
        r"[“„]([^“”„]+)[”“]",
        r'"([^"]+)"',
        r"(?<!\w)['‘‚]((?:[^'‘’]|(?<=\w)['’](?=\w))+)['’‘](?!\w)",
        r"`([^`]+)`",
        r"[‹「『]([^‹›「」『』]+)[›」』]",
    )
)
_ELLIPSIS = re.compile(r"…|\.{3}")
_TIMESTAMP = re.compile(r"^\W*\d+(?::\d\d)+(?:[.,]\d+)?(?:\s*[-–]\s*\d+(?::\d\d)+)?")
_FEWEST_LETTERS = 10
"""A shorter quotation is in any text, so it proves nothing unless it is a whole sentence."""
_FEWEST_BARE_WORDS = 6
"""Fewer words in common between a remark and the piece may be chance."""
_MOST_BARE_WORDS = 400


class Citation(NamedTuple):
    quote: Quote
    literal: str | None
    """What stood between the quotation marks, when all of it is there, once."""


def citations(point: Point, evidence: str, material: Material, *, spoken: bool = False) -> list[Citation]:
    """In the order in which the evidence gives them. With `spoken`, only the transcript counts."""
    origins: Sequence[Origin] = ("transcript",) if spoken else _origins(point, material)
    evidence = _TIMESTAMP.sub("", evidence)
    marked = sorted((found for mark in _MARKS for found in mark.finditer(evidence)), key=lambda found: found.start())
    texts = [found[1].strip() for found in marked]
    if cited := [citation for text in texts if (citation := _cite(text, point, material, origins))]:
        return cited
    if whole := _cite(evidence, point, material, origins):
        return [Citation(whole.quote, None)]
    # Words inside marks are claimed to be literal: half of an invented quotation is no citation.
    for found in marked:
        evidence = evidence.replace(found[0], " ")
    shared = material.longest_shared(words_of(evidence)[:_MOST_BARE_WORDS], origins)
    if shared and (shared.words >= _FEWEST_BARE_WORDS or (shared.words >= 3 and _is_whole(shared))):
        return [Citation(shared, None)]
    return []


def main_quote(cited: Sequence[Citation]) -> Quote:
    return max((citation.quote for citation in cited), key=lambda quote: quote.words)


def _origins(point: Point, material: Material) -> tuple[Origin, ...]:
    if point.about in ("title", "packaging"):
        return ("title", "body", "transcript")
    # Notes for the auditor can hold the written offer or the audience, but never the piece's own hook or close.
    # When a passage is on trial, the rest of the piece is among them.
    in_context = point.about == "piece" or (point.about == "body" and material.trial)
    return ("transcript", "body", "title", *(("context",) if in_context else ()))


def _cite(text: str, point: Point, material: Material, origins: Sequence[Origin]) -> Citation | None:
    words = words_of(text)
    if not words:
        return None
    if places := material.find(words, origins):
        citation = Citation(places[-1 if point.about == "ending" else 0], text if len(places) == 1 else None)
    else:
        fragments = [material.find(part, origins) for part in map(words_of, _ELLIPSIS.split(text)) if part]
        if not all(fragments):
            return None
        words = max(map(words_of, _ELLIPSIS.split(text)), key=len)
        citation = Citation(max((found[0] for found in fragments), key=lambda quote: quote.words), None)
    return citation if sum(map(len, words)) >= _FEWEST_LETTERS or _is_whole(citation.quote) else None


def _is_whole(quote: Quote) -> bool:
    return quote.words >= sum(len(sentence.split()) for sentence in quote.sentences)
