"""Pandoc's grid tables, whose cells run over several lines side by side."""

from itertools import accumulate, pairwise

from content_audit.formats.document import Block
from content_audit.formats.markdown.scanning import Canvas, compiled

_BORDER = r"[ \t]*+\+(?:[-=:]++\+)++[ \t]*+"
_TABLE = rf"\n{_BORDER}(?:\n[ \t]*+[|+].*+)++"

Line = tuple[str, int]
"""A cell's part of a line, and its source offset."""


def read_grid_table(canvas: Canvas, start: int) -> int | None:
    if not (table := compiled(_TABLE).match(canvas.text, start)):
        return None
    corners: list[int] = []
    cells: dict[int, list[Line]] = {}
    offset = canvas.base + start + 1
    for line in table[0][1:].split("\n"):
        if compiled(_BORDER).fullmatch(line):
            _end_row(canvas, cells)
            corners = [column for column, char in enumerate(line) if char == "+"]
        else:
            for column, (left, right) in enumerate(pairwise(_edges(line, corners))):
                text = line[left + 1 : right].rstrip()
                cells.setdefault(column, []).append((text if text.strip("-=:+") else "", offset + left + 1))
        offset += len(line) + 1
    _end_row(canvas, cells)
    canvas.found.groups.append((canvas.base + start + 1, canvas.base + table.end()))
    return canvas.mask(start + 1, table.end(), " ")


def _edges(line: str, corners: list[int]) -> list[int]:
    """Below the corners. Where wide characters or a merged cell put them elsewhere, at each bar."""
    if not all(line[column : column + 1] in ("|", "+") for column in corners):
        corners = [bar.start() for bar in compiled(r"\||\A\s*+\+").finditer(line)]
    return [*corners, len(line)]


def _end_row(canvas: Canvas, cells: dict[int, list[Line]]) -> None:
    for lines in cells.values():
        if written := [text for text, _ in lines if text]:
            indent = min(len(text) - len(text.lstrip()) for text in written)
            texts = [text[indent:] + "\n" for text, _ in lines]
            starts, offsets = [0, *accumulate(map(len, texts[:-1]))], [offset + indent for _, offset in lines]
            canvas.found.nested.append(Block("cell", "".join(texts), canvas.found.source, starts, offsets))
    cells.clear()
