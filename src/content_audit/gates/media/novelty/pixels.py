"""Samples of the picture, and the few operations on them that the detectors share."""

from collections.abc import Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

RATE = 2
"""Samples a second."""

# Differences, in levels out of 255.
STILL = 8
CHANGED = 24

_LEAST_TURNS = 7

Frame = NDArray[np.int16]
"""Y, U and V planes of one size."""
Plane = NDArray[np.int16]
Mask = NDArray[np.bool_]


class Box(NamedTuple):
    top: int
    bottom: int
    left: int
    right: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def cells(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def widened(self, by: int) -> "Box":
        return Box(max(0, self.top - by), self.bottom + by, max(0, self.left - by), self.right + by)

    def joined(self, other: "Box") -> "Box":
        top, left = min(self.top, other.top), min(self.left, other.left)
        return Box(top, max(self.bottom, other.bottom), left, max(self.right, other.right))

    def overlaps(self, other: "Box") -> bool:
        return (
            self.top < other.bottom and other.top < self.bottom and self.left < other.right and other.left < self.right
        )

    def level_with(self, other: "Box") -> bool:
        return abs(self.top - other.top) + abs(self.bottom - other.bottom) <= 5

    def mask(self, shape: tuple[int, ...]) -> Mask:
        inside = np.zeros(shape, bool)
        inside[self.cells] = True
        return inside

    def holds(self, other: "Box") -> bool:
        """The other's middle."""
        row, column = (other.top + other.bottom) / 2, (other.left + other.right) / 2
        return self.top <= row <= self.bottom and self.left <= column <= self.right


def sample_size(width: int, height: int) -> tuple[int, int]:
    """Fine enough to tell two names on a lower third apart."""
    if width > 1.2 * height:
        return 160, 90
    return (90, 160) if height > 1.2 * width else (120, 120)


def distance(one: Frame, other: Frame) -> Plane:
    """In the plane where they differ most."""
    apart: Plane = np.abs(one - other).max(axis=0)
    return apart


def steps_across(values: Frame) -> Frame:
    """From the cell on the left of each one to the cell on its right."""
    steps = np.zeros_like(values)
    np.subtract(values[..., 2:], values[..., :-2], out=steps[..., 1:-1])
    return steps


def steps_down(values: Frame) -> Frame:
    steps = np.zeros_like(values)
    np.subtract(values[..., 2:, :], values[..., :-2, :], out=steps[..., 1:-1, :])
    return steps


def likeness(wanted: Plane, known: Plane) -> NDArray[np.float32]:
    """Of one row of steps to each of many: 1 when they are equal, near 0 when unrelated or much fainter."""
    ours, theirs = wanted.astype(np.float32), known.astype(np.float32)
    return np.asarray(2 * (ours * theirs).sum(axis=-1) / ((ours * ours).sum() + (theirs * theirs).sum(axis=-1) + 1))


def is_written(strokes: Plane, cells: Mask) -> bool:
    """Letters turn from dark to light and back many times in a row, and an outline does not."""
    rows, light = np.nonzero(cells)[0], strokes[cells] > 0
    turns = np.bincount(rows[1:][(light[1:] != light[:-1]) & (rows[1:] == rows[:-1])], minlength=2)
    return bool(np.sort(turns)[-2] >= _LEAST_TURNS)


def shrunk(frame: Frame, by: int) -> Frame:
    rows = reduce(np.add, (frame[:, start::by] for start in range(by)))
    return np.asarray(reduce(np.add, (rows[:, :, start::by] for start in range(by))) // (by * by), np.int16)


def grown(mask: Mask, across: int, down: int) -> Mask:
    wide = mask.copy()
    for step in range(1, across + 1):
        wide[:, step:] |= mask[:, :-step]
        wide[:, :-step] |= mask[:, step:]
    tall = wide.copy()
    for step in range(1, down + 1):
        tall[step:] |= wide[:-step]
        tall[:-step] |= wide[step:]
    return tall


def count(mask: Mask) -> int:
    return int(np.count_nonzero(mask))


def share(mask: Mask) -> float:
    return count(mask) / max(1, mask.size)


def box_of(mask: Mask) -> Box:
    rows, columns = np.flatnonzero(mask.any(axis=1)), np.flatnonzero(mask.any(axis=0))
    return Box(int(rows[0]), int(rows[-1]) + 1, int(columns[0]), int(columns[-1]) + 1)


def runs(mask: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.intp]]:
    """The row, the first column and the end of each horizontal run."""
    padded = np.zeros((mask.shape[0], mask.shape[1] + 2), bool)
    padded[:, 1:-1] = mask
    rows, columns = np.divmod(np.flatnonzero(padded[:, 1:] != padded[:, :-1]), mask.shape[1] + 1)
    return rows[::2], columns[::2], columns[1::2]


def clusters(mask: Mask, across: int, down: int, least: int) -> Iterator[Mask]:
    """The groups of at least `least` cells that touch once they are grown."""
    groups: list[list[tuple[int, int, int]]] = []
    above: list[tuple[int, int, int]] = []
    here: list[tuple[int, int, int]] = []
    merged: list[int] = []
    current = -1
    for row, start, end in zip(*(part.tolist() for part in runs(grown(mask, across, down))), strict=True):
        if row != current:
            above, here, current = (here if row == current + 1 else []), [], row
        touching = {_root(merged, group) for left, right, group in above if left < end and start < right}
        group = min(touching, default=len(groups))
        if not touching:
            groups.append([])
            merged.append(group)
        for other in touching - {group}:
            groups[group] += groups[other]
            groups[other], merged[other] = [], group
        groups[group].append((row, start, end))
        here.append((start, end, group))
    for members in groups:
        if sum(end - start for _, start, end in members) >= 2 * least:
            cluster = np.zeros_like(mask)
            for row, start, end in members:
                cluster[row, start:end] = mask[row, start:end]
            if count(cluster) >= least:
                yield cluster


def _root(merged: list[int], group: int) -> int:
    while merged[group] != group:
        group = merged[group]
    return group
