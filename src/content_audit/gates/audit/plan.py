"""What an audit would ask, of whom and at what price. Nothing is sent."""

from dataclasses import dataclass
from typing import Literal

from content_audit.config.audit import RULES
from content_audit.content.checklist import Point
from content_audit.gates.audit.by_code import by_rules
from content_audit.gates.audit.convergence import Convergence
from content_audit.gates.audit.ruling import Ruling
from content_audit.gates.audit.scope import generator_of, narrowing
from content_audit.gates.audit.sitting import Sitting
from content_audit.gates.base import Job, Scene
from content_audit.llm.brief import Brief
from content_audit.result import SCHEMA_VERSION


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
class PlannedCall:
    """For one iteration."""

    name: str
    provider: str
    model: str
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
    reused: bool
    """An earlier answer stands, so nothing would be spent."""
    max_iter: int


@dataclass(frozen=True)
class Plan:
    schema_version: str
    path: str
    profile: str
    mode: str
    points: tuple[PlannedPoint, ...]
    material: tuple[PlannedMaterial, ...]
    call: PlannedCall | None
    """None when no model would be asked."""
    narrowed: str | None = None
    facts_judge: str | None = None
    """A model that the facts gate would ask too. It is not in the estimate."""


def plan_for(job: Job, scene: Scene, brief: Brief | None = None) -> Plan:
    """`brief` is what would be sent in place of the audit's own."""
    sitting = Sitting(job, scene, generator_of(job, scene))
    by_model = sitting.model != RULES
    settled = sitting.settled if by_model else {ruling.point.id: ruling for ruling in by_rules(job, scene)}
    material = [*_texts(sitting)]
    call = None
    if by_model and (brief or sitting.open):
        material += [PlannedMaterial(exhibit.kind, exhibit.caption) for exhibit in sitting.exhibits]
        estimate = scene.models().estimate(sitting.model, brief or sitting.brief)
        reused = estimate.reused or (brief is None and Convergence(sitting).carried() is not None)
        call = PlannedCall(*estimate._replace(reused=reused), sitting.max_iter)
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
    )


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
