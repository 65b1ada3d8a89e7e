"""Calendar dates, whole or in part: `30/09/2025`, `March 31st`, `julio de 2025`, `2019`."""

import re
from typing import NamedTuple

from content_audit.lang import word_lists
from content_audit.text.figures.amounts import Amount
from content_audit.text.figures.numerals import read_number
from content_audit.text.figures.tokens import Tokens, is_plural, word_set
from content_audit.text.figures.units import unit_after


class Day(NamedTuple):
    year: int | None = None
    month: int | None = None
    day: int | None = None


class Date(NamedTuple):
    first: int
    stop: int
    values: tuple[Day, ...]
    """The likeliest reading first. There are two only for `03/04/2026` in English with no region."""
    is_decade: bool = False
    quarter: int | None = None


MONTHS = word_lists.numbers("dates.months")
_ALSO_WORDS = word_lists.words("dates.also_words")
_BEFORE_A_MONTH = word_lists.words("dates.before_a_month") | word_set("-")
_BEFORE_A_DECADE = word_lists.words("dates.before_a_decade") | word_set("' -")
_BEFORE_A_YEAR = word_lists.words("dates.before_a_year")
_BEFORE_A_DAY = word_lists.words("dates.before_a_day")
_NUMERIC = re.compile(r"(\d{1,4})([-/.])(\d\d?)(?:\2(\d{4}|\d\d?))?(?![-/.,]?\d|\s?%)")
_YEARS = range(1000, 2101)
_CENTURY_TURNS_AT = 50


def read_date(tokens: Tokens, first: int) -> Date | None:
    if tokens.glued(first) and (tokens.is_word(first - 1) or tokens.word(first - 1) in ("$", "€", "£")):
        return None
    date = _read_decade(tokens, first) or _read_quarter(tokens, first)
    date = date or _read_numeric(tokens, first) or _read_year_first(tokens, first)
    return date or _read_day_first(tokens, first) or _read_month_first(tokens, first) or _read_last_day(tokens, first)


def as_year(tokens: Tokens, amount: Amount, previous: Amount | Date | None) -> Date | None:
    """The year that a bare number stands for, unless it counts something: `2000 usuarios`."""
    word, before, after = tokens.word(amount.first), tokens.word(amount.first - 1), tokens.word(amount.stop)
    if amount.stop != amount.first + 1 or not word.isdecimal():
        return None
    if len(word) == 2 and before in ("-", "/") and isinstance(previous, Date) and previous.stop == amount.first - 1:
        start = previous.values[0].year or 0  # 2018–19
        year = start // 100 * 100 + int(word)
        return Date(amount.first, amount.stop, (Day(year + 100 * (year < start)),)) if start else None
    if len(word) != 4 or int(word) not in _YEARS:
        return None
    plural = is_plural(after) and not tokens.is_capitalised(amount.stop)
    counts = plural and before not in _BEFORE_A_YEAR and (int(word) % 50 == 0 or int(word) < 1900)
    return None if counts else Date(amount.first, amount.stop, (Day(int(word)),))


def _read_decade(tokens: Tokens, first: int) -> Date | None:
    """`the 1990s`, `the '90s`, `los años 90`."""
    word = tokens.word(first)
    if not word.isdecimal() or len(word) not in (2, 4) or not word.endswith("0"):
        return None
    ending = first + 1 + (tokens.word(first + 1) == "'")
    in_english = tokens.word(ending) == "s" and tokens.glued(ending)
    continues = tokens.word(first - 2) == "s" and tokens.glued(first - 2)  # "the 1940s and 50s"
    if in_english and len(word) == 2 and not continues and tokens.word(first - 1) not in _BEFORE_A_DECADE:
        return None
    in_spanish = tokens.word(first - 1) == "anos" or "decada" in tokens.words[max(0, first - 3) : first]
    year = int(word) + (0 if len(word) == 4 else 1900)
    if not (in_english or in_spanish) or year not in _YEARS:
        return None
    return Date(first, ending + 1 if in_english else first + 1, (Day(year),), is_decade=True)


