"""The zoom and shift that turn one framing of a scene into another."""

from functools import cache, reduce

import numpy as np
from numpy.typing import NDArray

from content_audit.gates.media.novelty.pixels import Frame, Plane
from content_audit.gates.media.novelty.sample import COARSE, Sample

_ZOOMS = (0.72, 0.8, 0.87, 0.93, 1, 1.07, 1.15, 1.25, 1.4)
_SHIFTS = np.arange(-4, 5) * 0.035
_FRAMINGS = np.array(np.meshgrid(_ZOOMS, _SHIFTS, _SHIFTS)).reshape(3, -1, 1)

Cells = NDArray[np.intp]


class Framings:
    """The middle of a sample's coarse view, as it would look under each zoom and shift."""

    def __init__(self, sample: Sample) -> None:
        self._shape = sample.step.shape
        self.middle, self._sources = _cells(*sample.coarse.shape[1:])
        self._blurred = _blurred(sample.frame).reshape(3, -1)
        self._brightness = self._blurred[0][self._sources]

    def nearest(self, view: Frame) -> int:
        return int(np.abs(self._brightness - view[0, self.middle]).sum(axis=1).argmin())

    def view(self, framing: int) -> Frame:
        return self._blurred[:, self._sources[framing]]

    def undo(self, framing: int, picture: Plane) -> Plane:
        """A picture in that framing, brought to the sample's."""
        zoom, *shifts = _FRAMINGS[:, framing, 0]
        rows, columns = (
            _source(np.arange(size), size, 1 / zoom, -shift / zoom, size)
            for size, shift in zip(self._shape, shifts, strict=True)
        )
        return picture[rows[:, None], columns]


def _blurred(frame: Frame) -> Frame:
    """The coarse view's value for a block centred on each cell."""
    padded, (height, width) = np.pad(frame, ((0, 0), (COARSE // 2,) * 2, (COARSE // 2,) * 2), "edge"), frame.shape[1:]
    rows = reduce(np.add, (padded[:, start : start + height] for start in range(COARSE)))
    return np.asarray(reduce(np.add, (rows[:, :, start : start + width] for start in range(COARSE))) // COARSE**2)


@cache
def _cells(rows: int, columns: int) -> tuple[Cells, Cells]:
    """The middle cells of a coarse view and, for each framing, the cell of a sample that shows each of them."""
    down, across = np.mgrid[rows // 6 : rows - rows // 6, columns // 6 : columns - columns // 6].reshape(2, -1)
    zoom, shift_down, shift_across = _FRAMINGS
    source_rows = _source(down, rows, zoom, shift_down, rows * COARSE)
    source_columns = _source(across, columns, zoom, shift_across, columns * COARSE)
    return down * columns + across, source_rows * columns * COARSE + source_columns


def _source(cell: Cells, cells: int, zoom: NDArray[np.float64], shift: NDArray[np.float64], size: int) -> Cells:
    place = ((cell + 0.5) / cells - 0.5) * zoom + 0.5 + shift
    return np.asarray(np.clip(place * size, 0, size - 1), np.intp)
