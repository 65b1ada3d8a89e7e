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
    end_line: NotRequired[int | None]
    end_column: NotRequired[int | None]
    state: str
    """By code: `traced`, `number_only`, `untraced`, `minor` or `own`. A judge adds `no_claim` and its own four."""
    point: str | None
    point_line: NotRequired[int]
    """In the dossier."""
    quote: str | None
    kind: NotRequired[Literal["amount", "date"]]
    sum: NotRequired[str]
    """How the figure follows from the point."""
    cleared_by_judge: NotRequired[bool]
    section: NotRequired[str | None]
    reason: NotRequired[str]


class SourceEntry(TypedDict):
    """Whether anyone looked for a point's quote in its source."""

    point: str
    url: str | None
    quote: str
    state: Literal["found", "confirmed", "not_checked", "absent"]
    time: NotRequired[str]
    """With `page_sha256`: when the page was read, which may have been for an earlier seal."""
    page_sha256: NotRequired[str]
    confirmed_by: NotRequired[str]
    reason: NotRequired[str]
    """Why code did not look, or could not."""


class FactsDetails(TypedDict, total=False):
    dossier: str
    sources: list[SourceEntry]
    """One for each point. Informes from before sources were sought have none."""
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