def _read_quarter(tokens: Tokens, first: int) -> Date | None:
    """`Q3 2027`, `el tercer trimestre de 2027`."""
    lettered = tokens.written(first) == "Q" and tokens.glued(first + 1)
    if not lettered and not {"quarter", "trimestre"}.intersection(tokens.words[first + 1 : first + 4]):
        return None
    number = read_number(tokens, first + lettered)
    if not number or number.values[0] not in (1, 2, 3, 4):
        return None
    if not lettered and not (number.ordinal and tokens.word(number.stop) in ("quarter", "trimestre")):
        return None
    year, stop = _year_at(tokens, number.stop + (not lettered)) or (None, number.stop + (not lettered))
    return Date(first, stop, (Day(year),), quarter=int(number.values[0]))


def _read_numeric(tokens: Tokens, first: int) -> Date | None:
    found = _NUMERIC.match(tokens.text, tokens.spans[first][0]) if tokens.is_digits(first) else None
    if not found:
        return None
    stop = first + 1
    while stop < len(tokens) and tokens.spans[stop][0] < found.end():
        stop += 1
    one, mark, two, three = found.groups()
    readings: list[Day] = []
    if len(one) == 4:
        # Without a day, 2011-12 is as likely a season.
        if three or (mark != "." and (int(one) + 1) % 100 != int(two)):
            readings = [Day(int(one), int(two), int(three) if three else None)]
    elif three and (len(three) == 4 or (len(three) == 2 and mark != ".")):
        readings = _day_and_month(int(one), int(two), _full_year(three), tokens.locale)
    elif not three and mark == "/" and tokens.word(first - 1) in _BEFORE_A_DAY:
        readings = _day_and_month(int(one), int(two), None, tokens.locale)
    readings = [reading for reading in readings if _is_possible(reading)]
    return Date(first, stop, tuple(readings)) if readings else None


def _day_and_month(one: int, two: int, year: int | None, locale: str) -> list[Day]:
    day_first, month_first = Day(year, two, one), Day(year, one, two)
    if one > 12 or two > 12 or one == two:
        return [month_first if two > 12 else day_first]
    return [month_first, day_first] if locale == "en" else [month_first if locale == "en-us" else day_first]


def _is_possible(reading: Day) -> bool:
    year_fits = reading.year is None or reading.year in _YEARS
    return year_fits and reading.month in range(1, 13) and reading.day in (None, *range(1, 32))


def _full_year(digits: str) -> int:
    return int(digits) + (0 if len(digits) == 4 else 2000 if int(digits) < _CENTURY_TURNS_AT else 1900)


def _read_year_first(tokens: Tokens, first: int) -> Date | None:
    """`2020/Sep/23`."""
    mark = tokens.word(first + 1)
    if mark not in ("-", "/") or tokens.word(first + 3) != mark or tokens.word(first + 2) not in MONTHS:
        return None
    year, day = _year_at(tokens, first), _day_at(tokens, first + 4)
    return Date(first, day[1], (Day(year[0], MONTHS[tokens.word(first + 2)], day[0]),)) if year and day else None


def _read_day_first(tokens: Tokens, first: int) -> Date | None:
    if not (day := _day_at(tokens, first)):
        return None
    index = day[1] + (tokens.word(day[1]) in ("de", "of", "-", "/"))
    if month := _month_at(tokens, index):
        year, stop = _year_at(tokens, month[1]) or (None, index + 1)
        # "Three September concerts" counts them.
        counts = not year and index == day[1] and not tokens.is_digits(first) and is_plural(tokens.word(stop))
        if not counts and (year or _is_surely_month(tokens, index) or tokens.word(index - 1) in ("de", "-", "/")):
            return Date(first, stop, (Day(year, month[0], day[0]),))
    # The first day of "del 3 al 5 de marzo" and "3–5 March" borrows the month of the second.
    second = day[1] + 1 + (tokens.word(day[1] + 1) in ("el", "the"))
    if tokens.word(day[1]) in ("al", "y", "-", "to", "and") and (other := _day_at(tokens, second)):
        joined = tokens.word(other[1]) in ("de", "of") or tokens.word(other[1]) in MONTHS
        if joined and other[0] > day[0] and (last := _read_day_first(tokens, second)):
            return Date(first, day[1], (last.values[0]._replace(day=day[0]),))
    return None


