"""What an audit would ask, of whom and at what price. Nothing is sent."""

from dataclasses import dataclass, replace
from typing import Literal

from content_audit.core.config.audit import RULES
from content_audit.core.config.council import COUNCIL
from content_audit.core.result import SCHEMA_VERSION
from content_audit.gates.audit.by_code import by_rules
from content_audit.gates.audit.council.images import Viewing
from content_audit.gates.audit.council.votes import CouncilVotes
from content_audit.gates.audit.model_audit import ModelAudit
from content_audit.gates.audit.point_results import PointResult
from content_audit.gates.audit.point_selection import asks_no_model, generator_of, images_asked, narrowing
from content_audit.gates.audit.reaudit import Reaudit
from content_audit.gates.base import Job, RunContext
from content_audit.llm.models import Estimate
from content_audit.llm.prompt import Brief
from content_audit.site.checklist import Point


@dataclass(frozen=True)
class PlannedPoint:
    id: str
    question: str
    decided_by: Literal["code", "gate", "model"] | None
    value: bool | None = None
    not_judged: str | None = None


@dataclass(frozen=True)
class PlannedMaterial:
    kind: str
    name: str
    words: int | None = None


@dataclass(frozen=True)
class Plan:
    schema_version: str
    path: str
    profile: str
    mode: str
    points: tuple[PlannedPoint, ...]
    material: tuple[PlannedMaterial, ...]
    call: Estimate | None
    """None when no single model would audit or rewrite."""
    narrowed: str | None = None
    facts_judge: str | None = None
    """A model that the facts gate would ask too. It is not in the estimate."""
    council: tuple[Estimate, ...] | None = None
    """One call for each member of the council, and for each image and member of the image council."""
    chair: str | None = None
    """It would be asked too, and is not in the estimate."""


def plan_for(job: Job, run_context: RunContext, brief: Brief | None = None) -> Plan:
    """`brief` is what would be sent in place of the audit's own."""
    model_audit = ModelAudit(job, run_context, generator_of(job, run_context))
    by_model = model_audit.model != RULES
    settled = model_audit.settled if by_model else {ruling.point.id: ruling for ruling in by_rules(job, run_context)}
    material = [*_texts(model_audit)]
    call, council = None, list[Estimate]()
    if by_model and (brief or model_audit.open):
        material += [PlannedMaterial(audit_image.kind, audit_image.caption) for audit_image in model_audit.audit_images]
        carried = brief is None and Reaudit(model_audit).carried() is not None
        if model_audit.model == COUNCIL:
            members = CouncilVotes(model_audit)
            council += [_call(model_audit, each.model, each.brief, carried) for each in members.sittings]
            call = _call(model_audit, members.writer(), brief) if brief else None
        else:
            call = _call(model_audit, model_audit.model, brief or model_audit.brief, carried)
    chair = job.config.council.chair if council else None
    for shown in () if asks_no_model(job, run_context) else images_asked(job, run_context):
        viewing = Viewing(job, run_context, shown)
        council += [_call(model_audit, model, viewing.brief) for model in viewing.models]
    return Plan(
        SCHEMA_VERSION,
        job.piece.path,
        job.profile,
        run_context.request.mode,
        tuple(_planned(point, settled.get(point.id)) for point in model_audit.points),
        tuple(material),
        call,
        narrowing(job, run_context),
        job.config.facts.judge if job.piece.dossier and not job.piece.meta.draft else None,
        tuple(council) or None,
        chair,
    )


def _call(model_audit: ModelAudit, model: str, brief: Brief, carried: bool = False) -> Estimate:
    estimate = model_audit.run_context.models().estimate(model, brief, max_iter=model_audit.max_iter)
    return replace(estimate, reused=True) if carried else estimate


def _planned(point: Point, ruling: PointResult | None) -> PlannedPoint:
    if ruling is None:
        return PlannedPoint(point.id, str(point.question), "model")
    return PlannedPoint(point.id, str(point.question), ruling.by, ruling.value, None if ruling.by else ruling.evidence)


def _texts(model_audit: ModelAudit) -> list[PlannedMaterial]:
    material = model_audit.material
    texts = [PlannedMaterial("title", material.title.text)] if material.title else []
    texts.append(PlannedMaterial("piece", material.document.path, len(material.body.split())))
    if material.cues:
        words = sum(len(cue.text.split()) for cue in material.cues)
        texts.append(PlannedMaterial("transcript", material.cues[0].source.path, words))
    return texts + [PlannedMaterial("context", file.path, len(file.text.split())) for file in material.context]
