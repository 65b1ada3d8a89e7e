"""A shared screen or a board: what is typed or drawn there is too faint, and comes too slowly, to be a graphic."""

from collections import deque
from collections.abc import Iterable, Sequence
from functools import reduce

import numpy as np

from content_audit.gates.media.novelty.background import Background, found_nearby
from content_audit.gates.media.novelty.pixels import Box, Mask, Plane, box_of, clusters, count, grown, is_written, share
from content_audit.gates.media.novelty.sample import Sample

_PAGES = 64
# Differences, in levels out of 255.
_BLANK = 2
_SETTLED = 4
_INK = 10
# Shares of the picture.
_LEAST_BLANK = 0.35
_MOST_ALIVE = 0.22
"""A face in a corner. One that is larger makes it a camera on a plain wall."""
_TALLEST_CAPTION = 0.2

_LEAST_INK = 30
_SAME_INK = 0.8
_SHIFTED = 0.75
_REWRITTEN = 1.8
"""Typing changes a cell once or twice, and captions or a clock change it again and again."""


class ScreenShare:
    """Remembers a fixed number of pages, so that going back to one is not news."""

    def __init__(self) -> None:
        self._seen: deque[Plane] = deque(maxlen=_PAGES)

    def gain(self, held: Sequence[Sample], stage: Background, graphics: Iterable[Box]) -> bool:
        """Whether the stage is a page with writing, outside those boxes, that the video has not shown before."""
        sample, before = held[0], stage.page
        light = sample.frame[0]
        if (ink := _new_ink(light, before)) is None:
            stage.page = light
            return False
        for box in graphics:
            self._leave_out(box.widened(2), ink, light, stage)
        if count(ink) < _LEAST_INK or not (written := _writing(ink, held, stage)):
            return False
        ink, stage.page = reduce(np.logical_or, written), light
        known = any(share(np.abs(page[ink] - light[ink]) <= _INK) >= _SAME_INK for page in self._seen)
        self._seen.append(before)
        return not known and not found_nearby(sample, ink, [before], _SHIFTED)

    def _leave_out(self, graphic: Box, ink: Mask, light: Plane, stage: Background) -> None:
        """It was weighed as a graphic, and must not be news again on a later visit."""
        if count(ink[graphic.cells]) >= _LEAST_INK:
            self._seen.append(stage.page)
            stage.page = np.where(graphic.mask(ink.shape), light, stage.page)
        ink[graphic.cells] = False


def _new_ink(light: Plane, before: Plane) -> Mask | None:
    """None unless both are mostly blank paper, and of one shade: under another light everything would look new."""
    paper = int(np.bincount(light[::3, ::3].ravel()).argmax())
    marked = np.abs(light - paper)
    if share(marked <= _BLANK) < _LEAST_BLANK or share(np.abs(before - paper) <= _SETTLED) < _LEAST_BLANK:
        return None
    return np.asarray((marked > _INK) & (np.abs(light - before) > _INK))


def _writing(ink: Mask, held: Sequence[Sample], stage: Background) -> list[Mask]:
    """A page that was scrolled comes to rest, and a face or a clock does not."""
    stirring, alive = reduce(np.maximum, (each.step for each in held)) > _SETTLED, np.zeros_like(ink)
    for patch in clusters(grown((stage.restless | stage.moving) & grown(stirring, 2, 2), 3, 3), 3, 3, 1):
        alive[box_of(patch).cells] = True
    if share(alive) > _MOST_ALIVE:
        return []
    settled = clusters(ink & ~(alive | stirring), 3, 2, _LEAST_INK)
    return [cells for cells in settled if _is_writing(cells, held[0], stage)]


def _is_writing(cells: Mask, sample: Sample, stage: Background) -> bool:
    if box_of(cells).height <= _TALLEST_CAPTION * len(cells) and stage.changes[cells].mean() > _REWRITTEN:
        return False
    return is_written(sample.strokes, grown(cells, 1, 0) & (np.abs(sample.strokes) > _SETTLED))
