"""Which passage a model's objection is about, when its words stand in several places or it quotes several."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from content_audit.core.result import Location
from content_audit.gates.audit.audit_text import AuditText, LocatedQuote
from content_audit.gates.audit.evidence_quotes import TIMESTAMP, Citation, citations, origins_for, quotations_in
from content_audit.site.checklist import Point
from content_audit.text.words import words_of

_BREAKS_FRONT_MATTER = re.compile(r"""["'\\#]|:(?:\s|$)|^[^\w¿¡«“]""")


class MarkedPassage(NamedTuple):
    where: Location | None
    replacement: str | None = None
    """The proposed wording, when it can stand in place of exactly that span."""


def passage_of(point: Point, evidence: str, correction: str, wording: str, material: AuditText) -> MarkedPassage:
    cited = [each for each in citations(point, evidence, material) if each.quote.origin != "context"]
    if not cited or point.needs == "thumbnail":
        return MarkedPassage(_at_the_time(evidence, material) if point.needs == "frames" else None)
    first = next(iter(quotations_in(evidence)), None)
    citation = next((each for each in cited if wording and each.literal == first), None)
    citation = citation or _to_mend(point, cited, correction)
    others = [each.quote for each in cited if each.quote.folded != citation.quote.folded]
    quote, is_sure = _occurrence(point, citation, evidence, others, material)
    is_replaced = is_sure and wording and citation.literal is not None and citation.literal == first
    if is_replaced and (exact := _replaceable(quote, first or "", wording, material)):
        return MarkedPassage(exact, wording)
    return MarkedPassage(quote.where)


def _to_mend(point: Point, cited: Sequence[Citation], correction: str) -> Citation:
    """The one that the correction quotes too. The title is often quoted only to say what it promised."""
    named = [tuple(words_of(quotation)) for quotation in quotations_in(correction)[:1]]
    about_title = point.about in ("title", "packaging")
    ordered = sorted(cited, key=lambda each: each.quote.span, reverse=True) if _wants_the_last(point) else cited
    return min(
        ordered, key=lambda each: (each.quote.folded not in named, (each.quote.origin == "title") != about_title)
    )


def _occurrence(
    point: Point, citation: Citation, evidence: str, others: Sequence[LocatedQuote], material: AuditText
) -> tuple[LocatedQuote, bool]:
    """The likeliest place of the citation's words, and whether no other is as likely."""
    origins = [origin for origin in origins_for(point, material) if origin != "context"]
    places = material.find_all(citation.quote.folded, origins) or [citation.quote]
    second = _second_before(citation.literal, evidence)

    def unlikeliness(place: LocatedQuote) -> tuple[float, ...]:
        in_front_matter = place.source is material.document.source and place.span[0] < material.document.body_start
        return (
            origins.index(place.origin) if place.origin in origins else 0,
            in_front_matter,
            point.points_at == "code" and not material.is_code(place),
            abs(place.where.time_s - second) if second is not None and place.where.time_s is not None else 0,
            not any(other.where.line == place.where.line for other in others if other.source is place.source),
            _start_of(citation.literal or "\0", place) < 0,
        )

    best = min(map(unlikeliness, places))
    likely = sorted((place for place in places if unlikeliness(place) == best), key=lambda place: place.span)
    return likely[-1 if _wants_the_last(point) else 0], len(likely) == 1


def _wants_the_last(point: Point) -> bool:
    return point.points_at == "last" or point.about == "ending"


def _second_before(quotation: str | None, evidence: str) -> float | None:
    """The time that the evidence gives for a quotation: the last before its end, or else the first."""
    end = evidence.find(quotation) + len(quotation) if quotation else 0
    times = TIMESTAMP.findall(evidence[:end])[-1:] or TIMESTAMP.findall(evidence)[:1]
    parts = times[0].replace(",", ".").split(":") if times else []
    return sum(float(part) * 60**n for n, part in enumerate(reversed(parts[-3:]))) if parts else None


def _at_the_time(evidence: str, material: AuditText) -> Location | None:
    second = _second_before(None, evidence)
    said = [cue for cue in material.cues if second is not None and int(cue.time_s or 0) <= second]
    return said[-1].locate()._replace(time_s=second) if said else None


def _start_of(literal: str, quote: LocatedQuote) -> int:
    """Where the quotation stands letter for letter, punctuation included, or -1."""
    return quote.source.text.find(literal, max(0, quote.span[1] - len(literal)), quote.span[0] + len(literal))


def _replaceable(quote: LocatedQuote, literal: str, wording: str, material: AuditText) -> Location | None:
    if wording == literal or "\n" in wording or quote.source is not material.document.source:
        return None
    start = _start_of(literal, quote)
    if start < 0 or (start < material.document.body_start and _BREAKS_FRONT_MATTER.search(wording)):
        return None
    return quote.source.locate(start, start + len(literal))
