"""Dates in words, in the site's time zone and the reader's language."""

from datetime import date, datetime, tzinfo

from content_audit.core.clock import now
from content_audit.core.messages import tr

_DAYS_WITHOUT_A_YEAR = 120


def weekdays() -> list[str]:
    return tr("Mon Tue Wed Thu Fri Sat Sun").split()


def _month(day: date) -> str:
    months = tr("January February March April May June July August September October November December")
    return months.split()[day.month - 1]


def month_name(day: date) -> str:
    return tr("{month} {year}", month=_month(day), year=day.year).capitalize()


class Dates:
    def __init__(self, zone: tzinfo) -> None:
        self.zone = zone
        self.today = now().astimezone(zone).date()

    def hour(self, time: datetime) -> str:
        return f"{time.astimezone(self.zone):%H:%M}"

    def day(self, when: date) -> str:
        day = when.astimezone(self.zone).date() if isinstance(when, datetime) else when
        near = {-1: tr("yesterday"), 0: tr("today"), 1: tr("tomorrow")}
        name = tr("{weekday} {day} {month}", weekday=weekdays()[day.weekday()], day=day.day, month=_month(day)[:3])
        away = (day - self.today).days
        return near.get(away) or (name if abs(away) < _DAYS_WITHOUT_A_YEAR else f"{name} {day.year}")

    def moment(self, time: datetime) -> str:
        return f"{self.day(time)}, {self.hour(time)}"
