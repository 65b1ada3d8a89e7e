"""Tells the agent's lock that a run is in progress, and then how it ended."""

import json
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from content_audit.core.agent_lock import Conversation, Mark, current_session
from content_audit.core.errors import AuditError

_BEAT_S = 5


class RunStatus:
    """What a run tells the lock. A run that tells nothing, such as a dry run, opens nothing."""

    def __init__(self) -> None:
        self.outcome: Mark = {}

    def delivered(self, informe: Path, verdict: str) -> None:
        self.outcome = {"informe": str(informe.resolve()), "verdict": verdict}

    def failed(self, cause: str, failure: Path | None = None) -> None:
        self.outcome = {"cause": cause, "failure": failure and str(failure.resolve())}


@contextmanager
def reporting_to_lock() -> Iterator[RunStatus]:
    """Marks an armed conversation `working`, then `passed` or `exhausted`. Does nothing anywhere else."""
    run, session = RunStatus(), current_session()
    lock = Conversation(session).read("lock") if session else {}
    if not session or not lock.get("nonce") or lock.get("ended"):
        yield run
        return
    conversation = Conversation(session)
    with _heartbeat(conversation.folder / f"working-{lock['nonce']}-{os.urandom(4).hex()}"):
        try:
            yield run
        except AuditError as error:
            if not run.outcome:
                run.failed(str(error))
            raise
        finally:
            if (outcome := _with_scope(run.outcome)) and conversation.read("lock").get("nonce") == lock["nonce"]:
                conversation.write("result", {"nonce": lock["nonce"]} | outcome)


def _with_scope(outcome: Mark) -> Mark:
    """Adds what the informe is about. One about no piece at all opens nothing."""
    if "informe" not in outcome:
        return outcome
    predicate = json.loads(Path(outcome["informe"]).read_bytes())["predicate"]
    pieces = predicate["pieces"]
    narrowed = any(part.get("narrowed") for part in (predicate, *pieces))
    return outcome | {"pieces": [piece["path"] for piece in pieces], "narrowed": narrowed} if pieces else {}


@contextmanager
def _heartbeat(file: Path) -> Iterator[None]:
    stopped = threading.Event()

    def beat() -> None:
        with suppress(OSError):  # Arming again removes the file.
            while not stopped.wait(_BEAT_S):
                os.utime(file)

    file.touch()
    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        stopped.set()
        file.unlink(missing_ok=True)
