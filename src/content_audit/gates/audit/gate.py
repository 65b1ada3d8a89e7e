"""The audit gate: code settles what it can, and a model answers the rest."""

from collections.abc import Sequence
from functools import partial

from content_audit.core.config.audit import RULES
from content_audit.core.messages import tr
from content_audit.gates.audit.by_code import by_rules
from content_audit.gates.audit.outcome import check_waivers, outcome_of, short_of
from content_audit.gates.audit.point_selection import (
    asks_no_model,
    generator_of,
    has_broken_video,
    images_asked,
    needs_media,
)
from content_audit.gates.base import Job, Outcome, RunContext, each


def check(jobs: Sequence[Job], run_context: RunContext) -> list[Outcome]:
    outcomes = each(jobs, lambda job: _by_rules(job, run_context))
    waiting = [n for n, job in enumerate(jobs) if _asks_a_model(job, run_context) and not outcomes[n].error]
    if waiting:
        from content_audit.gates.audit import by_model

        for n, outcome in zip(waiting, by_model.check([jobs[n] for n in waiting], run_context), strict=True):
            outcomes[n] = outcome
    return with_images(jobs, run_context, outcomes)


def with_images(jobs: Sequence[Job], run_context: RunContext, outcomes: Sequence[Outcome]) -> list[Outcome]:
    """The outcomes, with what the image council makes of each piece's images."""
    ends, asking = list(outcomes), []
    for n, job in enumerate(jobs):
        if ends[n].error or not images_asked(job, run_context):
            continue
        if asks_no_model(job, run_context):
            ends[n] = short_of(ends[n], tr("No model scored the images."))
        else:
            asking.append(n)
    if asking:
        from content_audit.gates.audit.council.images import scored

        progress = partial(run_context.progress, tr("scoring images"))
        results = run_context.models().map(lambda n: scored(jobs[n], run_context, outcomes[n]), asking, progress)
        for n, outcome in zip(asking, results, strict=True):
            ends[n] = outcome
    return ends


def _asks_a_model(job: Job, run_context: RunContext) -> bool:
    waits_for_the_video = has_broken_video(job) and needs_media(job, run_context.request)
    return generator_of(job, run_context) != RULES and not waits_for_the_video


def _by_rules(job: Job, run_context: RunContext) -> Outcome:
    check_waivers(job)
    return outcome_of(job, run_context, by_rules(job, run_context), details={"generator": RULES})
