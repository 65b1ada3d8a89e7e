"""Reads each piece, runs the gates on it and decides its verdict."""

from __future__ import annotations

import importlib
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, cast

from content_audit.core import parallel
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import GATES, SCHEMA_VERSION, Clearance, Finding, GateName, PieceResult, RunResult, worst
from content_audit.engine import verdict
from content_audit.engine.inheritance import inherit
from content_audit.engine.workspace import Workspace
from content_audit.gates.base import AuditRequest, Gate, Job, Outcome, Progress, RunContext, no_progress
from content_audit.site.piece import Piece
from content_audit.site.policy import Policy
from content_audit.site.site import Site

if TYPE_CHECKING:
    from content_audit.engine.past_seals import ReusableSeals
    from content_audit.llm.budget import Budget
    from content_audit.llm.models import Models
    from content_audit.seal.keys import Signer

_GATES_WITH_MODELS = ("facts", "audit")


@dataclass(frozen=True)
class Options:
    only: tuple[GateName, ...] = GATES
    offline: bool = False
    request: AuditRequest = field(default_factory=AuditRequest)
    signer: Signer | None = None
    """Who will seal the result. With a real key, nothing is reused that a trusted key did not seal."""
    trace_folder: Path | None = None
    batch: bool = False
    approvals: Mapping[str, Sequence[Clearance]] = field(default_factory=dict)
    """By piece digest: approvals that the caller has authenticated, such as comments on a pull request."""
    from_writer: bool = True
    """False for a fork, whose committed approvals count only when a listed approver signed them."""
    meter: Budget | None = None
    """For several calls of `check` that are one run: they share its budget and its accounts."""
    progress: Progress = no_progress


class Run(NamedTuple):
    result: RunResult
    site: Site
    pieces: Mapping[str, Piece]
    """The pieces as they were judged, by path. A large run leaves some out: `site` reads them again."""

    @property
    def policy(self) -> Policy:
        return self.site.policy


def check(workspace: Workspace, paths: Sequence[str], options: Options | None = None) -> Run:
    runner = Runner(workspace, options or Options())
    if parallel.workers_for(len(paths)) == 1 or runner.may_use_models():
        return runner.check(paths)

    def judge(share: Sequence[str], shows_progress: bool) -> Sequence[PieceResult]:
        quiet = replace(runner.options, progress=no_progress)
        return Runner(workspace, runner.options if shows_progress else quiet).check(share).result.pieces

    # One piece first, so that the index is built once and not by every worker.
    first = judge(paths[:1], True)
    return runner.conclude([], workspace.site, [*first, *parallel.share_out(judge, paths[1:])])


