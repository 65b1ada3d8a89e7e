"""A rewrite as files: beside the informe with its diff and, on request, in place of the piece."""

import difflib
import posixpath
from pathlib import Path
from typing import NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.formats.saving import overwrite
from content_audit.release.run_folder import REWRITE_DIFF
from content_audit.text.decoding import decode


class Rewrite(NamedTuple):
    path: str
    original: bytes | None
    """None for a new piece."""
    text: bytes
    fit: bool
    """Whether it may replace the piece."""

    @property
    def name(self) -> str:
        return f"rewrite{posixpath.splitext(self.path)[1].lower()}"

    def attachments(self) -> dict[str, bytes]:
        old, new = (_lines(decode(self.path, data or b"").text) for data in (self.original, self.text))
        lines = difflib.unified_diff(
            old, new, "/dev/null" if self.original is None else f"a/{self.path}", f"b/{self.path}"
        )
        diff = "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
        return {self.name: self.text, REWRITE_DIFF: diff.encode("utf-8", "replace")}

    def apply(self, root: Path) -> None:
        file = root / self.path
        if (file.read_bytes() if file.exists() else None) != self.original:
            raise AuditError(
                tr("changed during the rewrite, so it was left alone"),
                fix=tr("Take what you want from {name}.", name=self.name),
                path=self.path,
            )
        overwrite(file, self.text)


def _lines(text: str) -> list[str]:
    """Only LF ends a line, as in git."""
    *whole, rest = text.split("\n")
    return [f"{line}\n" for line in whole] + ([rest] if rest else [])
