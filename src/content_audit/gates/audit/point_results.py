"""What was decided about one point, by whom, and on what evidence."""

from typing import Literal, NamedTuple, cast

from content_audit.core.result import Finding, Location, Related
from content_audit.gates.audit.details import PointEntry
from content_audit.site.checklist import Point


class PointResult(NamedTuple):
    point: Point
    value: bool | None = None
    """None: not judged."""
    by: Literal["code", "gate", "model"] | None = None
    evidence: str = ""
    """For a point that was not judged, why and the remedy."""
    where: Location | None = None
    correction: str = ""
    replacement: str | None = None
    """Text that can replace the span of `where` exactly."""
    also: tuple[Location, ...] = ()
    """Further cases. Each is a finding of its own, so that an old one at the base does not excuse a new one."""
    gate: str | None = None
    findings: tuple[Finding, ...] = ()
    """That gate's findings which make the point false. The audit then adds none of its own."""
    late: Literal["seal", "base"] | None = None
    """An objection to text that has not changed since a trusted seal, or since the base."""
    wording: str = ""
    """The words that a model proposes."""
    applies: bool = True
    """When it does not, the value is true and the evidence is the reason."""
    related: tuple[Related, ...] = ()

    def as_json(self, waiver: str | None = None) -> PointEntry:
        point, judged = self.point, self.value is not None
        place = self.where._asdict() if self.where else {}
        optional = {
            "group": point.group,
            "decided_by": self.by,
            "gate": self.gate,
            "findings": sorted({finding.id for finding in self.findings}),
            "evidence" if judged else "not_judged": self.evidence,
            "correction": self.correction,
            "wording": self.wording,
            "not_applicable": not self.applies,
            "late": self.late,
            "waiver": waiver,
        }
        return cast(
            PointEntry,
            {"id": point.id, "question": str(point.question), "value": self.value}
            | {key: value for key, value in optional.items() if value}
            | {key: value for key, value in place.items() if value is not None and not key.startswith("excerpt")},
        )
