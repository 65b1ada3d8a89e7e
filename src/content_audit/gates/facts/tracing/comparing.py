"""Whether a figure in the piece says what a figure in the dossier says, their subjects aside."""

from decimal import Decimal
from enum import IntEnum

from content_audit.gates.facts.reading.evidence import DossierQuote, Fact
from content_audit.text.figures import Amount, Date, Day, Figure

_LOOSE_ROUNDING, _TIGHT_ROUNDING = Decimal("0.15"), Decimal("0.05")
_BOUND_REACH = Decimal("0.25")
_CONVERSION_ERROR = Decimal("0.025")
_SHARE_ERROR, _SHARE_ROUNDING = Decimal("0.7"), Decimal(2)
"""In percentage points."""
_UPPER = ("up_to", "under", "range_high")
_LOWER = ("over", "at_least", "range_low")
KEPT_BY = {
    "about": ("about", "nearly", "over", "under", "vague", "range_low", "range_high"),
    "nearly": ("nearly", "about", "vague", *_UPPER),
    "over": ("about", "vague", *_LOWER),
    "at_least": ("about", "vague", *_LOWER),
    "range_low": _LOWER,
    "under": ("nearly", *_UPPER),
    "up_to": _UPPER,
    "range_high": _UPPER,
    "vague": ("vague",),
}


class Fit(IntEnum):
    """From best to worst. Up to `ROUNDED`, the point supports the figure."""

    EXACT = 0
    ROUNDED = 1
    HEDGE_DROPPED = 2
    ROUNDING_UNMARKED = 3
    OTHER_UNIT = 4
    OTHER_SCALE = 5
    NONE = 6


def compare(claimed: Figure, fact: Fact) -> Fit:
    held = fact.figure
    if isinstance(claimed, Amount) and isinstance(held, Amount):
        return compare_amounts(claimed, held)
    if isinstance(claimed, Date) and isinstance(held, Date):
        return _compare_dates(claimed, held, fact.quote)
    # A bare 2000 is a year or a count, and either side may have been read the other way.
    amount, date = (claimed, held) if isinstance(claimed, Amount) else (held, claimed)
    if isinstance(amount, Amount) and isinstance(date, Date) and not fact.is_dateline and not date.values[0].month:
        as_count = Amount(date.first, date.stop, (Decimal(date.values[0].year or 0),))
        if amount.unit is None and amount.values == as_count.values:
            return Fit.EXACT
    return Fit.NONE


