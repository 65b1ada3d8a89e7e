"""Measure the video, so that nobody has to be believed."""

from collections.abc import Sequence

from content_audit.gates.base import Job, Outcome, Scene, each
from content_audit.messages import tr


def check(jobs: Sequence[Job], scene: Scene) -> list[Outcome]:
    return each(jobs, lambda job: _check_piece(job, scene))


def _check_piece(job: Job, scene: Scene) -> Outcome:
    if job.piece.media is None:
        return Outcome(coverage="skipped", reason=tr("no media manifest", "sin manifiesto de medios"))
    names = {"hook": "segundo_del_gancho", "credential": "segundo_de_credencial"}
    marks = {names[name]: second for name, second in job.piece.media.manifest.marks.items()}
    return Outcome(coverage="partial", reason=tr("nothing was measured", "no se midió nada"), measurements=marks)
