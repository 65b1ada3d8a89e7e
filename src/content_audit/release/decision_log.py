"""The decision log. It only grows, and all that publishing remembers is read from it."""

import hashlib
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

from filelock import FileLock, Timeout

from content_audit.core.cache import content_key
from content_audit.core.clock import now
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.publish_actions import Action
from content_audit.core.records import build, to_json
from content_audit.core.storage import state_folder
from content_audit.engine.workspace import Workspace

LOG_VERSION = 1
DAY = timedelta(hours=24)

Colour = Literal["red", "batch", "green"]
Event = Literal[
    "issued", "refused", "spent", "sent", "failed", "confirmed", "unconfirmed", "duplicate", "incident", "cleared"
]

_LOCK_WAIT_S = 60


@dataclass(frozen=True)
class Consent:
    words: str
    """The approver's ok, word for word."""
    approver: str
    through: Literal["key", "conversation", "terminal"]
    """Signed with the approver's key, typed in an agent's conversation, or given on the command line."""
    typed: str | None = None
    """When it was typed in the conversation."""


@dataclass(frozen=True)
class Decision:
    """One line of the log."""

    event: Event
    version: int = LOG_VERSION
    time: str = ""
    piece: str | None = None
    digest: str | None = None
    destinations: tuple[str, ...] = ()
    ticket: str | None = None
    colour: Colour | None = None
    action: Action | None = None
    green: str | None = None
    """The green reason: `template:NAME`, `thread` or `service`."""
    thread: str | None = None
    url: str | None = None
    ok: Consent | None = None
    causes: tuple[str, ...] | None = None
    """The rules that made the light red, or that refused the request."""
    note: str | None = None
    by: str | None = None
    previous: str = ""
    """The SHA-256 of the line before, so that a line that is changed or removed shows."""

    def is_recent(self) -> bool:
        return now() - datetime.fromisoformat(self.time) < DAY


class Log:
    """Get one from `open_log`, which keeps other processes out until its block ends."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.decisions: list[Decision] = []
        self._last_hash = ""
        self._read()

    def append(self, decision: Decision) -> None:
        decision = replace(decision, time=now().isoformat(timespec="seconds"), previous=self._last_hash)
        line = json.dumps(to_json(decision), ensure_ascii=False).encode("utf-8", "replace")
        with self.path.open("ab") as file:
            file.write(line + b"\n")
            file.flush()
            os.fsync(file.fileno())  # A ticket must stay spent if the machine dies while its command runs.
        self.decisions.append(decision)
        self._last_hash = hashlib.sha256(line).hexdigest()

    def of(self, *events: Event) -> list[Decision]:
        return [decision for decision in self.decisions if decision.event in events]

    def spending(self, ticket: str, destination: str) -> Decision | None:
        return next((one for one in self.of("spent") if one.ticket == ticket and destination in one.destinations), None)

    def recent_greens(self) -> int:
        return sum(len(one.destinations) for one in self.of("issued") if one.green and one.is_recent())

    def frozen(self) -> dict[str, Decision]:
        """The incident that froze each green reason, until a person clears it."""
        frozen: dict[str, Decision] = {}
        for decision in self.of("incident", "cleared"):
            if decision.green and decision.event == "incident":
                frozen[decision.green] = decision
            elif decision.green:
                frozen.pop(decision.green, None)
        return frozen

    def stopped(self) -> dict[str, Decision]:
        """The duplicate that stopped each destination, until a person clears it."""
        stopped: dict[str, Decision] = {}
        for decision in self.of("duplicate", "cleared"):
            for destination in decision.destinations:
                if decision.event == "duplicate":
                    stopped[destination] = decision
                else:
                    stopped.pop(destination, None)
        return stopped

    def _read(self) -> None:
        data = self.path.read_bytes() if self.path.exists() else b""
        *lines, unended = data.split(b"\n")
        for number, line in enumerate(lines, 1):
            self._take(line.removesuffix(b"\r"), number)
        if unended:
            self._mend_end(unended, len(lines) + 1, len(data) - len(unended))

    def _take(self, line: bytes, number: int) -> None:
        try:
            decision = build(Decision, json.loads(line), ignore_unknown=True)
            datetime.fromisoformat(decision.time)
        except (ValueError, AuditError):
            raise self._damaged(number) from None
        if decision.previous != self._last_hash:
            raise self._damaged(number)
        self.decisions.append(decision)
        self._last_hash = hashlib.sha256(line).hexdigest()

    def _mend_end(self, unended: bytes, number: int, start: int) -> None:
        """Half a line is a write that a crash cut short, and nothing was done on the strength of it."""
        try:
            json.loads(unended)
        except ValueError:
            os.truncate(self.path, start)
            return
        self._take(unended, number)
        with self.path.open("ab") as file:
            file.write(b"\n")

    def _damaged(self, number: int) -> AuditError:
        return AuditError(
            tr("the decision log was changed at this line or just before it, or a newer release wrote it"),
            fix=tr(
                "Restore it or upgrade. To start afresh, with no tickets and no freezes, move its whole folder away."
            ),
            path=str(self.path),
            line=number,
        )


def site_folder(workspace: Workspace) -> Path:
    """Named after the first commit, so that a second clone or a move does not forget what was spent or frozen."""
    first = workspace.git and workspace.git.attempt("rev-list", "--first-parent", "--max-parents=0", "HEAD", "--")
    name = f"{first}:{workspace.frame.prefix}" if first else str(workspace.root)
    return state_folder() / "publishing" / content_key(name)[:16]


@contextmanager
def open_log(folder: Path) -> Iterator[Log]:
    folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    try:
        held = FileLock(folder / "lock").acquire(timeout=_LOCK_WAIT_S)
    except Timeout:
        raise AuditError(
            tr("another run holds the decision log"), fix=tr("Try again when it ends."), path=str(folder)
        ) from None
    with held:
        yield Log(folder / "decisions.jsonl")
