"""A calibration set: a folder of pieces, and a file that says which faults each one has."""

import posixpath
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import FieldError
from content_audit.formats.structured import Structured, load_yaml
from content_audit.repo.paths import glob_matcher
from content_audit.site.checklist import Checklist
from content_audit.site.checklist_file import nearest_or_all
from content_audit.text.decoding import decode

BUNDLED_SET = Path(__file__).with_name("bundled")
LABELS_NAME = "calibration.yml"
LABELS_VERSION = 1


@dataclass(frozen=True)
class PieceLabels:
    """Every other point that the piece's profile requires is labelled true."""

    faults: dict[str, str] = field(default_factory=dict)
    """The points that are false, each with what is wrong. The model never sees this."""
    unsure: tuple[str, ...] = ()
    """Points that could go either way. They are asked and not counted."""

    def __post_init__(self) -> None:
        for point in self.faults.keys() & set(self.unsure):
            raise FieldError(("unsure",), tr("`{point}` is also a fault", point=point))

    def expected(self, point: str) -> bool | None:
        return None if point in self.unsure else point not in self.faults


@dataclass(frozen=True)
class Labels:
    pieces: dict[str, PieceLabels | None]
    """By path from this file."""
    version: int = LABELS_VERSION
    checklist: str | None = None
    """This and the next two replace the settings under `[audit]`."""
    profile: str | None = None
    channel: str | None = None


class CalibrationSet(NamedTuple):
    folder: Path
    labels: Labels
    written: Structured

    @classmethod
    def read(cls, place: Path) -> "CalibrationSet":
        """`place` is the labels' file or its folder."""
        file = place / LABELS_NAME if place.is_dir() else place
        if not file.is_file():
            raise AuditError(
                tr("no such file"),
                fix=tr(
                    "A set is a folder of pieces with a {labels_file} such as: `pieces: {{a.md: {{faults: "
                    "{{sin_relleno: Why}}}}}}`.",
                    labels_file=LABELS_NAME,
                ),
                path=str(file),
            )
        written = load_yaml(decode(str(file), file.read_bytes()))
        written.refuse_newer(LABELS_VERSION)
        labels = written.build(Labels)
        if not labels.pieces:
            raise written.error(("pieces",), tr("the set has no pieces"))
        return cls(file.resolve().parent, labels, written)

    def chosen(self, patterns: Sequence[str], checklist: Checklist) -> dict[str, PieceLabels]:
        """The pieces that any pattern takes, or all of them. A pattern is a path, a folder or a glob."""
        pieces = {}
        for name, given in self.labels.pieces.items():
            labels = given or PieceLabels()
            self._require_points(name, "faults", labels.faults, checklist)
            self._require_points(name, "unsure", labels.unsure, checklist)
            path = posixpath.normpath(name.replace("\\", "/"))
            if path.startswith(("../", "/")) or not (self.folder / path).is_file():
                cause = tr("`{name}` is not in the set's folder", name=name)
                fix = tr("Put the piece beside this file, or below it.")
                raise self.written.error(("pieces", name), cause, fix)
            pieces[path] = labels
        for pattern in patterns:
            if not any(map(glob_matcher((pattern,)), pieces)):
                cause = tr("the set has no piece `{pattern}`", pattern=pattern)
                raise AuditError(cause, fix=nearest_or_all(pattern, pieces))
        takes = glob_matcher(tuple(patterns) or ("**",))
        return {path: labels for path, labels in pieces.items() if takes(path)}

    def _require_points(self, piece: str, key: str, points: Iterable[str], checklist: Checklist) -> None:
        for point in points:
            try:
                checklist.point(point)
            except AuditError as error:
                raise self.written.error(("pieces", piece, key, point), error.cause, error.fix) from None
