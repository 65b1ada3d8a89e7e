"""Rectangles laid over the picture: the plate of a lower third, a photograph, an inset clip."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

import numpy as np

from content_audit.gates.media.novelty.pixels import STILL, Box, Mask, distance, runs, share
from content_audit.gates.media.novelty.sample import Sample

_EDGE = 10
_LEAST_WIDTH = 14
_LEAST_HEIGHT = 6
_LINES_TRIED = 8
_SIDE_DRAWN = 0.6
_COVERED = 0.7
_LARGE = 900


def plates(held: Sequence[Sample], before: Sample) -> Iterator[tuple[Box, bool]]:
    """Those with three sides or more that are new, straight and stay put, around a picture that has changed.

    With each comes whether it is too large to be a chance meeting of lines.
    """
    sample = held[0]
    level = (sample.level > _EDGE) & (sample.level > 2 * before.level)
    for later in held[1:]:
        level &= later.level > _EDGE
    if not (across := _lines(level, _LEAST_WIDTH)):
        return
    upright = (sample.upright > _EDGE) & (sample.upright > 2 * before.upright)
    for later in held[1:]:
        upright &= later.upright > _EDGE
    down = [Box(line.left, line.right, line.top, line.bottom) for line in _lines(upright.T, _LEAST_HEIGHT)]
    guesses = {Box.joined(*pair) for pair in (*combinations(across, 2), *product(across, down))}
    found: list[Box] = []
    for box in sorted(guesses, key=lambda box: (-box.width * box.height, box)):
        if box.height < _LEAST_HEIGHT or any(larger.holds(box) for larger in found) or not _framed(box, level, upright):
            continue
        if _has_margin(sample, box) and _covers(held, before, box.widened(-1)):
            found.append(box)
            yield box, box.width * box.height >= _LARGE


def keeps_outline(sample: Sample, box: Box) -> bool:
    """An inset clip does, while all that is inside it changes."""
    return _framed(box, sample.level > _EDGE, sample.upright > _EDGE)


def _covers(held: Sequence[Sample], before: Sample, box: Box) -> bool:
    """One that is still fading in is left for the next sample."""
    inside = (slice(None), *box.cells)
    first, last = (share(later.step[box.cells] > STILL) > 0.3 for later in (held[1], held[-1]))
    return (last or not first) and share(
        distance(held[0].frame[inside], before.frame[inside]) > 1.5 * _EDGE
    ) >= _COVERED


def _has_margin(sample: Sample, box: Box) -> bool:
    """A row of bare letters has straight sides too, but its strokes run right up to them."""
    rims = np.abs(sample.strokes[[box.top + 1, box.bottom - 2], box.left + 2 : box.right - 2]) > 2 * _EDGE
    return box.height > 3 * _LEAST_HEIGHT or rims.mean(axis=1).min() < 0.15


def _lines(edge: Mask, least: int) -> list[Box]:
    """The longest horizontal runs. An edge is two cells thick, and only its first row is kept."""
    rows, starts, ends = runs(edge)
    long = np.flatnonzero(ends - starts >= least)
    lines: list[Box] = []
    for index in long[np.argsort((starts - ends)[long], kind="stable")].tolist():
        line = Box(int(rows[index]), int(rows[index]) + 1, int(starts[index]), int(ends[index]))
        if not any(longer.widened(2).holds(line) for longer in lines):
            lines.append(line)
        if len(lines) == _LINES_TRIED:
            break
    return lines


def _framed(box: Box, level: Mask, upright: Mask) -> bool:
    sides = [
        *(_side(level, row, box.left, box.right) for row in (box.top, box.bottom - 1)),
        *(_side(upright.T, column, box.top, box.bottom) for column in (box.left, box.right - 1)),
    ]
    drawn, outside = sum(side is not None and side >= _SIDE_DRAWN for side in sides), sides.count(None)
    return drawn >= 3 or (drawn > 0 and drawn + outside == 4)


def _side(edge: Mask, row: int, start: int, end: int) -> float | None:
    """How much of it is drawn. None at the picture's own border."""
    if row <= 1 or row >= len(edge) - 2:
        return None
    return int(edge[row - 1 : row + 2, start:end].sum(axis=1).max()) / (end - start)
