"""`audit.schedule`: when a piece goes to each destination."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, tzinfo

from content_audit.core.clock import zone_named
from content_audit.core.config.publish import PublishConfig
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.formats.document import Document
from content_audit.posts import destinations

_TIME = re.compile(
    r"(?P<day>2\d{3}-\d\d-\d\d)(?:T| )(?P<hour>\d\d?)(?P<rest>:\d\d(?::\d\d(?:\.\d+)?)?)"
    r" ?(?:(?P<offset>Z|[+-]\d\d(?::?\d\d)?)|(?P<zone>UTC|[a-z]+/[\w/+-]+))?",
    re.IGNORECASE | re.ASCII,
)


def zone_of(config: PublishConfig) -> tzinfo:
    """Never the machine's own, so that a laptop and a server agree."""
    return zone_named(config.timezone or "UTC")


def parse_time(written: str, zone: tzinfo) -> datetime:
    """In UTC. Raises `ValueError`.

    When the clocks change, a time is read with the offset from before: the first of two 02:30s, or 03:30 for none.
    """
    if not (found := _TIME.fullmatch(" ".join(written.split()))):
        raise ValueError(tr("`{written}` is not a date with a time", written=written))
    try:
        time = datetime.fromisoformat(
            f"{found['day']}T{found['hour']:0>2}{found['rest']}{found['offset'] or ''}".upper()
        )
    except ValueError:
        raise ValueError(tr("there is no such time as `{written}`", written=written)) from None
    if time.tzinfo is None:
        time = time.replace(tzinfo=zone_named(found["zone"]) if found["zone"] else zone)
    return time.astimezone(UTC).replace(microsecond=0)


def read_schedule(written: Mapping[str, str], config: PublishConfig) -> dict[str, datetime]:
    """By destination. The `AuditError` has the key at fault in its details."""
    times: dict[str, datetime] = {}
    for key, value in written.items():
        try:
            time = parse_time(value, zone_of(config))
            for destination in destinations.parse([key]):
                if times.setdefault(destination, time) != time:
                    raise AuditError(tr("`{destination}` has two times", destination=destination))
        except ValueError as error:
            fix = tr("Write it as `2027-01-05 09:00`, or with its zone: `2027-01-05 09:00 Europe/Madrid`.")
            raise AuditError(str(error), fix=fix, details={"key": key}) from None
        except AuditError as error:
            raise AuditError(error.cause, fix=error.fix, details={"key": key}) from None
    return times


def schedule_of(document: Document, config: PublishConfig) -> dict[str, datetime]:
    try:
        return read_schedule(document.meta.audit.schedule, config)
    except AuditError as error:
        line = document.where(f"audit.schedule.{error.details['key']}").line
        raise AuditError(error.cause, fix=error.fix, path=document.path, line=line) from None


def time_for(schedule: Mapping[str, datetime], destination: str) -> datetime | None:
    """A platform's time also holds for its accounts, so that another spelling cannot skip it."""
    related = (time for name, time in schedule.items() if destinations.same_place(name, destination))
    return schedule.get(destination) or max(related, default=None)


def shown_time(time: datetime, config: PublishConfig) -> str:
    return f"{time.astimezone(zone_of(config)):%Y-%m-%d %H:%M %Z}"
