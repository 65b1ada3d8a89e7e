"""The graphics that a video has shown, so that a repeat is not taken for news."""

import numpy as np
from numpy.typing import NDArray

from content_audit.gates.media.novelty.background import ARRIVAL
from content_audit.gates.media.novelty.graphics import Graphic
from content_audit.gates.media.novelty.pixels import CHANGED, STILL, count, likeness, share
from content_audit.gates.media.novelty.sample import Sample

_LOOKS = 256
_SAME_WORDS = 0.8
_SAME_LETTERS = 0.45
_LETTERS_WIDE = 6
_LEAST_STROKES = 8


class SeenGraphics:
    """A fixed number of whole frames. The oldest gives way."""

    def __init__(self, first: Sample) -> None:
        self._frames = np.zeros((_LOOKS, 3, first.step.size), np.uint8)
        self._shown_at = np.full(_LOOKS, -1)
        self._graphics = np.zeros(_LOOKS, int)

    def keep(self, sample: Sample, graphics: int = 1) -> None:
        if sample.index not in self._shown_at:
            slot = self._shown_at.argmin()
            self._frames[slot], self._shown_at[slot] = sample.frame.reshape(3, -1), sample.index
            self._graphics[slot] = graphics

    def forget(self, graphic: Graphic) -> None:
        """So that captions do not crowd out the rest."""
        self._graphics[self._shown_at == graphic.start] -= 1
        self._shown_at[self._graphics == 0] = -1

    def include(self, graphic: Graphic, sample: Sample, following: Sample) -> bool:
        """By what it holds, so that a template with other words is new and a repeat on another camera is not."""
        # The latest frames may hold this very graphic, on its way in.
        slots = np.flatnonzero((self._shown_at >= 0) & (self._shown_at < sample.index - ARRIVAL))
        cells = np.flatnonzero(graphic.cells)
        if graphic.kind == "words":
            return self._same_words(slots, cells, sample)
        # No two samples of a clip catch it at the same instant.
        playing = share(following.step[graphic.cells] > STILL) > 0.3
        written = graphic.cells & (np.abs(sample.strokes) > STILL + STILL)
        if graphic.plate and not playing and count(written) >= 2 * _LEAST_STROKES:
            return self._same_words(slots, np.flatnonzero(written), sample)
        allowed, values = max(3, (0.4 if playing else 0.01) * cells.size), sample.frame.reshape(3, -1)
        for some in (cells[:: max(1, cells.size // 48)], cells):
            known = self._frames[slots[:, None, None], np.arange(3)[:, None], some]
            different = (np.abs(known - values[:, some]).max(axis=1) > CHANGED + STILL).sum(axis=1)
            slots = slots[different <= max(3, allowed * some.size / cells.size)]
        return bool(slots.size)

    def _same_words(self, slots: NDArray[np.intp], cells: NDArray[np.intp], sample: Sample) -> bool:
        wanted = sample.strokes.ravel()[cells]
        known = self._frames[slots[:, None], 0, cells + 1].astype(np.int16) - self._frames[slots[:, None], 0, cells - 1]
        known = known[likeness(wanted, known) >= _SAME_WORDS]
        # "Part 1" is much like "Part 2", so every few letters must agree too.
        places = cells % sample.step.shape[1]
        for left in range(places.min(), places.max(), _LETTERS_WIDE // 2):
            some = (places >= left) & (places < left + _LETTERS_WIDE)
            if known.size and some.sum() >= _LEAST_STROKES:
                known = known[likeness(wanted[some], known[:, some]) >= _SAME_LETTERS]
        return bool(known.size)
