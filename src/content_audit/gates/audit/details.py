"""The shape of the audit gate's details in an informe."""

from typing import Literal, Required, TypedDict, cast

from content_audit.core.records import Json
from content_audit.core.result import PieceResult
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
    late: Literal["seal", "base"]
    waiver: str
    path: str
    line: int
    column: int
    end_line: int
    end_column: int
    time_s: float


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
    points: list[PointEntry]
    trial: bool
    """What was audited is not on the disk."""
    mode: Literal["producir"]
    rewrite_of: str
    """The digest of the piece that was rewritten."""
    facts_rounds: list[Json]


def audit_details(source: PieceResult | Job) -> AuditDetails:
    return cast(AuditDetails, details_in(source, "audit"))
