"""Audits the pieces of a calibration set with one model, without reading or writing seals."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from content_audit.core.cache import Cache
from content_audit.core.config.audit import RULES
from content_audit.core.config.council import COUNCIL
from content_audit.core.config.root import CONFIG_NAME, Config
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import SCHEMA_VERSION
from content_audit.engine.audit import before_audit
from content_audit.engine.run import Options, examine
from content_audit.engine.workspace import Workspace
from content_audit.features.calibrate.cases import AuditCase, Case, FactsCase
from content_audit.features.calibrate.labels import BUNDLED_SET, OTHER_ERRORS, CalibrationSet, PieceLabels
from content_audit.features.calibrate.scores import FACTS_JUDGE, Calibration, Examined, Forecast, Score
from content_audit.gates.audit import ModelAudit, points_asked
from content_audit.gates.base import Job
from content_audit.gates.facts import CodeChecks
from content_audit.llm.errors import ExhaustedError, ModelError
from content_audit.llm.model_names import AUTO, require_model
from content_audit.repo.disk_trees import FolderTree
from content_audit.site.checklist import load_checklist
from content_audit.site.policy import Policy
from content_audit.site.site import Site


class _Unpublished(FolderTree):
    """A set may hold several versions of one piece, and they must not count as duplicates."""

    def tracked(self) -> Iterable[str]:
        return ()


class CalibrationRun:
    def __init__(
        self, policy: Policy, pieces: CalibrationSet, patterns: Sequence[str], options: Options, cache: Cache
    ) -> None:
        request, config = options.request, _config(policy.config, pieces)
        self._generator = _one_model(request.generator or policy.config.audit.generator, config, request.endpoint)
        self._max_iter = request.max_iter or config.audit.max_iter
        self._set = "bundled" if pieces.folder == BUNDLED_SET.resolve() else pieces.written.source.path
        self._checklist = load_checklist(config.audit.checklist, policy)
        site = Site(_Unpublished(pieces.folder), Policy(policy.tree, config), cache)
        chosen = pieces.chosen(patterns, self._checklist)
        edited = {
            path: pieces.text_of(path, labels).encode()
            for path, labels in chosen.items()
            if labels.edits or labels.like
        }
        options = before_audit(replace(options, files=edited))
        examined = examine(Workspace(pieces.folder, None, site), list(chosen), options)
        for error in examined.unreadable.values():
            raise error
        self._context = examined.context
        cases = (self._case(job, labels) for job, labels in zip(examined.jobs, chosen.values(), strict=True))
        self._all = [case for case in cases if case]
        self._cases = [case for case in self._all if case.unanswered()]
        if not self._cases:
            raise AuditError(tr("no labelled point is left for a model"), fix=tr("Choose other points or pieces."))

    def forecast(self) -> Forecast:
        models = self._context.models()
        estimates = [models.estimate(self._generator, case.brief) for case in self._cases]
        due = [estimate for estimate in estimates if not estimate.reused]
        score = Score.of(answer for case in self._cases for answer in case.unanswered())
        priced = all(estimate.cost_usd is not None for estimate in due)
        return Forecast(
            *self._heading,
            pieces=tuple(case.path for case in self._cases),
            labels=score.labels,
            faults=score.faults,
            reused=len(estimates) - len(due),
            input_tokens=sum(estimate.input_tokens for estimate in due),
            output_tokens=sum(estimate.output_tokens for estimate in due),
            cost_usd=round(sum(estimate.cost_usd or 0 for estimate in due), 8) if priced else None,
        )

    def measure(self) -> Calibration:
        models = self._context.models()
        progress = partial(self._context.progress, tr("auditing"))
        errors: list[ModelError] = []
        pieces = models.map(partial(_examine, errors=errors), self._cases, progress)
        if len(errors) == len(pieces):
            raise errors[0]
        answers = [answer for piece in pieces for answer in piece.answers]
        names = (*self._checklist.points, OTHER_ERRORS, FACTS_JUDGE)
        audits = [case for case in self._all if isinstance(case, AuditCase)]
        subtle = {case.path for case in audits if case.labels.like}
        scores = {name: Score.of(a for a in answers if a.point == name) for name in names}
        settled = {case.path: tuple(filter(case.model_audit.settled.get, case.labels.faults)) for case in audits}
        return Calibration(
            *self._heading,
            total=Score.of(answers),
            points={name: score for name, score in scores.items() if score.labels},
            pieces=tuple(pieces),
            not_measured={path: faults for path, faults in settled.items() if faults},
            models=models.spend(),
            subtle=Score.of(answer for piece in pieces if piece.path in subtle for answer in piece.answers),
        )

    @property
    def _heading(self) -> tuple[str, str, str, str, int]:
        return SCHEMA_VERSION, self._generator, self._set, self._checklist.name, self._max_iter

    def _case(self, job: Job, labels: PieceLabels) -> Case | None:
        """A flag narrows a piece's points and never adds one: the set has no label for the others."""
        job.raise_errors()
        request = self._context.request
        if labels.claims:
            return None if request.points or request.group else self._facts_case(job, labels)
        points = {*(point.id for point in job.checklist.required(job.profile)), *labels.faults} - {OTHER_ERRORS}
        if request.points or request.group:
            points &= {point.id for point in points_asked(job.checklist, job.profile, request)}
        if not points:
            return None
        model_audit = ModelAudit(job, self._context, self._generator)
        model_audit.points = job.checklist.ordered(points)
        return AuditCase(model_audit, labels)

    def _facts_case(self, job: Job, labels: PieceLabels) -> FactsCase:
        if job.piece.dossier is None:
            raise AuditError(tr("its claims are labelled, and it has no dossier"), path=job.piece.path)
        code_checks = CodeChecks(job.piece, job.piece.dossier, job.config.facts)
        return FactsCase(job, code_checks, self._context, self._generator, labels)


def _examine(case: Case, errors: list[ModelError]) -> Examined:
    try:
        accepted, answers, stopped = case.ask()
    except ModelError as error:
        exhausted = isinstance(error, ExhaustedError)
        errors += [] if exhausted else [error]
        iterations = len(error.details.get("iterations", ()))
        return Examined(
            case.path, "exhausted" if exhausted else "error", case.unanswered(), iterations, cause=error.cause
        )
    return Examined(case.path, "answered", answers, accepted.iterations, accepted.reused, stopped=stopped)


def _config(own: Config, pieces: CalibrationSet) -> Config:
    """The user's models and limits with the set's audit settings. No fallback may answer in the model's place."""
    labels = pieces.labels
    audit = replace(
        own.audit,
        checklist=labels.checklist or own.audit.checklist,
        profile=labels.profile or own.audit.profile,
        channel=own.audit.channel if labels.channel is None else labels.channel,
    )
    models = {name: replace(model, fallback=None) for name, model in own.models.items()}
    return Config(language=own.language, audit=audit, models=models, limits=own.limits)


def _one_model(name: str, config: Config, endpoint: str | None) -> str:
    if name not in (RULES, AUTO, COUNCIL):
        require_model(name, config, endpoint)
        return name
    fix = tr("Add one under [models] in {config_file}, and name it with --generator.", config_file=CONFIG_NAME)
    if names := ", ".join(config.models):
        fix = tr("Name it with --generator: {names}.", names=names)
    cause = tr("`calibrate` measures one model, and `{name}` is not one", name=name)
    raise AuditError(cause, fix=fix)
