"""The `rules` generator: the points that gates, measurements and patterns settle without guessing.

It runs before any model too, and what it settles no model can overturn.
"""

import re
from collections.abc import Mapping

from content_audit.content.checklist import Measurement, Point
from content_audit.gates.audit.parts import title_of
from content_audit.gates.audit.ruling import Ruling
from content_audit.gates.base import Job
from content_audit.messages import tr
from content_audit.result import Finding, Location


def measurements_of(job: Job) -> dict[str, float]:
    return {name: value for outcome in job.earlier.values() for name, value in outcome.measurements.items()}


def settle(point: Point, job: Job, measured: Mapping[str, float]) -> Ruling | None:
    """None when the point is open to a model. A ruling with no value when nobody can judge it."""
    rulings = [_by_gate(point, job), _by_measurement(point, job, measured), _by_pattern(point, job)]
    decided = [ruling for ruling in rulings if ruling]
    return min(decided, key=lambda ruling: bool(ruling.value)) if decided else _undecidable(point, job)


def _by_gate(point: Point, job: Job) -> Ruling | None:
    outcome = job.earlier.get(point.gate or "")
    if outcome is None or outcome.error:
        return None
    objections = tuple(finding for finding in outcome.findings if _objects(finding))
    if objections:
        return _pointing_to(point, objections)
    if outcome.coverage != "full":
        return None
    evidence = tr(f"The {point.gate} gate found nothing.", f"El control {point.gate} no encontró nada.")
    return Ruling(point, True, "gate", evidence, gate=point.gate)


def _objects(finding: Finding) -> bool:
    # Old debt is advice, but it does not make the point true.
    return finding.severity != "advice" or bool(finding.inherited)


def _pointing_to(point: Point, findings: tuple[Finding, ...]) -> Ruling:
    first = next((finding for finding in findings if finding.severity == "block"), findings[0])
    where = Location(first.path, first.line, first.column, first.end_line, first.end_column, time_s=first.time_s)
    return Ruling(point, False, "gate", first.message, where, first.fix, gate=first.gate, findings=findings)


def _by_measurement(point: Point, job: Job, measured: Mapping[str, float]) -> Ruling | None:
    limits = job.checklist.measuring(point)
    known = [(limit, measured[limit.name]) for limit in limits if limit.name in measured]
    for limit, value in known:
        if not limit.allows(value):
            reported = _reported(job, limit)
            return _pointing_to(point, reported) if reported else _out_of_limit(point, limit, value)
    if len(known) == len(limits) and any(limit.decides for limit in limits):
        return Ruling(point, True, "code", " ".join(_reading(limit, value) for limit, value in known))
    return None


def _reported(job: Job, limit: Measurement) -> tuple[Finding, ...]:
    """The findings with which the gate that measured it has already reported it."""
    return tuple(
        finding
        for outcome in job.earlier.values()
        for finding in outcome.findings
        if finding.id in (outcome.details or {}).get("over_limit", {}).get(limit.name, ())
    )


def _out_of_limit(point: Point, limit: Measurement, value: float) -> Ruling:
    correction = tr(f"Bring `{limit.name}` to {limit.limit}.", f"Deja `{limit.name}` en {limit.limit}.")
    return Ruling(point, False, "code", _reading(limit, value), correction=correction)


def _reading(limit: Measurement, value: float) -> str:
    return tr(
        f"`{limit.name}` is {value:g} (limit: {limit.limit}).", f"`{limit.name}` es {value:g} (límite: {limit.limit})."
    )


def _by_pattern(point: Point, job: Job) -> Ruling | None:
    if point.true_if is None:
        return None
    blocks = filter(None, [title_of(job.piece.blocks)]) if point.about == "title" else job.piece.blocks
    for block in blocks:
        if found := re.search(point.true_if, block.text, re.IGNORECASE):
            span = (0, len(block.text)) if point.about == "title" else found.span()
            return Ruling(point, True, "code", f"«{block.text[slice(*span)]}»", block.locate(*span))
    return None


def _undecidable(point: Point, job: Job) -> Ruling | None:
    if point.needs == "gate":
        why = tr(f"The {point.gate} gate did not run in full.", f"El control {point.gate} no se ejecutó por completo.")
    elif point.needs == "measurement":
        names = ", ".join(f"`{limit.name}`" for limit in job.checklist.measuring(point))
        why = tr(f"{names} was not measured.", f"No se midió {names}.")
    else:
        return None
    return Ruling(point, evidence=why)