class Runner:
    """The steps of `check`, apart, for the commands that repeat one of them."""

    def __init__(self, workspace: Workspace, options: Options) -> None:
        self.workspace = workspace
        self.options = options
        self._paths: list[str] = []
        self._models: Models | None = None
        self._lock = threading.Lock()
        if options.signer:  # Before a model is paid for an informe that could not be signed.
            from content_audit.seal.trust import refuse_approver

            refuse_approver(options.signer, workspace.policy)

    def check(self, paths: Sequence[str], site: Site | None = None) -> Run:
        site = site or self.workspace.site
        jobs, unreadable = [], []
        for done, path in enumerate(paths):
            self.options.progress(tr("reading", "leyendo"), done, len(paths))
            try:
                jobs.append(self.job(path, site))
            except AuditError as error:
                unreadable.append(verdict.unreadable(path, error))
        self.run_gates(jobs, self.run_context(site))
        return self.conclude(jobs, site, unreadable)

    def job(self, path: str, site: Site | None = None) -> Job:
        """Raises `AuditError` for a piece that cannot be read."""
        site = site or self.workspace.site
        self._paths.append(path)
        job = _job(site.piece(path), site)
        job.base = self._base_of(path)
        if job.base and job.base.meta.audit.confidential:
            job.piece = _kept_confidential(job.piece)
        return job

    def run_context(self, site: Site | None = None) -> RunContext:
        site, commit = site or self.workspace.site, self.workspace.kind == "staged"
        return RunContext(
            site,
            site.cache,
            self.models,
            offline=self.options.offline or commit,
            commit=commit,
            request=self.options.request,
            history=lambda path: self._memory.history(path),
            progress=self.options.progress,
        )

    def may_use_models(self) -> bool:
        run_context, config = self.run_context(), self.workspace.policy.config
        embeds = any(variant.duplicates.semantic for variant in self.workspace.policy.variants)
        return not run_context.offline and bool(config.models or embeds or run_context.request.generator)

    def models(self) -> Models:
        from content_audit.llm.models import Models

        with self._lock:
            self._models = self._models or Models(
                self.workspace.policy,
                self.workspace.site.cache,
                trace_folder=self.options.trace_folder,
                endpoint=self.options.request.endpoint,
                sealed_answer=self._memory.answers_for(self._paths),
                batch=self.options.batch,
                meter=self.options.meter,
            )
            return self._models

    def run_gates(self, jobs: Sequence[Job], run_context: RunContext, gates: Sequence[GateName] = GATES) -> None:
        """Leaves each gate's outcome in `Job.earlier`."""
        for name in gates:
            outcomes = _ask(name, jobs, run_context) if name in self.options.only else [_left_out()] * len(jobs)
            for job, outcome in zip(jobs, outcomes, strict=True):
                draft = job.piece.meta.draft
                job.earlier[name] = replace(outcome, findings=verdict.as_draft(outcome.findings)) if draft else outcome
            self._inherit(name, jobs, run_context)

    def conclude(self, jobs: Sequence[Job], site: Site, decided: Sequence[PieceResult] = ()) -> Run:
        pieces = sorted([*map(self._decide, jobs), *decided], key=lambda piece: piece.path)
        left_out = ", ".join(gate for gate in GATES if gate not in self.options.only)
        narrowed = [tr(f"`--only` left out {left_out}", f"`--only` dejó fuera {left_out}")] if left_out else []
        if self.workspace.kind == "staged" and site.policy.config.require:
            narrowed.append(tr("`--staged` ignores `require`", "`--staged` ignora `require`"))
        result = RunResult(
            SCHEMA_VERSION,
            worst(piece.verdict for piece in pieces),
            tuple(pieces),
            notices=self.workspace.notices + (self._models.notices() if self._models else ()),
            narrowed=tuple(narrowed),
            models=self._models.spend() if self._models else (),
        )
        return Run(result, site, {job.piece.path: job.piece for job in jobs})

    @cached_property
    def _memory(self) -> ReusableSeals:
        from content_audit.engine.past_seals import ReusableSeals

        return ReusableSeals(self.workspace, self.options.signer)

    @cached_property
    def _old_paths(self) -> dict[str, str | None]:
        return {change.new: change.old for change in self.workspace.changes if change.new}

    def _base_of(self, path: str) -> Piece | None:
        workspace = self.workspace
        old_path = None if workspace.kind == "disk" else self._old_paths.get(path, path)
        if old_path is None or workspace.previous is None or not workspace.was_piece(old_path):
            return None
        try:
            base = workspace.previous.piece(old_path)
        except AuditError:
            return None
        return None if base.meta.draft else base

    def _inherit(self, name: GateName, jobs: Sequence[Job], run_context: RunContext) -> None:
        """Runs the gate on the base only for the pieces that it would stop."""
        stopped = [(job, job.base) for job in jobs if job.base and _stops(job.earlier[name].findings)]
        if not stopped or (previous := self.workspace.previous) is None:
            return
        past = replace(run_context, site=previous, offline=run_context.offline or name in _GATES_WITH_MODELS)
        past_jobs = [_past_job(job, base, previous) for job, base in stopped]
        for (job, _), before in zip(stopped, _ask(name, past_jobs, past), strict=True):
            outcome = job.earlier[name]
            job.earlier[name] = replace(outcome, findings=inherit(outcome.findings, before.findings))

    def _decide(self, job: Job) -> PieceResult:
        findings = [finding for outcome in job.earlier.values() for finding in outcome.findings]
        added = [] if self.workspace.kind == "staged" else verdict.unmet_requirements(job)
        if self.workspace.kind == "branch":
            from content_audit.engine.settings_changes import exam_changes, excused_files

            added += [f for f in exam_changes(job) if f.gate in self.options.only]
            # Even from a draft: what would go out unchecked is the other file.
            findings += [f for f in excused_files(job, self.workspace.was_piece) if f.gate in self.options.only]
        findings += verdict.as_draft(added) if job.piece.meta.draft else added
        return verdict.decide(
            job, findings, self._approvals(job) if any(map(verdict.can_be_approved, findings)) else ()
        )

    def _approvals(self, job: Job) -> list[Clearance]:
        from content_audit.seal.approvals import committed_approvals

        piece, site = job.piece, job.site
        committed = committed_approvals(site.tree, site.policy, piece.path, piece.digest, self.options.from_writer)
        return [*committed, *self.options.approvals.get(piece.digest, ())]


def _job(piece: Piece, site: Site) -> Job:
    policy = site.policy
    job = Job(piece, policy.config_for(piece.path), policy.profile_for(piece.path, piece.meta.audit.profile), site)
    if piece.meta.audit.profile == job.profile:
        checklist = job.checklist
        try:
            checklist.profile(job.profile)
        except AuditError as error:
            line = piece.document.where("audit.profile").line
            raise AuditError(error.cause, fix=error.fix, path=piece.path, line=line) from None
    return job


def _past_job(job: Job, base: Piece, previous: Site) -> Job:
    try:
        past = _job(base, previous)
    except AuditError:  # The change may be the one that mends the profile's name.
        past = Job(base, previous.policy.config_for(base.path), job.profile, previous)
    return replace(past, earlier=dict(job.earlier))


def _kept_confidential(piece: Piece) -> Piece:
    """Dropping the mark is a review, and until that is merged no other model may see the piece."""
    meta = replace(piece.meta, audit=replace(piece.meta.audit, confidential=True))
    return replace(piece, document=replace(piece.document, meta=meta))


def _ask(name: GateName, jobs: Sequence[Job], run_context: RunContext) -> Sequence[Outcome]:
    if not jobs:
        return []
    gate = cast(Gate, importlib.import_module(f"content_audit.gates.{name}.gate"))
    return gate.check(jobs, run_context)


def _left_out() -> Outcome:
    return Outcome(coverage="skipped", reason=tr("left out by `--only`", "excluido por `--only`"))


def _stops(findings: Sequence[Finding]) -> bool:
    return any(finding.severity != "advice" for finding in findings)
