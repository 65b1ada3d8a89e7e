"""Runs `audit`: `check` on one piece, or the plan for it."""

from dataclasses import replace

from content_audit.core.config.audit import RULES
from content_audit.core.messages import tr
from content_audit.core.result import GATES
from content_audit.engine.run import Examination, Options, Run, examine
from content_audit.engine.trial_material import trial_of
from content_audit.engine.workspace import Workspace
from content_audit.gates.audit import Plan, audit_details, generator_of, plan_for, points_asked
from content_audit.gates.base import Job, RunContext
from content_audit.llm.model_names import require_model


def audit(workspace: Workspace, path: str, options: Options, *, unsaved: bool = False) -> Run:
    """`unsaved`: the workspace holds a version of the piece that is not on the disk."""
    examined = _with_trial(workspace, path, options)
    job = examined.job
    if unsaved or options.request.material is not None:
        outcome = job.outcomes["audit"]
        # With no `exam`, no later audit takes this version for the one that a small edit is measured from.
        details = audit_details(job) | {"trial": True}
        details.pop("exam", None)
        narrowed = _also_unsaved(outcome.narrowed) if unsaved else outcome.narrowed
        job = job.with_outcome("audit", replace(outcome, details=details, narrowed=narrowed))
        if job.piece.media and not workspace.site.tree.exists(job.piece.media.path):
            job = _with_findings_off(job.piece.media.path, job)
    return examined.decide(job)


def plan(workspace: Workspace, path: str, options: Options, *, unsaved: bool = False) -> Plan:
    examined = _with_trial(workspace, path, before_audit(options))
    examined.job.raise_errors()
    planned = plan_for(examined.job, examined.context)
    return replace(planned, narrowed=_also_unsaved(planned.narrowed)) if unsaved else planned


def before_audit(options: Options) -> Options:
    """The other gates run, since the prompt carries what they find; offline, since the facts judge would spend."""
    return replace(options, deferred=("audit",), offline_gates=GATES)


def check_request(job: Job, context: RunContext) -> None:
    """A mistyped point or model is reported before a video is decoded or a judge is paid."""
    points_asked(job.checklist, job.profile, context.request)
    if (generator := generator_of(job, context)) != RULES:
        require_model(generator, job.config, context.request.endpoint)


def _with_trial(workspace: Workspace, path: str, options: Options) -> Examination:
    read = examine(workspace, [path], replace(options, deferred=GATES))
    trial = trial_of(read.job, options.request, workspace)
    check_request(read.job, read.context)
    return read.again(replace(options, files={**options.files, **trial.files}, background=trial.background))


def _with_findings_off(manifest: str, job: Job) -> Job:
    """One that was made up for trial material is no file that the writer could open."""
    for gate in GATES:
        outcome = job.outcomes[gate]
        moved = (replace(f, path=job.piece.path, line=1) if f.path == manifest else f for f in outcome.findings)
        job = job.with_outcome(gate, replace(outcome, findings=tuple(moved)))
    return job


def _also_unsaved(narrowed: str | None) -> str:
    unsaved = tr("the piece was described by flags")
    return f"{narrowed}; {unsaved}" if narrowed else unsaved
