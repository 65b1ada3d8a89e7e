"""One number, in digits, in words or in both: `1.250`, `dos mil quinientas`, `2.5 million`, `medio millón`."""

import re
from decimal import Decimal
from typing import NamedTuple

from content_audit.lang import word_lists
from content_audit.text.figures.tokens import Phrases, Tokens, word_set

_MAX_DIGITS = 24
_HALF = Decimal("0.5")


_CARDINALS = {language: word_lists.numbers("numbers.cardinals", language) for language in ("en", "es")}
_ORDINALS = {language: word_lists.numbers("numbers.ordinals", language) for language in ("en", "es")}
_ORDINAL_ENDINGS = word_lists.words("numbers.ordinal_endings") | word_set("°")

LARGE_SCALES = word_lists.numbers("numbers.large_scales")
_SCALES = {language: LARGE_SCALES | word_lists.numbers("numbers.small_scales", language) for language in ("en", "es")}
_STAND_ALONE = word_lists.words("numbers.stand_alone")
_HALVES = Phrases(word_lists.table("numbers.halves", Decimal))
AND_A_HALF = Phrases(word_lists.table("numbers.and_a_half", Decimal))
_POINT_REGIONS = word_set("mx us pr do gt hn ni pa sv pe 419")


class Number(NamedTuple):
    values: tuple[Decimal, ...]
    """The likeliest reading first. There are two only for `1,500` in Spanish with no region."""
    stop: int
    worded: bool = False
    """It has no digits."""
    scale: int = 1
    """Its largest scale word, such as a million."""
    ordinal: bool = False

    @property
    def is_whole(self) -> bool:
        return self.values[0] == self.values[0].to_integral_value()

    def times(self, scale: int, stop: int) -> "Number":
        return self._replace(values=tuple(value * scale for value in self.values), stop=stop, scale=scale)


def read_number(tokens: Tokens, first: int) -> Number | None:
    if ordinal := _read_ordinal(tokens, first):
        return ordinal
    if not (head := _read_head(tokens, first)):
        return None
    if half := AND_A_HALF.at(tokens, head.stop):
        head = head._replace(values=(head.values[0] + _HALF,), stop=half[1])
    readings = [_continued(tokens, head, value) for value in head.values]
    return readings[0]._replace(values=tuple(reading.values[0] for reading in readings))


def read_digits(digits: str, locale: str) -> tuple[Decimal, ...]:
    """Empty for what is no number, such as `1.2.3`."""
    # In `1'250.000`, the apostrophe parts the millions and the point the thousands.
    digits = re.sub(r"(?<=\d)'(?=\d{3}([.,])\d{3}(?!\d))", r"\1", digits)
    digits = re.sub("[ ']", "", digits)
    parts, marks = re.split("[.,]", digits), re.findall("[.,]", digits)
    if len(digits) > _MAX_DIGITS or not all(part.isdecimal() for part in filter(None, parts)):
        return ()
    whole = Decimal("".join(parts))
    if not marks:
        return (whole,)
    decimal = whole.scaleb(-len(parts[-1]))
    if len(marks) > 1:
        grouped = len(set(marks)) == 1
        groups = parts[1:] if grouped else parts[1:-1]
        regular = len(set(marks[:-1])) == 1 and len(groups[-1]) == 3 and all(len(group) in (2, 3) for group in groups)
        return (whole if grouped else decimal,) if regular and len(parts[0]) <= 3 else ()
    if len(parts[1]) != 3 or not 0 < len(parts[0]) <= 3 or parts[0].startswith("0"):
        return (decimal,)
    if locale == "es" and marks == [","]:
        return decimal, whole
    language, _, region = locale.partition("-")
    return (decimal if marks[0] == ("." if language == "en" or region in _POINT_REGIONS else ",") else whole,)


def _read_ordinal(tokens: Tokens, first: int) -> Number | None:
    word = tokens.word(first)
    if tokens.is_digits(first) and word.isdecimal():
        ending = first + 1 + (tokens.word(first + 1) == "." and tokens.glued(first + 1))
        # The degree sign and the ordinal mark are typed for each other, and a plain `a` is a letter in a code.
        other = tokens.written(ending) in ("a", "A", "°") and ending == first + 1
        degrees = tokens.word(ending + 1) in ("c", "f")
        if tokens.glued(ending) and tokens.word(ending) in _ORDINAL_ENDINGS and not other and not degrees:
            return Number((Decimal(word),), ending + 1, ordinal=True)
        return None
    ordinals = _ORDINALS.get(tokens.language, {})
    tens = _CARDINALS["en"].get(word, 0) if word.endswith("ty") else 0
    last = first + (1 + (tokens.word(first + 1) == "-") if tens else 0)
    value = ordinals.get(tokens.word(last))
    if value is None or (tens and tokens.word(last) == "second" and tokens.word(last + 1) not in ("of", ",", ".", "")):
        return None
    return Number((Decimal(tens + value),), last + 1, worded=True, ordinal=True)


