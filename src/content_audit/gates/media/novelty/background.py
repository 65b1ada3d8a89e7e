"""How one shot looks with nothing over it, and where things move in it."""

from collections import deque
from collections.abc import Iterable, Iterator

import numpy as np

from content_audit.gates.media.novelty.framing import Framings
from content_audit.gates.media.novelty.pixels import RATE, STILL, Box, Mask, Plane, count, grown, likeness, steps_across
from content_audit.gates.media.novelty.sample import Sample
from content_audit.gates.media.novelty.shots import SAME_SHOT, apart

ARRIVAL = 3
"""A graphic may take this many samples to fade or slide in."""
_MOST_VOTES = 40
_MOTION_MEMORY = 60 * RATE
_FADING = 0.97
_RESTLESS = 3.5
_SNAPSHOT_EVERY = 3 * RATE
_SNAPSHOTS = 8
_CELLS_COMPARED = 120
_NEARBY = np.mgrid[-3:4, -5:6].reshape(2, -1, 1)


class Background:
    def __init__(self, first: Sample) -> None:
        self.recent = deque([first], maxlen=ARRIVAL)
        """Its latest samples, be they of this visit or of the last."""
        self.samples = 0
        self.page: Plane = first.frame[0]
        """Its brightness when it was last read as a page."""
        self.changes = np.zeros(first.step.shape, np.float32)
        """How often each cell has changed of late."""
        self._stirred = 0
        self._in_a_row = 0
        self._bare: Plane = first.frame[0]
        """The latest brightness of each cell while no graphic covered it."""
        self._snapshots: deque[tuple[int, Plane]] = deque(maxlen=_SNAPSHOTS)
        self._room: Plane = first.frame[0].copy()
        """The brightness that each cell has held for longest."""
        self._votes = np.zeros(first.step.shape, np.int16)
        self._moved_at = np.full(first.step.shape, -_MOTION_MEMORY, np.int32)

    @property
    def last(self) -> Sample:
        return self.recent[-1]

    @property
    def live(self) -> bool:
        """A camera or a clip, as against a slide."""
        return self._stirred * 3 > self.samples

    @property
    def moving(self) -> Mask:
        return grown(self._moved_at > self.samples - _MOTION_MEMORY, 3, 3)

    @property
    def restless(self) -> Mask:
        """Where things have kept changing. Unlike `moving`, it includes a clock, which rests between ticks."""
        return self.changes > _RESTLESS

    def learn(self, sample: Sample, covered: Iterable[Box]) -> None:
        self._in_a_row = self._in_a_row + 1 if sample.index == self.last.index + 1 else 0
        if self._in_a_row:
            self.changes *= _FADING
            self.changes += sample.step > STILL
        if self._in_a_row > 1:
            # A graphic that comes or goes changes a cell once; motion changes it again and again.
            self._stirred += sample.stirred and self.last.stirred
            self._moved_at[(sample.step > STILL) & (self.last.step > STILL)] = self.samples
        bare = sample.frame[0].copy()
        for box in covered:
            bare[box.widened(1).cells] = self._bare[box.widened(1).cells]
        if self.samples % _SNAPSHOT_EVERY == 0:
            self._snapshots.append((sample.index, bare))
        if self.samples % RATE == 0:
            self._votes += (np.abs(bare - self._room) <= STILL) * np.int16(2) - np.int16(1)
            np.copyto(self._room, bare, where=self._votes < 0)
            np.clip(self._votes, 0, _MOST_VOTES, out=self._votes)
        self.samples += 1
        self._bare = bare
        self.recent.append(sample)

    def has_shown(self, sample: Sample, cells: Mask, before: Sample, least_likeness: float) -> bool:
        """Whether those cells are part of the scene: something that moved a little, or that was hidden for a while."""
        return found_nearby(sample, cells, self._earlier(sample, before), least_likeness)

    def _earlier(self, sample: Sample, before: Sample) -> Iterator[Plane]:
        yield before.frame[0]
        yield self._room
        yield from (bare for index, bare in self._snapshots if index <= before.index)
        if apart(sample.view, before.view) > SAME_SHOT:
            framings = Framings(sample)
            yield framings.undo(framings.nearest(before.view), before.frame[0])


def found_nearby(sample: Sample, cells: Mask, pictures: Iterable[Plane], least_likeness: float) -> bool:
    """Whether one of the pictures has the strokes of those cells, in place or moved a little."""
    (height, width), every = cells.shape, max(1, count(cells) // _CELLS_COMPARED)
    rows, columns = (part[::every] for part in np.nonzero(cells))
    nearby = np.clip(rows + _NEARBY[0], 0, height - 1) * width + np.clip(columns + _NEARBY[1], 0, width - 1)
    wanted = sample.strokes[rows, columns]
    return any(likeness(wanted, steps_across(picture).ravel()[nearby]).max() >= least_likeness for picture in pictures)
