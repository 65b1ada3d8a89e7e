"""Appends points to a dossier. Its comments, order and encoding stay as they were."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import to_json
from content_audit.formats.saving import editable, overwrite, saved_as
from content_audit.formats.structured.editing import Editor
from content_audit.site.dossier import DossierPoint, read_dossier


def append_points(root: Path, path: str, points: Sequence[DossierPoint]) -> tuple[list[DossierPoint], bool]:
    """The points as the dossier now has them, and whether it changed. A point with no id gets a free one."""
    file = root / path
    original = file.read_bytes() if file.exists() else b""
    held, editor = list(read_dossier(path, original).points), Editor(path, editable(path, original))
    before, result = len(held), []
    for point in points:
        same = next((each for each in held if (each.url, each.quote.split()) == (point.url, point.quote.split())), None)
        if same is None:
            same = replace(point, id=_free_id(point.id, held, path))
            entry = {key: value for key, value in to_json(same).items() if value is not None}
            editor.set(*((("points", len(held)), entry) if held else (("points",), [entry])))
            held.append(same)
        result.append(same)
    if len(held) > before:
        overwrite(file, saved_as(path, original, editor.text))
    return result, len(held) > before


def _free_id(wanted: str, held: Sequence[DossierPoint], path: str) -> str:
    taken = {point.id for point in held}
    if wanted in taken:
        cause = tr("another point has the id `{point}`", point=wanted)
        raise AuditError(cause, fix=tr("Give each point an id of its own."), path=path)
    return wanted or next(name for number in count(len(held) + 1) if (name := f"p{number}") not in taken)
