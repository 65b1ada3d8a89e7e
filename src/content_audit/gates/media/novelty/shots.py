"""Tells shots apart: a camera, a slide template, a clip. Returning to one is not new, even reframed or relit."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from content_audit.gates.media.novelty.framing import Framings
from content_audit.gates.media.novelty.pixels import RATE, Frame
from content_audit.gates.media.novelty.sample import Sample

# Shares of the picture that differ.
_SAME_VIEW = 0.12
SAME_SHOT = 0.2
_SAME_SETUP = 0.45
_RETURN = 0.3
_REFRAMED = 0.38
_REARRANGED = 0.7
_TURNED_OVER = 0.6

_LEVELS = np.array([18, 10, 10], np.int16)[:, None]
_NO_LIGHT = np.array([16, 128, 128], np.int16)[:, None]
_FULL_LIGHT = 219
_MOST_GAIN = 2
_SHADOWS = 25
_FLAT = 3
_VIEWS = 512
_REFRAMINGS_TRIED = 3
_LONG_AGO = 10 * RATE


class Placement(NamedTuple):
    setup: int
    new: bool = False


class Shots:
    """Remembers a fixed number of small views, and forgets the one that was seen longest ago."""

    def __init__(self, first: Sample) -> None:
        self._views = np.zeros((_VIEWS, 3, first.coarse[0].size), np.int16)
        self._setups: list[int] = []
        self._first_seen = np.zeros(_VIEWS, int)
        self._last_seen = np.zeros(_VIEWS, int)
        self._view = self._count = 0

    def place(self, sample: Sample, previous: Sample | None) -> Placement:
        if previous is None:
            return self._open(sample)
        view, current = sample.view, self._setups[self._view]
        if apart(view, self._views[self._view]) < _SAME_VIEW:
            self._last_seen[self._view] = sample.index
            return Placement(current)
        jump, gaps = apart(view, previous.view), apart(view, self._views[: len(self._setups)])
        nearest = int(gaps.argmin())
        if jump < SAME_SHOT or (jump < _SAME_SETUP and gaps[nearest] > 0.7 * jump):
            placement = Placement(current)
        elif gaps[nearest] < _RETURN:
            placement = Placement(self._setups[nearest])
        elif (reframed := self._reframing(sample, self._likely(gaps))) is not None:
            placement = Placement(self._setups[reframed])
        elif gaps[nearest] < _SAME_SETUP or (gaps[nearest] < _REARRANGED and _same_colours(view, self._views[nearest])):
            placement = Placement(self._setups[nearest])
        elif (relit := self._relit(view, np.arange(len(self._setups)))) is not None:
            placement = Placement(self._setups[relit])
        else:
            return self._open(sample)
        if gaps[nearest] < _SAME_VIEW and self._setups[nearest] == placement.setup:
            self._view, self._last_seen[nearest] = nearest, sample.index
        else:
            self._remember(sample, placement.setup)
        return placement

    def turned_over(self, sample: Sample) -> bool:
        """Whether a take has moved on to what it did not show ten seconds ago, as a walk does and drift does not."""
        old = np.flatnonzero(self._first_seen[: len(self._setups)] <= sample.index - _LONG_AGO)
        if not old.size:
            return False
        gaps = apart(sample.view, self._views[old])
        if gaps.min() <= _TURNED_OVER or self._relit(sample.view, old) is not None:
            return False
        return self._reframing(sample, old[gaps.argsort()[:2]].tolist()) is None

    def _open(self, sample: Sample) -> Placement:
        self._count += 1
        self._remember(sample, self._count)
        return Placement(self._count, new=True)

    def _remember(self, sample: Sample, setup: int) -> None:
        if len(self._setups) < _VIEWS:
            self._view = len(self._setups)
            self._setups.append(setup)
        else:
            self._view = int(self._last_seen.argmin())
            self._setups[self._view] = setup
        self._views[self._view] = sample.view
        self._first_seen[self._view] = self._last_seen[self._view] = sample.index

    def _likely(self, gaps: NDArray[np.float64]) -> list[int]:
        """The nearest view of each of the nearest set-ups."""
        chosen: dict[int, int] = {}
        for view in gaps.argsort().tolist():
            chosen.setdefault(self._setups[view], view)
            if len(chosen) == _REFRAMINGS_TRIED:
                break
        return list(chosen.values())

    def _relit(self, view: Frame, views: NDArray[np.intp]) -> int | None:
        """The view that this one shows brighter or darker, as when a webcam corrects its exposure."""
        ours, known = view - _NO_LIGHT, self._views[views] - _NO_LIGHT
        if ours[0].std() < _FLAT:
            return None
        # By the shadows, and brightening the darker one, because what is burnt out cannot be darkened.
        shadows = np.maximum(np.percentile(known[:, 0], _SHADOWS, axis=1), 1)
        gains = (np.percentile(ours[0], _SHADOWS) / shadows).clip(1 / _MOST_GAIN, _MOST_GAIN)[:, None, None]
        gaps = apart(_brightened(ours, 1 / gains), _brightened(known, gains))
        return int(views[gaps.argmin()]) if gaps.min() < _RETURN else None

    def _reframing(self, sample: Sample, views: list[int]) -> int | None:
        """The view that the sample shows zoomed or shifted."""
        framings = Framings(sample)
        for view in views:
            known = self._views[view]
            if apart(framings.view(framings.nearest(known)), known[:, framings.middle]) < _REFRAMED:
                return view
        return None


def apart(view: Frame, others: Frame) -> NDArray[np.float64]:
    """The share of cells that differ, against one flat view or each of many."""
    shares: NDArray[np.float64] = (np.abs(others - view) > _LEVELS).any(axis=-2).mean(axis=-1)
    return shares


def is_transition(previous: Sample, sample: Sample, later: Sample) -> bool:
    """Part of a dissolve, or a flash: a picture that is only on the way from one to another."""
    before, now, after = previous.view, sample.view, later.view
    if apart(now, before) < SAME_SHOT:
        return False
    if apart(before, after) < SAME_SHOT:
        return later.index == sample.index + 1 and bool(apart(now, after) > _SAME_SETUP)
    whole, part = (after - before).astype(np.float32), (now - before).astype(np.float32)
    along = float((whole * part).sum() / (whole * whole).sum())
    return 0.08 < along < 0.92 and bool(np.abs(part - along * whole).sum() < 0.2 * np.abs(whole).sum())


def _brightened(view: Frame, gains: NDArray[np.float64]) -> Frame:
    return np.asarray(np.minimum(view * np.maximum(gains, 1), _FULL_LIGHT), np.int16)


def _same_colours(view: Frame, other: Frame) -> bool:
    """As when a face that fills the picture has moved."""
    return bool((np.abs(np.sort(view) - np.sort(other)).mean(axis=1) < _LEVELS[:, 0] / 3).all())
