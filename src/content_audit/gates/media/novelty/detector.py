"""Follows the samples in order, in memory that does not grow, and says when each new visual starts and ends."""

from collections import deque
from dataclasses import dataclass

from content_audit.gates.media.novelty.background import Background
from content_audit.gates.media.novelty.captions import WINDOW, Captions
from content_audit.gates.media.novelty.graphics import Graphic, arrivals
from content_audit.gates.media.novelty.pixels import RATE
from content_audit.gates.media.novelty.sample import Sample
from content_audit.gates.media.novelty.screen_share import ScreenShare
from content_audit.gates.media.novelty.seen_graphics import SeenGraphics
from content_audit.gates.media.novelty.shots import Placement, Shots, is_transition
from content_audit.site.measurement_record import Span

_HELD = 3
"""A graphic shows in at least this many samples."""
_LONGEST_VISUAL_S = 30
"""What stays longer is a backdrop: it is news only when it appears."""
_TURNOVER_EVERY = 4 * RATE
_STAGES = 12


@dataclass
class _Debut:
    """A set-up's first visit, and what later tells a camera from a clip or a card."""

    start: int
    end: int
    plain: int = 0
    """Samples of it with no new graphic."""
    plain_returns: int = 0
    live: bool = False

    def recurs(self, duration_s: float) -> bool:
        if self.plain > duration_s * RATE / 4:
            return self.plain_returns >= 1
        return self.live and self.plain_returns >= 2


class Detector:
    def __init__(self, first: Sample) -> None:
        self._ahead: deque[Sample] = deque()
        self._previous: Sample | None = None
        """The latest sample that was neither black nor part of a transition."""
        self._setups, self._looks, self._captions = Shots(first), SeenGraphics(first), Captions()
        self._pages = ScreenShare()
        self._setup = self._shot_start = 0
        self._stages: dict[int, Background] = {}
        self._debuts: dict[int, _Debut] = {}
        self._showing: list[Graphic] = []
        self._undecided: deque[tuple[Graphic, Background]] = deque()
        self._graphics: list[Graphic] = []
        self._found: list[tuple[int, int]] = []

    def add(self, sample: Sample) -> None:
        self._ahead.append(sample)
        if len(self._ahead) == _HELD:
            self._advance()

    def finish(self, duration_s: float) -> tuple[Span, ...]:
        while self._ahead:
            self._advance()
        self._showing = []
        self._decide(until=None)
        longest = min(_LONGEST_VISUAL_S, duration_s / 2) * RATE
        found = [(start, end if end - start <= longest else start) for start, end in self._found]
        for debut in self._debuts.values():
            camera = debut.plain > longest or debut.recurs(duration_s)
            found.append((debut.start, debut.start if camera or debut.end - debut.start > longest else debut.end))
        return _merged(found, duration_s)

    def _advance(self) -> None:
        held = tuple(self._ahead)
        sample, previous = self._ahead.popleft(), self._previous
        self._follow_graphics(sample)
        if sample.black or (previous and any(is_transition(previous, sample, later) for later in held[1:])):
            return
        placement = self._setups.place(sample, previous)
        stage = self._stage(placement.setup, sample)
        if placement.setup != self._setup:
            self._shot_start = sample.index
        elif previous and held[1:]:
            self._captions.watch(previous, sample, held[1])
        arrived = False
        if placement.new:
            self._looks.keep(sample)
        elif len(held) == _HELD:
            arrived = self._find_graphics(held, stage)
            if sample.index % RATE == 0 and self._pages.gain(held, stage, (each.box for each in self._showing)):
                self._found.append((sample.index, sample.index))
        self._note_visit(placement, sample, stage, arrived)
        self._setup = placement.setup
        self._previous = sample
        stage.learn(sample, (graphic.box for graphic in self._showing))
        self._decide(until=sample.index - WINDOW)

    def _stage(self, setup: int, sample: Sample) -> Background:
        if setup not in self._stages:
            if len(self._stages) == _STAGES:
                del self._stages[
                    min(self._stages, key=lambda key: self._stages[key].last.index + self._stages[key].samples)
                ]
            self._stages[setup] = Background(sample)
        return self._stages[setup]

    def _note_visit(self, placement: Placement, sample: Sample, stage: Background, arrived: bool) -> None:
        debut = self._debuts.setdefault(placement.setup, _Debut(sample.index, sample.index))
        if debut.start == self._shot_start:
            debut.end = sample.index + 1
        elif placement.setup != self._setup and not arrived:
            debut.plain_returns += 1
        debut.live = stage.live
        debut.plain += stage.live or not self._showing
        age = sample.index - self._shot_start
        if age >= 2 * _TURNOVER_EVERY and age % _TURNOVER_EVERY == 0 and self._setups.turned_over(sample):
            self._found.append((sample.index - _TURNOVER_EVERY, sample.index))

    def _follow_graphics(self, sample: Sample) -> None:
        self._showing = [graphic for graphic in self._showing if graphic.shows_in(sample)]
        for graphic in self._showing:
            graphic.end = sample.index + 1

    def _find_graphics(self, held: tuple[Sample, ...], stage: Background) -> bool:
        found = arrivals(held, stage, self._showing)
        self._showing += found
        unseen = [graphic for graphic in found if not self._looks.include(graphic, held[0], held[1])]
        if unseen:
            self._undecided += ((graphic, stage) for graphic in unseen)
            self._looks.keep(held[0], len(unseen))
            if not stage.live and not stage.recent[0].stirred:
                self._looks.keep(stage.recent[0])  # Or going back to it would count as a change too.
        return bool(unseen)

    def _decide(self, until: int | None) -> None:
        while self._undecided and (until is None or self._undecided[0][0].start <= until):
            graphic, stage = self._undecided.popleft()
            if self._captions.include(graphic, on_slide=not stage.live):
                self._looks.forget(graphic)
            else:
                self._graphics.append(graphic)
        self._found += [(graphic.start, graphic.end) for graphic in self._graphics if graphic not in self._showing]
        self._graphics = [graphic for graphic in self._graphics if graphic in self._showing]


def _merged(found: list[tuple[int, int]], duration_s: float) -> tuple[Span, ...]:
    joined: list[list[int]] = []
    for start, end in sorted(found):
        if joined and start < joined[-1][1] + (start == joined[-1][0]):
            joined[-1][1] = max(joined[-1][1], end)
        else:
            joined.append([start, end])
    return tuple(Span(min(start / RATE, duration_s), min(end / RATE, duration_s)) for start, end in joined)
