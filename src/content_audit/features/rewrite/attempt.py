"""One request for a rewrite: its brief, and the validator that sends each new text through the other gates."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property

from content_audit.core.errors import AuditError
from content_audit.core.messages import Text, tr
from content_audit.core.records import Json
from content_audit.core.result import AcceptedAnswer, Doubt, FailedCheck, Finding
from content_audit.features.rewrite.gaps import questions_in, without_gap_findings
from content_audit.features.rewrite.inventions import Given
from content_audit.features.rewrite.voice import guidance
from content_audit.formats.document import Document
from content_audit.formats.document_editing import rewritten
from content_audit.gates.audit import (
    ModelAudit,
    further_points,
    instructions,
    keyed_schema,
    listed_schema,
    presentation,
    validate,
)
from content_audit.gates.base import Job
from content_audit.gates.facts import Section, blocked_sections, needs_rewording, outside_changes
from content_audit.llm.prompt import Brief, fence
from content_audit.site.checklist import Point
from content_audit.text.decoding import decode
from content_audit.text.folding import fold

CONTENT = "$.pieza.contenido"

_TAKE_IT_OUT = Text("Take it out, or write [FALTA DATO: your question for the author] in its place.")
_TOKENS_PER_WORD = 2
_WORDS_OF_A_NEW_PIECE = 800
_SHAPE = """\
Put the whole new body, as Markdown with no front matter, in `pieza.contenido`, and its title in `pieza.titulo`. \
Keep the author's language and voice, and the links, images, code and comments. Invent no fact, figure, date, name, \
quotation, link or credential: use those of the piece, the commission, the background and the dossier. A program \
looks for each one there. Then audit the NEW text: every quotation must come from it."""
_REWRITING = f"""\
You rewrite one piece of content, for its author, until every point of a checklist is true and every listed \
objection is met. Change no more than that takes. If there is a commission, it says what the author wants the piece \
to be. Where a point needs a fact that you were not given, write [FALTA DATO: your question for the author] in its \
place, and answer that point false with "FALTA DATO" in its `correccion`. Such a draft is a good result. {_SHAPE}"""
_REPAIRING = f"""\
A fact check has blocked some sections of one piece of content. In those sections, drop each claim that is objected \
to, or put [FALTA DATO: your question for the author] in its place. Copy every other section exactly, byte for byte, \
even where you would improve it: a point that stays false because of that is answered false. {_SHAPE}"""


def blocks_of(job: Job) -> list[Finding]:
    """Those that a rewrite must mend. A missing fact is for the author to supply."""
    findings = (finding for outcome in without_gap_findings(job).outcomes.values() for finding in outcome.findings)
    return [each for each in findings if (needs_rewording(each) if each.gate == "facts" else each.severity == "block")]


def dossier_text(job: Job) -> str:
    dossier = job.piece.dossier
    return decode(dossier.path, job.site.tree.read(dossier.path)).text if dossier else ""


def points_for(model_audit: ModelAudit) -> tuple[Point, ...]:
    """Those that a new text may leave to the model, whatever code has made of the old one."""
    settled = model_audit.settled
    reopens = (
        name for name, ruling in settled.items() if not ruling.point.needs and not (ruling.gate and ruling.value)
    )
    return model_audit.job.checklist.ordered([*(point.id for point in model_audit.open), *reopens])


