"""A number with its unit, period and hedge. Also shares (`un tercio`, `1 in 5`), multiples and times of day."""

from decimal import Decimal
from typing import Literal, NamedTuple

from content_audit.lang import word_lists
from content_audit.text.figures.hedges import Hedge, hedge_of
from content_audit.text.figures.numerals import AND_A_HALF, LARGE_SCALES, Number, read_number
from content_audit.text.figures.tokens import Phrases, Tokens, is_plural, word_set
from content_audit.text.figures.units import CLOCK, MINUTE, PERCENT, TIMES, Unit, currency_at, period_after, unit_after
from content_audit.text.language import FUNCTION_WORDS


class Amount(NamedTuple):
    first: int
    """With `stop`, its tokens. `Tokens.span` gives their offsets."""
    stop: int
    values: tuple[Decimal, ...]
    """The likeliest reading first. A share is a percentage, and a time of day is in minutes."""
    unit: Unit | None = None
    form: Literal["cardinal", "ordinal", "share", "vague"] = "cardinal"
    worded: bool = False
    scale: int = 1
    period: str | None = None
    hedge: Hedge | None = None
    role: Literal["from", "to"] | None = None
    """Its place in a change: `de 47 a 29 días`."""
    parts: tuple[Decimal, ...] = ()
    """The two numbers of `3 out of 4`."""

    @property
    def dimension(self) -> str | None:
        return self.unit.dimension if self.unit else None

    @property
    def is_money(self) -> bool:
        return self.dimension == "money"


_LETTER_SCALES = {"k": 10**3, "K": 10**3, "M": 10**6, "MM": 10**6, "B": 10**9, "b": 10**9}
_MONEY_SCALES = _LETTER_SCALES | {"m": 10**6, "mn": 10**6, "T": 10**12, "mil": 10**3}
_VAGUE = Phrases(word_lists.table("numbers.vague", int))
_MULTIPLES = Phrases(word_lists.table("numbers.multiples", int))
_HALF = Phrases({True: word_lists.words("numbers.half")})
_QUARTER_HOUR = Phrases({True: word_lists.words("numbers.quarter_hour")})
_DENOMINATORS = Phrases(word_lists.table("numbers.denominators", int))
_AFTER_A_SHARE = word_lists.words("numbers.after_a_share") | word_set(". , ;")
_NOT_A_HALF = word_lists.words("numbers.not_a_half")
_OUT_OF = Phrases(word_lists.table("numbers.out_of", str))
_MERIDIEM = Phrases(word_lists.table("dates.meridiem", int))
_BETWEEN_NUMBER_AND_UNIT = word_lists.words("numbers.between_number_and_unit")
_AFTER_CENTS = word_lists.words("numbers.after_cents")
_COMPARING = word_lists.words("numbers.comparing")
_SCREENS = ("4K", "8K")


def read_amount(tokens: Tokens, first: int) -> Amount | None:
    amount = _read_clock(tokens, first) or _read_worded(tokens, first) or _read_share(tokens, first)
    amount = amount or _read_measure(tokens, first)
    if not amount or amount.form == "ordinal" or amount.unit == CLOCK:
        return amount
    hedge = amount.hedge or hedge_of(tokens, amount.first, amount.stop, amount.unit)
    return amount._replace(hedge=hedge, period=period_after(tokens, amount.stop))


def _read_measure(tokens: Tokens, first: int) -> Amount | None:
    currency = currency_at(tokens, first)
    start = currency[1] if currency else first
    if currency and not tokens.is_digits(start):
        return None
    if not currency and tokens.glued(first) and (tokens.is_word(first - 1) or tokens.word(first - 1) == "_"):
        return _read_factor(tokens, first)
    if not (number := read_number(tokens, start)):
        return None
    if number.ordinal:
        return Amount(first, number.stop, number.values, form="ordinal", worded=number.worded)
    number = _with_letter_scale(tokens, number, money=bool(currency))
    unit, stop = _read_unit(tokens, number, currency[0] if currency else None)
    if tokens.glued(stop) and tokens.is_word(stop):
        return None
    if unit and unit.currencies and not currency:
        number, stop = _rest_of_price(tokens, number, stop)
    values = number.values
    if unit and (half := AND_A_HALF.at(tokens, stop)):
        values, stop = (values[0] + Decimal("0.5"),), half[1]
    elif unit and unit.dimension == "time" and (rest := _rest_of_duration(tokens, unit, stop)):
        values, stop = (values[0] + rest[0],), rest[1]
    if unit and len(values) == 2 and (unit == PERCENT or (unit.currencies and number.scale == 1)):
        # A price has no three decimals, and a percentage is not in the thousands.
        values = values[:1] if unit == PERCENT else values[1:]
    if _is_negative(tokens, first):
        first, values = first - 1, tuple(-value for value in values)
    return Amount(first, stop, values, unit, worded=number.worded, scale=number.scale)


