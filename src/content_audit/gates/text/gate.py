"""The text gate: unwanted words."""

from collections.abc import Sequence

from content_audit.gates.base import Job, Outcome, Scene, each
from content_audit.gates.text.passages import Passages
from content_audit.gates.text.words import unwanted_words


def check(jobs: Sequence[Job], scene: Scene) -> Sequence[Outcome]:
    return each(jobs, _judge)


def _judge(job: Job) -> Outcome:
    return Outcome((*job.piece.document.notes, *unwanted_words(Passages(job.piece.blocks), job.config.text)))
