"""Runs `audit`: `check` on one piece, or the plan for it."""

from dataclasses import replace

from content_audit.core.config.audit import RULES
from content_audit.core.messages import tr
from content_audit.core.result import GATES
from content_audit.engine.run import Run, Runner
from content_audit.engine.trial_material import job_to_audit
from content_audit.gates.audit.plan import Plan, plan_for
from content_audit.gates.audit.point_selection import generator_of, points_asked
from content_audit.gates.base import Job
from content_audit.llm.model_names import require_model

BEFORE_AUDIT = GATES[:-1]


def audit(runner: Runner, path: str, *, unsaved: bool = False) -> Run:
    """`unsaved`: the workspace holds a version of the piece that is not on the disk."""
    job = job_to_audit(runner, path)
    check_request(runner, job)
    runner.run_gates([job], runner.run_context(job.site))
    if unsaved or runner.options.request.material is not None:
        outcome = job.earlier["audit"]
        # With no `exam`, no later audit takes this version for the one that a small edit is measured from.
        details = {key: value for key, value in (outcome.details or {}).items() if key != "exam"} | {"trial": True}
        narrowed = _also_unsaved(outcome.narrowed) if unsaved else outcome.narrowed
        job.earlier["audit"] = replace(outcome, details=details, narrowed=narrowed)
        if job.piece.media and not runner.workspace.site.tree.exists(job.piece.media.path):
            _move_findings_off(job.piece.media.path, job)
    return runner.conclude([job], job.site)


def plan(runner: Runner, path: str, *, unsaved: bool = False) -> Plan:
    """The other gates run offline, since the brief carries what they find and the facts judge would spend."""
    job = job_to_audit(runner, path)
    check_request(runner, job)
    run_context = runner.run_context(job.site)
    runner.run_gates([job], replace(run_context, offline=True), BEFORE_AUDIT)
    raise_errors(job)
    planned = plan_for(job, run_context)
    return replace(planned, narrowed=_also_unsaved(planned.narrowed)) if unsaved else planned


def check_request(runner: Runner, job: Job) -> None:
    """A mistyped point or model is reported before a video is decoded or a judge is paid."""
    request = runner.options.request
    points_asked(job.checklist, job.profile, request)
    if (generator := generator_of(job, runner.run_context(job.site))) != RULES:
        require_model(generator, job.config, request.endpoint)


def raise_errors(job: Job) -> None:
    for outcome in job.earlier.values():
        if outcome.error:
            raise outcome.error


def _move_findings_off(manifest: str, job: Job) -> None:
    """One that was made up for trial material is no file that the writer could open."""
    for gate, outcome in job.earlier.items():
        moved = (replace(f, path=job.piece.path, line=1) if f.path == manifest else f for f in outcome.findings)
        job.earlier[gate] = replace(outcome, findings=tuple(moved))


def _also_unsaved(narrowed: str | None) -> str:
    unsaved = tr("the piece was described by flags", "la pieza se describió con opciones")
    return f"{narrowed}; {unsaved}" if narrowed else unsaved
