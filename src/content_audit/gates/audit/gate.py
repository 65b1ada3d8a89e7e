"""The audit gate: code settles what it can, and a model answers the rest."""

from collections.abc import Sequence

from content_audit.config.audit import RULES
from content_audit.gates.audit.by_code import by_rules
from content_audit.gates.audit.outcome import check_waivers, outcome_of
from content_audit.gates.audit.scope import generator_of
from content_audit.gates.base import Job, Outcome, Scene, each


def check(jobs: Sequence[Job], scene: Scene) -> list[Outcome]:
    outcomes = each(jobs, lambda job: _by_rules(job, scene))
    waiting = [n for n, job in enumerate(jobs) if generator_of(job, scene) != RULES and not outcomes[n].error]
    if waiting:
        from content_audit.gates.audit import by_model

        for n, outcome in zip(waiting, by_model.check([jobs[n] for n in waiting], scene), strict=True):
            outcomes[n] = outcome
    return outcomes


def _by_rules(job: Job, scene: Scene) -> Outcome:
    check_waivers(job)
    return outcome_of(job, scene, by_rules(job, scene), details={"generator": RULES})
