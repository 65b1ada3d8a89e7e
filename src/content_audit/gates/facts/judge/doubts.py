"""The judge may clear a figure that code could not trace, but only for a reason that code can check (lock a8)."""

import ast
import operator
from collections.abc import Callable, Iterator
from decimal import Decimal

from content_audit.core.messages import tr
from content_audit.core.result import FailedCheck
from content_audit.gates.facts.judge.answer import ATTRIBUTION, NO_CLAIM, SUM, DoubtVerdict, JudgeAnswer
from content_audit.gates.facts.judge.input import JudgeInput
from content_audit.gates.facts.tracing.arithmetic import comes_to, plain
from content_audit.gates.facts.tracing.attribution import is_attributed
from content_audit.gates.facts.tracing.standing import is_about_a_source
from content_audit.gates.facts.tracing.traced_figure import TracedFigure
from content_audit.text.figures import Amount

_OPERATIONS: dict[type, Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_SIGNS = str.maketrans("×÷−", "*/-")
_CONSTANTS = frozenset(map(Decimal, (1, 7, 12, 24, 52, 60, 100, 365, 1000)))
_MOST_NUMBERS = 4
_LONGEST_SUM = 120


class _RefusedError(Exception):
    pass


def cleared(case: JudgeInput, answer: JudgeAnswer) -> tuple[list[TracedFigure], list[FailedCheck]]:
    """The piece's figures after the judge's clearings, and the clearings that do not hold."""
    changed: dict[object, TracedFigure] = {}
    failures = []
    for verdict in answer.doubts:
        try:
            if not (trace := case.doubts.get(verdict.doubt)):
                raise _RefusedError(tr("code has no doubt `{doubt}`", doubt=verdict.doubt))
            if clear := _CLEARINGS.get(verdict.resolution):
                changed[trace.claim] = clear(case, trace, verdict)._replace(cleared_because=verdict.reason)
        except _RefusedError as error:
            failures.append(FailedCheck(verdict.field, "a8", str(error), tr("Mend it, or answer SE MANTIENE.")))
    return [changed.get(trace.claim, trace) for trace in case.code_checks.figures], failures


def _by_a_sum(case: JudgeInput, trace: TracedFigure, verdict: DoubtVerdict) -> TracedFigure:
    claim = trace.claim
    if trace.fault == "unattributed" or not isinstance(claim.figure, Amount):
        raise _RefusedError(tr("a sum does not answer this doubt"))
    quotes = filter(None, (case.evidence.quote(name.strip()) for name in verdict.point.split(",")))
    held = {
        abs(value): fact
        for quote in quotes
        for fact in quote.facts
        if isinstance(fact.figure, Amount)
        for value in fact.figure.values
    }
    # An example's own numbers count, but not those that are in doubt themselves.
    doubted = {each.claim.figure for each in case.code_checks.figures if each.fault not in (None, "minor")}
    around = (each for passage, sentence in claim.recent_sentences for each in passage.figures_in(sentence))
    given = {each.values[0] for each in around if isinstance(each, Amount) and each not in (claim.figure, *doubted)}
    value, numbers = _evaluate(verdict.sum)
    if strange := [plain(each) for each in numbers if each not in {*held, *given, *_CONSTANTS}]:
        raise _RefusedError(tr("{number} is not in the point, nor beside the figure", number=strange[0]))
    if not (fact := next((held[each] for each in numbers if each in held), None)):
        raise _RefusedError(tr("the sum uses no figure of the point"))
    if not comes_to(claim.figure._replace(values=(abs(value),), hedge=None, form="cardinal"), claim.figure):
        raise _RefusedError(
            tr("the sum comes to {value}, and not to “{figure}”", value=plain(value), figure=claim.text)
        )
    places = ((passage, sentence.start) for passage, sentence in claim.recent_sentences)
    is_credited = any(is_attributed(*place, fact.quote.speaker, case.evidence) for place in places)
    is_owed = fact.point.level == "self_reported" and not is_credited
    return TracedFigure(claim, fact, "unattributed" if is_owed else None, sum=f"{verdict.sum} = {plain(value)}")


def _evaluate(written: str) -> tuple[Decimal, list[Decimal]]:
    numbers: list[Decimal] = []

    def value_of(node: ast.expr) -> Decimal:
        if isinstance(node, ast.BinOp):
            return _OPERATIONS[type(node.op)](value_of(node.left), value_of(node.right))
        numbers.append(Decimal(ast.unparse(node)))
        return numbers[-1]

    try:
        value = value_of(
            ast.parse(written.translate(_SIGNS).partition("=")[0].strip()[:_LONGEST_SUM], mode="eval").body
        )
    except (SyntaxError, ValueError, KeyError, ArithmeticError):
        numbers.clear()
    if not 2 <= len(numbers) <= _MOST_NUMBERS or not all(each.is_finite() for each in numbers):
        raise _RefusedError(tr("`calculo` is not two to four numbers, with decimal points, joined by + - * /"))
    return value, numbers


def _by_an_attribution(case: JudgeInput, trace: TracedFigure, verdict: DoubtVerdict) -> TracedFigure:
    if trace.fault != "unattributed" or not trace.fact:
        raise _RefusedError(tr("an attribution does not answer this doubt"))
    if not case.attributes(case.section_of(trace), verdict.attribution, trace.fact.quote):
        raise _RefusedError(tr("these are not words of the section that credit the source"))
    return trace._replace(fault=None)


def _as_no_claim(case: JudgeInput, trace: TracedFigure, verdict: DoubtVerdict) -> TracedFigure:
    if trace.fault == "unattributed" or (trace.fault != "minor" and is_about_a_source(trace.claim, case.evidence)):
        raise _RefusedError(tr("the sentence says “{figure}” of a source, so it is a claim", figure=trace.claim.text))
    if not verdict.reason:
        raise _RefusedError(tr("`motivo` must say why it claims nothing"))
    return TracedFigure(trace.claim, None)


_CLEARINGS = {SUM: _by_a_sum, ATTRIBUTION: _by_an_attribution, NO_CLAIM: _as_no_claim}


def listed(case: JudgeInput) -> Iterator[dict[str, str | None]]:
    for name, trace in case.doubts.items():
        yield {
            "duda": name,
            "section": case.section_of(trace),
            "figure": trace.claim.text,
            "sentence": trace.claim.passage.written(trace.claim.sentence),
            "doubt": "not attributed" if trace.fault == "unattributed" else "no point is known to support it",
            "nearest point": trace.fact.point.id if trace.fact else None,
        }
