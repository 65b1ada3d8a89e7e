"""Message Batches, at half the price.

A request whose reply has not come unwinds its piece with `BatchPending`. When every piece waits, the requests go as one
batch; when that ends, the pieces run again from the top and find their replies. An interrupted run resumes in the
same way, because a request is named by its content and a journal says which batch holds it.
"""

from __future__ import annotations

import json
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

from content_audit.core.cache import content_key
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import Json, RecordError, build, to_json
from content_audit.core.storage import state_folder, write_atomically
from content_audit.llm.budget import Budget
from content_audit.llm.model_names import Model
from content_audit.llm.providers.base import Reply, Request

if TYPE_CHECKING:
    from content_audit.llm.providers.anthropic import Anthropic

_MOST_REQUESTS = 100_000
_MOST_BYTES = 200_000_000
_KEPT_S = 29 * 24 * 3600
_FIRST_POLL_S = 0.25
_LONGEST_POLL_S = 60


class BatchPending(BaseException):
    """Not an `Exception`, so that no handler on the way up takes it for a failure."""


@dataclass(frozen=True)
class SubmittedBatch:
    version: Literal[1]
    batch: str
    created: float
    requests: tuple[str, ...]


class _Open(NamedTuple):
    model: Model
    provider: Anthropic
    parameters: Json
    reserved: int


class Batches:
    def __init__(self, meter: Budget) -> None:
        self._meter = meter
        self._lock = threading.Lock()
        self._folder = state_folder() / "batches"
        self._journals = {journal.batch: journal for journal in _read_journals(self._folder)}
        self._batch_of = {key: journal.batch for journal in self._journals.values() for key in journal.requests}
        self._open: dict[str, _Open] = {}
        self._replies: dict[str, Reply] = {}
        self._collected: dict[str, list[str]] = {}
        """The requests whose results were read, by brief."""
        self._brief_of: dict[str, str] = {}

    def reply(self, model: Model, provider: Anthropic, request: Request, attempt: int) -> Reply:
        parameters = provider.parameters(request)
        key = content_key(model.key_for(request.brief), json.dumps(parameters), f"{request.iteration}.{attempt}")
        with self._lock:
            if key in self._replies:
                return self._replies[key]
            if key not in self._open:
                self._meter.reserve(request.estimated_tokens())
                self._open[key] = _Open(model, provider, parameters, request.estimated_tokens())
                self._brief_of[key] = request.brief.key
        raise BatchPending

    def settle(self, while_waiting: Callable[[], None]) -> None:
        """Sends the requests that no batch holds yet, and waits until every open request has its reply."""
        resumed, pause = set(self._journals), _FIRST_POLL_S
        while self._open:
            for keys in list(self._unsent()):
                self._submit(keys)
            for batch in sorted({self._batch_of[key] for key in self._open}):
                self._collect(batch, resumed=batch in resumed)
            if self._open:
                while_waiting()
                time.sleep(pause)
                pause = min(pause * 2, _LONGEST_POLL_S)

    def forget(self, briefs: set[str]) -> None:
        """Lets a later run ask afresh about briefs that ended badly, instead of replaying the same answers."""
        keys = {key for brief in briefs for key in self._collected.get(brief, ())}
        for batch in {self._batch_of[key] for key in keys}:
            kept = tuple(key for key in self._journals[batch].requests if key not in keys)
            self._write(replace(self._journals[batch], requests=kept))

    def _unsent(self) -> Iterator[list[str]]:
        for name in sorted({entry.model.name for entry in self._open.values()}):
            keys: list[str] = []
            size = 0
            for key, entry in self._open.items():
                if entry.model.name == name and key not in self._batch_of:
                    length = len(json.dumps(entry.parameters))
                    if keys and (size + length > _MOST_BYTES or len(keys) == _MOST_REQUESTS):
                        yield keys
                        keys, size = [], 0
                    keys.append(key)
                    size += length
            if keys:
                yield keys

    def _submit(self, keys: list[str]) -> None:
        batch = self._open[keys[0]].provider.submit({key: self._open[key].parameters for key in keys})
        if isinstance(batch, Reply):
            self._fail(keys, batch)
        else:
            self._write(SubmittedBatch(1, batch, time.time(), tuple(keys)))
            self._batch_of |= dict.fromkeys(keys, batch)

    def _collect(self, batch: str, *, resumed: bool) -> None:
        keys = [key for key in self._open if self._batch_of.get(key) == batch]
        results = self._open[keys[0]].provider.collect(batch)
        if isinstance(results, dict):
            for key in keys:
                entry = self._close(key, results.get(key) or Reply("busy", tr("no result")))
                self._meter.charge(entry.model, self._replies[key], batched=True)
                self._collected.setdefault(self._brief_of[key], []).append(key)
        elif results and resumed and results.status == 404:
            # It was deleted, or belongs to another account: its requests go in a new batch.
            for key in keys:
                del self._batch_of[key]
        elif results:
            for key in keys:  # The batch goes on, so the rounds before it must stay in their journals too.
                self._collected.pop(self._brief_of[key], None)
            again = tr("the same command resumes")
            self._fail(keys, results._replace(text=f"{results.text} ({again} {batch})"))

    def _fail(self, keys: list[str], reply: Reply) -> None:
        """The SDK has retried already, and a resent batch could be paid twice."""
        for key in keys:
            self._close(key, reply._replace(ending="down") if reply.ending == "busy" else reply)

    def _close(self, key: str, reply: Reply) -> _Open:
        entry = self._open.pop(key)
        self._meter.release(entry.reserved)
        self._replies[key] = reply
        return entry

    def _write(self, journal: SubmittedBatch) -> None:
        self._journals[journal.batch] = journal
        path = self._folder / f"{content_key(journal.batch)[:16]}.json"
        try:
            write_atomically(path, json.dumps(to_json(journal)).encode())
        except OSError as error:
            raise AuditError(
                tr(
                    "batch {batch} cannot be noted down, so it could not be resumed: {cause}",
                    batch=journal.batch,
                    cause=error.strerror,
                ),
                fix=tr("Set CONTENT_AUDIT_STATE to a writable folder."),
                path=str(path),
            ) from None


def _read_journals(folder: Path) -> list[SubmittedBatch]:
    """Oldest first. Anthropic keeps results for 29 days, and so long does a journal last."""
    journals = []
    for path in folder.glob("*.json"):
        with suppress(OSError, ValueError, RecordError):
            journal = build(SubmittedBatch, json.loads(path.read_bytes()), ignore_unknown=True)
            if time.time() - journal.created > _KEPT_S:
                path.unlink()
            else:
                journals.append(journal)
    return sorted(journals, key=lambda journal: journal.created)