def _read_head(tokens: Tokens, first: int) -> Number | None:
    """What comes before the first scale word."""
    word, scales = tokens.word(first), _SCALES.get(tokens.language, LARGE_SCALES)
    if tokens.is_digits(first):
        values = read_digits(word, tokens.locale)
        return Number(values, first + 1) if values else None
    article = word in ("a", "un") and tokens.word(first + 1) in ("quarter", "cuarto", "half")
    if (half := _HALVES.at(tokens, first + article)) and tokens.word(half[1]) in scales:
        return Number((half[0],), half[1], worded=True)
    if word == "a" and tokens.language == "en" and tokens.word(first + 1) in scales:
        return Number((Decimal(1),), first + 1, worded=True)
    if word in _STAND_ALONE and word in scales:
        return Number((Decimal(1),), first, worded=True)
    if not (small := _read_small(tokens, first)):
        return None
    if word in ("un", "una") and (tokens.is_digits(first + 1) or _read_small(tokens, first + 1)):  # "un 40 %"
        return None
    value, stop = small
    fraction, stop = _read_decimals(tokens, stop)
    return Number((value + fraction,), stop, worded=True)


def _read_small(tokens: Tokens, first: int) -> tuple[int, int] | None:
    """Words for a number below a thousand, short of the English `hundred`, which is a scale."""
    cardinals = _CARDINALS.get(tokens.language, {})
    total = cardinals.get(tokens.word(first))
    if total is None:
        return None
    last, stop = total, first + 1
    while room := 100 if last >= 100 else 10 if last >= 20 and last % 10 == 0 else 0:
        following = stop + (room == 10 and tokens.word(stop) in ("-", "y"))
        last = cardinals.get(tokens.word(following), 0)
        if not 0 < last < room or tokens.word(stop - 1) == "cien":
            break
        total, stop = total + last, following + 1
    return total, stop


def _read_decimals(tokens: Tokens, first: int) -> tuple[Decimal, int]:
    digits, stop = "", first + 1
    while tokens.word(first) in ("point", "coma") and (small := _read_small(tokens, stop)) and len(digits) < 9:
        digits, stop = digits + str(small[0]), small[1]
    return (Decimal(f"0.{digits}"), stop) if digits else (Decimal(0), first)


def _continued(tokens: Tokens, head: Number, value: Decimal) -> Number:
    """Scale words and what follows them. A scale multiplies every term before it that has a smaller one."""
    scales = _SCALES.get(tokens.language, LARGE_SCALES)
    terms, stop = [(value, 1)], head.stop
    settled = terms, stop
    while scale := scales.get(tokens.word(stop + (hyphen := tokens.word(stop) == "-" and tokens.glued(stop)))):
        if any(other == scale for _, other in terms):  # "two hundred and three hundred" are two numbers
            terms, stop = settled
            break
        lower = sum((term for term, other in terms if other < scale), Decimal(0))
        terms = [term for term in terms if term[1] > scale] + [((lower or Decimal(1)) * scale, scale)]
        stop += 1 + hyphen
        settled = terms, stop
        if half := AND_A_HALF.at(tokens, stop):
            terms, stop = [*terms, (_HALF * scale, 1)], half[1]
        elif rest := _read_rest(tokens, stop, scale, head.worded):
            terms, stop = [*terms, (Decimal(rest[0]), 1)], rest[1]
    total = sum((term for term, _ in terms), Decimal(0))
    return Number((total,), stop, head.worded, max(scale for _, scale in terms))


def _read_rest(tokens: Tokens, first: int, scale: int, worded: bool) -> tuple[int, int] | None:
    # "2 millones 300 mil", and "5 mil 200 millones".
    goes_on = (
        tokens.word(first + 1) == "mil" if scale > 1000 else scale == 1000 and tokens.word(first + 1) == "millones"
    )
    if tokens.word(first).isdecimal() and goes_on:
        return int(tokens.word(first)[:3]), first + 1
    start = first + (tokens.word(first) == "and")
    word = tokens.word(start)
    # After "2 million and" comes another figure; after "3 hundred and" comes the rest of this one.
    if word in ("un", "una") or not (worded or scale == 100):
        return None
    in_digits = scale == 100 and not worded and word.isdecimal() and len(word) <= 2
    rest = (int(word), start + 1) if in_digits else _read_small(tokens, start)
    return rest if rest and 0 < rest[0] < scale else None