def _read_month_first(tokens: Tokens, first: int) -> Date | None:
    if not (month := _month_at(tokens, first)):
        return None
    sure = _is_surely_month(tokens, first)
    day = _day_at(tokens, month[1] + (tokens.word(month[1]) in ("-", "/", "the")))
    year = _year_at(tokens, day[1] if day else month[1])
    # Spanish puts the day first: in "en marzo 12 clínicas cerraron" the number is a count.
    if day and (year or (sure and tokens.language != "es" and not unit_after(tokens, day[1]))):
        if not year and tokens.word(day[1]) == "-" and (last := _day_at(tokens, day[1] + 1)):
            later = _year_at(tokens, last[1])
            return Date(first, day[1], (Day(later[0] if later else None, month[0], day[0]),))
        return Date(first, year[1] if year else day[1], (Day(year[0] if year else None, month[0], day[0]),))
    if year and not day:
        return Date(first, year[1], (Day(year[0], month[0]),))
    return Date(first, first + 1, (Day(None, month[0]),)) if sure and _stands_alone(tokens, first) else None


def _read_last_day(tokens: Tokens, first: int) -> Date | None:
    """The end of `March 13–14, 2018`, which borrows the month of its start."""
    month = first - 3 - (tokens.word(first - 3) == ".")
    if tokens.word(first - 1) != "-" or month < 0 or not (day := _day_at(tokens, first)):
        return None
    start = _read_month_first(tokens, month)
    if (
        not start
        or start.stop != first - 1
        or not 0 < (start.values[0].day or 0) < day[0]
        or unit_after(tokens, day[1])
    ):
        return None
    year = _year_at(tokens, day[1])
    return Date(first, year[1] if year else day[1], (start.values[0]._replace(day=day[0]),))


def _stands_alone(tokens: Tokens, month: int) -> bool:
    """`for June` and `a March meeting`, but not `June Carter`, `Theresa May`, `con Julio` or `May I`."""
    word, before = tokens.word(month), tokens.word(month - 1)
    if (len(word) <= 3 and word != "may") or tokens.is_capitalised(month + 1):
        return False
    if tokens.language == "es":
        return not tokens.is_capitalised(month)
    return before in _BEFORE_A_MONTH or word.endswith(("uary", "ber"))  # Hardly anyone is named after those.


def _is_surely_month(tokens: Tokens, index: int) -> bool:
    return tokens.word(index) not in _ALSO_WORDS or tokens.is_capitalised(index)


def _month_at(tokens: Tokens, index: int) -> tuple[int, int] | None:
    word = tokens.word(index)
    if word not in MONTHS or (word == "ago" and tokens.language == "en"):
        return None
    shortened = len(word) <= 4 and word not in ("may", "mayo", "june", "july") and tokens.word(index + 1) == "."
    return MONTHS[word], index + 1 + shortened


def _day_at(tokens: Tokens, index: int) -> tuple[int, int] | None:
    number = read_number(tokens, index)
    if not number or tokens.word(index) in ("un", "una") or not (number.worded or tokens.word(index).isdecimal()):
        return None
    value = number.values[0]
    return (int(value), number.stop) if 1 <= value <= 31 and number.is_whole else None


def _year_at(tokens: Tokens, index: int) -> tuple[int, int] | None:
    link = tokens.word(index)
    index += link in ("de", "del", "of", ",", "-", "/")
    index += tokens.word(index) == "ano"
    word = tokens.word(index)
    if not word.isdecimal() or unit_after(tokens, index + 1):
        return None
    dashed = link in ("-", "/") and tokens.word(index - 3) == link
    stamped = len(link) == 2 and len(tokens.word(index - 1)) == 3 and tokens.is_digits(index - 2)  # 15 Feb 19
    line_ends = not tokens.word(index + 1) or tokens.is_capitalised(index + 1)
    short = len(word) == 2 and (dashed or (stamped and line_ends))
    return (_full_year(word), index + 1) if short or (len(word) == 4 and int(word) in _YEARS) else None