def _rest_of_price(tokens: Tokens, number: Number, stop: int) -> tuple[Number, int]:
    """What follows the currency in `75 USD million`, `15 dollars 50` and `nueve euros con noventa`."""
    if number.scale > 1:
        return number, stop
    if scale := LARGE_SCALES.get(tokens.word(stop)):
        return number.times(scale, stop + 1), stop + 1
    cents = read_number(tokens, stop + (tokens.word(stop) in ("and", "con")))
    if not cents or cents.ordinal or cents.values[0] not in range(2, 100) or not number.is_whole:
        return number, stop
    named = unit_after(tokens, cents.stop)
    if named and not (named[0].currencies and named[0].factor < 1):
        return number, stop
    if not named and tokens.is_word(cents.stop) and tokens.word(cents.stop) not in _AFTER_CENTS:
        return number, stop
    return number._replace(values=(number.values[0] + cents.values[0] / 100,)), named[1] if named else cents.stop


def _rest_of_duration(tokens: Tokens, unit: Unit, stop: int) -> tuple[Decimal, int] | None:
    """The minutes of `3 hours and 42 minutes`, in hours."""
    number = read_number(tokens, stop + (tokens.word(stop) in ("and", "y")))
    smaller = unit_after(tokens, number.stop) if number and not number.ordinal else None
    if not number or not smaller or smaller[0].dimension != "time" or smaller[0].factor * 60 < unit.factor:
        return None
    rest = number.values[0] * smaller[0].factor / unit.factor
    return (rest, smaller[1]) if rest < 1 else None


def _read_factor(tokens: Tokens, first: int) -> Amount | None:
    """`x3`. `x86` and `x64` are names."""
    if tokens.word(first - 1) != "x" or tokens.glued(first - 1) or not (number := read_number(tokens, first)):
        return None
    return Amount(first - 1, number.stop, number.values, TIMES) if number.values[0] <= 50 else None


def _with_letter_scale(tokens: Tokens, number: Number, money: bool) -> Number:
    letter = tokens.written(number.stop)
    if number.worded or number.scale > 1 or (tokens.glued(number.stop + 1) and tokens.is_digits(number.stop + 1)):
        return number
    following = unit_after(tokens, number.stop + 1)
    money = money or bool(following and following[0].currencies)
    if not money and tokens.written(number.stop - 1, number.stop + 1) in _SCREENS:
        return number
    if letter == "b" and not money and number.is_whole:  # "figure 2b"
        return number
    # "12m records" counts, where "12m high" measures.
    noun = tokens.words[number.stop + 1 : number.stop + (2 if number.is_whole else 3)]
    counts = letter == "m" and tokens.language == "en" and any(map(is_plural, noun))
    scale = (_MONEY_SCALES if money or counts else _LETTER_SCALES).get(letter)
    touching = tokens.glued(number.stop) or money or letter in ("M", "k")
    return number.times(scale, number.stop + 1) if scale and touching else number


def _read_unit(tokens: Tokens, number: Number, currency: Unit | None) -> tuple[Unit | None, int]:
    stop, word = number.stop, tokens.word(number.stop)
    hyphen = word == "-" and tokens.glued(stop) and tokens.is_word(stop + 1)
    skipped = hyphen or word in _BETWEEN_NUMBER_AND_UNIT or (word in ("de", "of") and number.scale > 1) or word == "+"
    found = unit_after(tokens, stop + skipped)
    if not found:
        return currency, stop
    unit, after = found
    if currency:
        # "$15 USD" says which dollar.
        return (unit, after) if unit.currencies and unit.currencies <= currency.currencies else (currency, stop)
    # In "for 3 $50 cards" the sign belongs to the next number.
    sign_of_next = unit.currencies and tokens.glued(after) and tokens.is_digits(after)
    article = number.worded and tokens.word(stop) in ("segundo", "peso") and number.values[0] == 1
    if sign_of_next or article:
        return None, stop
    # "Opened 4,000 times" counts visits, where "4,000 times faster" multiplies.
    compares = tokens.word(after) in _COMPARING or tokens.word(after).endswith("er")
    return None if word in ("times", "veces") and number.values[0] > 100 and not compares else unit, after


def _is_negative(tokens: Tokens, first: int) -> bool:
    if tokens.word(first - 1) == "minus":
        return not tokens.is_digits(first - 2) and tokens.word(first - 2) != "or"
    if tokens.word(first - 1) != "-" or not tokens.glued(first) or not tokens.is_digits(first):
        return False
    return (not tokens.glued(first - 1) or tokens.word(first - 2) == "(") and not tokens.is_digits(first - 2)


