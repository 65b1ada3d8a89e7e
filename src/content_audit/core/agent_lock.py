"""The lock on one agent conversation: the hooks set it, and only a run of the gate opens it."""

import json
import os
import re
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

from content_audit.core.clock import timestamp
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.storage import state_folder, write_atomically

Mark = dict[str, Any]
State = Literal["idle", "armed", "working", "passed", "exhausted", "incident", "disarmed", "expired"]

VERSION = 1
MAX_BLOCKS = 5
HOLDING: tuple[State, ...] = ("armed", "working")

# No Stop follows an interrupt or an API error, so a lock must not outlive the task that armed it.
_LOCK_LIFE_S = 6 * 3600
_KEEP_S = 30 * 24 * 3600
# A run shows that it is alive by a heartbeat, because a process id means nothing outside a sandbox's own namespace.
_SILENCE_S = 30


def current_session() -> str | None:
    """The conversation whose shell started this process, if any."""
    return os.environ.get("CLAUDE_CODE_SESSION_ID") or None


def run_by_agent() -> bool:
    # Editors set CLAUDECODE in people's own terminals too, so it does not count alone.
    return bool(current_session() and os.environ.get("CLAUDECODE"))


def require_a_person(command: str) -> None:
    if run_by_agent():
        raise AuditError(
            tr("`{command}` is for people, and this is an agent's shell", command=command),
            fix=tr("Run it yourself, in a terminal outside Claude Code."),
        )


def _conversations_folder() -> Path:
    return state_folder() / "agent" / "conversations"


def log_path() -> Path:
    return state_folder() / "agent" / "log.jsonl"


class Conversation:
    def __init__(self, session: str) -> None:
        self.session = re.sub(r"[^A-Za-z0-9_-]", "_", session)[:120]
        self.folder = _conversations_folder() / self.session

    @classmethod
    def all(cls) -> list["Conversation"]:
        """Oldest first."""
        folders = [folder for folder in _conversations_folder().glob("*") if folder.is_dir()]
        return [cls(folder.name) for folder in sorted(folders, key=lambda folder: folder.stat().st_mtime)]

    def read(self, name: str) -> Mark:
        """A mark that is missing or damaged is empty."""
        try:
            mark = json.loads((self.folder / f"{name}.json").read_bytes())
        except (OSError, ValueError):
            return {}
        return mark if isinstance(mark, dict) else {}

    def write(self, name: str, mark: Mark) -> None:
        data = json.dumps({"version": VERSION, "time": time.time()} | mark).encode()
        write_atomically(self.folder / f"{name}.json", data, private=True)

    def arm(self, request: str, folder: str) -> None:
        for older in (self.folder / "result.json", *self.folder.glob("working-*")):
            older.unlink(missing_ok=True)
        self.write("lock", {"nonce": os.urandom(16).hex(), "request": request, "folder": folder, "blocks": 0})

    def result(self) -> Mark:
        """What a run left for this lock's nonce."""
        nonce, result = self.read("lock").get("nonce"), self.read("result")
        return result if nonce and result.get("nonce") == nonce else {}

    def state(self) -> State:
        lock = self.read("lock")
        if not lock.get("nonce"):
            return "idle"
        ended: State | None = lock.get("ended")
        if ended:
            return ended
        if any(_age(beat) < _SILENCE_S for beat in self.folder.glob(f"working-{lock['nonce']}-*")):
            return "working"
        if result := self.result():
            return "passed" if result.get("informe") else "exhausted"
        return "expired" if time.time() - lock.get("time", 0) > _LOCK_LIFE_S else "armed"

    def describe(self) -> str:
        lock, result = self.read("lock"), self.result()
        blocks, informe, verdict = lock.get("blocks"), result.get("informe"), result.get("verdict")
        pieces = result.get("pieces", [])
        scope = ", ".join(pieces[:3]) + (f" (+{len(pieces) - 3})" if len(pieces) > 3 else "")
        scope += tr(" (in part)") if result.get("narrowed") else ""
        failure = " · ".join(filter(None, (result.get("cause"), result.get("failure"))))
        descriptions = {
            "idle": tr("not armed"),
            "armed": tr(
                "waiting for an informe; {blocks} of {max_blocks} blocks used", blocks=blocks, max_blocks=MAX_BLOCKS
            ),
            "working": tr("the pipeline is running"),
            "passed": tr(
                "informe delivered on {scope}, verdict {verdict}: {informe}",
                scope=scope,
                verdict=verdict,
                informe=informe,
            ),
            "exhausted": tr("the run ended with no informe: {failure}", failure=failure),
            "incident": tr(
                "INCIDENT: the agent stopped after {max_blocks} blocks with no informe. Nothing it said is an audit.",
                max_blocks=MAX_BLOCKS,
            ),
            "disarmed": tr("opened by hand: {reason}", reason=lock.get("reason")),
            "expired": tr("the lock expired with no informe"),
        }
        return descriptions[self.state()]

    def spend_block(self) -> int | None:
        """The number of this block, or None when all are used."""
        lock = self.read("lock")
        blocks = int(lock.get("blocks", 0)) + 1
        if blocks > MAX_BLOCKS:
            return None
        self.write("lock", lock | {"blocks": blocks})
        return blocks

    def end(self, state: State, **details: str) -> None:
        """Opens the lock, and logs how."""
        lock = self.read("lock")
        self.log(state, nonce=lock.get("nonce", ""), request=lock.get("request", ""), **details)
        self.write("lock", lock | {"ended": state} | details)

    def log(self, event: str, **details: str) -> None:
        entry = {"version": VERSION, "time": timestamp(), "event": event, "session": self.session} | details
        log_path().parent.mkdir(parents=True, exist_ok=True)
        with log_path().open("ab") as file:
            file.write(json.dumps(entry, ensure_ascii=False).encode("utf-8", "replace") + b"\n")


def forget_old_conversations() -> None:
    for conversation in Conversation.all():
        if _age(conversation.folder) > _KEEP_S:
            with suppress(OSError):
                for mark in conversation.folder.iterdir():
                    mark.unlink()
                conversation.folder.rmdir()


def _age(path: Path) -> float:
    try:
        return time.time() - path.stat().st_mtime
    except OSError:
        return float("inf")
