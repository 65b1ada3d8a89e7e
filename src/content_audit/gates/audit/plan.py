"""What an audit would ask, of whom and at what price. Nothing is sent."""

from dataclasses import replace
from typing import Literal

from content_audit.config.audit import RULES
from content_audit.config.council import COUNCIL
from content_audit.content.checklist import Point
from content_audit.gates.audit.by_code import by_rules
from content_audit.gates.audit.convergence import Convergence
from content_audit.gates.audit.council.deliberation import Deliberation
from content_audit.gates.audit.council.images import Viewing
from content_audit.gates.audit.ruling import Ruling
from content_audit.gates.audit.scope import asks_no_model, generator_of, images_asked, narrowing
from content_audit.gates.audit.sitting import Sitting
from content_audit.gates.base import Job, Scene
from content_audit.llm.brief import Brief
from content_audit.llm.models import Estimate
from content_audit.records import frozen
from content_audit.result import SCHEMA_VERSION


@frozen
class PlannedPoint:
    id: str
    question: str
    decided_by: Literal["code", "gate", "model"] | None
    value: bool | None = None
    not_judged: str | None = None


@frozen
class PlannedMaterial:
    kind: str
    name: str
    words: int | None = None


@frozen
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


def plan_for(job: Job, scene: Scene, brief: Brief | None = None) -> Plan:
    """`brief` is what would be sent in place of the audit's own."""
    sitting = Sitting(job, scene, generator_of(job, scene))
    by_model = sitting.model != RULES
    settled = sitting.settled if by_model else {ruling.point.id: ruling for ruling in by_rules(job, scene)}
    material = [*_texts(sitting)]
    call, council = None, list[Estimate]()
    if by_model and (brief or sitting.open):
        material += [PlannedMaterial(exhibit.kind, exhibit.caption) for exhibit in sitting.exhibits]
        carried = brief is None and Convergence(sitting).carried() is not None
        if sitting.model == COUNCIL:
            members = Deliberation(sitting)
            council += [_call(sitting, each.model, each.brief, carried) for each in members.sittings]
            call = _call(sitting, members.writer(), brief) if brief else None
        else:
            call = _call(sitting, sitting.model, brief or sitting.brief, carried)
    chair = job.config.council.chair if council else None
    for shown in () if asks_no_model(job, scene) else images_asked(job, scene):
        viewing = Viewing(job, scene, shown)
        council += [_call(sitting, model, viewing.brief) for model in viewing.models]
    return Plan(
        SCHEMA_VERSION,
        job.piece.path,
        job.profile,
        scene.request.mode,
        tuple(_planned(point, settled.get(point.id)) for point in sitting.points),
        tuple(material),
        call,
        narrowing(job, scene),
        job.config.facts.judge if job.piece.dossier and not job.piece.meta.draft else None,
        tuple(council) or None,
        chair,
    )


def _call(sitting: Sitting, model: str, brief: Brief, carried: bool = False) -> Estimate:
    estimate = sitting.scene.models().estimate(model, brief, max_iter=sitting.max_iter)
    return replace(estimate, reused=True) if carried else estimate


def _planned(point: Point, ruling: Ruling | None) -> PlannedPoint:
    if ruling is None:
        return PlannedPoint(point.id, str(point.question), "model")
    return PlannedPoint(point.id, str(point.question), ruling.by, ruling.value, None if ruling.by else ruling.evidence)


def _texts(sitting: Sitting) -> list[PlannedMaterial]:
    material = sitting.material
    texts = [PlannedMaterial("title", material.title.text)] if material.title else []
    texts.append(PlannedMaterial("piece", material.document.path, len(material.body.split())))
    if material.cues:
        words = sum(len(cue.text.split()) for cue in material.cues)
        texts.append(PlannedMaterial("transcript", material.cues[0].source.path, words))
    return texts + [PlannedMaterial("context", file.path, len(file.text.split())) for file in material.context]
