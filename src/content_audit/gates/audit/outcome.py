"""Turns the points' results into the gate's findings, coverage and details."""

from collections.abc import Sequence
from dataclasses import replace

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import AcceptedAnswer, Finding, Location
from content_audit.gates.audit import rules
from content_audit.gates.audit.details import AuditDetails
from content_audit.gates.audit.parts import place_of
from content_audit.gates.audit.point_results import PointResult
from content_audit.gates.audit.point_selection import narrowing
from content_audit.gates.audit.prompt_injection import aimed_at_the_auditor
from content_audit.gates.base import Job, Outcome, RunContext
from content_audit.site.checklist_file import nearest_or_all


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
    findings: Sequence[Finding] = (),
    details: AuditDetails | None = None,
    answers: Sequence[AcceptedAnswer] = (),
    excused: bool = False,
) -> Outcome:
    waivers = job.piece.meta.audit.waive
    found = [
        *aimed_at_the_auditor(job.piece),
        *findings,
        *(each for ruling in rulings for each in _findings(job, ruling)),
    ]
    unjudged = [ruling for ruling in rulings if ruling.value is None]
    remedy = " ".join(dict.fromkeys(ruling.evidence for ruling in unjudged))
    if unjudged and run_context.request.every_point:
        names = ", ".join(ruling.point.id for ruling in unjudged)
        found.append(rules.POINTS_NOT_JUDGED.at(Location(job.piece.path), names, points=names, remedy=remedy))
    count = tr("{unjudged} of {rulings} points not judged.", unjudged=len(unjudged), rulings=len(rulings))
    return Outcome(
        tuple(found),
        coverage="partial" if unjudged else "full",
        reason=f"{count} {remedy}" if unjudged else None,
        narrowed=narrowing(job, run_context),
        details=AuditDetails(checklist=job.checklist.name, profile=job.profile)
        | (details or {})
        | {"points": [ruling.as_json(waivers.get(ruling.point.id)) for ruling in rulings]},
        answers=tuple(answers),
        excused=excused,
    )


def short_of(outcome: Outcome, reason: str) -> Outcome:
    """The outcome, when something more than its points should have been judged and was not."""
    return replace(outcome, coverage="partial", excused=False, reason=f"{outcome.reason or ''} {reason}".strip())


def _findings(job: Job, ruling: PointResult) -> list[Finding]:
    if reason := job.piece.meta.audit.waive.get(ruling.point.id):
        return [_waiver(job, ruling, reason)]
    if ruling.value is not False or ruling.findings:
        return []
    places = (ruling.where or place_of(job.piece, ruling.point.about), *ruling.also)
    return [_objection(job, ruling, where) for where in places]


def _objection(job: Job, ruling: PointResult, where: Location) -> Finding:
    rule = rules.LATE_OBJECTION if ruling.late else rules.POINT_FALSE
    finding = rule.at(
        where,
        f"{ruling.point.id}\0{ruling.by}",
        severity=job.config.audit.severity if ruling.by == "model" and not ruling.late else None,
        replacement=ruling.replacement,
        point=ruling.point.id,
        reason=ruling.point.reason,
        evidence=ruling.evidence,
        correction=ruling.correction,
    )
    return replace(finding, inherited=True) if ruling.late == "base" else finding


def _waiver(job: Job, ruling: PointResult, reason: str) -> Finding:
    needless = tr("The point holds: you can remove the waiver.")
    return rules.POINT_WAIVED.at(
        _waiver_place(job, ruling.point.id),
        f"{ruling.point.id}\0{reason}",
        severity="advice" if ruling.value else None,
        fix=needless if ruling.value else None,
        point=ruling.point.id,
        reason=reason,
    )


def _waiver_place(job: Job, point: str) -> Location:
    return job.piece.document.where(f"audit.waive.{point}")
