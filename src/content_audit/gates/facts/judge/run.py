"""Asks the judge, and turns its accepted answer into findings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from content_audit.core.messages import tr
from content_audit.core.result import AcceptedAnswer, Finding
from content_audit.gates.base import Job
from content_audit.gates.facts import rules
from content_audit.gates.facts.code_checks import CodeChecks
from content_audit.gates.facts.details import ClaimEntry, FactsDetails
from content_audit.gates.facts.judge.answer import SELF_REPORTED, UNSOURCED, ClaimVerdict, read_answer
from content_audit.gates.facts.judge.input import JudgeInput
from content_audit.gates.facts.judge.prompt import brief_for
from content_audit.gates.facts.judge.validator import validate
from content_audit.gates.facts.reading.passages import Extract
from content_audit.llm.models import Models
from content_audit.site.piece import Piece
from content_audit.text.folding import fold


class JudgeResult(NamedTuple):
    findings: Sequence[Finding] = ()
    details: FactsDetails | None = None
    answers: tuple[AcceptedAnswer, ...] = ()


def hear(job: Job, code_checks: CodeChecks, judge: str, models: Models) -> JudgeResult:
    case = JudgeInput(code_checks)
    if not case.sections:
        return JudgeResult()
    confidential = any(piece and piece.meta.audit.confidential for piece in (job.piece, job.base))
    brief = brief_for(case, confidential=confidential)
    accepted = models.ask(judge, brief, partial(validate, case), max_iter=job.config.facts.max_iter)
    answer, _ = read_answer(accepted.document)
    located = [(ruling, case.find(ruling.section, ruling.text)) for ruling in answer.rulings]
    findings = [finding for ruling, extracts in located for finding in _objection(case, ruling, extracts, job.base)]
    claims = [_entry(case, ruling, extracts) for ruling, extracts in located]
    details: FactsDetails = {"judge": accepted.model, "verdict": answer.verdict, "claims": claims}
    return JudgeResult(list(dict.fromkeys(findings)), details, (accepted,))


def _objection(
    case: JudgeInput, ruling: ClaimVerdict, extracts: Sequence[Extract], base: Piece | None
) -> Iterator[Finding]:
    evidence, (passage, stretch) = case.evidence, extracts[0]
    quote = evidence.quote(ruling.point)
    related = (evidence.shown(quote, quote.whole),) if quote else evidence.shown_nearest(passage.keys(stretch))
    traces, key = case.figures_in(extracts), fold(ruling.text)
    if ruling.state == UNSOURCED:
        own = any(map(case.code_checks.mark_of, traces))
        finding = rules.UNSOURCED_CLAIM.at(
            extracts[0].place,
            key,
            severity="review" if own else None,
            related=related,
            claim=ruling.text,
            reason=ruling.reason,
        )
    elif (
        ruling.state == SELF_REPORTED
        and not ruling.attribution
        and all(each.fault != "unattributed" for each in traces)
    ):
        speaker = (quote and quote.point.speaker) or tr("the source")
        finding = rules.UNATTRIBUTED.at(
            extracts[0].place, key, related=related, figure=ruling.text, point=ruling.point, speaker=speaker
        )
    else:
        return
    yield replace(finding, severity="advice", inherited=True) if base and _was_there(case, extracts, base) else finding


def _was_there(case: JudgeInput, extracts: Sequence[Extract], base: Piece) -> bool:
    """No judge is paid to read the base, but the same paragraph beside the same points had the same fault."""
    same_points = base.dossier is not None and set(base.dossier.points) <= set(case.evidence.dossier.points)
    paragraphs = {(block.section, block.text) for block in base.blocks}
    blocks = [each.block for passage, _ in extracts for each in (passage, passage.lead_in) if each]
    return same_points and all((block.section, block.text) in paragraphs for block in blocks)


def _entry(case: JudgeInput, ruling: ClaimVerdict, extracts: Sequence[Extract]) -> ClaimEntry:
    place, quote = extracts[0].place, case.evidence.quote(ruling.point)
    return {
        "text": ruling.text,
        "section": case.sections[ruling.section].title,
        "path": place.path,
        "line": place.line,
        "column": place.column,
        "state": ruling.state,
        "point": ruling.point or None,
        "quote": quote.point.quote if quote else None,
        "reason": ruling.reason,
    }