class Attempt:
    """Makes every point true."""

    task = "rewrite"
    orders = _REWRITING

    def __init__(
        self, model_audit: ModelAudit, inspect: Callable[[Document], Job], given: Given, last_audit: Json | None
    ) -> None:
        self._model_audit = model_audit
        self._job = model_audit.job
        self._inspect = inspect
        self._given = given
        self._last_audit = last_audit

    def ask(self) -> AcceptedAnswer:
        model_audit = self._model_audit
        return model_audit.run_context.models().ask(
            model_audit.model, self.brief, self.judge, max_iter=model_audit.max_iter
        )

    def text_of(self, document: Json) -> Document:
        return rewritten(self._job.piece.document, document["pieza"]["contenido"], document["pieza"].get("titulo"))

    @cached_property
    def brief(self) -> Brief:
        model_audit, job, piece = self._model_audit, self._job, self._job.piece
        body = piece.document.source.text[piece.document.body_start :].strip("\n")
        asked = points_for(model_audit)
        waived = ", ".join(point.id for point in asked if point.id in piece.meta.audit.waive)
        extras = {
            "commission": model_audit.commission,
            "dossier": dossier_text(job),
            "objections": "\n".join(self._objections()),
            "points that may stay false": waived,
        }
        parts = presentation(model_audit.material, job.config.audit.channel, body)
        parts += [fence(label, text) for label, text in extras.items() if text]
        parts += guidance(piece, job.site, confidential=model_audit.confidential)
        parts += further_points(job.checklist, asked)
        words = len(body.split()) or _WORDS_OF_A_NEW_PIECE
        return replace(
            model_audit.brief,
            task=self.task,
            mode="producir",
            instructions=instructions(job.checklist, model_audit.points, job.profile, self.orders),
            material="\n\n".join(parts),
            schema=listed_schema(model_audit.points, rewrites=True),
            keyed_schema=keyed_schema(asked, rewrites=True),
            expected_tokens=model_audit.brief.expected_tokens + _TOKENS_PER_WORD * words,
        )

    def judge(self, answer: Json) -> tuple[Json, Sequence[FailedCheck]]:
        written = answer.get("pieza")
        content = written.get("contenido") if isinstance(written, dict) else None
        if not isinstance(content, str) or not content.strip():
            motive = tr("must be the whole piece, as text")
            return answer, [FailedCheck(CONTENT, "esquema", motive)]
        try:
            text = self.text_of(answer)
            job = self._inspect(text)
        except AuditError as error:
            return answer, [FailedCheck(CONTENT, "esquema", error.cause, error.fix or None)]
        model_audit = ModelAudit(job, self._model_audit.run_context, self._model_audit.model)
        document = model_audit.normalised(answer)
        document["pieza"]["contenido"] = text.source.text[text.body_start :].strip("\n")
        invented = (
            Doubt(CONTENT, "inconsistencia", each.message, str(_TAKE_IT_OUT))
            for each in self._given.inventions_in(text)
        )
        failures = [*self._new_directives(text), *invented, *self.failures(model_audit, document)]
        return model_audit.completed(document), failures

    def failures(self, model_audit: ModelAudit, document: Json) -> list[FailedCheck]:
        """`model_audit` is that of the new text."""
        piece = model_audit.job.piece
        falses = _falses(model_audit, document)
        if not any(questions_in(piece.document)):
            falses = {name: answer for name, answer in falses.items() if _asks_for_a_fact(answer)}
        exam = model_audit.exam._replace(mode="producir", waived=frozenset({*piece.meta.audit.waive, *falses}))
        failures = {failure.campo: failure for failure in validate(document, exam)}
        for name, ruling in model_audit.settled.items():
            if ruling.value is False and not ruling.findings and name not in exam.waived:
                failures.setdefault(name, FailedCheck(name, "falso", ruling.evidence, ruling.correction))
        for name, answer in falses.items():
            if (
                not _waits_for_a_fact(point := exam.checklist.points[name], answer)
                and name not in piece.meta.audit.waive
            ):
                failures.setdefault(name, Doubt(name, "falso", str(point.reason), answer.get("correccion")))
        return [*map(_as_failure, blocks_of(model_audit.job)), *failures.values()]

    def _objections(self) -> list[str]:
        """The gates', the judge's and the auditor's, in one list."""
        settled = (
            ruling for ruling in self._model_audit.settled.values() if ruling.value is False and not ruling.findings
        )
        audited = self._last_audit["checklist"].items() if self._last_audit else ()
        asked = {point.id for point in self._model_audit.open}
        return [
            *(f"- {_describe(finding)} {finding.fix}" for finding in blocks_of(self._job)),
            *(f"- {ruling.point.id}: {ruling.evidence} {ruling.correction}" for ruling in settled),
            *(f"- {name}: {answer['correccion']}" for name, answer in audited if not answer["valor"] and name in asked),
        ]

    def _new_directives(self, text: Document) -> list[FailedCheck]:
        """Only a person may suppress a finding, so a mark must stay on the very words that it was given."""
        added = _directives(text) - _directives(self._job.piece.document)
        fix = tr("Add no such comment. Leave the text that one covers as it is, or remove the comment.")
        return [
            FailedCheck(
                CONTENT, "inconsistencia", tr("an `audit-{verb}` comment is new, or covers new text", verb=verb), fix
            )
            for verb, _, _ in added
        ]


class Repair(Attempt):
    """Takes out what the facts gate blocked, and touches nothing else."""

    task = "rewrite:facts"
    orders = _REPAIRING

    def failures(self, model_audit: ModelAudit, document: Json) -> list[FailedCheck]:
        changes = outside_changes(self._job.piece, self._blocked, model_audit.job.piece.document.source.text)
        touched = (replace(change, tipo="inconsistencia") for change in changes)
        remaining = (finding for finding in blocks_of(model_audit.job) if finding.gate == "facts")
        return [*touched, *map(_as_failure, remaining), *validate(document, model_audit.exam)]

    @cached_property
    def _blocked(self) -> list[Section]:
        return blocked_sections(self._job.piece, self._job.outcomes["facts"].findings)

    def _objections(self) -> list[str]:
        titles = "; ".join(section.title or section.id for section in self._blocked)
        return [f"The only sections that may change: {titles}", *super()._objections()]


def _directives(document: Document) -> Counter[tuple[str, str, str]]:
    text = document.source.text
    return Counter((mark.verb, mark.argument, text[mark.start : mark.end].strip()) for mark in document.directives)


def _describe(finding: Finding) -> str:
    return f"{finding.gate}: {finding.message}" + (f" («{finding.excerpt}»)" if finding.excerpt else "")


def _falses(model_audit: ModelAudit, document: Json) -> dict[str, Json]:
    answers = document["checklist"] if isinstance(document["checklist"], dict) else {}
    given = ((point.id, answers.get(point.id)) for point in model_audit.open)
    return {name: answer for name, answer in given if isinstance(answer, dict) and answer.get("valor") is False}


def _waits_for_a_fact(point: Point, answer: Json) -> bool:
    """A false on a quote point means a missing fact. Sending it back would ask the model to make one up."""
    is_a_lack = point.evidence == "quote" and point.about not in ("title", "packaging")
    return is_a_lack or point.gate == "facts" or _asks_for_a_fact(answer)


def _asks_for_a_fact(answer: Json) -> bool:
    return "falta dato" in fold(str(answer))


def _as_failure(finding: Finding) -> FailedCheck:
    """A fact that stays blocked ends with a person, so the draft is not lost."""
    kind = Doubt if finding.gate == "facts" else FailedCheck
    return kind(CONTENT, "inconsistencia", _describe(finding), finding.fix)
