"""The audit gate: code settles what it can, and a model answers the rest."""

from collections.abc import Sequence
from functools import partial

from content_audit.config.audit import RULES
from content_audit.gates.audit.by_code import by_rules
from content_audit.gates.audit.outcome import check_waivers, outcome_of, short_of
from content_audit.gates.audit.scope import asks_no_model, generator_of, has_broken_video, images_asked
from content_audit.gates.base import Job, Outcome, Scene, each
from content_audit.messages import tr


def check(jobs: Sequence[Job], scene: Scene) -> list[Outcome]:
    outcomes = each(jobs, lambda job: _by_rules(job, scene))
    waiting = [n for n, job in enumerate(jobs) if _asks_a_model(job, scene) and not outcomes[n].error]
    if waiting:
        from content_audit.gates.audit import by_model

        for n, outcome in zip(waiting, by_model.check([jobs[n] for n in waiting], scene), strict=True):
            outcomes[n] = outcome
    return with_images(jobs, scene, outcomes)


def with_images(jobs: Sequence[Job], scene: Scene, outcomes: Sequence[Outcome]) -> list[Outcome]:
    """The outcomes, with what the image council makes of each piece's images."""
    ends, asking = list(outcomes), []
    for n, job in enumerate(jobs):
        if ends[n].error or not images_asked(job, scene):
            continue
        if asks_no_model(job, scene):
            ends[n] = short_of(ends[n], tr("No model scored the images.", "Ningún modelo puntuó las imágenes."))
        else:
            asking.append(n)
    if asking:
        from content_audit.gates.audit.council.images import scored

        progress = partial(scene.progress, tr("scoring images", "puntuando imágenes"))
        results = scene.models().map(lambda n: scored(jobs[n], scene, outcomes[n]), asking, progress)
        for n, outcome in zip(asking, results, strict=True):
            ends[n] = outcome
    return ends


def _asks_a_model(job: Job, scene: Scene) -> bool:
    return generator_of(job, scene) != RULES and not has_broken_video(job)


def _by_rules(job: Job, scene: Scene) -> Outcome:
    check_waivers(job)
    return outcome_of(job, scene, by_rules(job, scene), details={"generator": RULES})
