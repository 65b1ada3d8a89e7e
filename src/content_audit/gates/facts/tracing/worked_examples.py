"""Tells a figure that the writer worked out from one that is put forward as news. It is too loose to trace either."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, permutations, product

from content_audit.gates.facts.tracing.arithmetic import comes_to
from content_audit.text.figures import Amount, Date, Figure
from content_audit.text.figures.units import PERCENT

_CALENDAR = (7, 12, 30, 52, 60, 365)
_SHARE_SLACK = Decimal(3)
_YEAR_S = 365 * 86400
_SLACK, _ROUND_SLACK, _HEDGED_SLACK = Decimal("0.002"), Decimal("0.01"), Decimal("0.06")


def is_worked_example(claimed: Amount, figures: Sequence[Figure]) -> bool:
    """Whether some of the figures come to it, in a step that makes sense for their units."""
    readings = (each._replace(values=(value,)) for each in figures if isinstance(each, Amount) for value in each.values)
    amounts = {(each.values[0], each.dimension): each for each in readings}.values()
    shares = [each.values[0] for each in amounts if each.dimension == "percent" and each.values[0] > 0]
    others = [each for each in amounts if each.dimension not in ("percent", "clock") and _is_an_operand(each)]
    if claimed.dimension == "percent":
        return any(comes_to(Amount(0, 0, (each,), PERCENT), claimed) for each in _percentages(shares, others))
    value, is_round = claimed.values[0], significant_digits(claimed) < 3 and claimed.values[0] > 100
    slack = _HEDGED_SLACK if claimed.hedge else _ROUND_SLACK if is_round else _SLACK
    if claimed.dimension == "times":
        ratios = (one.values[0] / two.values[0] for one, two in permutations(others, 2) if _are_alike(one, two))
        return any(comes_to(Amount(0, 0, (each,), claimed.unit), claimed) for each in ratios)
    if claimed.dimension == "time" and claimed.unit and claimed.unit.factor >= _YEAR_S:
        years = {each.values[0].year or 0 for each in figures if isinstance(each, Date)}
        if any(value == one - two for one, two in permutations(years, 2)):
            return True
    return any(abs(each - value) <= each * slack for each in _quantities(claimed, shares, others))


def is_the_rest(one: Figure, other: Figure) -> bool:
    """`65% are waiting`, where 35% have been served. So too `two thirds`, and the cents of a dollar."""
    amounts = [each for each in (one, other) if isinstance(each, Amount)]
    shares = [each.values[0] for each in amounts if each.unit == PERCENT]
    money = (each.values[0] * each.unit.factor for each in amounts if each.unit and each.is_money)
    shares += [each * 100 for each in money if each < 1]
    slack = _SHARE_SLACK if any(each.form == "share" for each in amounts) else Decimal("0.5")
    return len(shares) == 2 and abs(shares[0] + shares[1] - 100) <= slack


def significant_digits(amount: Amount) -> int:
    return len(amount.values[0].normalize().as_tuple().digits)


def _are_alike(one: Amount, two: Amount) -> bool:
    return one.dimension == two.dimension or not (one.unit and two.unit)


def _is_an_operand(amount: Amount) -> bool:
    return amount.form == "cardinal" and amount.values[0] > (1 if amount.worded else 0)


def _percentages(shares: Sequence[Decimal], others: Sequence[Amount]) -> Iterator[Decimal]:
    yield from (100 - sum(some, Decimal(0)) for size in (1, 2) for some in combinations(shares, size))
    yield from (sum(some, Decimal(0)) for size in (2, 3) for some in combinations(shares, size))
    points = [each.values[0] for each in others if each.dimension == "points" or (not each.unit and each.worded)]
    yield from (share + sign * each for share, each in product(shares, points) for sign in (1, -1))
    for one, two in permutations(others, 2):
        part, whole = one.values[0], two.values[0]
        if part < whole and _are_alike(one, two):
            yield from () if one.role and two.role else (part / whole * 100,)
            # A change is a share of where it starts.
            yield from ((whole - part) / base.values[0] * 100 for base in (one, two) if base.role != "to")


def _quantities(claimed: Amount, shares: Sequence[Decimal], others: Sequence[Amount]) -> Iterator[Decimal]:
    alike = [each.values[0] for each in others if _are_alike(each, claimed)]
    for value, share in product(alike, shares):
        yield from (value * share / 100, value * (100 + share) / 100, value * (100 - share) / 100)
    for value, times in product(alike, _CALENDAR):
        yield from (value * times, value / times)
    for first, second in combinations(shares if claimed.dimension == "points" else alike, 2):
        yield from (first + second, abs(first - second))
    for one, two in permutations(others, 2):
        yield one.values[0] / two.values[0]
        if not (one.is_money and two.is_money):
            # So many people at so much each, and the same for a year. A price may be in cents.
            yield from (one.values[0] * two.values[0] * times for times in (1, 12, Decimal("0.01")))
