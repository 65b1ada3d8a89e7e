"""The names and figures in a piece that no confirmed dossier point holds, as the facts gate reads them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from content_audit.config.facts import FactsConfig
from content_audit.content.dossier import Dossier
from content_audit.content.figures import Amount, Tokens
from content_audit.content.figures.tokens import word_set
from content_audit.content.piece import Piece
from content_audit.gates.facts.inspection import Inspection
from content_audit.gates.facts.names import unknown_names
from content_audit.gates.facts.passages import Passage
from content_audit.messages import tr
from content_audit.publishing.desk import Objection
from content_audit.result import Location

# The point is there. How the piece words it is the gate's business.
_HAS_A_POINT = (None, "rounding", "hedge", "unattributed", "unsure_subject")
_DONE_BY_SOMEONE = word_set(
    "says said claims claimed announces announced admits admitted denies denied told wrote launched bought acquired "
    "fired hired sued lied owes dice dijo afirma afirmo asegura aseguro anuncia anuncio admite admitio niega nego "
    "escribio lanzo compro despidio contrato demando mintio"
)
_PRONOUNS = word_set("nobody somebody someone everybody everyone anyone nadie alguien yo usted")
_HANDLE = re.compile(r"(?<![\w.@/])@(\w{2,})")


def unconfirmed(piece: Piece, config: FactsConfig) -> list[Objection]:
    dossier = piece.dossier or Dossier("", (), {}, {})
    confirmed = replace(dossier, points=tuple(point for point in dossier.points if (point.confirmed_by or "").strip()))
    inspection = Inspection(piece, confirmed, config)
    speakers = frozenset(Tokens(" ".join(point.speaker or "" for point in dossier.points)).words)
    first_places: dict[str, Location] = {}
    for text, place in (*_names(inspection, speakers), *_figures(inspection)):
        first_places.setdefault(text, place)
    return [
        Objection(
            "unconfirmed",
            tr(
                f"{place.path}:{place.line}: no point with `confirmed_by` holds `{text}`",
                f"{place.path}:{place.line}: ningún punto con `confirmed_by` contiene `{text}`",
            ),
        )
        for text, place in first_places.items()
    ]


def _names(inspection: Inspection, speakers: frozenset[str]) -> Iterator[tuple[str, Location]]:
    for name in unknown_names(inspection.passages, inspection.evidence):
        yield name.text, name.passage.locate(name.stretch.start, name.stretch.stop)
    known = inspection.evidence.vocabulary
    for passage in inspection.passages:
        for index in _opening_names(passage, speakers):
            if passage.tokens.word(index) not in known:
                yield passage.tokens.written(index), passage.locate(index, index + 1)
        for handle in _HANDLE.finditer(passage.block.text):
            if not known.issuperset(word for word in Tokens(handle[1]).words if word.isalnum()):
                yield handle[0], passage.block.locate(*handle.span())


def _opening_names(passage: Passage, speakers: frozenset[str]) -> Iterator[int]:
    """The first word of a sentence has a capital anyway, so it takes more to show that it is a name."""
    for name in passage.names:
        word, following = passage.tokens.word(name.first), passage.tokens.word(name.stop)
        if not name.sure and word not in _PRONOUNS and (word in speakers or following in _DONE_BY_SOMEONE):
            yield name.first


def _figures(inspection: Inspection) -> Iterator[tuple[str, Location]]:
    for trace in inspection.figures:
        claim = trace.claim
        if trace.fault in _HAS_A_POINT or inspection.mark_of(trace):
            continue
        # A date with nobody beside it is the writer's own calendar.
        if isinstance(claim.figure, Amount) or any(name.sure for name in claim.prose.names_in(claim.sentence)):
            yield claim.text, claim.place
