"""The decision log. It only grows, and all that publishing remembers is read from it."""

import hashlib
import json
import os
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal, NamedTuple

from content_audit.core.clock import now
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.publish_actions import Action
from content_audit.core.records import build, to_json
from content_audit.core.storage import write_atomically
from content_audit.release.shared_log import SharedLog

LOG_VERSION = 1
DAY = timedelta(hours=24)

Colour = Literal["red", "batch", "green"]
Event = Literal[
    "issued",
    "refused",
    "spent",
    "sent",
    "failed",
    "confirmed",
    "unconfirmed",
    "duplicate",
    "incident",
    "cleared",
    "withdrawn",
    "missed",
]

LOG_FILE = "decisions.jsonl"
_PUSH_ATTEMPTS = 8
_NEEDS_THE_WHOLE_LOG = ("issued", "spent", "missed")
"""These follow from what the log said. Any other line only records what happened, so it can go after another's."""
_STOPS = ("incident", "duplicate")


@dataclass(frozen=True)
class Consent:
    words: str
    """The approver's ok, word for word."""
    approver: str
    through: Literal["key", "conversation", "terminal", "panel"]
    """Signed with the approver's key, typed in an agent's conversation, or given in a terminal or the panel."""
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
    schedule: dict[str, str] | None = None
    """By destination, the time that the piece gave it."""
    content: str | None = None
    """Git's id of the piece's file as it was sent. Unlike the digest, it outlives a rename."""
    previous: str = ""
    """The SHA-256 of the line before, so that a line that is changed or removed shows."""

    @property
    def at(self) -> datetime:
        return datetime.fromisoformat(self.time)

    def is_recent(self) -> bool:
        return now() - self.at < DAY

    def may_be_live(self) -> bool:
        """Whether the ticket that it issued is worth opening."""
        return self.is_recent() or any(
            now() - datetime.fromisoformat(at) < DAY for at in (self.schedule or {}).values()
        )


class Renames(NamedTuple):
    new_names: dict[str, str]
    """By the path that a piece had when it was sent."""
    same_text: dict[str, list[Decision]]
    """By path, the `spent` lines that sent its present text under another name."""


class LogMovedError(AuditError):
    """Another machine decided something about the same piece first."""


