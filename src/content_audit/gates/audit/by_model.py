"""The audit with a model: ask unless code or an earlier audit has left nothing to ask, then weigh the answer."""

from collections.abc import Sequence
from functools import partial

from content_audit.core.config.council import COUNCIL
from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.core.result import Finding, Location
from content_audit.gates.audit import rules
from content_audit.gates.audit.council.votes import CouncilVotes
from content_audit.gates.audit.details import AuditDetails
from content_audit.gates.audit.model_audit import ModelAudit
from content_audit.gates.audit.outcome import outcome_of
from content_audit.gates.audit.point_selection import generator_of
from content_audit.gates.audit.read_answer import other_errors, rulings_of
from content_audit.gates.audit.reaudit import Reaudit
from content_audit.gates.base import Job, Outcome, RunContext, guarded
from content_audit.site.piece import Piece


def check(jobs: Sequence[Job], run_context: RunContext) -> list[Outcome]:
    progress = partial(run_context.progress, tr("auditing"))
    progress(0, len(jobs))
    return run_context.models().map(partial(guarded, partial(_audit, run_context=run_context)), jobs, progress)


def _audit(job: Job, run_context: RunContext) -> Outcome:
    model_audit = ModelAudit(job, run_context, generator_of(job, run_context))
    details: AuditDetails = {"generator": model_audit.model}
    if not model_audit.open:
        return outcome_of(job, run_context, list(model_audit.settled.values()), details=details)
    reaudit = Reaudit(model_audit)
    if carried := reaudit.carried():
        rulings, errors, note = carried
        findings = [_small_edit(job.piece, note)]
        excused = note["since"] == "adoption"
        details["carried"] = note
        return outcome_of(job, run_context, rulings, errors=errors, findings=findings, details=details, excused=excused)
    if model_audit.model == COUNCIL:
        return CouncilVotes(model_audit).outcome(details)
    answer = model_audit.ask()
    rulings = [reaudit.weigh(ruling) for ruling in rulings_of(model_audit, answer.document)]
    details |= {"model": answer.model, "exam": reaudit.exam, "measurements": answer.document["mediciones"]}
    details["summary"] = answer.document["analisis"].strip()
    errors = [reaudit.weigh_error(error) for error in other_errors(model_audit, answer.document)]
    return outcome_of(job, run_context, rulings, errors=errors, details=details, answers=[answer])


def _small_edit(piece: Piece, note: Json) -> Finding:
    since = tr("audit") if note["since"] == "informe" else tr("adoption")
    return rules.SMALL_EDIT.at(
        Location(piece.path), words=note["words"], limit=note["limit"], since=since, day=note["time"][:10]
    )
