"""Figures that follow from others by one step of arithmetic."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from content_audit.gates.facts.reading.evidence import DossierQuote, Fact
from content_audit.gates.facts.reading.word_keys import is_general
from content_audit.gates.facts.tracing.claim import Claim
from content_audit.gates.facts.tracing.comparing import Fit, compare_amounts, is_a_slight_rounding
from content_audit.gates.facts.tracing.direction import movement_of
from content_audit.text.figures import Amount, Date
from content_audit.text.figures.units import PERCENT, TIMES, Unit

_POINTS = Unit("points")
_OPERANDS_APART = 3
_SMALL = 12


class Sum(NamedTuple):
    """One step between two figures of one point."""

    written: str
    result: Amount
    operands: tuple[Fact, Fact]
    sign: int
    """For a change from one to the other: its direction."""
    is_sure: bool
    """The point says which of the two came first."""


def sums_in(quote: DossierQuote) -> Iterator[Sum]:
    """Differences, ratios and percentage changes. Wider arithmetic would excuse one altered figure in five."""
    exact = [fact for fact in quote.facts if isinstance(fact.figure, Amount) and _is_exact(fact.figure)]
    for place, fact in enumerate(exact):
        for other in exact[place + 1 : place + 1 + _OPERANDS_APART]:
            if fact.sentence.stop >= other.sentence.start:
                yield from steps_between(fact, other)


def steps_between(fact: Fact, other: Fact) -> Iterator[Sum]:
    one, two = fact.figure, other.figure
    if not (isinstance(one, Amount) and isinstance(two, Amount) and _is_exact(one) and _is_exact(two)):
        return
    if _measure_alike(fact, one, other, two):
        # A Spanish `42,500` has two readings.
        for ours, theirs in dict.fromkeys((one.values[at], two.values[at]) for at in (0, -1)):
            yield from _steps(one._replace(values=(ours,)), two._replace(values=(theirs,)), (fact, other))


def _measure_alike(fact: Fact, one: Amount, other: Fact, two: Amount) -> bool:
    """The second may leave its unit or noun unsaid. Between small counts, any number is some difference."""
    if one.unit or two.unit:
        is_bare = not two.unit and (not other.noun or one.scale == two.scale > 1)
        return one.unit == two.unit or (one.unit != PERCENT and is_bare and two.values[-1] > 100)
    is_large = max(*one.values, *two.values) > _SMALL or bool(one.role)
    is_same_noun = not (fact.noun and other.noun) or bool(fact.noun & other.noun) or one.scale == two.scale > 1
    # "410 vets, of whom 82 work on farms", and "260 people: 156 riders".
    is_a_part = not other.quote.counts(two) or all(map(is_general, fact.noun))
    is_a_part = is_a_part or other.quote.tokens.word(two.first - 1) in ("whom", "which", "cuales")
    return is_large and (is_same_noun or (is_a_part and fact.sentence == other.sentence and two.values < one.values))


def _start_of(one: Amount, two: Amount, operands: tuple[Fact, Fact]) -> Decimal | None:
    """The value that a change starts from, told by `from` and `to` or by the year beside each."""
    if (one.role == "from") != (two.role == "from"):
        return (one if one.role == "from" else two).values[0]
    dates = [[each for each in fact.quote.figures_in(fact.clause) if isinstance(each, Date)] for fact in operands]
    first, second = (found[0].values[0].year if len(found) == 1 else None for found in dates)
    return (one if first < second else two).values[0] if first and second and first != second else None


def _is_exact(amount: Amount) -> bool:
    is_measured = amount.form == "cardinal" and amount.dimension != "clock" and not (amount.hedge and amount.hedge.sure)
    return is_measured and amount.values[0] > (1 if amount.worded else 0)


def _steps(one: Amount, two: Amount, operands: tuple[Fact, Fact]) -> Iterator[Sum]:
    low, high = sorted((one.values[0], two.values[0]))
    if low == high or (one.period and two.period and one.period != two.period):
        return
    start = _start_of(one, two, operands)
    sign = 0 if start is None else 1 if start == low else -1
    less, more = plain(low), plain(high)
    steps = [
        (f"{more} − {less}", high - low, _POINTS if one.unit == PERCENT else one.unit, sign, ""),
        (f"{more} ÷ {less}", high / low, TIMES, 0, ""),
        *([] if one.unit == PERCENT else [(f"{less} ÷ {more}", low / high * 100, PERCENT, 0, "%")]),
        *(
            (f"({more} − {less}) ÷ {plain(base)}", (high - low) / base * 100, PERCENT, way, "%")
            for base, way in ((low, 1), (high, -1))
            if sign in (0, way)
        ),
    ]
    for written, value, unit, way, mark in steps:
        period = (one.period or two.period) if unit == one.unit else None
        yield Sum(
            f"{written} = {plain(value)}{mark}", Amount(0, 0, (value,), unit, period=period), operands, way, bool(sign)
        )


def gives(step: Sum, claim: Claim) -> bool:
    claimed, result = claim.figure, step.result
    if not isinstance(claimed, Amount) or claimed.form in ("ordinal", "vague"):
        return False
    if claimed.dimension != result.dimension and (claimed.unit or result.unit in (PERCENT, TIMES)):
        return False
    moves = step.is_sure and not step.sign and result.unit == PERCENT and movement_of(claim.passage, claimed)
    if moves and not moves.is_level:  # A fall to 60% of what it was is no fall of 60%.
        return False
    counts_something_else = claim.noun and not claim.noun & step.operands[0].quote.all_keys
    if counts_something_else and not claimed.unit and result.unit != _POINTS and claimed.values[0] < 100:
        return False
    return comes_to(result, claimed)


def comes_to(result: Amount, claimed: Amount) -> bool:
    """A sum seldom comes out whole, so its result may be rounded at its last digit with no hedge."""
    fit = compare_amounts(claimed, result)
    return fit <= Fit.ROUNDED or (fit == Fit.ROUNDING_UNMARKED and is_a_slight_rounding(claimed, result))


def plain(value: Decimal) -> str:
    """With a decimal point and no other separator, which reads the same in every language."""
    return f"{Decimal(f'{value:.2f}' if value >= 1 else f'{value:.3g}').normalize():f}"
