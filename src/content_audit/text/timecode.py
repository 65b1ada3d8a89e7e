"""Seconds of a video, as people write and read them."""

import math
import re

_CLOCK = r"(?:(?:(\d{1,3}):)?(\d{1,4}):(?=[0-5]?\d(?!\d)))?(\d{1,6})(?:[.,](\d+))?\s*s?"


def parse_clock(written: object) -> float | None:
    """The seconds in `75`, `75.5`, `1:15` or `0:01:15,500`. None for anything else."""
    if isinstance(written, int | float):
        return float(written) if not isinstance(written, bool) and 0 <= written < 1e7 else None
    found = re.fullmatch(_CLOCK, written.strip()) if isinstance(written, str) else None
    if not found:
        return None
    hours, minutes, seconds, fraction = (part or "0" for part in found.groups())
    return int(hours) * 3600 + int(minutes) * 60 + float(f"{seconds}.{fraction}")


def clock(seconds: float) -> str:
    """`m:ss`, or `h:mm:ss` from the first hour on. Rounded down, as a player shows it."""
    minutes, rest = divmod(math.floor(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
