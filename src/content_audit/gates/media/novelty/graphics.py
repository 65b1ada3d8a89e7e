"""Graphics within a set-up: words, plates and shapes that arrive at once and then hold still, as people do not."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from typing import Literal

import numpy as np

from content_audit.gates.media.novelty.background import ARRIVAL, Background
from content_audit.gates.media.novelty.overlays import keeps_outline, plates
from content_audit.gates.media.novelty.pixels import (
    CHANGED,
    RATE,
    STILL,
    Box,
    Mask,
    Plane,
    box_of,
    clusters,
    count,
    distance,
    grown,
    is_written,
    share,
)
from content_audit.gates.media.novelty.sample import Sample

_STROKE = 26
_LEAST_CELLS = 20
_DRAWN_STIR = 2.5
"""The mean change of words that an editor laid over the picture. A face at rest changes more."""
_OF_THE_SCENE = 0.68
_MAYBE_OF_THE_SCENE = 0.5
_SETTLING = 3 * RATE
_POINTER = 9
"""Cells across, with the halo that screen recorders draw around it."""
_WIDEST_CLOCK = 4
_MOVED_AT_MOST = 12
_SAME_COLOURS = 0.9
_LEAST_SHAPE = 60
_LEAST_PLATE = 260


class Graphic:
    def __init__(
        self, kind: Literal["words", "plate", "shape"], sample: Sample, cells: Mask, plate: Box | None = None
    ) -> None:
        self.kind = kind
        self.start = sample.index
        self.end = sample.index + 1
        self.cells = cells
        self.plate = plate
        """The rectangle that it is, or that it is written on."""
        self.box = plate or box_of(cells)
        self.line = self.box
        """With whatever arrived beside it, in the same rows."""
        self._values = sample.frame[:, cells]
        self._strokes = sample.strokes[cells]

    def shows_in(self, sample: Sample) -> bool:
        if self.kind == "words":
            return share(np.abs(sample.strokes[self.cells] - self._strokes) * 2 < np.abs(self._strokes)) >= 0.55
        if share(distance(sample.frame[:, self.cells], self._values) <= CHANGED) >= 0.8:
            return True
        return self.kind == "plate" and keeps_outline(sample, self.box)


def arrivals(held: Sequence[Sample], stage: Background, showing: Sequence[Graphic]) -> list[Graphic]:
    """The graphics that stay through `held`, and that neither the stage's recent past nor `showing` has."""
    sample, before = held[0], stage.recent[0]
    changed = distance(sample.frame, before.frame) > CHANGED
    for graphic in showing:
        cells = graphic.box.widened(2).cells
        changed[cells] &= sample.step[cells] > CHANGED
    if count(changed) < _LEAST_CELLS // 2:
        return []
    stir = reduce(np.maximum, (later.step for later in held[1:]))
    slide = not stage.live and not any(later.stirred for later in held[1:])
    boxes = dict(plates(held, before))
    found = [
        _on_its_plate(sample, cells, boxes)
        for cells in _words(sample, before, stir, showing)
        if (slide or not stage.has_shown(sample, cells, before, _OF_THE_SCENE)) and not _ticks(cells, sample, stage)
    ]
    for box, large in boxes.items():
        known = any(box.holds(graphic.box) and (graphic.plate or graphic.start > before.index) for graphic in showing)
        shared = any(graphic.box.overlaps(box) and (graphic.plate or not large) for graphic in found)
        if not known and not shared and _is_laid_over(box, large, sample, stir, stage):
            found.append(Graphic("plate", sample, box.widened(-2).mask(changed.shape), box))
    if not found and slide:
        found = [Graphic("shape", sample, cells) for cells in _changes_of_a_slide(changed)]
    elif not found and stage.samples >= _SETTLING and stage.last.index == sample.index - 1:
        found = [Graphic("shape", sample, cells) for cells in _shapes(sample, stage.last, changed, stir, stage)]
    for graphic in found:
        graphic.line = reduce(Box.joined, (other.box for other in found if other.box.level_with(graphic.box)))
    return found