def _compare_dates(claimed: Date, held: Date, quote: DossierQuote) -> Fit:
    if claimed.is_decade or held.is_decade:
        within = (held.values[0].year or 0) // 10 * 10 == claimed.values[0].year
        return Fit.EXACT if within and claimed.is_decade else Fit.NONE
    if claimed.quarter and claimed.quarter != (held.quarter or ((held.values[0].month or 0) + 2) // 3):
        return Fit.NONE
    return min(_compare_days(day, source, claimed, quote) for source in held.values for day in claimed.values)


def _compare_days(day: Day, source: Day, claimed: Date, quote: DossierQuote) -> Fit:
    if day.day not in (None, source.day) or day.month not in (None, source.month):
        return Fit.NONE
    if source.year or not day.year:
        return Fit.EXACT if day.year in (None, source.year) else Fit.NONE
    # "On 14 October", said in 2025. Said late in a year, an early month may be the next year's, and the reverse.
    years = {each.year for each in quote.calendar}
    for year, month, _ in quote.calendar:
        if year and month and source.month and abs(source.month - month) >= 6:
            years.add(year + (1 if source.month < month else -1))
    return Fit.EXACT if (day.month or claimed.quarter) and day.year in years else Fit.NONE


def compare_amounts(claimed: Amount, held: Amount) -> Fit:
    if (claimed.form == "ordinal") != (held.form == "ordinal"):
        # "Number 3" is third, but the `one` of "one of them" is not first.
        pronoun = held.form == "cardinal" and held.worded and held.values[0] == 1
        return Fit.EXACT if claimed.values == held.values and not (claimed.unit or held.unit or pronoun) else Fit.NONE
    if claimed.unit is None and claimed.values[0] in held.parts:
        return Fit.EXACT
    same_number = not set(map(abs, claimed.values)).isdisjoint(map(abs, held.values))
    ratio = _conversion(claimed, held)
    if ratio is None or (claimed.period and held.period and claimed.period != held.period):
        return Fit.OTHER_UNIT if same_number and held.form != "vague" else Fit.NONE
    if claimed.dimension == "degrees" and (claimed.values[0] < 0 < held.values[0]):
        return Fit.NONE
    pairs = [(abs(value), abs(source) * ratio) for value in claimed.values for source in held.values]
    fit = min(_compare_values(claimed, held, value, source, ratio) for value, source in pairs)
    if fit <= Fit.ROUNDED:
        return fit if _keeps_hedge(claimed, held, fit) else Fit.HEDGE_DROPPED
    if fit == Fit.NONE and same_number and held.form != "vague":
        return Fit.OTHER_UNIT
    slack = _CONVERSION_ERROR if min(claimed.scale, held.scale) >= 10**6 else 0
    scales = [Decimal(1000) ** power for power in (-3, -2, -1, 1, 2, 3)]
    rescaled = any(
        abs(value * scale - source) <= source * slack for value, source in pairs if value for scale in scales
    )
    counted = claimed.form == held.form == "cardinal" and not (held.worded and held.values[0] == 1)
    return Fit.OTHER_SCALE if fit == Fit.NONE and rescaled and counted else fit


def is_an_honest_rounding(claimed: Amount, held: Amount) -> bool:
    """It says that it is rounded, as `about 500` does, and it is near enough."""
    return claimed.dimension == held.dimension and compare_amounts(claimed, held) == Fit.ROUNDED


def _conversion(claimed: Amount, held: Amount) -> Decimal | None:
    """What turns the point's value into the claim's unit. None when they measure different things."""
    if claimed.unit and held.unit:
        ours, theirs = claimed.unit.beside(held.unit), held.unit.beside(claimed.unit)
        return theirs.factor / ours.factor if ours.measures_like(theirs) else None
    # One side leaves its unit unsaid, as a table does. The subject decides whether that is the same figure.
    return None if {claimed.dimension, held.dimension} & {"clock"} else Decimal(1)


def _compare_values(claimed: Amount, held: Amount, value: Decimal, source: Decimal, ratio: Decimal) -> Fit:
    gap, step = abs(value - source), _step(value)
    if claimed.form == "vague" or held.form == "vague":
        return Fit.ROUNDED if claimed.form == "vague" and value <= source < value * 1000 else Fit.NONE
    if not gap or ("share" in (claimed.form, held.form) and gap <= _SHARE_ERROR):
        return Fit.EXACT
    if claimed.dimension == "clock" or claimed.form == "ordinal":
        return Fit.NONE
    if ratio.normalize().as_tuple().digits != (1,) and gap <= source * _CONVERSION_ERROR:
        return Fit.EXACT
    if claimed.hedge and _is_honest(claimed.hedge.kind, value, source, step):
        return Fit.ROUNDED
    if (
        _is_a_simple_share(claimed)
        and not (claimed.hedge and claimed.hedge.sure)
        and gap <= min(_SHARE_ROUNDING, source * _TIGHT_ROUNDING * 2)
    ):
        return Fit.ROUNDED
    if claimed.worded and not claimed.hedge and claimed.unit and gap <= source * _TIGHT_ROUNDING:
        return Fit.ROUNDING_UNMARKED if _step(value) >= 1 and ratio == 1 else Fit.ROUNDED
    if gap * 2 > step or gap > source * _TIGHT_ROUNDING:
        return Fit.NONE
    if claimed.hedge:  # `up to 25,000` rounds a limit of 24,930.
        return Fit.ROUNDED if held.hedge and claimed.hedge.kind in KEPT_BY[held.hedge.kind] else Fit.NONE
    only_cents = held.is_money and gap < min(Decimal(1), source / 100)
    return Fit.ROUNDED if ratio != 1 or only_cents or _looks_rounded(claimed, value) else Fit.ROUNDING_UNMARKED


def is_a_slight_rounding(claimed: Figure, held: Figure) -> bool:
    """It is right to the last unit, or to one part in a hundred."""
    if not (isinstance(claimed, Amount) and isinstance(held, Amount)):
        return False
    return abs(abs(claimed.values[0]) - abs(held.values[0])) <= max(Decimal("0.5"), abs(held.values[0]) / 100)


def is_a_slip_of(claimed: Figure, held: Figure, shortest: int = 3) -> bool:
    """The same measure, with one digit changed or two swapped."""
    if not (isinstance(claimed, Amount) and isinstance(held, Amount)) or claimed.unit != held.unit:
        return False
    ours, theirs = (each.values[0].normalize().as_tuple() for each in (claimed, held))
    shortest = 2 if claimed.dimension == "percent" else shortest  # Shorter numbers come that close by chance.
    if ours.exponent != theirs.exponent or not shortest <= len(ours.digits) == len(theirs.digits):
        return False
    changed = sum(one != two for one, two in zip(ours.digits, theirs.digits, strict=True))
    return changed == 1 or (changed == 2 and sorted(ours.digits) == sorted(theirs.digits))


def are_opposite_bounds(one: str, other: str) -> bool:
    return (one in _UPPER and other in _LOWER) or (one in _LOWER and other in _UPPER)


def _looks_rounded(claimed: Amount, value: Decimal) -> bool:
    """`52.4%`, `2.5 million` and `422K` say by their form that they are."""
    digits = len(value.normalize().as_tuple().digits)
    return _step(value) < 1 or (claimed.scale >= 10**6 and digits > 1) or (claimed.scale >= 1000 and digits > 2)


def _is_a_simple_share(amount: Amount) -> bool:
    """Nobody takes `four in five` or `un tercio` for exact."""
    return amount.form == "share" and (not amount.parts or amount.parts[1] <= 10)


def _is_honest(hedge: str, value: Decimal, source: Decimal, step: Decimal) -> bool:
    gap = abs(value - source)
    close = gap <= source * _TIGHT_ROUNDING or (gap * 2 <= step and gap <= source * _LOOSE_ROUNDING)
    if hedge == "about":
        return close
    if hedge == "nearly":
        return source < value and (close or gap <= value * _LOOSE_ROUNDING * 2 / 3)
    if hedge in ("over", "at_least"):
        return value < source <= value + max(step, value * _BOUND_REACH)
    return hedge == "under" and value - max(step / 2, value * _BOUND_REACH) <= source < value


def _step(value: Decimal) -> Decimal:
    """The last place that a number spells out: 1,000 for 12,000."""
    return Decimal(1).scaleb(int(value.normalize().as_tuple().exponent))


def _keeps_hedge(claimed: Amount, held: Amount, fit: Fit) -> bool:
    kind = claimed.hedge.kind if claimed.hedge else None
    if held.hedge and (held.hedge.kind, claimed.role) in (("range_low", "from"), ("range_high", "to")):
        return True
    if held.hedge and held.hedge.sure and held.dimension != "clock":
        if fit == Fit.EXACT and held.hedge.kind == "about" and kind in ("over", "under"):
            return not (claimed.hedge and claimed.hedge.sure)
        if held.hedge.kind in ("about", "nearly") and not kind and _is_a_simple_share(claimed):
            return True
        return kind in KEPT_BY[held.hedge.kind] or (fit == Fit.ROUNDED and kind is None and held.hedge.kind == "about")
    return True
