"""Reads each piece, runs the gates on it and decides its verdict.

`examine` is the only way to run a gate. `check` is `examine`, and then the verdict.
"""

from __future__ import annotations

import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import field, replace
from functools import cached_property, partial
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from content_audit.core import parallel
from content_audit.core.errors import AuditError
from content_audit.core.frozen import frozen
from content_audit.core.log import log
from content_audit.core.messages import speaking, tr
from content_audit.core.result import GATES, SCHEMA_VERSION, Clearance, GateName, PieceResult, RunResult, worst
from content_audit.engine import severities, verdict
from content_audit.engine.earlier_versions import EarlierVersions
from content_audit.engine.workspace import Workspace
from content_audit.gates import gate_named
from content_audit.gates.base import AuditRequest, Job, Outcome, Progress, RunContext, no_progress
from content_audit.repo.paths import beside
from content_audit.site.piece import Piece
from content_audit.site.policy import Policy
from content_audit.site.site import DOSSIER_ENDINGS, Site
from content_audit.text.decoding import decode

if TYPE_CHECKING:
    from content_audit.engine.past_seals import ReusableSeals
    from content_audit.llm.budget import Budget
    from content_audit.llm.models import Models
    from content_audit.seal.keys import Signer

_GATES_WITH_MODELS = ("facts", "audit")


@frozen
class Options:
    only: tuple[GateName, ...] = GATES
    offline: bool = False
    seeks_sources: bool = False
    """With `offline`: no model is asked, but a dossier's quotes are still sought."""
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
    files: Mapping[str, bytes] = field(default_factory=dict)
    """By path from the root: contents to read in place of the tree's, such as an unsaved buffer. None is written."""
    background: tuple[str, ...] = ()
    """Files to give every piece as context, besides those that it names."""
    offline_gates: tuple[GateName, ...] = ()
    """These use no network and no model, even when the others may."""
    deferred: tuple[GateName, ...] = ()
    """These do not run, and count as skipped unless the caller gives their outcome to `Examination.decide`."""


class Run(NamedTuple):
    result: RunResult
    site: Site
    pieces: Mapping[str, Piece]
    """The pieces as they were judged, by path. A large run leaves some out: `site` reads them again."""

    @property
    def policy(self) -> Policy:
        return self.site.policy


@frozen
class Examination:
    """What the gates found, before any verdict."""

    jobs: tuple[Job, ...]
    unreadable: Mapping[str, AuditError]
    context: RunContext
    _runner: _Runner

    @property
    def job(self) -> Job:
        """For an examination of one piece. Raises `AuditError` if it could not be read."""
        for error in self.unreadable.values():
            raise error
        (job,) = self.jobs
        return job

    def again(self, options: Options) -> Examination:
        """The same pieces, read afresh, as part of the same run: models keep one budget and one account."""
        return _Runner(self._runner.session, options).examine()

    def decide(self, *amended: Job) -> Run:
        """Each amended job stands in for the one with its path."""
        jobs = {job.piece.path: job for job in (*self.jobs, *amended)}
        with speaking(self.context.site.policy.config.language):
            failed = [verdict.unreadable(path, error) for path, error in self.unreadable.items()]
            return self._runner.conclude(list(jobs.values()), self.context.site, failed)


def examine(workspace: Workspace, paths: Sequence[str], options: Options | None = None) -> Examination:
    options = options or Options()
    return _Runner(_Session(workspace, paths, options), options).examine()


def check(workspace: Workspace, paths: Sequence[str], options: Options | None = None) -> Run:
    """A large run that asks no model is shared out over the machine's cores."""
    chosen = options or Options()
    if parallel.workers_for(len(paths)) == 1 or _may_use_models(workspace, chosen):
        return examine(workspace, paths, chosen).decide()

    def judge(own: Options, share: Sequence[str]) -> Sequence[PieceResult]:
        return examine(workspace, share, own).decide().result.pieces

    # One piece first, so that the index is built once and not by every worker. With it go those whose sources are
    # fetched, since the limits on requests hold for one process.
    here = dict.fromkeys((paths[0], *(path for path in paths if _may_fetch_sources(workspace, path, chosen))))
    first = examine(workspace, [*here], chosen)
    quietly, rest = partial(judge, replace(chosen, progress=no_progress)), [path for path in paths if path not in here]
    pieces = [*first.decide().result.pieces, *parallel.share_out(quietly, rest, here=partial(judge, chosen))]
    with speaking(workspace.policy.config.language):
        return first._runner.conclude([], first.context.site, pieces)


