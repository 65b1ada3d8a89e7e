"""Black stretches and frozen ones."""

from content_audit.gates.media.novelty.pixels import RATE, count, distance
from content_audit.gates.media.novelty.sample import Sample
from content_audit.gates.media.novelty.shots import apart
from content_audit.site.measurement_record import Span

_SHORTEST_S = 1
_CARD_S = 10
"""A picture that arrives still is a card or a slide, which is a fault only when it stays this long."""
_MOVING_BEFORE = 3 * RATE
# A new key frame redraws a frozen picture: cell by cell it changes this much, but block by block hardly at all.
_NOISE = 40
_BLOCK_NOISE = 4
_CUT = 0.45


class Stillness:
    def __init__(self) -> None:
        self._black: list[Span] = []
        self._frozen: list[Span] = []
        self._first: Sample | None = None
        """Of the run of equal samples that is going on."""
        self._moving = 0
        """How many samples of motion, with no cut, led up to it."""
        self._jump = 0.0
        """The share of the picture that changed last time: in fast motion, a cut must stand out from it."""

    def add(self, sample: Sample) -> None:
        first = self._first
        if first and (sample.black if first.black else not sample.black and _same(first, sample)):
            return
        self._close(sample.time_s)
        jump = float(apart(first.view, sample.view)) if first else 0.0
        moved_on = first and sample.index - first.index == 1 and jump < max(_CUT, 1.4 * self._jump)
        self._jump = jump
        self._first, self._moving = sample, self._moving + 1 if moved_on else 0

    def finish(self, duration_s: float) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
        """The black stretches, and the frozen ones."""
        self._close(duration_s)
        return tuple(self._black), tuple(self._frozen)

    def _close(self, end_s: float) -> None:
        if not (first := self._first):
            return
        shortest = _SHORTEST_S if first.black else 2 * _SHORTEST_S if self._moving >= _MOVING_BEFORE else _CARD_S
        if end_s - first.time_s >= shortest:
            (self._black if first.black else self._frozen).append(Span(first.time_s, end_s))


def _same(first: Sample, later: Sample) -> bool:
    return (
        distance(first.coarse, later.coarse).max() <= _BLOCK_NOISE
        and count(distance(first.frame, later.frame) > _NOISE) <= 3
    )
