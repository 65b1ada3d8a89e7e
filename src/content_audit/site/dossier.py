"""Reads a piece's dossier: the quotations from sources that its claims must agree with."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from content_audit.core.messages import tr
from content_audit.formats.structured import Structured, load_yaml
from content_audit.text.figures import Date, Day, Tokens, find_figures
from content_audit.text.private import decode_masked

DOSSIER_VERSION = 1

Level = Literal["primary", "self_reported", "third_party"]


@dataclass(frozen=True)
class DossierPoint:
    id: str
    """Unique within the dossier."""
    quote: str
    """The source's own words, in its own language."""
    url: str | None = None
    date: str | None = None
    """When the source said it: 2026-09-01, 2026-09, 2026, or any spelling that has one reading."""
    speaker: str | None = None
    """Who says it."""
    level: Level | None = None
    """A `self_reported` figure is the speaker's claim about itself, and the piece must attribute it."""
    confirmed_by: str | None = None
    """The person who checked the quote against its source."""
    note: str | None = None
    """For people. It supports nothing."""


@dataclass(frozen=True)
class DossierFile:
    """What `<piece>.dossier.yml` holds."""

    version: int = DOSSIER_VERSION
    """The version of this file's format."""
    points: tuple[DossierPoint, ...] = ()
    aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Other ways to write a name that the points use, by that name."""


@dataclass(frozen=True)
class Dossier:
    path: str
    points: tuple[DossierPoint, ...]
    lines: Mapping[str, int]
    """The line of each point, by its id."""
    aliases: Mapping[str, tuple[str, ...]]


def read_dossier(path: str, data: bytes) -> Dossier:
    """Raises `AuditError`, with the line, for a dossier that is broken."""
    loaded = load_yaml(decode_masked(path, data))
    _refuse_other_shapes(loaded)
    stored = loaded.build(DossierFile)
    lines: dict[str, int] = {}
    for index, point in enumerate(stored.points):
        _check_point(loaded, index, point, lines)
        lines[point.id] = loaded.line_of(("points", index))
    return Dossier(path, stored.points, lines, stored.aliases)


def _refuse_other_shapes(loaded: Structured) -> None:
    if not isinstance(loaded.data, dict):
        raise loaded.error(
            (),
            tr("a dossier is a table with the key `points`"),
            tr("Start the file with `points:`, and give each point an `id` and a `quote`."),
        )
    loaded.refuse_newer(DOSSIER_VERSION)


def _check_point(loaded: Structured, index: int, point: DossierPoint, earlier: Mapping[str, int]) -> None:
    for key in ("id", "quote"):
        if not getattr(point, key).strip():
            raise loaded.error(("points", index, key), tr("`{key}` is empty", key=key))
    place = loaded.places.get(("points", index, "quote"))
    if place and not place.quote and re.match(r" +#\S", loaded.source.text[place.end : place.end + 8]):
        raise loaded.error(
            ("points", index, "quote"),
            tr("YAML takes the quote's `#` for a comment"),
            tr("Put the whole quote between quotation marks."),
        )
    if line := earlier.get(point.id):
        raise loaded.error(
            ("points", index, "id"),
            tr("line {line} already has the id `{point}`", line=line, point=point.id),
            tr("Give each point an id of its own."),
        )
    if point.date and not read_day(point.date):
        raise loaded.error(
            ("points", index, "date"),
            tr("`{date}` is not a date with one reading", date=point.date),
            tr("Write it as 2026-09-01, 2026-09 or 2026."),
        )


def read_day(written: str) -> Day | None:
    """A date with its year, however it is spelled. None when it is impossible or has two readings, like 01/09/2026."""
    if found := re.fullmatch(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?)(?:[Tt ]\s*\d.*)?)?)?", written.strip()):
        readings = [Day(*(int(part) for part in found.groups() if part))]
    else:
        figures = find_figures(Tokens(written, "es" if " de " in written else "en"))
        readings = [day for figure in figures if isinstance(figure, Date) for day in figure.values if day.month]
    if len(readings) != 1:
        return None
    try:
        date(readings[0].year or 0, *(1 if part is None else part for part in readings[0][1:]))
    except ValueError:
        return None
    return readings[0]
