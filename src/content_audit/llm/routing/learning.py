"""The rung that a kind of task stands on, worked out afresh from the record and today's ladder."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from content_audit.core.config.models import RoutingConfig, TaskClass
from content_audit.llm.routing.classes import CLASSES, class_of
from content_audit.llm.routing.record import Result, RoutingEntry

FAILURES_TO_MOVE_UP = 2
CLEAN_TO_MOVE_DOWN = 5
FREEZE = timedelta(days=30)


@dataclass(frozen=True)
class Move:
    time: str
    up: bool
    to: str
    reversal: bool
    """It undid a move down."""


@dataclass
class TaskRung:
    task: str
    task_class: TaskClass
    ladder: Sequence[str]
    rung: int
    failures: int = 0
    clean: int = 0
    """The results in a row on this rung, like `failures`."""
    moves: list[Move] = field(default_factory=list)

    @property
    def model(self) -> str:
        return self.ladder[self.rung]

    @property
    def can_move_up(self) -> bool:
        return self.rung < len(self.ladder) - 1

    @property
    def can_move_down(self) -> bool:
        return self.rung > 0 and CLASSES[self.task_class].moves_down

    def frozen_until(self, moment: datetime) -> datetime | None:
        """When the freeze that holds at this moment ends."""
        if not (self.moves and self.moves[-1].reversal):
            return None
        ends = datetime.fromisoformat(self.moves[-1].time) + FREEZE
        return ends if moment < ends else None

    def count(self, result: Result, moment: datetime) -> None:
        if result == "error" or self.frozen_until(moment):
            return
        self.failures = self.failures + 1 if result == "failed" else 0
        self.clean = self.clean + 1 if result == "clean" else 0
        if self.failures >= FAILURES_TO_MOVE_UP and self.can_move_up:
            self._move(moment, up=True)
        elif self.clean >= CLEAN_TO_MOVE_DOWN and self.can_move_down:
            self._move(moment, up=False)

    def _move(self, moment: datetime, *, up: bool) -> None:
        reversal = up and bool(self.moves) and not self.moves[-1].up
        self.rung += 1 if up else -1
        self.failures = self.clean = 0
        self.moves.append(Move(moment.isoformat(), up, self.model, reversal))


def standing_of(task: str, routing: RoutingConfig, entries: Sequence[RoutingEntry]) -> TaskRung:
    task_class = class_of(task, routing)
    standing = TaskRung(task, task_class, routing.ladder, CLASSES[task_class].first_rung(len(routing.ladder)))
    for entry in settled(entries):
        # Ten pieces that fail side by side on one rung say nothing about the next.
        if entry.task == task and entry.model == standing.model:
            standing.count(entry.result, entry.moment)
    return standing


def settled(entries: Sequence[RoutingEntry]) -> list[RoutingEntry]:
    """With a person's verdict on a run in place of the validator's: an answer can be well formed and wrong."""
    verdicts = {entry.overrules: entry.result for entry in entries if entry.overrules}
    return [replace(entry, result=verdicts.get(entry.id, entry.result)) for entry in entries if not entry.overrules]
