"""What became of each correction, run by run. These records are the JSON of `history --format json`."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from content_audit.core.result import Finding, PieceResult, Verdict
from content_audit.engine.rules import REQUIRED_GATE
from content_audit.features.history.seals import PastSeals
from content_audit.gates.audit import LATE_OBJECTION, POINT_FALSE, POINTS_NOT_JUDGED, PointEntry, audit_details
from content_audit.seal.ledger import SealedPiece

Scope = Literal["full", "partial", "trial", "rewrite", "adoption"]
Change = Literal["new", "open", "came_back", "fixed", "excused", "not_asked", "dropped"]

REMAINING: tuple[Change, ...] = ("new", "open", "came_back", "not_asked")
_ABOUT_A_POINT = (POINT_FALSE.id, LATE_OBJECTION.id)
"""Their messages start with the point's id."""
# These say that the run was incomplete, not that the piece has a fault.
_NOT_CORRECTIONS = (POINTS_NOT_JUDGED.id, REQUIRED_GATE.id)


@dataclass(frozen=True)
class Correction:
    id: str
    """A point's id, or a finding's."""
    gate: str
    rule: str
    message: str
    fix: str
    change: Change
    """`excused`: still there, as advice. `not_asked`: this run did not look. `dropped`: no longer required."""
    point: str | None = None


@dataclass(frozen=True)
class PastRun:
    time: str
    path: str
    title: str | None
    digest: str | None
    verdict: Verdict
    scope: Scope
    """A trial, and a rewrite that was not applied, are compared with the piece and change nothing about it."""
    narrowed: tuple[str, ...]
    verified: bool
    remaining: int
    not_judged: int
    corrections: tuple[Correction, ...]


@dataclass(frozen=True)
class History:
    path: str
    runs: tuple[PastRun, ...]
    """Oldest first."""
    remaining: int | None
    """After the last run on the piece itself. None when there has been none."""
    changed_since: bool | None
    left_out: int

    @property
    def last(self) -> PastRun | None:
        return next((run for run in reversed(self.runs) if run.scope in ("full", "partial")), None)


class _Fault(NamedTuple):
    finding: Finding
    point: str | None
    seen_in_full: bool
    """Whether its gate ran in full when it was found. If so, a gate that now runs in part may only have missed it."""

    def told(self, key: str, change: Change) -> Correction:
        finding = self.finding
        return Correction(key, finding.gate, finding.rule, finding.message, finding.fix, change, self.point)


def history_of(path: str, digest: str | None, found: PastSeals) -> History:
    """`digest` is the piece's own now, if it can be read."""
    written = {digest, *(seal.result.digest for seal in found.seals if not _is_hypothetical(seal.result))}
    standing: dict[str, _Fault] = {}
    ever: set[str] = set()
    runs, last = [], None
    for seal in found.seals:
        scope, faults = _scope(seal, applied=seal.result.digest in written), _faults(seal.result)
        corrections = tuple(_compare(seal, scope, faults, standing, ever))
        left = [correction.id for correction in corrections if correction.change in REMAINING]
        run = PastRun(
            seal.informe.time,
            seal.result.path,
            seal.result.title,
            seal.result.digest,
            seal.result.verdict,
            scope,
            (*seal.informe.narrowed, *(seal.result.narrowed or ())),
            verified=seal.envelope_id not in found.unverified,
            remaining=len(left),
            not_judged=sum(point.get("value") is None for point in _points(seal.result).values()),
            corrections=corrections,
        )
        runs.append(run)
        if scope in ("full", "partial"):
            standing, last = {key: faults.get(key) or standing[key] for key in left}, run
            ever.update(left)
    remaining, changed = (last.remaining, last.digest != digest) if last else (None, None)
    return History(path, tuple(runs), remaining, changed, found.left_out)


def _compare(
    seal: SealedPiece, scope: Scope, faults: dict[str, _Fault], standing: dict[str, _Fault], ever: set[str]
) -> Iterator[Correction]:
    for key, fault in faults.items():
        if fault.finding.severity != "advice":
            yield fault.told(key, "open" if key in standing else "came_back" if key in ever else "new")
        elif key in standing:
            yield fault.told(key, "excused")
    for key, fault in standing.items():
        if key not in faults:
            yield fault.told(key, "not_asked" if scope == "adoption" else _what_became_of(fault, seal, scope))


def _what_became_of(fault: _Fault, seal: SealedPiece, scope: Scope) -> Change:
    """Of a fault that a run does not report. It is fixed only if that run looked for it."""
    piece, narrowed = seal.result, bool(seal.informe.narrowed or seal.result.narrowed)
    if fault.point:
        point = _points(piece).get(fault.point)
        if point is None:
            return "not_asked" if narrowed else "dropped"
        return "not_asked" if point.get("value") is None else "fixed" if point["value"] else "excused"
    report = piece.gates.get(fault.finding.gate)
    # Trial material stands in for a part of the piece, and takes that part's findings away with it.
    if report is None or scope == "trial" or (fault.finding.gate == "audit" and narrowed):
        return "not_asked"
    if report.status == "skipped":
        return "not_asked" if narrowed else "dropped"
    return "not_asked" if report.reason and fault.seen_in_full and fault.finding.gate != "audit" else "fixed"


def _faults(piece: PieceResult) -> dict[str, _Fault]:
    """By point, or else by finding. The worst occurrence, which comes first, speaks for the others."""
    faults: dict[str, _Fault] = {}
    for finding in piece.findings:
        if finding.rule not in _NOT_CORRECTIONS:
            point = finding.message.partition(":")[0] if finding.rule in _ABOUT_A_POINT else None
            report = piece.gates.get(finding.gate)
            faults.setdefault(point or finding.id, _Fault(finding, point, not (report and report.reason)))
    return faults


def _scope(seal: SealedPiece, *, applied: bool) -> Scope:
    details = audit_details(seal.result)
    if seal.kind == "adoption":
        return "adoption"
    if details.get("trial"):
        return "trial"
    if "rewrite_of" in details and not applied:
        return "rewrite"
    return "partial" if seal.informe.narrowed or seal.result.narrowed else "full"


def _is_hypothetical(piece: PieceResult) -> bool:
    return bool(audit_details(piece).keys() & {"trial", "rewrite_of"})


def _points(piece: PieceResult) -> dict[str, PointEntry]:
    return {point["id"]: point for point in audit_details(piece).get("points", ())}
