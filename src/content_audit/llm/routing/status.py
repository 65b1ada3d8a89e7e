"""What `route` reports, as data. These records are its JSON."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from content_audit.core.clock import now
from content_audit.core.config.models import RoutingConfig, TaskClass
from content_audit.core.result import SCHEMA_VERSION
from content_audit.llm.model_names import Model
from content_audit.llm.routing.classes import BUNDLED, CLASSES
from content_audit.llm.routing.learning import (
    CLEAN_TO_MOVE_DOWN,
    FAILURES_TO_MOVE_UP,
    Move,
    TaskRung,
    settled,
    standing_of,
)
from content_audit.llm.routing.record import RoutingEntry

_WEEK = timedelta(days=7)


@dataclass(frozen=True)
class Choice:
    schema_version: str
    task: str
    task_class: TaskClass
    model: str
    rung: int
    """From 1, the cheapest."""
    starts_on: str
    moves: tuple[Move, ...]
    failures_to_move_up: int | None = None
    clean_to_move_down: int | None = None
    """How many more in a row it takes. Absent when the task cannot move that way."""
    frozen_until: str | None = None
    recorded: RoutingEntry | None = None


@dataclass(frozen=True)
class Rung:
    name: str
    provider: str
    model: str
    confidential: bool
    tasks: tuple[str, ...]


@dataclass(frozen=True)
class Tally:
    task: str
    model: str
    runs: int
    clean: int
    repaired: int
    failed: int
    errors: int
    by_people: int
    """How many of the verdicts a person gave."""
    cost_usd: float | None = None


@dataclass(frozen=True)
class Status:
    schema_version: str
    ladder: tuple[Rung, ...]
    learned: tuple[Choice, ...]
    last_week: tuple[Tally, ...]
    record: str


def choice_of(standing: TaskRung, recorded: RoutingEntry | None = None) -> Choice:
    frozen = standing.frozen_until(now())
    return Choice(
        SCHEMA_VERSION,
        standing.task,
        standing.task_class,
        standing.model,
        rung=standing.rung + 1,
        starts_on=standing.ladder[CLASSES[standing.task_class].first_rung(len(standing.ladder))],
        moves=tuple(standing.moves),
        failures_to_move_up=FAILURES_TO_MOVE_UP - standing.failures if standing.can_move_up and not frozen else None,
        clean_to_move_down=CLEAN_TO_MOVE_DOWN - standing.clean if standing.can_move_down and not frozen else None,
        frozen_until=frozen.isoformat() if frozen else None,
        recorded=recorded,
    )


def status_of(ladder: Sequence[Model], routing: RoutingConfig, entries: Sequence[RoutingEntry], record: Path) -> Status:
    tasks = sorted({*BUNDLED, *routing.classes, *(entry.task for entry in entries)})
    choices = [choice_of(standing_of(task, routing, entries)) for task in tasks]
    rungs = (
        Rung(
            model.name,
            model.config.provider,
            model.id,
            model.config.confidential,
            tuple(c.task for c in choices if c.model == model.name),
        )
        for model in ladder
    )
    learned = tuple(choice for choice in choices if choice.moves)
    return Status(SCHEMA_VERSION, tuple(rungs), learned, _last_week(entries), str(record))


def _last_week(entries: Sequence[RoutingEntry]) -> tuple[Tally, ...]:
    since, judged = now() - _WEEK, {entry.overrules for entry in entries}
    groups: dict[tuple[str, str], list[RoutingEntry]] = {}
    for entry in settled(entries):
        if entry.moment >= since:
            groups.setdefault((entry.task, entry.model), []).append(entry)
    return tuple(_tally(groups[pair], judged) for pair in sorted(groups))


def _tally(entries: Sequence[RoutingEntry], judged: set[str | None]) -> Tally:
    results = Counter(entry.result for entry in entries)
    costs = [entry.cost_usd for entry in entries if entry.cost_usd is not None]
    return Tally(
        entries[0].task,
        entries[0].model,
        runs=sum(entry.by == "validator" for entry in entries),
        clean=results["clean"],
        repaired=results["repaired"],
        failed=results["failed"],
        errors=results["error"],
        by_people=sum(entry.by == "person" or entry.id in judged for entry in entries),
        cost_usd=round(sum(costs), 6) if costs else None,
    )
