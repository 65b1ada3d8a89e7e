"""The passages that a piece of evidence cites, in any quotation marks or bare."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from content_audit.gates.audit.audit_text import AuditText, LocatedQuote, Origin
from content_audit.site.checklist import Point
from content_audit.text.language import ANY_FUNCTION_WORD
from content_audit.text.words import words_of

_MARKS = tuple(
    re.compile(pattern, re.DOTALL)
    for pattern in (
        r"«([^«»]+)»",
        r"[“„]([^“”„]+)[”“]",
        r'"([^"]+)"',
        r"(?<!\w)['‘‚]((?:[^'‘’]|(?<=\w)['’](?=\w))+)['’‘](?!\w)",
        r"`([^`]+)`",
        r"[‹「『]([^‹›「」『』]+)[›」』]",
        r"<<([^<>]+)>>",
        r"(?<!\S)»(?!\s)([^«»]+)«",
    )
)
TIMESTAMP = re.compile(r"\d+(?::\d\d)+(?:[.,]\d+)?")
_OMISSION = re.compile(r"…|\. ?\. ?\.| / |(?<=[.!?])\s")
"""Where a quotation may skip words."""
_AROUND_A_PASSAGE = re.compile(rf"{TIMESTAMP.pattern}|[:()\[\]\n]|\s[-–—]\s")
"""What sets a bare passage apart from a label or a time."""
_FEWEST_LETTERS = 10
_FEWEST_TERMS = 2
"""Less than both of these is in any text, so it proves nothing unless it is a whole sentence."""
_FEWEST_BARE_WORDS = 6
"""Fewer words in common between a remark and the piece may be chance."""
_MOST_BARE_WORDS = 400


class Citation(NamedTuple):
    quote: LocatedQuote
    literal: str | None
    """What stood between the quotation marks, when all of it is there in a row."""


def quotations_in(text: str) -> list[str]:
    """What stands between quotation marks of any kind. One inside another is part of the outer one."""
    quoted, end = [], 0
    for found in sorted((each for mark in _MARKS for each in mark.finditer(text)), key=lambda each: each.start()):
        if found.start() >= end:
            quoted.append(found[1].strip())
            end = found.end()
    return quoted


def is_in(quotation: str, material: AuditText) -> bool:
    """Anywhere in what the auditor read."""
    return _cite(quotation, material, ("title", "body", "transcript", "context")) is not None


def citations(point: Point, evidence: str, material: AuditText, *, spoken: bool = False) -> list[Citation]:
    """In the order in which the evidence gives them. With `spoken`, only the transcript counts."""
    origins: Sequence[Origin] = ("transcript",) if spoken else origins_for(point, material)
    last = point.about == "ending"
    marked = sorted((found for mark in _MARKS for found in mark.finditer(evidence)), key=lambda found: found.start())
    cited = [citation for found in marked if (citation := _cite(found[1].strip(), material, origins, last))]
    if telling := [citation for citation in cited if _proves_something([citation.quote])]:
        return telling
    # The audience's words, for one, are quoted one by one.
    if _proves_something([citation.quote for citation in cited]):
        return cited
    bare = _cite(evidence, material, origins, last)
    if bare and _proves_something([bare.quote]):
        return [Citation(bare.quote, None)]
    # Words inside marks are claimed to be literal: half of an invented quotation is no citation.
    for found in marked:
        evidence = evidence.replace(found[0], "\n")
    quote = _set_apart(evidence, material, origins, last) or _within_a_remark(evidence, material, origins)
    return [Citation(quote, None)] if quote else []


def main_quote(cited: Sequence[Citation]) -> LocatedQuote:
    return max((citation.quote for citation in cited), key=lambda quote: quote.words)


def origins_for(point: Point, material: AuditText) -> tuple[Origin, ...]:
    if point.about in ("title", "packaging"):
        return ("title", "body", "transcript")
    # Notes for the auditor can hold the written offer or the audience, but never the piece's own hook or close.
    # When a passage is on trial, the rest of the piece is among them.
    in_context = point.about == "piece" or (point.about == "body" and material.trial)
    return ("transcript", "body", "title", *(("context",) if in_context else ()))


def _cite(text: str, material: AuditText, origins: Sequence[Origin], last: bool = False) -> Citation | None:
    """None unless every word of the text is there. The brief shows a time before each cue, which a model may copy."""
    untimed = TIMESTAMP.sub(" ", text)
    if places := material.find(words_of(text), origins) or material.find(words_of(untimed), origins):
        return Citation(places[-1 if last else 0], text)
    for written in dict.fromkeys((text, untimed)):
        fragments = [material.find(words, origins) for words in map(words_of, _OMISSION.split(written)) if words]
        if fragments and all(fragments):
            return Citation(max((found[0] for found in fragments), key=lambda quote: quote.words), None)
    return None


def _set_apart(evidence: str, material: AuditText, origins: Sequence[Origin], last: bool) -> LocatedQuote | None:
    """As in `Opening: the passage (0:03)`. The label itself may well be a heading, so one word is not enough."""
    cited = (_cite(part, material, origins, last) for part in _AROUND_A_PASSAGE.split(evidence))
    quotes = (citation.quote for citation in cited if citation)
    long_enough = (quote for quote in quotes if quote.words >= (2 if _is_whole(quote) else 4))
    return max(long_enough, key=lambda quote: quote.words, default=None)


def _within_a_remark(evidence: str, material: AuditText, origins: Sequence[Origin]) -> LocatedQuote | None:
    shared = material.longest_shared(words_of(evidence)[:_MOST_BARE_WORDS], origins)
    return shared if shared and shared.words >= (3 if _is_whole(shared) else _FEWEST_BARE_WORDS) else None


def _proves_something(quotes: Sequence[LocatedQuote]) -> bool:
    terms = {word for quote in quotes for word in quote.folded} - ANY_FUNCTION_WORD
    is_long = any(sum(map(len, quote.folded)) >= _FEWEST_LETTERS for quote in quotes)
    return is_long or len(terms) >= _FEWEST_TERMS or any(map(_is_whole, quotes))


def _is_whole(quote: LocatedQuote) -> bool:
    return quote.words >= sum(len(sentence.split()) for sentence in quote.sentences)
