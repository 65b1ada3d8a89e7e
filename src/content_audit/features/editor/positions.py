"""Converts between the gates' lines and columns and an editor's positions, which count in UTF-16 or UTF-8."""

from pathlib import Path

from lsprotocol import types
from pygls.workspace import PositionCodec

from content_audit.core.result import Finding


class Lines:
    """One file's text. Only a line feed ends a line, as for the gates."""

    def __init__(self, text: str, codec: PositionCodec) -> None:
        self.lines = [line.rstrip("\r") for line in text.split("\n")]
        self.ending = "\r\n" if "\r\n" in text else "\n"
        self._mark = len(text) - len(text.lstrip("\ufeff"))
        self._codec = codec

    def position(self, line: int, column: int | None = None) -> types.Position:
        """With no column, the end of the line."""
        if line > len(self.lines):
            line, column = len(self.lines), None
        before = self.lines[line - 1][: column - 1 + self._skipped(line)] if column else self.lines[line - 1]
        return types.Position(line - 1, self._codec.client_num_units(before))

    def range(self, finding: Finding) -> types.Range:
        """A finding with no end covers the rest of its line."""
        line, column = finding.end_line or finding.line, finding.end_column
        takes_line_end = (
            column and line < len(self.lines) and column + self._skipped(line) > len(self.lines[line - 1]) + 1
        )
        end = self.position(line + 1, 1) if takes_line_end else self.position(line, column)
        return types.Range(self.position(finding.line, finding.column), end)

    def _skipped(self, line: int) -> int:
        return self._mark if line == 1 else 0


def touches(one: types.Range, other: types.Range) -> bool:
    return one.start <= other.end and other.start <= one.end


def start_of_line(file: Path, line: int | None) -> types.Location:
    start = types.Position((line or 1) - 1, 0)
    return types.Location(file.resolve().as_uri(), types.Range(start, start))
