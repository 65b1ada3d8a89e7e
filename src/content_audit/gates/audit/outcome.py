"""Turns the points' results into the gate's findings, coverage and details."""

from collections.abc import Sequence
from dataclasses import replace

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import SEVERITIES, AcceptedAnswer, Finding, Location, Severity
from content_audit.gates.audit import rules
from content_audit.gates.audit.details import AuditDetails, PointEntry
from content_audit.gates.audit.parts import place_of, top_of
from content_audit.gates.audit.point_results import PointResult
from content_audit.gates.audit.point_selection import narrowing
from content_audit.gates.audit.prompt_injection import aimed_at_the_auditor
from content_audit.gates.base import Job, Outcome, RunContext
from content_audit.site.checklist_file import nearest_or_all
from content_audit.text.folding import fold


def check_waivers(job: Job) -> None:
    for name, reason in job.piece.meta.audit.waive.items():
        line = _waiver_place(job, name).line
        if name not in job.checklist.points:
            raise AuditError(
                tr("`audit.waive` names `{name}`, which is no point", name=name),
                fix=nearest_or_all(name, job.checklist.points),
                path=job.piece.path,
                line=line,
            )
        if not reason.strip():
            raise AuditError(
                tr("the waiver of `{name}` gives no reason", name=name),
                fix=tr("Say why, for whoever must approve it."),
                path=job.piece.path,
                line=line,
            )


def outcome_of(
    job: Job,
    run_context: RunContext,
    rulings: Sequence[PointResult],
    *,
    errors: Sequence[PointResult] = (),
    findings: Sequence[Finding] = (),
    details: AuditDetails | None = None,
    answers: Sequence[AcceptedAnswer] = (),
    excused: bool = False,
) -> Outcome:
    """`errors` are those that fit no point."""
    rulings = [_placed(job, ruling) for ruling in rulings]
    found = [
        *aimed_at_the_auditor(job.piece),
        *findings,
        *(each for ruling in rulings for each in _findings(job, ruling)),
        *(_other_error(job, error) for error in errors),
    ]
    unjudged = [ruling for ruling in rulings if ruling.value is None]
    remedy = " ".join(dict.fromkeys(ruling.evidence for ruling in unjudged))
    if unjudged and run_context.request.every_point:
        names = ", ".join(ruling.point.id for ruling in unjudged)
        found.append(rules.POINTS_NOT_JUDGED.at(Location(job.piece.path), names, points=names, remedy=remedy))
    count = unjudged_count(len(unjudged), len(rulings))
    return Outcome(
        tuple(found),
        coverage="partial" if unjudged else "full",
        reason=f"{count} {remedy}" if unjudged else None,
        narrowed=narrowing(job, run_context),
        details=AuditDetails(checklist=job.checklist.name, profile=job.profile)
        | (details or {})
        | {"points": [_entry(job, ruling) for ruling in rulings]}
        | ({"other_errors": [error.as_json() for error in errors]} if errors else {}),
        answers=tuple(answers),
        excused=excused,
    )


def unjudged_count(unjudged: int, points: int) -> str:
    return tr("{unjudged} of {rulings} points not judged.", unjudged=unjudged, rulings=points)


def short_of(outcome: Outcome, reason: str) -> Outcome:
    """The outcome, when something more than its points should have been judged and was not."""
    return replace(outcome, coverage="partial", excused=False, reason=f"{outcome.reason or ''} {reason}".strip())


def severity_of(job: Job, ruling: PointResult, most: Severity = "block") -> Severity:
    """Of a false."""
    if ruling.late or job.checklist.is_taste(ruling.point, job.profile):
        return "advice"
    return max(most, job.config.audit.severity if ruling.by == "model" else most, key=SEVERITIES.index)


def _placed(job: Job, ruling: PointResult) -> PointResult:
    unplaced = ruling.value is False and ruling.where is None
    return ruling._replace(where=place_of(job.piece, ruling.point)) if unplaced else ruling


def _entry(job: Job, ruling: PointResult) -> PointEntry:
    point, checklist = ruling.point, job.checklist
    entry = ruling.as_json(job.piece.meta.audit.waive.get(point.id))
    if ruling.value is False:
        entry["reason"] = str(point.reason)
        if point.group:
            entry["group_name"] = str(checklist.groups[point.group])
        if point.id in checklist.gravest:
            entry["gravity"] = checklist.gravest.index(point.id) + 1
        if checklist.is_taste(point, job.profile):
            entry["taste"] = True
    return entry


def _findings(job: Job, ruling: PointResult) -> list[Finding]:
    if reason := job.piece.meta.audit.waive.get(ruling.point.id):
        return [_waiver(job, ruling, reason)]
    if ruling.value is not False or ruling.findings:
        return []
    return [_objection(job, ruling, where) for where in (ruling.where or top_of(job.piece), *ruling.also)]


def _objection(job: Job, ruling: PointResult, where: Location) -> Finding:
    rule = rules.POINT_FALSE
    if ruling.by == "model" and ruling.point.gate == "duplicates":
        rule = rules.RESEMBLES_PUBLISHED
    finding = (rules.LATE_OBJECTION if ruling.late else rule).at(
        where,
        f"{ruling.point.id}\0{ruling.by}",
        severity=severity_of(job, ruling, rule.severity),
        replacement=ruling.replacement,
        related=ruling.related,
        point=ruling.point.id,
        reason=ruling.point.reason,
        evidence=ruling.evidence,
        correction=ruling.correction,
    )
    return _with_data(replace(finding, point=ruling.point.id), ruling)


def _other_error(job: Job, error: PointResult) -> Finding:
    where = error.where or top_of(job.piece)
    finding = rules.OTHER_ERROR.at(
        where,
        fold(where.excerpt or ""),
        severity=severity_of(job, error, "review"),
        replacement=error.replacement,
        evidence=error.evidence,
        correction=error.correction,
    )
    return _with_data(finding, error)


def _with_data(finding: Finding, ruling: PointResult) -> Finding:
    return replace(finding, wording=ruling.wording or None, inherited=ruling.late == "base" or None)


def _waiver(job: Job, ruling: PointResult, reason: str) -> Finding:
    needless = tr("The point holds: you can remove the waiver.")
    return rules.POINT_WAIVED.at(
        _waiver_place(job, ruling.point.id),
        f"{ruling.point.id}\0{reason}",
        severity="advice" if ruling.value else None,
        fix=needless if ruling.value else None,
        point=ruling.point.id,
        question=ruling.point.question,
        reason=reason,
    )


def _waiver_place(job: Job, point: str) -> Location:
    return job.piece.document.where(f"audit.waive.{point}")
