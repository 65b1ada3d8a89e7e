"""From the gates' outcomes to a piece's verdict. Only code decides here."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import (
    GATES,
    SEVERITIES,
    Clearance,
    Finding,
    GateName,
    GateReport,
    GateStatus,
    Location,
    PieceResult,
    worst,
)
from content_audit.core.rules import Rule
from content_audit.engine.rules import GATE_ERROR, REQUIRED_GATE, UNREADABLE
from content_audit.engine.severities import lowerings
from content_audit.engine.ways_out import way_out
from content_audit.gates.audit import POINTS_NOT_JUDGED
from content_audit.gates.base import Job, Outcome
from content_audit.repo.tree import file_digest

_MORE_REPEATED_WORDS = 40
_MORE_OF_ANOTHER_AMOUNT = 0.05


def unreadable(path: str, error: AuditError) -> PieceResult:
    report = GateReport("error", tr("the piece could not be read"))
    return PieceResult(path, "error", dict.fromkeys(GATES, report), (_error_finding(UNREADABLE, path, error),))


def unmet_requirements(job: Job) -> list[Finding]:
    return [
        REQUIRED_GATE._replace(gate=gate).at(Location(job.piece.path), gate, gate=gate, reason=outcome.reason)
        for gate in job.config.require
        if (outcome := job.outcomes[gate]).coverage != "full"
        and not (outcome.error or outcome.excused)
        and _applies(gate, job)
    ]


def as_draft(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """A draft gets every finding, but is stopped only for repeating what is published."""
    return tuple(f if _stops_a_draft(f) else replace(f, severity="advice") for f in findings)


def inherit(findings: Sequence[Finding], at_base: Sequence[Finding]) -> tuple[Finding, ...]:
    """A finding that the base already had becomes advice. Each of the base's excuses one like it that is no worse."""
    unused = dict(enumerate(at_base))
    alike: dict[tuple[object, ...], deque[int]] = defaultdict(deque)
    for n, old in unused.items():
        alike[old.id, old.severity].append(n)
        alike[old.id, old.severity, old.excerpt].append(n)
    result = list(findings)
    # Stops before advice. Unchanged lines first, so that what stays blocked is the occurrence that was added.
    for is_advice, same_line in product((False, True), (True, False)):
        for n, finding in enumerate(result):
            if finding.inherited or (finding.severity == "advice") != is_advice:
                continue
            line, as_severe = (
                (finding.excerpt,) if same_line else (),
                SEVERITIES[SEVERITIES.index(finding.severity) :: -1],
            )
            if any(_take(finding, alike[(finding.id, severity, *line)], unused) for severity in as_severe):
                result[n] = replace(finding, severity="advice", inherited=True, old_advice=is_advice or None)
    return tuple(result)


def _take(finding: Finding, candidates: deque[int], unused: dict[int, Finding]) -> bool:
    while candidates and candidates[0] not in unused:
        candidates.popleft()
    old = next((n for n in candidates if n in unused and not has_grown(finding, unused[n])), None)
    return old is not None and bool(unused.pop(old))


def has_grown(finding: Finding, before: Finding, edits: int = 1) -> bool:
    """By more than that many small edits explain. Mending a typo may add a letter to a post that is too long."""
    if finding.amount is None or before.amount is None:
        return False
    each = _MORE_REPEATED_WORDS if finding.gate == "duplicates" else _MORE_OF_ANOTHER_AMOUNT * before.amount
    return finding.amount > before.amount + edits * each


def can_be_approved(finding: Finding) -> bool:
    """Nobody can vouch for a check that did not happen."""
    return finding.severity == "review" and finding.rule not in (REQUIRED_GATE.id, POINTS_NOT_JUDGED.id)


def decide(job: Job, findings: Sequence[Finding], approvals: Sequence[Clearance] = ()) -> PieceResult:
    """`findings` are the gates' own and the engine's; `approvals` are those of this exact version."""
    piece, outcomes = job.piece, job.outcomes
    approver_of = {finding_id: approval for approval in approvals for finding_id in approval.findings}
    used = {approver_of[f.id]: None for f in findings if f.id in approver_of and can_be_approved(f)}
    findings = [
        replace(f, severity="advice", approved_by=approver_of[f.id].approver)
        if f.id in approver_of and can_be_approved(f)
        else f
        for f in findings
    ]
    # The gate did not raise an unmet requirement, so its status stays `partial` or `skipped`.
    found = [finding for finding in findings if finding.rule != REQUIRED_GATE.id]
    gates = {gate: _report(outcome, [f for f in found if f.gate == gate]) for gate, outcome in outcomes.items()}
    findings += [
        _error_finding(GATE_ERROR._replace(gate=gate), piece.path, outcome.error)
        for gate, outcome in outcomes.items()
        if outcome.error
    ]
    findings = [
        f if f.severity == "advice" else replace(f, way_out=way_out(f, job, can_be_approved(f))) for f in findings
    ]
    # Old advice excuses nothing, so a pass that has only that stands without the base's seal.
    base = job.base if any(finding.inherited and not finding.old_advice for finding in findings) else None
    return PieceResult(
        path=piece.path,
        verdict=worst([*(report.status for report in gates.values()), _status(findings)]),
        gates=gates,
        findings=tuple(sorted(findings, key=lambda f: (SEVERITIES.index(f.severity), f.path != piece.path, f.line))),
        digest=piece.digest,
        files=dict(sorted(piece.files.items())),
        content_id=piece.content_id,
        title=piece.meta.title or None,
        draft=piece.meta.draft or None,
        base_path=base.path if base else None,
        base_digest=base.digest if base else None,
        base_digest_v1=base.digest_v1 if base and base.shown else None,
        context={source.path: file_digest(job.site.tree.read(source.path)) for source in piece.context} or None,
        narrowed=tuple(outcome.narrowed for outcome in outcomes.values() if outcome.narrowed) or None,
        answers=tuple(answer for outcome in outcomes.values() for answer in outcome.answers) or None,
        approvals=tuple(used) or None,
        lowered=lowerings(job) or None,
    )


def _stops_a_draft(finding: Finding) -> bool:
    """The `audit` command was asked to judge, and must not answer `pass` for points that nobody read."""
    return finding.rule == POINTS_NOT_JUDGED.id or (finding.gate == "duplicates" and finding.rule != REQUIRED_GATE.id)


def _applies(gate: GateName, job: Job) -> bool:
    return gate != "media" or job.piece.media is not None or job.checklist.is_video(job.profile)


def _report(outcome: Outcome, findings: Sequence[Finding]) -> GateReport:
    if outcome.error:
        return GateReport("error", str(outcome.error), {**(outcome.details or {}), **outcome.error.details} or None)
    status = _status(findings)
    if status == "pass" and outcome.coverage != "full":
        status = outcome.coverage
    return GateReport(status, outcome.reason, dict(outcome.details) if outcome.details else None)


def _status(findings: Sequence[Finding]) -> GateStatus:
    severities = {finding.severity for finding in findings}
    return "blocked" if "block" in severities else "review" if "review" in severities else "pass"


def _error_finding(rule: Rule, path: str, error: AuditError) -> Finding:
    return rule.at(Location(error.path or path, error.line or 1), fix=error.fix, cause=error.cause)