def _is_laid_over(plate: Box, large: bool, sample: Sample, stir: Plane, stage: Background) -> bool:
    """A small plate with no words could be an arm or a shelf, so it must be as still as only a drawing is."""
    if not large and (plate.width * plate.height < _LEAST_PLATE or share(stir[plate.widened(-2).cells] > STILL) > 0.03):
        return False
    before = stage.recent[0]
    # The scene may have moved since the camera's last visit, or by a jump cut, but it has kept its colours.
    if (not large or sample.index - before.index > ARRIVAL) and _has_colours_of(sample, before, plate):
        return False
    edges = plate.widened(1).mask(stir.shape) & (np.abs(sample.strokes) + np.abs(before.strokes) > STILL)
    return not (edges.any() and stage.has_shown(sample, edges, before, _OF_THE_SCENE if large else _MAYBE_OF_THE_SCENE))


def _has_colours_of(sample: Sample, before: Sample, box: Box) -> bool:
    """Whether all that is inside the box could have come from around it."""
    inside, around = _colours(sample, box.widened(-2)), _colours(before, box.widened(_MOVED_AT_MOST))
    return share(np.isin(inside, around)) >= _SAME_COLOURS


def _colours(sample: Sample, box: Box) -> Plane:
    light, blue, red = sample.frame[:, *box.cells] // 16
    return np.asarray(light * 256 + blue * 16 + red)


def _on_its_plate(sample: Sample, cells: Mask, boxes: Iterable[Box]) -> Graphic:
    words = box_of(cells).widened(-2)
    plate = next((box for box in boxes if box.joined(words) == box), None)
    # The plate's own border differs with what lies behind it.
    inner = cells & plate.widened(-3).mask(cells.shape) if plate else cells
    return Graphic("words", sample, inner if count(inner) >= _LEAST_CELLS else cells, plate)


def _words(sample: Sample, before: Sample, stir: Plane, showing: Sequence[Graphic]) -> Iterator[Mask]:
    """Lines of new, still strokes that turn from dark to light and back many times."""
    steps = sample.strokes
    ink = (np.abs(steps) > _STROKE) & (np.abs(steps - before.strokes) > CHANGED) & ~grown(stir > STILL, 1, 0)
    # The outline of a person is a stroke too, but not one among many.
    ink &= grown(ink & (steps > 0), 4, 0) & grown(ink & (steps < 0), 4, 0)
    for graphic in showing:
        if graphic.kind == "words":
            ink[box_of(graphic.cells).cells] = False
    if count(ink) < _LEAST_CELLS:
        return
    for cells in clusters(ink, 3, 0, _LEAST_CELLS):
        if is_written(steps, cells) and stir[cells].mean() <= _DRAWN_STIR:
            yield cells


def _ticks(cells: Mask, sample: Sample, stage: Background) -> bool:
    """The minutes of a running clock: a few signs that replace others, beside those that never rest."""
    box = box_of(cells)
    if box.width > _WIDEST_CLOCK * box.height:
        return False
    now, before = (count(np.abs(each.strokes[box.cells]) > _STROKE) for each in (sample, stage.recent[0]))
    return before > 0.6 * now and bool(stage.restless[box.top : box.bottom, box.right : box.right + box.height].any())


def _changes_of_a_slide(changed: Mask) -> Iterator[Mask]:
    """All but a mouse pointer, which changes a small patch where it was and another where it is."""
    for cells in clusters(changed, 6, 2, _LEAST_CELLS):
        rows, columns = (len(np.unique(places)) for places in np.nonzero(cells))
        if max(rows, columns) > 2 * _POINTER or count(cells) > 1.3 * _POINTER**2:
            yield cells


def _shapes(sample: Sample, previous: Sample, changed: Mask, stir: Plane, stage: Background) -> Iterator[Mask]:
    """A logo or an arrow comes in a single step, far from all that moves. A hand that comes to rest does not."""
    jumped = changed & (sample.step > CHANGED) & (stir <= STILL)
    if count(jumped) < _LEAST_SHAPE:
        return
    jumped &= ~(stage.moving | grown((previous.step > STILL) | (stir > STILL), 2, 2))
    if count(jumped) < _LEAST_SHAPE:
        return
    for cells in clusters(changed, 1, 1, _LEAST_SHAPE):
        box = box_of(cells)
        # What leaves takes its edges away, and what arrives brings them.
        gained, lost = (int((each.level + each.upright)[box.widened(1).cells].sum()) for each in (sample, previous))
        if min(box.width, box.height) >= 6 and share(jumped[cells]) > 0.9 and gained > 1.3 * lost:
            yield cells