def _may_fetch_sources(workspace: Workspace, path: str, options: Options) -> bool:
    is_online = options.seeks_sources or not (options.offline or workspace.kind == "staged")
    if not (is_online and workspace.policy.config_for(path).facts.verify_sources):
        return False
    site = workspace.site
    return site.mentions.names_a_dossier(path) or any(site.tree.exists(beside(path, end)) for end in DOSSIER_ENDINGS)


def _may_use_models(workspace: Workspace, options: Options) -> bool:
    if options.offline or workspace.kind == "staged":
        return False
    embeds = any(variant.duplicates.semantic for variant in workspace.policy.variants)
    return bool(workspace.policy.config.models or embeds or options.request.generator)


class _Session:
    """What the examinations of one run share: its models and its earlier seals, each opened on first use."""

    def __init__(self, workspace: Workspace, paths: Sequence[str], options: Options) -> None:
        self.workspace = workspace
        self.paths = tuple(paths)
        self.opened_models: Models | None = None
        self._options = options
        self._lock = threading.Lock()
        if options.signer:  # Before a model is paid for an informe that could not be signed.
            from content_audit.seal.trust import refuse_approver

            with speaking(workspace.policy.config.language):
                refuse_approver(options.signer, workspace.policy)

    def models(self) -> Models:
        from content_audit.llm.models import Models

        with self._lock:
            self.opened_models = self.opened_models or Models(
                self.workspace.policy,
                self.workspace.site.cache,
                trace_folder=self._options.trace_folder,
                endpoint=self._options.request.endpoint,
                sealed_answer=self.seals.answers_for(self.paths),
                batch=self._options.batch,
                meter=self._options.meter,
            )
            return self.opened_models

    @cached_property
    def seals(self) -> ReusableSeals:
        from content_audit.engine.past_seals import ReusableSeals

        return ReusableSeals(self.workspace, self._options.signer)


