"""Picks the rung for a brief, and notes down how it went."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from content_audit.core.config.root import Config
from content_audit.core.errors import AuditError
from content_audit.llm.model_names import AUTO, Model, candidates
from content_audit.llm.prompt import Brief
from content_audit.llm.routing.classes import kind_of
from content_audit.llm.routing.learning import TaskRung, standing_of
from content_audit.llm.routing.record import Result, RoutingEntry, RoutingRecord, new_entry


class Router:
    """Reads the record once, so that all the pieces of a run are judged from the same rung."""

    def __init__(self, config: Config, root: Path, notify: Callable[[str], None]) -> None:
        self._config = config
        self._record = RoutingRecord(root)
        self._notify = notify
        self._standings: dict[str, TaskRung] = {}

    def choose(self, brief: Brief) -> Model:
        """The task's rung. If that may not see the brief, the next one up that may, or else the next one down."""
        ladder, kind = candidates(AUTO, self._config), kind_of(brief.task)
        if kind not in self._standings:
            self._standings[kind] = standing_of(kind, self._config.routing, self._entries)
        rung = self._standings[kind].rung
        preferred = [*ladder[rung:], *reversed(ladder[:rung])]
        allowed = [model for model in preferred if model.may_see(brief.confidential)] or preferred
        return next((model for model in allowed if model.suits(brief)), allowed[0])

    def note(self, brief: Brief, model: Model, result: Result, cost_usd: float | None) -> None:
        """A record that cannot be written must not cost the writer an answer."""
        entry = new_entry(kind_of(brief.task), model.name, result, "validator")
        try:
            self._record.add(replace(entry, piece=brief.piece_id, cost_usd=cost_usd))
        except AuditError as error:
            self._notify(f"{error.cause}. {error.fix}")

    @cached_property
    def _entries(self) -> list[RoutingEntry]:
        return self._record.read()
