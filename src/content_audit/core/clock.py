"""The time of day, in one place."""

from datetime import UTC, datetime, tzinfo
from time import time

from content_audit.core.messages import did_you_mean, tr


def now() -> datetime:
    return datetime.fromtimestamp(time(), UTC)


def timestamp() -> str:
    """Now, as a seal states it. These sort as text, which is how seals are put in order."""
    return now().isoformat(timespec="milliseconds").replace("+00:00", "Z")


def zone_named(name: str) -> tzinfo:
    """A zone of the IANA database, in any case. Raises `ValueError`, with the nearest name."""
    if name.upper() == "UTC":
        return UTC
    from zoneinfo import ZoneInfo, available_timezones

    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        known = {zone.lower(): zone for zone in available_timezones()}
    if name.lower() in known:
        return ZoneInfo(known[name.lower()])
    unknown = tr("there is no time zone `{name}`", name=name)
    raise ValueError(f"{unknown}. {did_you_mean(name, list(known.values()))}".rstrip(". "))


def backoff_s(first_s: float, retries: int) -> float:
    """How long to wait before trying again: twice as long after each retry."""
    return first_s * 2.0 ** min(retries, 10)
