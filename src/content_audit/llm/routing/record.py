"""The record of outcomes: one JSON line each, only ever added to."""

import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import Literal

from content_audit.core.cache import content_key
from content_audit.core.clock import now
from content_audit.core.errors import AuditError
from content_audit.core.messages import did_you_mean, tr
from content_audit.core.records import RecordError, build, to_json
from content_audit.core.storage import state_folder

RECORD_VARIABLE = "CONTENT_AUDIT_ROUTING_RECORD"

Result = Literal["clean", "repaired", "failed", "error"]
"""Accepted at once; accepted after being sent back; never accepted, or rejected by a person; no answer to judge."""


@dataclass(frozen=True)
class RoutingEntry:
    version: Literal[1]
    id: str
    time: str
    task: str
    model: str
    result: Result
    by: Literal["validator", "person"]
    piece: str | None = None
    cost_usd: float | None = None
    overrules: str | None = None
    """The id of the run that a person judged."""
    note: str | None = None

    def __post_init__(self) -> None:
        if self.moment.tzinfo is None:
            raise ValueError("`time` has no time zone")

    @property
    def moment(self) -> datetime:
        return datetime.fromisoformat(self.time)


def new_entry(task: str, model: str, result: Result, by: Literal["validator", "person"]) -> RoutingEntry:
    return RoutingEntry(1, os.urandom(8).hex(), now().isoformat(timespec="seconds"), task, model, result, by)


class RoutingRecord:
    def __init__(self, root: Path) -> None:
        own = state_folder() / "routing" / f"{content_key(str(root.resolve()))[:16]}.jsonl"
        self.path = Path(os.environ.get(RECORD_VARIABLE) or own).expanduser()

    def read(self) -> list[RoutingEntry]:
        """A torn or foreign line is skipped: the worst that it can cost is a different rung."""
        try:
            lines = self.path.read_bytes().removeprefix(b"\xef\xbb\xbf").splitlines()
        except (FileNotFoundError, NotADirectoryError):
            return []
        except OSError as error:
            raise self._unusable(error) from None
        entries = []
        for line in lines:
            with suppress(ValueError, RecordError):
                entries.append(build(RoutingEntry, json.loads(line), ignore_unknown=True))
        return entries

    def add(self, entry: RoutingEntry) -> None:
        from filelock import FileLock

        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(f"{self.path}.lock", timeout=10), self.path.open("a+b") as file:
                file.seek(max(file.tell() - 1, 0))
                torn = file.read(1) not in (b"", b"\n")
                file.write(b"\n" * torn + json.dumps(to_json(entry)).encode("ascii") + b"\n")
        except OSError as error:
            raise self._unusable(error) from None

    def _unusable(self, error: OSError) -> AuditError:
        reason = error.strerror or error
        return AuditError(
            tr("the routing record cannot be used: {reason}", reason=reason),
            fix=tr("Set {record_variable} to a writable file.", record_variable=RECORD_VARIABLE),
            path=str(self.path),
        )


def verdict_on(
    task: str, result: Result, entries: Sequence[RoutingEntry], model: str, *, piece: str | None, note: str | None
) -> RoutingEntry:
    """About the last run of the task, or of that piece. With no run left to judge, about `model`, today's rung."""
    runs = [entry for entry in entries if entry.task == task and entry.by == "validator" and entry.result != "error"]
    run = next((entry for entry in reversed(runs) if piece in (None, entry.piece)), None)
    if piece is not None and run is None:
        raise AuditError(
            tr("the record has no run of `{task}` on `{piece}`", task=task, piece=piece),
            fix=did_you_mean(piece, [entry.piece or "" for entry in runs])
            or tr("Give the piece's id, or leave out --piece."),
        )
    if run is None or (piece is None and any(entry.overrules == run.id for entry in entries)):
        return replace(new_entry(task, model, result, "person"), note=note)
    return replace(new_entry(task, run.model, result, "person"), piece=run.piece, overrules=run.id, note=note)