class _Runner:
    def __init__(self, session: _Session, options: Options) -> None:
        self.session = session
        self.workspace = session.workspace
        self.options = options
        self._earlier = EarlierVersions(session.workspace)

    def examine(self) -> Examination:
        site, files, paths = self.workspace.site, self.options.files, self.session.paths
        context = self._context(site.with_files(dict(files)) if files else site)
        jobs, unreadable = [], {}
        with speaking(site.policy.config.language):
            severities.check_rule_ids(site.policy)
            for done, path in enumerate(paths):
                self.options.progress(tr("reading"), done, len(paths))
                try:
                    jobs.append(self._read(path, context.site))
                except AuditError as error:
                    unreadable[path] = error
            for name in GATES:
                jobs = self._run_gate(name, jobs, context)
        return Examination(tuple(jobs), MappingProxyType(unreadable), context, self)

    def _read(self, path: str, site: Site) -> Job:
        job = _job(site.piece(path), site)
        piece, base = job.piece, self._earlier.at_the_base(path)
        if base and base.meta.audit.confidential:
            piece = _kept_confidential(piece)
        if background := [decode(name, site.tree.read(name)) for name in self.options.background]:
            piece = replace(piece, context=(*piece.context, *background))
        return replace(job, piece=piece, base=base)

    def _context(self, site: Site) -> RunContext:
        commit = self.workspace.kind == "staged"
        return RunContext(
            site,
            site.cache,
            self.session.models,
            offline=self.options.offline or commit,
            seeks_sources=self.options.seeks_sources and not commit,
            commit=commit,
            request=self.options.request,
            history=lambda path: self.session.seals.history(path),
            progress=self.options.progress,
            base_of=self._earlier.at_the_base,
            previous=lambda: self.workspace.previous,
            policy_from_base=self.workspace.kind == "branch",
        )

    def _run_gate(self, name: GateName, jobs: Sequence[Job], context: RunContext) -> list[Job]:
        if name not in self.options.only or name in self.options.deferred:
            left_out = _left_out()
            return [job.with_outcome(name, left_out) for job in jobs]
        started = time.perf_counter()
        context = replace(context, offline=True) if name in self.options.offline_gates else context
        judged = [
            job.with_outcome(name, _as_draft(outcome) if job.piece.meta.draft else outcome)
            for job, outcome in zip(jobs, _ask(name, jobs, context), strict=True)
        ]
        judged = self._inherit(name, judged, context)
        log("gate %s: %.0f ms, pieces: %d", name, 1000 * (time.perf_counter() - started), len(jobs))
        return judged

    def conclude(self, jobs: Sequence[Job], site: Site, decided: Sequence[PieceResult]) -> Run:
        models = self.session.opened_models
        pieces = sorted([*map(self._decide, jobs), *decided], key=lambda piece: piece.path)
        left_out = ", ".join(gate for gate in GATES if gate not in self.options.only)
        narrowed = [tr("`--only` left out {left_out}", left_out=left_out)] if left_out else []
        if self.workspace.kind == "staged" and site.policy.config.require:
            narrowed.append(tr("`--staged` ignores `require`"))
        result = RunResult(
            SCHEMA_VERSION,
            worst(piece.verdict for piece in pieces),
            tuple(pieces),
            notices=self.workspace.notices + (models.notices() if models else ()),
            narrowed=tuple(narrowed),
            models=models.spend() if models else (),
        )
        return Run(result, site, MappingProxyType({job.piece.path: job.piece for job in jobs}))

    def _inherit(self, name: GateName, jobs: list[Job], context: RunContext) -> list[Job]:
        """Runs the gate on the base only for the pieces in which it found something."""
        flagged = [(n, job.base) for n, job in enumerate(jobs) if job.base and job.outcomes[name].findings]
        if not flagged or (previous := self.workspace.previous) is None:
            return jobs
        offline = context.offline or name in _GATES_WITH_MODELS
        past = replace(context, site=previous, offline=offline, seeks_sources=False)
        past_jobs, jobs = [_past_job(jobs[n], base, previous) for n, base in flagged], list(jobs)
        key = name, *(job.piece.path for job in past_jobs)
        for (n, _), before in zip(flagged, previous.keep(key, partial(_ask, name, past_jobs, past)), strict=True):
            now = jobs[n].outcomes[name]
            jobs[n] = jobs[n].with_outcome(name, replace(now, findings=verdict.inherit(now.findings, before.findings)))
        return jobs

    def _decide(self, job: Job) -> PieceResult:
        findings = [finding for outcome in job.outcomes.values() for finding in outcome.findings]
        added = [] if self.workspace.kind == "staged" else verdict.unmet_requirements(job)
        if self.workspace.kind == "branch":
            from content_audit.engine.settings_changes import changed_settings, excused_files

            if published := job.base or self._earlier.before_it_was_a_draft(job.piece):
                added += [f for f in changed_settings(job, published) if f.gate in self.options.only]
            # Even from a draft: what would go out unchecked is the other file.
            findings += [f for f in excused_files(job, self.workspace.was_piece) if f.gate in self.options.only]
        audit = job.piece.meta.audit
        if audit.schedule or (job.config.publish.senders and (audit.platforms or audit.posts)):
            from content_audit.posts import early

            added += [f for f in early.findings(job) if f.gate in self.options.only]
        added = list(severities.with_settings(added, job.config))
        findings += verdict.as_draft(added) if job.piece.meta.draft else added
        return verdict.decide(
            job, findings, self._approvals(job) if any(map(verdict.can_be_approved, findings)) else ()
        )

    def _approvals(self, job: Job) -> list[Clearance]:
        from content_audit.seal.approvals import committed_approvals

        piece, site = job.piece, job.site
        found: list[Clearance] = []
        for digest in piece.digests:
            found += committed_approvals(site.tree, site.policy, piece.path, digest, self.options.from_writer)
            found += self.options.approvals.get(digest, ())
        return found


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
    return replace(past, outcomes=job.outcomes)


def _kept_confidential(piece: Piece) -> Piece:
    """Dropping the mark is a review, and until that is merged no other model may see the piece."""
    meta = replace(piece.meta, audit=replace(piece.meta.audit, confidential=True))
    return replace(piece, document=replace(piece.document, meta=meta))


def _ask(name: GateName, jobs: Sequence[Job], run_context: RunContext) -> Sequence[Outcome]:
    outcomes = gate_named(name).check(jobs, run_context) if jobs else []
    return [severities.graded(outcome, job.config) for job, outcome in zip(jobs, outcomes, strict=True)]


def _as_draft(outcome: Outcome) -> Outcome:
    return replace(outcome, findings=verdict.as_draft(outcome.findings))


def _left_out() -> Outcome:
    return Outcome(coverage="skipped", reason=tr("left out by `--only`"))
