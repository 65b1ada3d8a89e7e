"""Asks for rewrites until every required point holds and no gate blocks.

What the facts gate blocks is repaired first and apart, since that rewrite may touch only the blocked sections.
It gets one repair: a second block goes to a person.
"""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from content_audit.core.config.audit import RULES
from content_audit.core.config.council import COUNCIL
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import to_json
from content_audit.core.result import GATES, AcceptedAnswer, Finding, Location, Related
from content_audit.engine.audit import check_request
from content_audit.engine.run import Examination, Options, Run, examine
from content_audit.engine.trial_material import refuse_confidential, text_of
from content_audit.engine.workspace import Workspace
from content_audit.features.rewrite.attempt import Attempt, Repair, blocks_of, dossier_text, points_for
from content_audit.features.rewrite.files import Rewrite
from content_audit.features.rewrite.gaps import questions_in, without_gap_findings
from content_audit.features.rewrite.inventions import Given
from content_audit.formats.document import Document
from content_audit.formats.document_editing import rewritten
from content_audit.formats.saving import saved_as
from content_audit.gates.audit import (
    BLOCKED_TWICE,
    COUNCIL_SPLIT,
    COUNTS,
    OTHER_ERROR,
    POINT_FALSE,
    AuditDetails,
    CouncilVotes,
    ModelAudit,
    Plan,
    Reaudit,
    check_waivers,
    generator_of,
    other_errors,
    outcome_of,
    plan_for,
    rulings_of,
    with_images,
)
from content_audit.gates.base import Job, Outcome, RunContext, guarded
from content_audit.site.addresses import language_of
from content_audit.text.decoding import decode

_ROUNDS_OF_FACTS = 2


class Produced(NamedTuple):
    run: Run
    rewrite: Rewrite | None
    """None when the run reached no verdict."""


