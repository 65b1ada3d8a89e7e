"""A generator answers a checklist, and code decides whether the answer is acceptable."""

from typing import TYPE_CHECKING

from content_audit.gates.base import imported_on_use

if TYPE_CHECKING:
    from content_audit.gates.audit.audit_text import AuditText as AuditText
    from content_audit.gates.audit.council.votes import CouncilVotes as CouncilVotes
    from content_audit.gates.audit.counts import COUNTS as COUNTS
    from content_audit.gates.audit.details import AuditDetails as AuditDetails
    from content_audit.gates.audit.details import PointEntry as PointEntry
    from content_audit.gates.audit.details import TrialEntry as TrialEntry
    from content_audit.gates.audit.details import audit_details as audit_details
    from content_audit.gates.audit.gate import check as check
    from content_audit.gates.audit.gate import with_images as with_images
    from content_audit.gates.audit.model_audit import ModelAudit as ModelAudit
    from content_audit.gates.audit.outcome import check_waivers as check_waivers
    from content_audit.gates.audit.outcome import outcome_of as outcome_of
    from content_audit.gates.audit.outcome import unjudged_count as unjudged_count
    from content_audit.gates.audit.parts import blocks_judged as blocks_judged
    from content_audit.gates.audit.plan import Plan as Plan
    from content_audit.gates.audit.plan import PlannedMaterial as PlannedMaterial
    from content_audit.gates.audit.plan import PlannedPoint as PlannedPoint
    from content_audit.gates.audit.plan import plan_for as plan_for
    from content_audit.gates.audit.point_results import PointResult as PointResult
    from content_audit.gates.audit.point_selection import generator_of as generator_of
    from content_audit.gates.audit.point_selection import needs_media as needs_media
    from content_audit.gates.audit.point_selection import points_asked as points_asked
    from content_audit.gates.audit.prompt import further_points as further_points
    from content_audit.gates.audit.prompt import instructions as instructions
    from content_audit.gates.audit.prompt import keyed_schema as keyed_schema
    from content_audit.gates.audit.prompt import listed_schema as listed_schema
    from content_audit.gates.audit.prompt import presentation as presentation
    from content_audit.gates.audit.read_answer import other_errors as other_errors
    from content_audit.gates.audit.read_answer import rulings_of as rulings_of
    from content_audit.gates.audit.reaudit import Reaudit as Reaudit
    from content_audit.gates.audit.rules import BLOCKED_TWICE as BLOCKED_TWICE
    from content_audit.gates.audit.rules import COUNCIL_SPLIT as COUNCIL_SPLIT
    from content_audit.gates.audit.rules import INVENTED_FACT as INVENTED_FACT
    from content_audit.gates.audit.rules import LATE_OBJECTION as LATE_OBJECTION
    from content_audit.gates.audit.rules import MISSING_FACT as MISSING_FACT
    from content_audit.gates.audit.rules import OTHER_ERROR as OTHER_ERROR
    from content_audit.gates.audit.rules import POINT_FALSE as POINT_FALSE
    from content_audit.gates.audit.rules import POINT_WAIVED as POINT_WAIVED
    from content_audit.gates.audit.rules import POINTS_NOT_JUDGED as POINTS_NOT_JUDGED
    from content_audit.gates.audit.validator import Exam as Exam
    from content_audit.gates.audit.validator import seconds_from_quotes as seconds_from_quotes
    from content_audit.gates.audit.validator import validate as validate
else:
    __getattr__ = imported_on_use(
        __name__,
        {
            "audit_text": ["AuditText"],
            "council.votes": ["CouncilVotes"],
            "counts": ["COUNTS"],
            "details": ["TrialEntry", "AuditDetails", "PointEntry", "audit_details"],
            "gate": ["check", "with_images"],
            "model_audit": ["ModelAudit"],
            "outcome": ["check_waivers", "outcome_of", "unjudged_count"],
            "parts": ["blocks_judged"],
            "plan": ["Plan", "PlannedMaterial", "PlannedPoint", "plan_for"],
            "point_results": ["PointResult"],
            "point_selection": ["needs_media", "generator_of", "points_asked"],
            "prompt": ["further_points", "instructions", "keyed_schema", "listed_schema", "presentation"],
            "read_answer": ["other_errors", "rulings_of"],
            "reaudit": ["Reaudit"],
            "rules": [
                "OTHER_ERROR",
                "INVENTED_FACT",
                "MISSING_FACT",
                "BLOCKED_TWICE",
                "COUNCIL_SPLIT",
                "LATE_OBJECTION",
                "POINTS_NOT_JUDGED",
                "POINT_FALSE",
                "POINT_WAIVED",
            ],
            "validator": ["Exam", "seconds_from_quotes", "validate"],
        },
    )
