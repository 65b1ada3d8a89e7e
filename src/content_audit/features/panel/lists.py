"""What the queue, the calendar and the list of pieces show."""

from calendar import Calendar
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple

from content_audit.core.messages import Text
from content_audit.publishing.agenda import Agenda, Entry
from content_audit.publishing.agenda_formats import GROUPS, grouped
from content_audit.release.decision_log import Log
from content_audit.text.folding import fold

PAGE = 50


class Row(NamedTuple):
    """A piece's entries that differ only in their destination."""

    entry: Entry
    destinations: list[str]


class QueueGroup(NamedTuple):
    name: str
    heading: Text
    rows: list[Row]


class CalendarDay(NamedTuple):
    date: date
    rows: list[Row]


def rows_of(entries: Sequence[Entry]) -> list[Row]:
    rows: dict[object, Row] = {}
    for entry in entries:
        key = entry.path, entry.state, entry.time and entry.time.replace(second=0), entry.reason
        rows.setdefault(key, Row(entry, [])).destinations.extend(filter(None, [entry.destination]))
    return list(rows.values())


def queue(entries: Sequence[Entry]) -> list[QueueGroup]:
    """What is to come, soonest first. What has happened, latest first."""
    return [
        QueueGroup(name, GROUPS[name][0], rows_of(own)[:: -1 if name in ("sent", "trouble") else 1])
        for name, own in grouped(entries).items()
    ]


def month(agenda: Agenda, log: Log, first: date, zone: tzinfo) -> list[CalendarDay]:
    """Whole weeks, from Monday."""
    days = list(Calendar().itermonthdates(first.year, first.month))
    start, end = (datetime.combine(day, time(), zone) for day in (days[0], days[-1] + timedelta(days=1)))
    by_day: dict[date, list[Row]] = {day: [] for day in days}
    for row in rows_of(agenda.between(log, start, end)):
        if row.entry.time:
            by_day[row.entry.time.astimezone(zone).date()].append(row)
    return [CalendarDay(*pair) for pair in by_day.items()]


def matching(titles: dict[str, str], query: str) -> list[str]:
    words = fold(query).split()
    return [
        path for path, title in titles.items() if not words or all(map(fold(f"{title} {path}").__contains__, words))
    ]
