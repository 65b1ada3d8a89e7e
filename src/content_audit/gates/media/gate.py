"""Measure the video, so that nobody has to be believed."""

from collections.abc import Sequence

from content_audit.content.paths import beside
from content_audit.gates.base import Job, Outcome, Scene, each
from content_audit.messages import tr


def check(jobs: Sequence[Job], scene: Scene) -> list[Outcome]:
    return each(jobs, lambda job: _check_piece(job, scene))


def _check_piece(job: Job, scene: Scene) -> Outcome:
    if job.piece.media is not None:
        from content_audit.gates.media.judge import judge

        return judge(job, job.piece.media, scene)
    reason = tr("no media manifest", "sin manifiesto de medios")
    if job.checklist.is_video(job.profile):
        manifest = beside(job.piece.path, ".media.yml")
        reason += tr(f": name the video in `{manifest}`", f": nombra el vídeo en `{manifest}`")
    return Outcome(coverage="skipped", reason=reason)
