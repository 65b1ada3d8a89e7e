"""Turns an accepted audit document into one result per point."""

import re

from content_audit.core.records import Json
from content_audit.core.result import Location
from content_audit.gates.audit.audit_text import AuditText
from content_audit.gates.audit.evidence_quotes import Citation, citations, main_quote
from content_audit.gates.audit.model_audit import ModelAudit
from content_audit.gates.audit.point_results import PointResult
from content_audit.site.checklist import Point

_BREAKS_FRONT_MATTER = re.compile(r"""["'\\#]|:(?:\s|$)|^[^\w¿¡«“]""")


def rulings_of(model_audit: ModelAudit, document: Json) -> list[PointResult]:
    """What code settled stands, whatever the document says about it."""
    return [
        model_audit.settled.get(point.id) or model_ruling(point, document["checklist"][point.id], model_audit.material)
        for point in model_audit.points
    ]


def model_ruling(point: Point, answer: Json, material: AuditText) -> PointResult:
    evidence = " ".join((answer.get("evidencia") or "").split())
    cited = citations(point, evidence, material)
    if answer["valor"]:
        return PointResult(point, True, "model", evidence, main_quote(cited).where if cited else None)
    cited = [citation for citation in cited if citation.quote.origin != "context"]
    ruling = PointResult(
        point, False, "model", evidence, cited[0].quote.where if cited else None, answer["correccion"].strip()
    )
    replacement = (answer.get("reemplazo") or "").strip()
    exact = _replaceable(cited[0], replacement, material) if cited and replacement else None
    # The replacement is for the first passage quoted, which may be one that was not found.
    if exact and re.match(r"[^«“\"]*[«“\"]\s*" + re.escape(cited[0].literal or ""), evidence):
        return ruling._replace(where=exact, replacement=replacement)
    return ruling


def _replaceable(citation: Citation, replacement: str, material: AuditText) -> Location | None:
    """Where the quotation stands letter for letter, punctuation included, if the replacement can go there as it is."""
    quote, literal = citation
    if literal is None or replacement == literal or "\n" in replacement or quote.source is not material.document.source:
        return None
    start = quote.source.text.find(literal, max(0, quote.span[1] - len(literal)), quote.span[0] + len(literal))
    if start < 0 or (start < material.document.body_start and _BREAKS_FRONT_MATTER.search(replacement)):
        return None
    return quote.source.locate(start, start + len(literal))