class Rewriter:
    def __init__(self, workspace: Workspace, path: str, options: Options, commission: str | None = None) -> None:
        """`commission` is a file, or words, that say what the piece should be. With one, the piece may be new."""
        brief = decode(*text_of(commission)) if commission else None
        self._options = options = replace(
            options, request=replace(options.request, commission=brief.text if brief else "")
        )
        self._path = path
        site = workspace.site
        self._original = site.bytes_of(path) if site.tree.exists(path) else None
        self._files = {path: b""} if self._original is None else {}
        self._first = examine(workspace, [path], replace(options, files=self._files, deferred=GATES))
        """The piece as it stands: only read at first, and with the gates' outcomes after `_start`."""
        if brief:
            refuse_confidential(brief, self._first.job.piece)
        self._generator = self._model = generator_of(self._first.job, self._first.context)
        self._blocked: list[Job] = []
        self._answers: list[AcceptedAnswer] = []

    def plan(self) -> Plan:
        job = self._start(judged=False)
        return plan_for(job, self._context(job), self._attempt(job).brief)

    def produce(self) -> Produced:
        job = self._start(judged=True)
        while not self._is_final(job):
            attempt = self._attempt(job)
            self._options.progress(tr("rewriting"), len(self._answers), len(self._answers) + 1)
            try:
                self._answers.append(attempt.ask())
            except AuditError as error:
                return self._failed(error)
            job = self._inspect(attempt.text_of(self._answers[-1].document), judged=True)
            job.raise_errors()
            self._blocked += [job] if _facts_blocks(job) else []
        return self._delivered(job)

    def _start(self, *, judged: bool) -> Job:
        job = self._first.job
        check_request(job, self._first.context)
        check_waivers(job)
        _require_a_model(job, self._model)
        self._first = self._examine(self._files, judged=judged and self._original is not None)
        job = self._first.job
        job.raise_errors()
        if self._generator == COUNCIL:
            self._model = self._council(job).writer()
        self._require_mendable(job)
        _require_judgeable(self._model_audit(job))
        self._blocked += [job] if _facts_blocks(job) else []
        return job

    def _require_mendable(self, job: Job) -> None:
        """What any title and body would leave, such as a slug's clash or a late hook, would spend every iteration."""
        piece = job.piece
        if blocks := blocks_of(job):
            lasting = {(found.id, found.line) for found in blocks_of(self._inspect(_wordless(piece.document)))}
            for found in blocks:
                if found.path != piece.path or (found.id, found.line) in lasting:
                    raise _unmendable(found.message, found.fix, found.path, found.line)
        model_audit = self._model_audit(job)
        for point in model_audit.points:
            for limit in () if point.id in piece.meta.audit.waive else job.checklist.measuring(point):
                value = model_audit.measured.get(limit.name)
                if value is not None and limit.name not in COUNTS and not limit.allows(value):
                    raise _unmendable(limit.reading(value), model_audit.settled[point.id].correction, piece.path)

    def _is_final(self, job: Job) -> bool:
        if not self._answers:
            return False
        if _facts_blocks(job):
            return len(self._blocked) == _ROUNDS_OF_FACTS
        last = self._answers[-1]
        return last.task == Attempt.task or not self._attempt(job).failures(self._model_audit(job), last.document)

    @cached_property
    def _given(self) -> Given:
        job = self._first.job
        piece, commission = job.piece, self._options.request.commission
        texts = [piece.document.source.text, commission, job.config.audit.channel, dossier_text(job)]
        texts += ["\n\n".join(block.text for block in piece.blocks), *(file.text for file in piece.context)]
        return Given(texts, language_of(piece.path, piece.meta))

    def _attempt(self, job: Job) -> Attempt:
        last_audit = self._answers[-1].document if self._answers else None
        kind = Repair if _facts_blocks(job) else Attempt
        return kind(self._model_audit(job), self._inspect, self._given, last_audit)

    def _model_audit(self, job: Job, model: str | None = None) -> ModelAudit:
        return ModelAudit(job, self._context(job), model or self._model)

    def _council(self, job: Job) -> CouncilVotes:
        return CouncilVotes(self._model_audit(job, COUNCIL))

    def _inspect(self, text: Document, *, judged: bool = False) -> Job:
        files = {self._path: saved_as(self._path, self._original or b"", text.source.written)}
        return self._examine(files, judged=judged).job

    def _examine(self, files: dict[str, bytes], *, judged: bool) -> Examination:
        """The facts judge is paid to read only a text that everything else has accepted."""
        options = replace(self._options, files=files, deferred=("audit",))
        return self._first.again(options if judged else replace(options, offline_gates=("facts",)))

    def _context(self, job: Job) -> RunContext:
        return replace(self._first.context, site=job.site)

    def _failed(self, error: AuditError) -> Produced:
        return Produced(self._first.decide(self._first.job.with_outcome("audit", Outcome(error=error))), None)

    def _delivered(self, job: Job) -> Produced:
        last = self._answers[-1]
        text = job.piece.document
        findings = [*questions_in(text), *self._given.inventions_in(text)]
        findings += [self._to_a_person(job)] if _facts_blocks(job) else []
        details: AuditDetails = {"generator": self._generator, "model": last.model, "mode": "producir"}
        details |= {"exam": Reaudit(self._model_audit(job)).exam, "rewrite_of": self._first.job.piece.digest}
        details["facts_rounds"] = [
            {"digest": blocked.piece.digest, "findings": to_json(_facts_blocks(blocked))} for blocked in self._blocked
        ]
        # The earlier verdicts of the judge are sealed too, or a re-run under a trusted key would pay for them again.
        earlier = [answer for past in self._blocked if past is not job for answer in past.outcomes["facts"].answers]
        facts = job.outcomes["facts"]
        reviews = (
            replace(found, severity="review") if found.severity == "block" else found for found in facts.findings
        )
        job = job.with_outcome("facts", replace(facts, findings=tuple(reviews), answers=(*earlier, *facts.answers)))
        job = without_gap_findings(job)
        model_audit = self._model_audit(job)
        if self._generator == COUNCIL and model_audit.open:
            outcome = guarded(lambda job: self._council(job).outcome(details, findings, self._answers), job)
        else:
            outcome = outcome_of(
                job,
                model_audit.run_context,
                rulings_of(model_audit, last.document),
                errors=other_errors(model_audit, last.document),
                findings=findings,
                details=details | {"summary": last.document["analisis"]},
                answers=self._answers,
            )
        # With one auditor, only a false that waits for a fact has come this far.
        if findings or self._generator != COUNCIL:
            outcome = replace(outcome, findings=tuple(map(_until_answered, outcome.findings)))
        fit = not findings and not any(map(_is_objection, outcome.findings))
        (outcome,) = with_images([job], model_audit.run_context, [outcome])
        if outcome.error:
            return self._failed(outcome.error)
        run = self._first.decide(job.with_outcome("audit", outcome))._replace(site=job.site)
        return Produced(run, Rewrite(self._path, self._original, job.site.tree.read(self._path), fit))

    def _to_a_person(self, job: Job) -> Finding:
        related = tuple(
            Related(tr("round {count}", count=n), text=finding.message)
            for n, blocked in enumerate(self._blocked, 1)
            for finding in _facts_blocks(blocked)
        )
        return BLOCKED_TWICE.at(Location(job.piece.path), related=related)


def _wordless(document: Document) -> Document:
    """With only what a rewrite may not touch. The gates would pass over a piece with no prose at all."""
    return rewritten(document, "x", "x" if document.meta.title else None)


def _facts_blocks(job: Job) -> list[Finding]:
    return [finding for finding in blocks_of(job) if finding.gate == "facts"]


def _is_objection(finding: Finding) -> bool:
    return finding.rule in (POINT_FALSE.id, OTHER_ERROR.id, COUNCIL_SPLIT.id) and finding.severity != "advice"


def _until_answered(finding: Finding) -> Finding:
    """A draft that waits for its author is a review, whatever points are still false in it."""
    is_false = finding.rule == POINT_FALSE.id and finding.severity == "block"
    return replace(finding, severity="review") if is_false else finding


def _require_a_model(job: Job, model: str) -> None:
    if job.piece.meta.draft:
        raise AuditError(
            tr("no model reads a draft"),
            fix=tr("Remove `draft: true` to have it rewritten."),
            path=job.piece.path,
            line=job.piece.document.where("draft").line,
        )
    if model == RULES:
        raise AuditError(
            tr("rewriting needs a model"),
            fix=tr("Set `audit.generator` to a name under `[models]`, or pass `--generator`."),
        )


def _require_judgeable(model_audit: ModelAudit) -> None:
    if not points_for(model_audit):
        cause = tr("none of these points can be judged")
        raise AuditError(cause, fix=next(iter(model_audit.settled.values())).evidence, path=model_audit.job.piece.path)


def _unmendable(what: str, fix: str, path: str, line: int | None = None) -> AuditError:
    cause = tr("a rewrite cannot mend this: {what}", what=what)
    return AuditError(cause, fix=fix, path=path, line=line)
