"""A piece may claim only what its dossier says."""

from collections.abc import Sequence

from content_audit.gates.base import Job, Outcome, Scene, each
from content_audit.messages import tr


def check(jobs: Sequence[Job], scene: Scene) -> list[Outcome]:
    return each(jobs, lambda job: _check_piece(job, scene))


def _check_piece(job: Job, scene: Scene) -> Outcome:
    if job.piece.dossier is None:
        return Outcome(coverage="skipped", reason=tr("no dossier", "sin dossier"))
    from content_audit.gates.facts.inspection import Inspection

    inspection = Inspection(job.piece, job.piece.dossier, job.config.facts)
    details = inspection.details() | {"figures_traced": True}
    reason = tr("no judge read the worded claims", "ningún juez leyó las afirmaciones sin cifra")
    return Outcome(tuple(inspection.findings()), "partial", reason, details=details)
