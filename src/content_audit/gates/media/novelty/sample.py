"""One sample of the picture, with what the detectors derive from it."""

from functools import cached_property

import numpy as np

from content_audit.gates.media.novelty.pixels import (
    RATE,
    Frame,
    Plane,
    distance,
    share,
    shrunk,
    steps_across,
    steps_down,
)

COARSE = 5
_BLACK_LEVEL = 32
_BLACK_SHARE = 0.999
_STIR = 5
_STIRRED_SHARE = 0.002


class Sample:
    def __init__(self, frame: Frame, previous: "Sample | None") -> None:
        self.frame = frame
        self.index: int = previous.index + 1 if previous else 0
        self.step: Plane = distance(frame, previous.frame if previous else frame)
        """How much each cell changed since the previous sample."""

    @property
    def time_s(self) -> float:
        return self.index / RATE

    @cached_property
    def coarse(self) -> Frame:
        return shrunk(self.frame, COARSE)

    @property
    def view(self) -> Frame:
        """The coarse picture, each plane in one row."""
        return self.coarse.reshape(3, -1)

    @cached_property
    def strokes(self) -> Plane:
        """The signed steps of brightness along each row, which is what letters are made of."""
        return steps_across(self.frame[0])

    @cached_property
    def upright(self) -> Plane:
        """The strength of vertical edges, in brightness or colour."""
        strongest: Plane = np.abs(steps_across(self.frame)).max(axis=0)
        return strongest

    @cached_property
    def level(self) -> Plane:
        """The strength of horizontal edges."""
        strongest: Plane = np.abs(steps_down(self.frame)).max(axis=0)
        return strongest

    @cached_property
    def black(self) -> bool:
        """Not a dark card with a few words on it, and not a dark colour."""
        return share(self.frame[0] < _BLACK_LEVEL) >= _BLACK_SHARE and np.abs(self.coarse[1:] - 128).mean() < 4

    @cached_property
    def stirred(self) -> bool:
        """Something moved since the previous sample."""
        return share(self.step > _STIR) > _STIRRED_SHARE
