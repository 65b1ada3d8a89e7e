"""The audit with a model: ask unless code or an earlier audit has left nothing to ask, then weigh the answer."""

from collections.abc import Sequence
from functools import partial

from content_audit.config.council import COUNCIL
from content_audit.content.piece import Piece
from content_audit.gates.audit import rules
from content_audit.gates.audit.convergence import Convergence
from content_audit.gates.audit.council.deliberation import Deliberation
from content_audit.gates.audit.outcome import outcome_of
from content_audit.gates.audit.reading import rulings_of
from content_audit.gates.audit.scope import generator_of
from content_audit.gates.audit.sitting import Sitting
from content_audit.gates.base import Job, Outcome, Scene, guarded
from content_audit.messages import tr
from content_audit.records import Json
from content_audit.result import Finding, Location


def check(jobs: Sequence[Job], scene: Scene) -> list[Outcome]:
    progress = partial(scene.progress, tr("auditing", "auditando"))
    progress(0, len(jobs))
    return scene.models().map(partial(guarded, partial(_audit, scene=scene)), jobs, progress)


def _audit(job: Job, scene: Scene) -> Outcome:
    sitting = Sitting(job, scene, generator_of(job, scene))
    details: Json = {"generator": sitting.model}
    if not sitting.open:
        return outcome_of(job, scene, list(sitting.settled.values()), details=details)
    convergence = Convergence(sitting)
    if carried := convergence.carried():
        rulings, note = carried
        findings = [_small_edit(job.piece, note)]
        excused = note["since"] == "adoption"
        return outcome_of(job, scene, rulings, findings=findings, details=details | {"carried": note}, excused=excused)
    if sitting.model == COUNCIL:
        return Deliberation(sitting).outcome(details)
    answer = sitting.ask()
    rulings = [convergence.weigh(ruling) for ruling in rulings_of(sitting, answer.document)]
    details |= {"model": answer.model, "exam": convergence.exam, "measurements": answer.document["mediciones"]}
    return outcome_of(job, scene, rulings, details=details, answers=[answer])


def _small_edit(piece: Piece, note: Json) -> Finding:
    since = tr("audit", "auditoría") if note["since"] == "informe" else tr("adoption", "adopción")
    return rules.SMALL_EDIT.at(
        Location(piece.path), words=note["words"], limit=note["limit"], since=since, day=note["time"][:10]
    )
