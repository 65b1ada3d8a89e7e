"""Runs `audit`: `check` on one piece, or the plan for it."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from content_audit.core.config.audit import RULES
from content_audit.core.messages import tr
from content_audit.core.result import GATES, SEVERITIES, PieceResult
from content_audit.engine.aspect_scope import Scope
from content_audit.engine.run import Examination, Options, Run, examine
from content_audit.engine.trial_material import IMAGE_SUFFIXES, trial_of
from content_audit.engine.workspace import Workspace
from content_audit.gates.audit import Plan, TrialEntry, audit_details, generator_of, plan_for, points_asked
from content_audit.gates.base import Job, RunContext
from content_audit.llm.model_names import require_model
from content_audit.repo.paths import beside


def audit(workspace: Workspace, path: str, options: Options, *, unsaved: bool = False) -> Run:
    """`unsaved`: the workspace holds a version of the piece that is not on the disk."""
    examined, job = _audited(_read(workspace, path, options), workspace, options, unsaved)
    return examined.decide(job)


def compare(
    workspace: Workspace, path: str, options: Options, materials: Sequence[str], *, unsaved: bool = False
) -> Run:
    """Audits each title or thumbnail on its own. The run is the best one's, with all of them in its details."""
    read, each = _read(workspace, path, options), [_trying(material, options) for material in materials]
    for trying in each:  # A mistake in the last one is reported before the first is paid for.
        trial_of(read.job, trying.request, workspace)
    audits = []
    for trying in each:
        examined, job = _audited(read, workspace, trying, unsaved)
        if (run := examined.decide(job)).result.verdict == "error":
            return run
        audits.append((examined, job, run.result.pieces[0]))
    best = min(range(len(audits)), key=lambda n: _weight(audits[n][2]))
    trials, pictures = list[TrialEntry](), dict[str, bytes]()
    for n, (material, (_, job, result)) in enumerate(zip(materials, audits, strict=True)):
        picture = beside(path, f".trial-{n + 1}{Path(material).suffix.lower()}") if is_picture(material) else None
        pictures |= {picture: Path(material).read_bytes()} if picture else {}
        objections = [found.message for found in result.findings if found.severity != "advice" and not found.point]
        points = audit_details(job)["points"]
        trials.append(
            TrialEntry(
                material=material,
                picture=picture,
                verdict=result.verdict,
                best=n == best,
                points=points,
                objections=objections,
            )
        )
    examined, job, _ = audits[best]
    outcome = replace(job.outcomes["audit"], details=audit_details(job) | {"trials": trials})
    run = examined.decide(job.with_outcome("audit", outcome))
    return run._replace(site=run.site.with_files(pictures))


def is_picture(material: str) -> bool:
    return Path(material).suffix.lower() in IMAGE_SUFFIXES


def plan(workspace: Workspace, path: str, options: Options, *, unsaved: bool = False) -> Plan:
    options = before_audit(options)
    examined, scope = _with_trial(_read(workspace, path, options), workspace, options)
    scope.applied(examined.job).raise_errors()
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


def _read(workspace: Workspace, path: str, options: Options) -> Examination:
    return examine(workspace, [path], replace(options, deferred=GATES))


def _trying(material: str, options: Options) -> Options:
    return replace(options, request=replace(options.request, material=material))


def _weight(result: PieceResult) -> list[int]:
    return [sum(found.severity == severity for found in result.findings) for severity in SEVERITIES]


def _audited(read: Examination, workspace: Workspace, options: Options, unsaved: bool) -> tuple[Examination, Job]:
    examined, scope = _with_trial(read, workspace, options)
    job = scope.applied(examined.job)
    if unsaved or options.request.material is not None:
        outcome = job.outcomes["audit"]
        # With no `exam`, no later audit takes this version for the one that a small edit is measured from.
        details = audit_details(job) | {"trial": True}
        details.pop("exam", None)
        narrowed = _also_unsaved(outcome.narrowed) if unsaved else outcome.narrowed
        job = job.with_outcome("audit", replace(outcome, details=details, narrowed=narrowed))
        if media := job.piece.media:
            named = filter(None, (media.path, media.manifest.thumbnail))
            job = _moved_to_the_piece([path for path in named if not workspace.site.tree.exists(path)], job)
    return examined, job


def _with_trial(read: Examination, workspace: Workspace, options: Options) -> tuple[Examination, Scope]:
    trial = trial_of(read.job, options.request, workspace)
    check_request(read.job, read.context)
    scope = Scope(read.job, options.request, tries_words=bool(trial.background))
    options = replace(options, files={**options.files, **trial.files}, background=trial.background)
    return read.again(replace(options, offline_gates=(*options.offline_gates, *scope.unpaid))), scope


def _moved_to_the_piece(made_up: Sequence[str], job: Job) -> Job:
    """The writer cannot open a file that was made up for trial material, so no finding points into one."""
    for gate in GATES:
        outcome = job.outcomes[gate]
        moved = (replace(f, path=job.piece.path, line=1) if f.path in made_up else f for f in outcome.findings)
        job = job.with_outcome(gate, replace(outcome, findings=tuple(moved)))
    return job


def _also_unsaved(narrowed: str | None) -> str:
    unsaved = tr("the piece was described by flags")
    return f"{narrowed}; {unsaved}" if narrowed else unsaved
