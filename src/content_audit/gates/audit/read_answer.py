"""Turns an accepted audit document into one result per point."""

from content_audit.core.records import Json
from content_audit.gates.audit.evidence_quotes import citations, main_quote
from content_audit.gates.audit.model_audit import ModelAudit
from content_audit.gates.audit.neighbours import both_sides
from content_audit.gates.audit.passages import passage_of
from content_audit.gates.audit.point_results import PointResult
from content_audit.gates.audit.vague_corrections import is_placeholder
from content_audit.gates.audit.validator import OTHER_ERROR, why_not_applicable
from content_audit.site.checklist import Point


def rulings_of(model_audit: ModelAudit, document: Json) -> list[PointResult]:
    """What code settled stands, whatever the document says about it."""
    return [
        model_audit.settled.get(point.id) or model_ruling(point, document["checklist"][point.id], model_audit)
        for point in model_audit.points
    ]


def other_errors(model_audit: ModelAudit, document: Json) -> list[PointResult]:
    errors = document.get("otros_errores", ())
    return [model_ruling(OTHER_ERROR, error | {"valor": False}, model_audit) for error in errors]


def model_ruling(point: Point, answer: Json, model_audit: ModelAudit) -> PointResult:
    evidence, material = " ".join((answer.get("evidencia") or "").split()), model_audit.material
    if reason := why_not_applicable(answer):
        return PointResult(point, True, "model", reason, applies=False)
    if answer["valor"]:
        cited = citations(point, evidence, material)
        return PointResult(point, True, "model", evidence, main_quote(cited).where if cited else None)
    correction, wording = answer["correccion"].strip(), (answer.get("reemplazo") or "").strip()
    wording = "" if is_placeholder(wording) else wording
    where, replacement = passage_of(point, evidence, correction, wording, material)
    ruling = PointResult(point, False, "model", evidence, where, correction, replacement, wording=wording)
    if point.gate == "duplicates" and (sides := both_sides(point, evidence, material, model_audit.neighbours)):
        return ruling._replace(where=where or sides[0].where, related=(sides[1],))
    return ruling
