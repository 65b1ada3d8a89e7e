"""Address patterns, such as `/:year/:slug/`, and the dates and slugs that fill them."""

import re
import unicodedata
from collections.abc import Mapping
from datetime import date

_MONTHS = "january february march april may june july august september october november december"
_DAYS = "monday tuesday wednesday thursday friday saturday sunday"


def day_in(text: str | None) -> date | None:
    """The day that a date, or a file's name, starts with."""
    found = re.match(r"(\d{4})[-/](\d\d?)[-/](\d\d?)(?!\d)", text or "")
    try:
        return date(*map(int, found.groups())) if found else None
    except ValueError:
        return None


def without_day(name: str) -> str:
    return re.sub(r"^\d{4}-\d\d?-\d\d?[-_ ]", "", name)


def day_fields(day: date | None) -> dict[str, str]:
    """Under the names that Jekyll, Hexo and Hugo give them."""
    if day is None:
        return {}
    month, weekday = _MONTHS.split()[day.month - 1], _DAYS.split()[day.weekday()]
    return {
        "year": f"{day.year}",
        "month": f"{day.month:02}",
        "day": f"{day.day:02}",
        "short_year": f"{day.year % 100:02}",
        "i_month": f"{day.month}",
        "i_day": f"{day.day}",
        "monthname": month,
        "long_month": month.title(),
        "short_month": month[:3].title(),
        "weekdayname": weekday,
        "y_day": f"{day.timetuple().tm_yday:03}",
    }


def filled(pattern: str, fields: Mapping[str, str], field: str = r":(\w+)") -> str | None:
    """None when the pattern has a field whose value is not known."""
    try:
        return re.sub(field, lambda found: fields[found[1]], pattern)
    except KeyError:
        return None


def without_accents(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text)
    return unicodedata.normalize("NFC", "".join(char for char in letters if not unicodedata.combining(char)))


def hyphenated(text: str) -> str:
    """Letters and digits in lower case, with one hyphen for each run of anything else."""
    return "-".join(re.findall(r"[^\W_]+", text.lower()))
