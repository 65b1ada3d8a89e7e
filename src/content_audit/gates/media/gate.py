"""Measures each piece's video, transcript and thumbnail, and checks them against the limits."""

from collections.abc import Sequence

from content_audit.core.messages import tr
from content_audit.gates.base import Job, Outcome, RunContext, each
from content_audit.repo.paths import beside


def check(jobs: Sequence[Job], run_context: RunContext) -> list[Outcome]:
    return each(jobs, lambda job: _check_piece(job, run_context))


def _check_piece(job: Job, run_context: RunContext) -> Outcome:
    if job.piece.media is not None:
        from content_audit.gates.media.judge import judge

        return judge(job, job.piece.media, run_context)
    reason = tr("no media manifest")
    if job.checklist.is_video(job.profile):
        manifest = beside(job.piece.path, ".media.yml")
        reason += tr(": name the video in `{manifest}`", manifest=manifest)
    return Outcome(coverage="skipped", reason=reason)
