"""The shape of the facts gate's details in an informe."""

from typing import Literal, NotRequired, TypedDict, cast

from content_audit.core.result import PieceResult
from content_audit.gates.base import Job, details_in


class ClaimEntry(TypedDict):
    """A figure, a quotation, a link or a claim in words, and the dossier's point for it."""

    text: str
    path: str
    line: int
    column: int
    state: str
    point: str | None
    quote: str | None
    kind: NotRequired[Literal["amount", "date"]]
    section: NotRequired[str | None]
    reason: NotRequired[str]


class FactsDetails(TypedDict, total=False):
    dossier: str
    figures_traced: bool
    figures: list[ClaimEntry]
    quotations: list[ClaimEntry]
    links: list[ClaimEntry]
    judge: str
    """This key and the next two are there only when a model judged."""
    verdict: str
    claims: list[ClaimEntry]


def facts_details(source: PieceResult | Job) -> FactsDetails:
    return cast(FactsDetails, details_in(source, "facts"))
