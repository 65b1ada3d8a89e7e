"""Two figures that share their words: a range (`entre 20 y 40 %`) or a change (`de 420 a 95 ms`)."""

from decimal import Decimal

from content_audit.lang import word_lists
from content_audit.text.figures.amounts import Amount
from content_audit.text.figures.dates import Date
from content_audit.text.figures.hedges import Hedge
from content_audit.text.figures.tokens import Tokens

_ARTICLES = word_lists.words("numbers.range_articles")
_FROM = word_lists.words("numbers.range_from")
_TO = word_lists.words("numbers.range_to")
_CHANGE_REACH = 4


def link_pairs(tokens: Tokens, figures: list[Amount | Date]) -> list[Amount | Date]:
    for index in range(len(figures) - 1):
        one, two = figures[index : index + 2]
        if isinstance(one, Amount) and isinstance(two, Amount) and one.form == two.form == "cardinal":
            figures[index : index + 2] = _linked(tokens, one, two)
        elif isinstance(one, Date) and isinstance(two, Amount) and (last := _last_day(tokens, one, two)):
            figures[index + 1] = last
        elif isinstance(one, Amount) and isinstance(two, Date) and (end := figures[index + 2 : index + 3]):
            figures[index : index + 3 : 2] = _around_a_date(tokens, one, two, end[0])
    return figures


def _last_day(tokens: Tokens, start: Date, number: Amount) -> Date | None:
    """The 5 of `March 3–5`."""
    day = start.values[0]
    if tokens.words[start.stop : number.first] != ["-"] or number.unit or not day.day:
        return None
    later = day.day < number.values[0] <= 31
    return Date(number.first, number.stop, (day._replace(day=int(number.values[0])),)) if later else None


def _around_a_date(tokens: Tokens, one: Amount, date: Date, two: Amount | Date) -> tuple[Amount, Amount | Date]:
    """`from 410 in 2022 to 690`."""
    opener = _opener(tokens, one)
    is_near = max(date.first - one.stop, two.first - date.stop) <= 2 and tokens.word(date.stop) in _TO
    if isinstance(two, Amount) and opener in _FROM and is_near and two.dimension in (None, one.dimension):
        return _in_change(one)._replace(role="from"), _in_change(two)._replace(role="to")
    return one, two


def _linked(tokens: Tokens, one: Amount, two: Amount) -> tuple[Amount, Amount]:
    between = tokens.words[one.stop : two.first]
    if not between or len(between) > _CHANGE_REACH or (one.unit and two.unit and one.dimension != two.dimension):
        return one, two
    opener = _opener(tokens, one)
    adjacent = all(word in _ARTICLES for word in between[1:])
    if opener in _FROM and _TO.intersection(between) and "frente" not in between:
        one, two = _shared(one, two) if adjacent else (one, two)
        return _in_change(one)._replace(role="from"), _in_change(two)._replace(role="to")
    if between[-1] in ("from", "desde") and one.dimension == two.dimension:  # "19 days, down from 26"
        return one._replace(role="to"), _in_change(two)._replace(role="from")
    is_a_rate = one.dimension == "percent" or (one.worded and one.dimension == "times")
    if not adjacent or (is_a_rate and not two.unit):  # "doubled to 1,900", "rose 15% to 71,000"
        return one, two
    if between[0] in ("-", "to", "a") or (between[0] in ("and", "y") and opener in ("between", "entre")):
        one, two = _shared(one, two)
        if one.values[0] < two.values[0]:
            words = tokens.written(one.first, two.stop)
            sure = one.unit is not None or between[0] != "-"  # 3–2 may be a score
            low, high = Hedge("range_low", words, sure), Hedge("range_high", words, sure)
            return one._replace(hedge=low), two._replace(hedge=high)
    elif between[0] in ("and", "or", "y", "o", "vs") and one.unit is None and not one.worded:
        return _shared(one, two)
    return one, two


def _opener(tokens: Tokens, amount: Amount) -> str:
    """The word before it, past any article."""
    return tokens.word(amount.first - 1 - (tokens.word(amount.first - 1) in _ARTICLES))


def _shared(one: Amount, two: Amount) -> tuple[Amount, Amount]:
    """The unit, scale and period are often written once."""
    bare = one.unit is None or one.is_money
    if bare and one.scale == 1 < two.scale and one.values[0] < min(Decimal(1000), two.values[0] / two.scale * 100):
        one = one._replace(values=tuple(value * two.scale for value in one.values), scale=two.scale)
    if one.is_money and not two.unit:
        two = two._replace(unit=one.unit)
    return one._replace(unit=one.unit or two.unit, period=one.period or two.period), two


def _in_change(amount: Amount) -> Amount:
    """`desde` and `hasta` are no hedges here."""
    is_link = amount.hedge and amount.hedge.words.lower().split()[-1] in ("from", "desde", "hasta", "to")
    return amount._replace(hedge=None) if is_link else amount