def _read_worded(tokens: Tokens, first: int) -> Amount | None:
    if vague := _VAGUE.at(tokens, first):
        unit, stop = unit_after(tokens, vague[1]) or (None, vague[1] - (tokens.word(vague[1] - 1) in ("of", "de")))
        hedge = Hedge("vague", tokens.written(first, vague[1]))
        return Amount(first, stop, (Decimal(vague[0]),), unit, "vague", worded=True, hedge=hedge)
    if multiple := _MULTIPLES.at(tokens, first):
        return Amount(first, multiple[1], (Decimal(multiple[0]),), TIMES, worded=True)
    if quarter := _QUARTER_HOUR.at(tokens, first):
        return Amount(first, quarter[1], (Decimal(15),), MINUTE, worded=True)
    word = tokens.word(first)
    if (named := unit_after(tokens, first)) and tokens.language == "es" and (more := AND_A_HALF.at(tokens, named[1])):
        return Amount(first, more[1], (Decimal("1.5"),), named[0], worded=True)  # "hora y media"
    half = word in ("media", "medio") or (word == "half" and tokens.word(first + 1) in ("a", "an"))
    single = word in ("a", "an") and tokens.language == "en" and tokens.word(first + 1) not in ("second", "s")
    found = unit_after(tokens, first + 1 + (word == "half")) if half or single else None
    if found and found[0].dimension == "time" and len(tokens.word(found[1] - 1)) > 2:
        more = AND_A_HALF.at(tokens, found[1])
        value = Decimal("0.5" if half else "1.5" if more else "1")
        return Amount(first, more[1] if more else found[1], (value,), found[0], worded=True)
    return None


def _read_share(tokens: Tokens, first: int) -> Amount | None:
    number = read_number(tokens, first)
    if (half := _HALF.at(tokens, first)) and not number:
        other = tokens.word(first - 1) in _NOT_A_HALF or tokens.word(half[1]) in ("-", "a", "an")
        return None if other else Amount(first, half[1], (Decimal(50),), PERCENT, "share", worded=True)
    if not number and tokens.word(first) in ("a", "la"):
        number = Number((Decimal(1),), first + 1, worded=True)
    if not number or number.ordinal or number.scale > 1:
        return None
    part = number.values[0]
    named = _DENOMINATORS.at(tokens, number.stop + (tokens.word(number.stop) == "-"))
    after = tokens.word(named[1]) if named else ""
    is_a_change = tokens.word(first - 1) == "by" and after in FUNCTION_WORDS["en"]  # Not "by a third party".
    is_a_plain_part = named and part > 1 and named[0] != 4 and tokens.language == "en"  # "two thirds rock"
    if named and part < named[0] and (after in _AFTER_A_SHARE or not after or is_a_change or is_a_plain_part):
        if tokens.word(named[1] + 1) in ("hora", "siglo"):
            return None
        return Amount(first, named[1], (part * 100 / named[0],), PERCENT, "share", worded=True)
    return _read_ratio(tokens, first, number) if tokens.word(first) not in ("a", "la") else None


def _read_ratio(tokens: Tokens, first: int, part: Number) -> Amount | None:
    """`3 de cada 4`, `one in five`, `nine clinics out of ten`."""
    link = _OUT_OF.at(tokens, part.stop)
    if not link and tokens.is_word(part.stop) and not unit_after(tokens, part.stop):
        link = _OUT_OF.at(tokens, part.stop + 1)
        # "One home in twenty", but not "one goal in five games".
        is_a_share = link and part.worded and not is_plural(tokens.word(link[1] + 1))
        link = link if link and (link[0] == "always" or is_a_share) else None
    whole = read_number(tokens, link[1]) if link else None
    if not link or not whole or whole.ordinal or not 0 < part.values[0] <= whole.values[0]:
        return None
    if link[0] == "small" and (unit_after(tokens, whole.stop) or part.values[0] > 9 or 1000 < whole.values[0] < 2200):
        return None
    parts = (part.values[0], whole.values[0])
    return Amount(first, whole.stop, (parts[0] * 100 / parts[1],), PERCENT, "share", part.worded, parts=parts)


def _read_clock(tokens: Tokens, first: int) -> Amount | None:
    if not tokens.word(first).isdecimal() or len(tokens.word(first)) > 2:
        return None
    hour, minute, stop = int(tokens.word(first)), 0, first + 1
    while tokens.word(stop) == ":" and tokens.glued(stop + 1) and _is_two_digits(tokens.word(stop + 1)):
        minute = minute if stop > first + 1 else int(tokens.word(stop + 1))
        stop += 2
    meridiem = _MERIDIEM.at(tokens, stop)
    announced = tokens.words[max(0, first - 2) : first] == ["a", "las"] and (
        not tokens.is_word(stop) or tokens.word(stop) in ("h", "del", "en", "y")
    )
    if hour > 24 or minute > 59 or not (stop > first + 1 or meridiem or announced):
        return None
    if meridiem:
        hours, stop = [hour % 12 + meridiem[0]], meridiem[1]
    else:
        hours, stop = [hour, hour + 12] if hour < 12 else [hour], stop + (tokens.word(stop) in ("h", "horas"))
    return Amount(first, stop, tuple(Decimal(each * 60 + minute) for each in hours), CLOCK)


def _is_two_digits(word: str) -> bool:
    return len(word) == 2 and word.isdecimal()
