"""The time of day, in one place."""

from datetime import UTC, datetime
from time import time


def now() -> datetime:
    return datetime.fromtimestamp(time(), UTC)


def timestamp() -> str:
    """Now, as a seal states it. These sort as text, which is how seals are put in order."""
    return now().isoformat(timespec="milliseconds").replace("+00:00", "Z")


def backoff_s(first_s: float, retries: int) -> float:
    """How long to wait before trying again: twice as long after each retry."""
    return first_s * 2.0 ** min(retries, 10)
