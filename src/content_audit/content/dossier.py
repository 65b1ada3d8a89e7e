"""The dossier: the only judge of what a piece may claim."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from content_audit.content.decoding import decode
from content_audit.content.structured import Structured, load_yaml
from content_audit.messages import tr

DOSSIER_VERSION = 1

Level = Literal["primary", "self_reported", "third_party"]


@dataclass(frozen=True)
class Point:
    id: str
    """Unique within the dossier."""
    quote: str
    """The source's own words, in its own language."""
    url: str | None = None
    date: str | None = None
    """When the source said it: 2026-09-01, 2026-09 or 2026."""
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
    points: tuple[Point, ...] = ()
    aliases: dict[str, tuple[str, ...]] = field(default_factory=dict)
    """Other ways to write a name that the points use, by that name."""


@dataclass(frozen=True)
class Dossier:
    path: str
    points: tuple[Point, ...]
    lines: Mapping[str, int]
    """The line of each point, by its id."""
    aliases: Mapping[str, tuple[str, ...]]


def read_dossier(path: str, data: bytes) -> Dossier:
    """Raises `AuditError`, with the line, for a dossier that is broken."""
    loaded = load_yaml(decode(path, data))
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
            tr("a dossier is a table with the key `points`", "un dossier es una tabla con la clave `points`"),
            tr(
                "Start the file with `points:`, and give each point an `id` and a `quote`.",
                "Empieza el archivo con `points:`, y da a cada punto un `id` y una `quote`.",
            ),
        )
    # Before the keys are judged, so that a newer file says "upgrade" and not "unknown key".
    version = loaded.data.get("version")
    if isinstance(version, int) and version > DOSSIER_VERSION:
        raise loaded.error(
            ("version",),
            tr(f"this release cannot read version {version}", f"esta versión no sabe leer el formato {version}"),
            tr("Upgrade content-audit.", "Actualiza content-audit."),
        )


def _check_point(loaded: Structured, index: int, point: Point, earlier: Mapping[str, int]) -> None:
    for key in ("id", "quote"):
        if not getattr(point, key).strip():
            raise loaded.error(("points", index, key), tr(f"`{key}` is empty", f"`{key}` está vacío"))
    if line := earlier.get(point.id):
        raise loaded.error(
            ("points", index, "id"),
            tr(f"line {line} already has the id `{point.id}`", f"la línea {line} ya tiene el id `{point.id}`"),
            tr("Give each point an id of its own.", "Da a cada punto un id propio."),
        )
    if point.date and not date_parts(point.date):
        raise loaded.error(
            ("points", index, "date"),
            tr(f"`{point.date}` is not a year-month-day date", f"`{point.date}` no es una fecha año-mes-día"),
            tr("Write it as 2026-09-01, 2026-09 or 2026.", "Escríbela como 2026-09-01, 2026-09 o 2026."),
        )


def date_parts(written: str) -> tuple[int, int | None, int | None] | None:
    """Year, month and day of a date that starts with its year. A time after it is ignored."""
    found = re.fullmatch(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?)(?:[Tt ]\s*\d.*)?)?)?", written.strip())
    if not found:
        return None
    try:
        day = date(int(found[1]), int(found[2] or 1), int(found[3] or 1))
    except ValueError:
        return None
    return day.year, day.month if found[2] else None, day.day if found[3] else None
