"""The figures and names in a piece that no person has confirmed."""

from typing import NamedTuple

from content_audit.config.facts import FactsConfig
from content_audit.content.dossier import Dossier
from content_audit.content.piece import Piece
from content_audit.gates.facts.inspection import Inspection
from content_audit.gates.facts.names import names_outside
from content_audit.gates.facts.tracing import supports
from content_audit.result import Location


class Unconfirmed(NamedTuple):
    text: str
    place: Location
    point: str | None
    """The point that holds it and lacks `confirmed_by`, if there is one."""


def unconfirmed(piece: Piece, config: FactsConfig) -> list[Unconfirmed]:
    """`facts.names` and figures marked as the writer's own are no third party's, so they need no point."""
    inspection = Inspection(piece, piece.dossier or Dossier("", (), {}, {}), config)
    evidence = inspection.evidence
    confirmed = [quote for quote in evidence.quotes if (quote.point.confirmed_by or "").strip()]
    found = [
        Unconfirmed(
            trace.claim.text, trace.claim.place, trace.fact.point.id if trace.fact and not trace.fault else None
        )
        for trace in inspection.figures
        if not inspection.mark_of(trace) and not any(supports(quote, trace.claim, evidence) for quote in confirmed)
    ]
    vocabulary = evidence.free_words.union(*(quote.vocabulary for quote in confirmed))
    for passage in inspection.passages:
        for name in names_outside(passage, passage.whole, vocabulary, evidence.speakers):
            holders = (
                quote
                for quote in evidence.quotes
                if not any(names_outside(passage, name, quote.vocabulary, evidence.speakers))
            )
            point = next((quote.point.id for quote in holders), None)
            if point or not passage.is_title_case:
                found.append(Unconfirmed(passage.written(name), passage.locate(name.start, name.stop), point))
    return found
