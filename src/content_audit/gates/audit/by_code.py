"""The `rules` generator: the points that gates, measurements and patterns settle without guessing.

It runs before any model too, and what it settles no model can overturn.
"""

import re
from collections.abc import Mapping

from content_audit.core.config.audit import RULES
from content_audit.core.messages import tr
from content_audit.core.result import Finding, Location
from content_audit.gates.audit.counts import COUNTS
from content_audit.gates.audit.parts import title_of
from content_audit.gates.audit.point_results import PointResult
from content_audit.gates.audit.point_selection import has_broken_video, points_asked
from content_audit.gates.base import Job, RunContext
from content_audit.site.checklist import Measurement, Point


def by_rules(job: Job, run_context: RunContext) -> list[PointResult]:
    measured, why = measurements_of(job), _why_no_model(job, run_context)
    points = points_asked(job.checklist, job.profile, run_context.request)
    return [settle(point, job, measured) or PointResult(point, evidence=why) for point in points]


def measurements_of(job: Job) -> dict[str, float]:
    """What the other gates measured, and the counts of the text on which the checklist sets a limit."""
    counted = {name: COUNTS[name](job.piece).value for name in job.checklist.measurements if name in COUNTS}
    return counted | {name: value for outcome in job.outcomes.values() for name, value in outcome.measurements.items()}


def settle(point: Point, job: Job, measured: Mapping[str, float]) -> PointResult | None:
    """None when the point is open to a model. A ruling with no value when nobody can judge it."""
    rulings = [_by_gate(point, job), _by_measurement(point, job, measured), _by_pattern(point, job)]
    decided = [ruling for ruling in rulings if ruling]
    return min(decided, key=lambda ruling: bool(ruling.value)) if decided else _undecidable(point, job)


def _by_gate(point: Point, job: Job) -> PointResult | None:
    outcome = job.outcomes.get(point.gate or "")
    if outcome is None or outcome.error:
        return None
    objections = tuple(finding for finding in outcome.findings if _objects(finding))
    if objections:
        return _pointing_to(point, objections)
    # Without a judge the facts gate is partial, yet it has traced every figure.
    if outcome.coverage != "full" and not outcome.settles_points:
        return None
    evidence = tr("The {gate} gate found nothing.", gate=point.gate)
    return PointResult(point, True, "gate", evidence, gate=point.gate)


def _objects(finding: Finding) -> bool:
    # Old debt is advice, but it does not make the point true.
    return finding.severity != "advice" or bool(finding.inherited and not finding.old_advice)


def _pointing_to(point: Point, findings: tuple[Finding, ...]) -> PointResult:
    first = next((finding for finding in findings if finding.severity == "block"), findings[0])
    where = Location(first.path, first.line, first.column, first.end_line, first.end_column, time_s=first.time_s)
    return PointResult(point, False, "gate", first.message, where, first.fix, gate=first.gate, findings=findings)


def _by_measurement(point: Point, job: Job, measured: Mapping[str, float]) -> PointResult | None:
    limits = job.checklist.measuring(point)
    known = [(limit, measured[limit.name]) for limit in limits if limit.name in measured]
    for limit, value in known:
        if not limit.allows(value):
            reported = _reported(job, limit)
            return _pointing_to(point, reported) if reported else _out_of_limit(point, job, limit, value)
    if len(known) == len(limits) and any(limit.decides for limit in limits):
        return PointResult(point, True, "code", " ".join(limit.reading(value) for limit, value in known))
    return None


def _reported(job: Job, limit: Measurement) -> tuple[Finding, ...]:
    """The findings with which the gate that measured it has already reported it."""
    return tuple(
        finding
        for outcome in job.outcomes.values()
        for finding in (*outcome.findings, *outcome.switched_off)
        if finding.id in outcome.over_limit.get(limit.name, ())
    )


def _out_of_limit(point: Point, job: Job, limit: Measurement, value: float) -> PointResult:
    correction = tr("Bring `{name}` to {limit}.", name=limit.name, limit=limit.limit)
    if point.example:
        correction += tr(" For example: {example}", example=point.example)
    places = COUNTS[limit.name](job.piece).places if limit.name in COUNTS else ()
    return PointResult(
        point, False, "code", limit.reading(value), next(iter(places), None), correction, also=places[1:]
    )


def _by_pattern(point: Point, job: Job) -> PointResult | None:
    if point.true_if is None:
        return None
    blocks = filter(None, [title_of(job.piece.blocks)]) if point.about == "title" else job.piece.blocks
    for block in blocks:
        if found := re.search(point.true_if, block.text, re.IGNORECASE):
            span = (0, len(block.text)) if point.about == "title" else found.span()
            return PointResult(point, True, "code", f"«{block.text[slice(*span)]}»", block.locate(*span))
    return None


def _undecidable(point: Point, job: Job) -> PointResult | None:
    if point.needs == "gate":
        why = tr("The {gate} gate did not run in full.", gate=point.gate)
    elif point.needs == "measurement":
        names = ", ".join(f"`{limit.name}`" for limit in job.checklist.measuring(point))
        why = tr("{names} was not measured: {how_to_measure}", names=names, how_to_measure=_how_to_measure(job))
    else:
        return None
    return PointResult(point, evidence=why)


def _how_to_measure(job: Job) -> str:
    if job.piece.media and job.piece.media.manifest.video:
        command = f"`content-audit measure {job.piece.path}`"
        return tr("run {command} where the video is.", command=command)
    return tr("name a `video` in the manifest, or pass one after the aspect.")


def _why_no_model(job: Job, run_context: RunContext) -> str:
    if job.piece.meta.draft:
        return tr("No model reads a draft.")
    if has_broken_video(job):
        return tr("No model is asked until the video can be read.")
    if job.config.audit.generator == RULES:
        return tr("To have a model judge, set `audit.generator` to a name under `[models]` in content-audit.toml.")
    if run_context.offline or run_context.commit:
        return tr("No model is asked offline.")
    return tr("`--generator rules` asks no model.")
