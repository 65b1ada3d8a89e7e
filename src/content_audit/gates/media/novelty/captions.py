"""Burned-in captions: words that keep changing in the same rows. They repeat the sound, so they are not news."""

from collections import deque

import numpy as np
from numpy.typing import NDArray

from content_audit.gates.media.novelty.graphics import Graphic
from content_audit.gates.media.novelty.pixels import CHANGED, RATE, Mask, share
from content_audit.gates.media.novelty.sample import Sample

WINDOW = 25 * RATE
"""How far before and after a graphic its rows are watched."""

_STROKE = 36
_STROKES_IN_A_ROW = 5
_LEAST_CHANGES = 4
_SPEECH_CHANGES = 20
_WORD_BY_WORD = 0.5
"""The share of samples in which such captions change."""

# Shares of the picture's height or width.
_TALLEST_BAND = 0.36
_LINE = 0.11
_SUBTITLES_BELOW = 0.6
_CENTRED = 0.09
_NARROWEST_PLATE = 0.2
_MARGIN = 0.12


class Captions:
    def __init__(self) -> None:
        self._rewritten: deque[tuple[int, Mask, Mask]] = deque(maxlen=2 * WINDOW + 8)
        """For each sample, the rows in which new strokes appeared, and those in which they also stayed."""

    def watch(self, previous: Sample, sample: Sample, following: Sample) -> None:
        steps = sample.strokes
        fresh = np.abs(steps - previous.strokes) > _STROKE
        rises, falls = (steps > _STROKE) & fresh, (steps < -_STROKE) & fresh
        strokes = (rises[:, :-2] & falls[:, 2:]) | (falls[:, :-2] & rises[:, 2:])
        staying = strokes & (following.step[:, 1:-1] <= CHANGED // 2)
        appeared, stayed = (np.count_nonzero(each, axis=1) >= _STROKES_IN_A_ROW for each in (strokes, staying))
        self._rewritten.append((sample.index, appeared, stayed))

    def include(self, graphic: Graphic, on_slide: bool) -> bool:
        """Call it once the window after the graphic's start has been watched."""
        (height, width), box = graphic.cells.shape, graphic.line
        low, line = box.top >= _SUBTITLES_BELOW * height, round(_LINE * height)
        if box.height > _TALLEST_BAND * height:
            return False
        changes = self._changes(graphic.start, height, on_slide)
        # Now and then a subtitle takes a second line, in rows that seldom change.
        most = changes[box.widened(min(box.height, line) + 2 if low else 0).cells[0]].max()
        # A slide's title changes in the same rows too, but not at the pace of speech.
        if most < (_SPEECH_CHANGES if on_slide and not low else _LEAST_CHANGES):
            return False
        if any(abs((each.left + each.right) / 2 / width - 0.5) < _CENTRED for each in (box, graphic.box)):
            return True
        # A narrow plate is only the end of a caption's own box.
        if graphic.plate and graphic.plate.height > line and graphic.plate.width > _NARROWEST_PLATE * width:
            return False
        if low and box.left > _MARGIN * width and box.right < (1 - _MARGIN) * width:
            return True
        band = np.convolve(changes >= max(_LEAST_CHANGES, most / 3), np.ones(5), "same") > 0
        return share(band[box.top : box.bottom]) > 0.7

    def _changes(self, apart_from: int, height: int, on_slide: bool) -> NDArray[np.int_]:
        others = [rows for index, *rows in self._rewritten if abs(index - apart_from) > RATE]
        appeared, stayed = np.sum(others, axis=0) if others else np.zeros((2, height), int)
        # One word at a time seldom stays for two samples. A shaking camera does the same, but in most rows.
        restless = (appeared > _WORD_BY_WORD * len(others)) | on_slide
        narrow = share(appeared > _LEAST_CHANGES) < _TALLEST_BAND
        return np.asarray(np.where(restless & narrow, appeared, stayed))
