"""The shape of the audit gate's details in an informe."""

from typing import Literal, Required, TypedDict, cast

from content_audit.core.records import Json
from content_audit.core.result import PieceResult, Verdict
from content_audit.gates.base import Job, details_in


class PointEntry(TypedDict, total=False):
    id: Required[str]
    question: Required[str]
    value: Required[bool | None]
    group: str
    decided_by: Literal["code", "gate", "model"]
    gate: str
    findings: list[str]
    evidence: str
    not_judged: str
    correction: str
    wording: str
    not_applicable: bool
    reason: str
    """This key and the next three are there only for a false."""
    group_name: str
    gravity: int
    """Its place among the checklist's gravest points, from 1."""
    taste: bool
    late: Literal["seal", "base"]
    waiver: str
    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    time_s: float


class TrialEntry(TypedDict):
    """One of several titles or thumbnails that were compared."""

    material: str
    picture: str | None
    """The path under which the run holds a thumbnail."""
    verdict: Verdict
    best: bool
    points: list[PointEntry]
    objections: list[str]
    """The messages of the other gates' findings that stop it."""


class AuditDetails(TypedDict, total=False):
    checklist: str
    profile: str
    generator: str
    model: str
    exam: str | None
    """Two audits are comparable when this digest is equal."""
    measurements: Json
    carried: Json
    """Set when a small edit kept an earlier audit's answers."""
    council: Json
    images: list[Json]
    summary: str
    """The model's `analisis`."""
    points: list[PointEntry]
    other_errors: list[PointEntry]
    trials: list[TrialEntry]
    trial: bool
    """What was audited is not on the disk."""
    mode: Literal["producir"]
    rewrite_of: str
    """The digest of the piece that was rewritten."""
    facts_rounds: list[Json]


def audit_details(source: PieceResult | Job) -> AuditDetails:
    return cast(AuditDetails, details_in(source, "audit"))
