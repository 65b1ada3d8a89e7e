"""The audit gate: code settles what it can, and a model answers the rest."""

from collections.abc import Sequence

from content_audit.config.audit import RULES
from content_audit.gates.audit.by_code import measurements_of, settle
from content_audit.gates.audit.outcome import check_waivers, outcome_of
from content_audit.gates.audit.ruling import Ruling
from content_audit.gates.audit.scope import points_asked
from content_audit.gates.base import Job, Outcome, Scene, each
from content_audit.messages import tr


def check(jobs: Sequence[Job], scene: Scene) -> list[Outcome]:
    return each(jobs, lambda job: _by_rules(job, scene))


def _by_rules(job: Job, scene: Scene) -> Outcome:
    check_waivers(job)
    measured, why = measurements_of(job), _why_no_model(job, scene)
    points = points_asked(job.checklist, job.profile, scene.request)
    rulings = [settle(point, job, measured) or Ruling(point, evidence=why) for point in points]
    return outcome_of(job, scene, rulings, details={"generator": RULES})


def _why_no_model(job: Job, scene: Scene) -> str:
    if job.piece.meta.draft:
        return tr("No model reads a draft.", "Ningún modelo lee un borrador.")
    if job.config.audit.generator == RULES:
        return tr(
            "To have a model judge, set `audit.generator` to a name under `[models]` in content-audit.toml.",
            "Para que juzgue un modelo, pon en `audit.generator` un nombre de `[models]`, en content-audit.toml.",
        )
    if scene.offline or scene.commit:
        return tr("No model is asked offline.", "Sin conexión no se consulta a ningún modelo.")
    return tr("`--generator rules` asks no model.", "`--generator rules` no consulta a ningún modelo.")
