"""One labelled piece, put to the auditor or to the facts judge."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from content_audit.core.result import AcceptedAnswer, Finding
from content_audit.features.calibrate.labels import OTHER_ERRORS, PieceLabels
from content_audit.features.calibrate.scores import FACTS_JUDGE, LabelledAnswer
from content_audit.gates.audit import ModelAudit, other_errors, rulings_of
from content_audit.gates.base import Job, RunContext
from content_audit.gates.facts import CodeChecks, JudgeInput, brief_for, hear
from content_audit.llm.prompt import Brief


class Heard(NamedTuple):
    accepted: AcceptedAnswer
    answers: tuple[LabelledAnswer, ...]
    stopped: bool | None = None
    """For a piece with no fault: whether the answer would stop it."""


@dataclass(frozen=True)
class AuditCase:
    model_audit: ModelAudit
    labels: PieceLabels

    @property
    def path(self) -> str:
        return self.model_audit.job.piece.path

    @property
    def brief(self) -> Brief:
        return self.model_audit.brief

    def unanswered(self) -> tuple[LabelledAnswer, ...]:
        return self._answers({})

    def ask(self) -> Heard:
        model_audit, job = self.model_audit, self.model_audit.job
        accepted = model_audit.ask()
        rulings = [ruling for ruling in rulings_of(model_audit, accepted.document) if ruling.by == "model"]
        errors = " ".join(error.evidence for error in other_errors(model_audit, accepted.document))
        said = {ruling.point.id: (bool(ruling.value), ruling.evidence) for ruling in rulings}
        stops = any(not (ruling.value or job.checklist.is_taste(ruling.point, job.profile)) for ruling in rulings)
        answers = self._answers(said | {OTHER_ERRORS: (not errors, errors)})
        return Heard(accepted, answers, None if self.labels.faults else stops or bool(errors))

    def _answers(self, said: Mapping[str, tuple[bool, str]]) -> tuple[LabelledAnswer, ...]:
        """One for each labelled point that is the model's to decide. Other errors count only where one is planted."""
        faults, request = self.labels.faults, self.model_audit.run_context.request
        names = [point.id for point in self.model_audit.open]
        names += [OTHER_ERRORS] if OTHER_ERRORS in faults and not (request.points or request.group) else []
        answers = []
        for name in names:
            value, evidence = said.get(name) or (None, None)
            if (label := self.labels.expected(name)) is not None:
                answers.append(LabelledAnswer(name, label, value, evidence, faults.get(name)))
        return tuple(answers)


@dataclass(frozen=True)
class FactsCase:
    job: Job
    code_checks: CodeChecks
    run_context: RunContext
    model: str
    labels: PieceLabels

    @property
    def path(self) -> str:
        return self.job.piece.path

    @property
    def brief(self) -> Brief:
        return brief_for(JudgeInput(self.code_checks), confidential=self.job.piece.meta.audit.confidential)

    def unanswered(self) -> tuple[LabelledAnswer, ...]:
        return tuple(self._answer(claim, None, None) for claim in self.labels.claims)

    def ask(self) -> Heard:
        judged = hear(self.job, self.code_checks, self.model, self.run_context.models())
        stops, answers = [finding for finding in judged.findings if finding.severity != "advice"], []
        for claim in self.labels.claims:
            objections = [each.message for each in stops if self._touches(each, claim)]
            answers.append(self._answer(claim, not objections, " ".join(objections) or claim))
        return Heard(judged.answers[0], tuple(answers))

    def _answer(self, claim: str, value: bool | None, evidence: str | None) -> LabelledAnswer:
        how = self.labels.unsupported.get(claim)
        return LabelledAnswer(FACTS_JUDGE, how is None, value, evidence, None if how is None else f"«{claim}» {how}")

    def _touches(self, finding: Finding, claim: str) -> bool:
        source = self.job.piece.document.source
        at, start = source.text.find(claim), source.offset_of(finding.line, finding.column)
        end = source.offset_of(finding.end_line or finding.line, finding.end_column or finding.column)
        return finding.path == source.path and start < at + len(claim) and at < end


Case = AuditCase | FactsCase
