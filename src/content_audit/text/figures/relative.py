"""The dates that `ayer`, `on Tuesday` and `last year` stand for, given the day on which they were said."""

from collections.abc import Iterator
from datetime import date, timedelta

from content_audit.lang import word_lists
from content_audit.text.figures.dates import Date, Day, read_date
from content_audit.text.figures.numerals import read_number
from content_audit.text.figures.tokens import Phrases, Tokens

_YEARS = Phrases(word_lists.table("dates.years_from_now", int))
_MONTHS = Phrases(word_lists.table("dates.months_from_now", int))
_DAYS = Phrases(word_lists.table("dates.days_from_now", int))
_WEEKDAYS = Phrases(word_lists.table("dates.weekdays", int))


def relative_dates(tokens: Tokens, said_on: Day) -> Iterator[Date]:
    year, month, day = said_on
    if not year:
        return
    for shift, first, stop in (*_YEARS.within(tokens), *_years_ago(tokens)):
        yield Date(first, stop, (Day(year + shift),))
    for shift, first, stop in _MONTHS.within(tokens) if month else ():
        years, months = divmod(year * 12 + (month or 1) - 1 + shift, 12)
        yield Date(first, stop, (Day(years, months + 1),))
    if month and day and 1 < year < date.max.year:
        yield from _days(tokens, date(year, month, 1) + timedelta(day - 1))


def _years_ago(tokens: Tokens) -> Iterator[tuple[int, int, int]]:
    for index, word in enumerate(tokens.words):
        if word in ("years", "anos") and (number := read_number(tokens, index - 1)) and not number.ordinal:
            if tokens.word(index + 1) == "ago":
                yield -int(number.values[0]), index - 1, index + 2
            elif tokens.word(index - 2) == "hace":
                yield -int(number.values[0]), index - 2, index + 1


def _days(tokens: Tokens, today: date) -> Iterator[Date]:
    shifts = [([shift], first, stop) for shift, first, stop in _DAYS.within(tokens)]
    for weekday, first, stop in _WEEKDAYS.within(tokens):
        # Only the tense tells the Tuesday before from the one after. "Tuesday 3 March" needs no telling.
        if not any(read_date(tokens, index) for index in (stop, stop + 1)):
            shifts.append(([-((today.weekday() - weekday) % 7), (weekday - today.weekday()) % 7], first, stop))
    for each, first, stop in shifts:
        days = (today + timedelta(shift) for shift in each)
        yield Date(first, stop, tuple(Day(day.year, day.month, day.day) for day in days))
