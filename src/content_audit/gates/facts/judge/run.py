"""Asks the judge, and turns its accepted answer into findings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from content_audit.core.messages import tr
from content_audit.core.result import SEVERITIES, Finding, Location
from content_audit.gates.base import Job, Outcome
from content_audit.gates.facts import rules
from content_audit.gates.facts.code_checks import CodeChecks
from content_audit.gates.facts.details import ClaimEntry
from content_audit.gates.facts.judge.answer import SELF_REPORTED, UNSOURCED, VERIFIED, ClaimVerdict, read_answer
from content_audit.gates.facts.judge.doubts import cleared
from content_audit.gates.facts.judge.input import JudgeInput
from content_audit.gates.facts.judge.prompt import brief_for
from content_audit.gates.facts.judge.validator import validate
from content_audit.gates.facts.reading.passages import Extract
from content_audit.gates.facts.restatements import Restatement
from content_audit.gates.facts.tracing.traced_figure import TracedFigure
from content_audit.llm.models import Models
from content_audit.site.piece import Piece
from content_audit.text.folding import fold

_KEPT_BESIDE = (rules.IDLE_OWN_MARK.id, rules.UNSOURCED_LINK.id, rules.UNSOURCED_CLAIM.id)


def hear(job: Job, code_checks: CodeChecks, judge: str, models: Models, commission: str = "") -> Outcome:
    """Code's findings, less the doubts that the judge clears, with the judge's own."""
    case = JudgeInput(code_checks, commission)
    if not case.sections:
        return Outcome(tuple(code_checks.findings()), details=code_checks.details(), settles_points=True)
    confidential = any(piece and piece.meta.audit.confidential for piece in (job.piece, job.base))
    brief = brief_for(case, confidential=confidential)
    accepted = models.ask(judge, brief, partial(validate, case), max_iter=job.config.facts.max_iter)
    answer, _ = read_answer(accepted.document)
    located = [(ruling, case.find(ruling.section, ruling.text)) for ruling in answer.rulings]
    code_checks.figures = _confirmed(case, cleared(case, answer)[0], located)
    code_checks.restatements = _unsettled(code_checks, located)
    findings = list(code_checks.findings())
    for ruling, extracts in located:
        for objection in _objection(case, ruling, extracts, job.base):
            findings = _with_one_finding(findings, objection, extracts, job.base)
    claims = [_entry(case, ruling, extracts) for ruling, extracts in located]
    details = code_checks.details() | {"judge": accepted.model, "verdict": answer.verdict, "claims": claims}
    return Outcome(tuple(findings), details=details, answers=(accepted,), settles_points=code_checks.reads_words)


def _confirmed(
    case: JudgeInput, figures: Sequence[TracedFigure], located: Sequence[tuple[ClaimVerdict, Sequence[Extract]]]
) -> list[TracedFigure]:
    """A claim that passed the locks settles two doubts: what its number is about, and who is credited with it."""
    rulings = {each.claim: ruling for ruling, extracts in located for each in case.figures_in(extracts)}
    result = []
    for trace in figures:
        ruling = rulings.get(trace.claim)
        is_backed = ruling and (ruling.state == VERIFIED or (ruling.state == SELF_REPORTED and ruling.attribution))
        is_open = trace.fault in ("number", "subject", "unattributed") and not trace.is_contradiction
        is_same_point = ruling and trace.fact and trace.fact.point.id == ruling.point
        settles = is_backed and is_open and is_same_point and not case.code_checks.config.strict
        result.append(trace._replace(fault=None, cleared_because=ruling.reason) if ruling and settles else trace)
    return result


def _unsettled(code_checks: CodeChecks, located: Sequence[tuple[ClaimVerdict, Sequence[Extract]]]) -> list[Restatement]:
    """Code only compares words. A judge that found the claim in a point has read what they mean."""
    backed = [each for ruling, extracts in located if ruling.state in (VERIFIED, SELF_REPORTED) for each in extracts]

    def is_read(words: Extract) -> bool:
        shared = (set(words.stretch) & set(each.stretch) for each in backed if each.passage is words.passage)
        return 2 * sum(map(len, shared)) > len(words.stretch)

    return [each for each in code_checks.restatements if code_checks.config.strict or not is_read(each.words)]


def _with_one_finding(
    findings: list[Finding], objection: Finding, extracts: Sequence[Extract], base: Piece | None
) -> list[Finding]:
    """One fault is one finding: code's when it is as grave, since it says more exactly what is wrong."""
    places = [each.place for each in extracts]
    same = [each for each in findings if each.rule not in _KEPT_BESIDE and any(_holds(place, each) for place in places)]
    rank = SEVERITIES.index
    # Code's may be about to be inherited, and would then hide a new claim around an old figure.
    may_be_old = base and not objection.inherited and any(_was_in(base, each) for each in same)
    if objection in findings or (
        not may_be_old and any(rank(each.severity) <= rank(objection.severity) for each in same)
    ):
        return findings
    return [*(each for each in findings if each not in same), objection]


def _holds(place: Location, finding: Finding) -> bool:
    end = (place.end_line or place.line, place.end_column or place.column)
    return place.path == finding.path and (place.line, place.column) <= (finding.line, finding.column) < end


def _was_in(base: Piece, finding: Finding) -> bool:
    start = finding.column - (finding.excerpt_column or 1)
    words = (finding.excerpt or "")[start : start + max(0, (finding.end_column or 0) - finding.column)]
    return any(words in block.text for block in base.blocks)


def _objection(
    case: JudgeInput, ruling: ClaimVerdict, extracts: Sequence[Extract], base: Piece | None
) -> Iterator[Finding]:
    evidence, (passage, stretch) = case.evidence, extracts[0]
    quote = evidence.quote(ruling.point)
    related = (evidence.shown(quote, quote.whole),) if quote else evidence.shown_nearest(passage.keys(stretch))
    traces, key = case.figures_in(extracts), fold(ruling.text)
    if case.is_commissioned(ruling):
        finding = rules.COMMISSIONED_CLAIM.at(extracts[0].place, key, claim=ruling.text)
    elif ruling.state == UNSOURCED:
        own = any(map(case.code_checks.mark_of, traces))
        finding = rules.UNSOURCED_CLAIM.at(
            extracts[0].place,
            key,
            severity="review" if own else None,
            related=related,
            claim=ruling.text,
            reason=ruling.reason,
        )
    elif ruling.state == SELF_REPORTED and not ruling.attribution and not any(each.cleared_because for each in traces):
        speaker = (quote and quote.point.speaker) or tr("the source")
        finding = rules.UNATTRIBUTED.at(
            extracts[0].place,
            key,
            severity=case.code_checks.doubt_severity(),
            related=related,
            figure=ruling.text,
            point=ruling.point,
            speaker=speaker,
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
