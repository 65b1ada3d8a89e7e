"""Dates that the calendar lacks, and a date that contradicts the file's name."""

import re
from collections.abc import Iterator
from datetime import date
from functools import cache

from content_audit.core.messages import tr
from content_audit.core.result import Finding
from content_audit.formats.document import Document
from content_audit.gates.text.joined_prose import JoinedProse
from content_audit.gates.text.slips import rules
from content_audit.lang import word_lists
from content_audit.text.folding import fold

_ISO = r"((?:19|20)\d\d)-(\d\d?)-(\d\d?)"
_DATE_KEY = rf"""(?m)^\W*\w*(?i:date|fecha|mod|_at|ed)"?\s*[:=]\s*["']?({_ISO})(?!\d)"""
_LEAP_YEAR = 2024
_USUAL_DELAY_DAYS = 7
# Each starts with a fixed character, which is found far faster than a class.
_LAST_DAYS = re.compile(r"3[0-9](?<![\w.,:/-]3.)(?!\d|[.,:/-]\d)")
_YEARS = re.compile(r"20\d\d(?<![\w.:/-]20..)(?:-(\d\d)-(\d\d))?(?![\w/-]|\.\d)")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_DAY_FIRST, _MONTH_FIRST = rf"{_DAY} (?:de |of )?(?P<month>\w+)", rf"(?P<month>\w+)\.? {_DAY}"


def date_slips(passages: JoinedProse, document: Document) -> Iterator[Finding]:
    yield from _in_front_matter(document)
    text = passages.text
    for start, end, fix in {*_past_the_end_of_a_month(text), *_whole_dates(text)}:
        block = passages.block_at(start)[0]
        if not block.quoted and text[start - 1] not in '"“«':
            written = text[start:end]
            yield rules.IMPOSSIBLE_DATE.at(passages.locate(start, end), fold(written), date=written, fix=fix)


def _date(year: str | int, month: str | int, day: str | int) -> date | None:
    try:
        return date(int(year), int(month), int(day))
    except ValueError:
        return None


@cache
def _months() -> dict[str, int]:
    return word_lists.numbers("dates.months")


def _in_front_matter(document: Document) -> Iterator[Finding]:
    source = document.source
    head = source.text[: document.body_start]
    has_a_wrong_one = not all(_date(*parts) for parts in re.findall(_ISO, head))
    for found in re.finditer(_DATE_KEY, head) if has_a_wrong_one else ():
        if not _date(*found.groups()[1:]):
            yield rules.IMPOSSIBLE_DATE.at(source.locate(*found.span(1)), found[1], date=found[1])
    given = re.match(_ISO, document.meta.date or "")
    named = given and re.search(rf"(?:^|/){_ISO}(?!\d)[^/]*(?:/_?index\.[^/]+)?$", document.path)
    if named and given and (by_key := _date(*given.groups())):
        by_name, written = _date(*named.groups()), "-".join(named.groups())
        # An event is named for its first day, and may be dated by its last.
        is_another_key = re.search(rf"""(?m)[:=]\s*["']?{written}(?![\d-])""", head)
        if not by_name or (abs((by_key - by_name).days) > _USUAL_DELAY_DAYS and not is_another_key):
            yield rules.DATE_MISMATCH.at(document.where("date"), given[0], date=given[0], named=written)


def _past_the_end_of_a_month(text: str) -> Iterator[tuple[int, int, str | None]]:
    for number in _LAST_DAYS.finditer(text):
        at = number.start()
        before = text.rfind(" ", 0, max(0, at - 1)) + 1
        for pattern, start in ((_DAY_FIRST, at), (_MONTH_FIRST, max(before, text.rfind("\0", 0, at) + 1))):
            found = re.compile(pattern + r"\b").match(text, start)
            name = found["month"] if found else ""
            # "In February 30 people came", "30 may be enough".
            is_a_count = pattern is _MONTH_FIRST and re.compile(r" [a-z]|%").match(text, number.end())
            if found and (name.istitle() or " de " in found[0]) and (month := _months().get(name.lower())):
                is_day = not is_a_count or text[: found.start()].lower().endswith(("on ", "until "))
                if is_day and not _date(_LEAP_YEAR, month, found["day"]):
                    yield *found.span(), None
                break


def _whole_dates(text: str) -> Iterator[tuple[int, int, str | None]]:
    for year in _YEARS.finditer(text):
        if year[1]:
            # Some write the day before the month.
            if not _date(year[0][:4], year[1], year[2]) and int(year[1]) <= 12 and 0 < int(year[2]) < 40:
                yield *year.span(), None
            continue
        if not any(map(str.isdigit, text[max(0, year.start() - 25) : year.start()])):
            continue
        start = max(0, year.start() - 45)
        before = text[start : year.start()]
        for pattern in (_MONTH_FIRST, _DAY_FIRST):
            found = re.search(rf"\b(?:(?P<weekday>[^\W\d]{{5,}}),? (?:the )?)?{pattern}(?:,| del?)? $", before)
            if found and (month := _months().get(found["month"].lower())):
                day = _date(year[0], month, found["day"])
                weekday = word_lists.numbers("dates.weekdays").get(fold(found["weekday"] or ""))
                if not day and (month, found["day"]) == (2, "29"):
                    yield start + min(found.start("day"), found.start("month")), year.end(), None
                elif day and weekday not in (None, day.weekday()):
                    yield start + found.start(), year.end(), tr("That date falls on another day of the week.")
                break