class Log:
    """Get one from `LogFolder.open`."""

    def __init__(self, folder: Path, shared: SharedLog | None = None) -> None:
        self.path = folder / LOG_FILE
        self.decisions: list[Decision] = []
        self.renames = Renames({}, {})
        self._old_names: dict[str, list[str]] = {}
        self._shared = shared
        self._data = b""
        self._last_hash = ""
        self._by_piece: dict[str | None, list[int]] = {}
        self._by_event: dict[Event, list[Decision]] = {}

    def append(self, decision: Decision, envelope: bytes | None = None) -> Decision:
        """`envelope` is the ticket that the decision issues."""
        ticket = {ticket_file(decision.ticket or ""): envelope} if envelope else {}
        for _ in range(_PUSH_ATTEMPTS):
            decision = replace(decision, time=now().isoformat(timespec="seconds"), previous=self._last_hash)
            line = json.dumps(to_json(decision), ensure_ascii=False).encode("utf-8", "replace")
            if not self._shared or self._shared.push({LOG_FILE: self._data + line + b"\n", **ticket}):
                break
            known = len(self.decisions)
            self.take_shared()
            if decision.event in _NEEDS_THE_WHOLE_LOG and any(_bears_on(decision, o) for o in self.decisions[known:]):
                raise _moved()
        else:
            raise _moved()
        for name, data in ticket.items():
            write_atomically(self.path.parent / name, data, private=True)
        with self.path.open("ab") as file:
            file.write(line + b"\n")
            file.flush()
            os.fsync(file.fileno())  # A ticket must stay spent if the machine dies while its command runs.
        self._data += line + b"\n"
        self._add(decision, line)
        return decision

    def envelope(self, ticket: str) -> bytes | None:
        if not ticket.isalnum():
            return None
        try:
            return (self.path.parent / ticket_file(ticket)).read_bytes()
        except FileNotFoundError:
            return self._shared.read(ticket_file(ticket)) if self._shared else None

    def of(self, event: Event, *others: Event) -> list[Decision]:
        if not others:
            return list(self._by_event.get(event, ()))
        present = self._by_event.keys() & {event, *others}
        return [decision for decision in self.decisions if decision.event in present] if present else []

    def about(self, path: str, *events: Event) -> list[Decision]:
        """One piece's lines under all its names, of those events or of all."""
        path = self.name_now(path)
        numbers = {n for name in (path, *self._old_names.get(path, ())) for n in self._by_piece.get(name, ())}
        for sent in self.renames.same_text.get(path, ()):  # Its old name may be another piece's by now.
            numbers.update(n for n in self._by_piece[sent.piece] if self.decisions[n].digest == sent.digest)
        lines = (self.decisions[number] for number in sorted(numbers))
        return [one for one in lines if not events or one.event in events]

    def name_now(self, path: str | None) -> str:
        return self.renames.new_names.get(path or "", path or "")

    def follow(self, renames: Renames) -> None:
        self.renames, self._old_names = renames, {}
        for old, new in renames.new_names.items():
            self._old_names.setdefault(new, []).append(old)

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

    def read(self) -> None:
        """Takes in the lines that are new since the last call."""
        data = self.path.read_bytes() if self.path.exists() else b""
        if not data.startswith(self._data):
            self.decisions, self._by_piece, self._by_event, self._data, self._last_hash = [], {}, {}, b"", ""
        *lines, unended = data[len(self._data) :].split(b"\n")
        known = len(self.decisions)
        try:
            for line in lines:
                self._take(line.removesuffix(b"\r"))
        finally:
            self._data += b"".join(line + b"\n" for line in lines[: len(self.decisions) - known])
        if unended:
            self._mend_end(unended)

    def take_shared(self) -> None:
        """Brings this machine's copy up to the branch, as it was last fetched."""
        if not self._shared or not self._shared.exists or (data := self._shared.read(LOG_FILE)) is None:
            return
        if not data.startswith(self._data):
            raise AuditError(
                tr("the log in `{branch}` lacks lines that this machine has", branch=self._shared.name),
                fix=tr("Restore the branch. To take it as it is now, move this file away."),
                path=str(self.path),
            )
        if data != self._data:
            write_atomically(self.path, data)
            self.read()

    def _take(self, line: bytes) -> None:
        try:
            decision = build(Decision, json.loads(line), ignore_unknown=True)
            datetime.fromisoformat(decision.time)
        except (ValueError, AuditError):
            raise self._damaged(len(self.decisions) + 1) from None
        if decision.previous != self._last_hash:
            raise self._damaged(len(self.decisions) + 1)
        self._add(decision, line)

    def _add(self, decision: Decision, line: bytes) -> None:
        self._by_piece.setdefault(decision.piece, []).append(len(self.decisions))
        self.decisions.append(decision)
        self._by_event.setdefault(decision.event, []).append(decision)
        self._last_hash = hashlib.sha256(line).hexdigest()

    def _mend_end(self, unended: bytes) -> None:
        """Half a line is a write that a crash cut short, and nothing was done on the strength of it."""
        try:
            json.loads(unended)
        except ValueError:
            os.truncate(self.path, len(self._data))
            return
        self._take(unended)
        self._data += unended + b"\n"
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


def ticket_file(ticket: str) -> str:
    return f"tickets/{ticket}.dsse.json"


def _bears_on(decision: Decision, news: Decision) -> bool:
    """Another machine may have the piece under another name."""
    is_same_text = news.content is not None and news.content == decision.content
    return news.piece == decision.piece or is_same_text or news.event in _STOPS


def _moved() -> LogMovedError:
    return LogMovedError(tr("another machine wrote to the log at the same moment"), fix=tr("Try again."))
