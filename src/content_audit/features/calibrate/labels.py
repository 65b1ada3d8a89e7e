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
OTHER_ERRORS = "otros_errores"
"""Labelled like a point: a fault here is an error that fits none."""


@dataclass(frozen=True)
class PieceLabels:
    """Every other point that the piece's profile requires is labelled true."""

    faults: dict[str, str] = field(default_factory=dict)
    """The points that are false, each with what is wrong. The model never sees this.

    `otros_errores` stands for an error that fits no point.
    """
    unsure: tuple[str, ...] = ()
    """Points that could go either way. They are asked and not counted."""
    like: str | None = None
    """The piece has no file: it is this one, from the same folder, with `edits`."""
    edits: dict[str, str] = field(default_factory=dict)
    """Words that stand once in that piece, each with what replaces them."""
    supported: tuple[str, ...] = ()
    """Claims that the piece's dossier holds. With this key or the next, it tests the facts judge and not the audit."""
    unsupported: dict[str, str] = field(default_factory=dict)
    """Claims that go beyond the dossier, each with how."""

    def __post_init__(self) -> None:
        for point in self.faults.keys() & set(self.unsure):
            raise FieldError(("unsure",), tr("`{point}` is also a fault", point=point))

    @property
    def claims(self) -> dict[str, bool]:
        return dict.fromkeys(self.supported, True) | dict.fromkeys(self.unsupported, False)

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
            file = _file_of(path, labels)
            if any(each.startswith(("../", "/")) for each in (path, file)) or not (self.folder / file).is_file():
                cause = tr("`{name}` is not in the set's folder", name=labels.like or name)
                fix = tr("Put the piece beside this file, or below it.")
                raise self.written.error(("pieces", name), cause, fix)
            self._require_once(name, "edits", labels.edits, self._text(file))
            self._require_once(name, "supported", labels.supported, self.text_of(path, labels))
            self._require_once(name, "unsupported", labels.unsupported, self.text_of(path, labels))
            pieces[path] = labels
        for pattern in patterns:
            if not any(map(glob_matcher((pattern,)), pieces)):
                cause = tr("the set has no piece `{pattern}`", pattern=pattern)
                raise AuditError(cause, fix=nearest_or_all(pattern, pieces))
        takes = glob_matcher(tuple(patterns) or ("**",))
        return {path: labels for path, labels in pieces.items() if takes(path)}

    def text_of(self, path: str, labels: PieceLabels) -> str:
        text = self._text(_file_of(path, labels))
        for old, new in labels.edits.items():
            text = text.replace(old, new)
        return text

    def _text(self, file: str) -> str:
        return decode(file, (self.folder / file).read_bytes()).text

    def _require_once(self, piece: str, key: str, passages: Iterable[str], text: str) -> None:
        for passage in passages:
            if text.count(passage) != 1:
                cause = tr("«{passage}» must stand exactly once in the piece", passage=passage)
                raise self.written.error(("pieces", piece, key, passage), cause)

    def _require_points(self, piece: str, key: str, points: Iterable[str], checklist: Checklist) -> None:
        for point in (name for name in points if name != OTHER_ERRORS):
            try:
                checklist.point(point)
            except AuditError as error:
                raise self.written.error(("pieces", piece, key, point), error.cause, error.fix) from None


def _file_of(path: str, labels: PieceLabels) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(path), labels.like)) if labels.like else path
