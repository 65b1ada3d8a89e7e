"""The shape of the duplicates gate's details in an informe."""

from typing import TypedDict, cast

from content_audit.core.result import PieceResult
from content_audit.gates.base import Job, details_in


class SideEntry(TypedDict):
    path: str | None
    line: int
    end_line: int
    text: str


class PassageEntry(TypedDict):
    piece: SideEntry
    other: SideEntry


class MatchEntry(TypedDict):
    path: str
    title: str | None
    signal: str
    state: str
    strength: float
    message: str
    fix: str
    scores: dict[str, float]
    passages: list[PassageEntry]


class DuplicatesDetails(TypedDict, total=False):
    matches: list[MatchEntry]
    """Strongest first."""


def duplicates_details(source: PieceResult | Job) -> DuplicatesDetails:
    return cast(DuplicatesDetails, details_in(source, "duplicates"))
