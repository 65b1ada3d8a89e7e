"""A figure that the piece gives as the total, difference or ratio of two sourced ones, and that they do not come to."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations

from content_audit.gates.facts.reading.evidence import Fact
from content_audit.gates.facts.tracing.arithmetic import Sum, plain, steps_between
from content_audit.gates.facts.tracing.claim import Claim
from content_audit.gates.facts.tracing.comparing import is_a_slip_of
from content_audit.gates.facts.tracing.direction import movement_of
from content_audit.gates.facts.tracing.standing import is_aside
from content_audit.gates.facts.tracing.traced_figure import TracedFigure
from content_audit.lang import word_lists
from content_audit.text.figures import Amount
from content_audit.text.figures.tokens import Phrases

_CUES = Phrases(word_lists.table("facts.wrong_sums_cues", str))
_TOTAL_ERROR, _OTHER_ERROR = Decimal("1.2"), Decimal("2.2")
"""A figure further than this from the result was worked out from something else."""
_SLIGHT_ERROR = Decimal("1.02")


def miscalculated(claim: Claim, beside: Sequence[Fact], near: Sequence[Fact]) -> TracedFigure | None:
    """`beside` are the figures that its sentence gives, and `near` all those of the points that it follows."""
    figure = claim.figure
    if not isinstance(figure, Amount) or figure.form != "cardinal" or figure.values[0] <= 0 or figure.role:
        return None
    cues = {cue for cue, _, _ in _CUES.within(claim.passage.tokens, claim.sentence.start, claim.sentence.stop)}
    if (moves := movement_of(claim.passage, figure)) and not moves.is_level and not is_aside(claim):
        cues.add("difference")
    found = []
    for kind, step in _steps(near):
        # With both operands in its sentence, few other words or a single wrong digit show that it is their sum.
        is_shown = bool(figure.unit or not figure.worded) and all(each in beside for each in step.operands)
        is_shown = is_shown and (len(_own_words(claim, step)) <= 2 or is_a_slip_of(figure, step.result))
        if (kind in cues or is_shown) and _measures_alike(claim, figure, step):
            low, high = sorted((figure.values[0], step.result.values[0]))
            if low < high <= low * (_TOTAL_ERROR if kind == "total" else _OTHER_ERROR):
                found.append((not is_shown, high / low, step))
    if not found:
        return None
    _, error, step = min(found, key=lambda each: each[:2])
    return TracedFigure(claim, step.operands[0], "sum", sum=step.written, is_slight=error <= _SLIGHT_ERROR)


def _steps(facts: Sequence[Fact]) -> Iterator[tuple[str, Sum]]:
    for pair in combinations(facts, 2):
        if steps := list(steps_between(*pair)):
            yield from (("difference", step) for step in steps)
            one, two = (each.figure for each in pair)
            if isinstance(one, Amount) and isinstance(two, Amount):
                total = one.values[0] + two.values[0]
                written = f"{plain(one.values[0])} + {plain(two.values[0])} = {plain(total)}"
                yield "total", Sum(written, Amount(0, 0, (total,), one.unit), pair, 0, False)


def _own_words(claim: Claim, step: Sum) -> frozenset[str]:
    return claim.keys.difference(*(each.quote.all_keys for each in step.operands))


def _measures_alike(claim: Claim, figure: Amount, step: Sum) -> bool:
    if any(getattr(each.figure, "dimension", None) == "times" for each in step.operands):
        return False
    if figure.unit:
        return figure.unit == step.result.unit and figure.period in (None, step.result.period)
    is_its_noun = not claim.noun or any(claim.noun & each.quote.all_keys for each in step.operands)
    return is_its_noun and step.result.dimension not in ("percent", "times")
