"""What was asked and answered about one piece and task, as files. Without a folder it only keeps the sums."""

import json
import re
import threading
from pathlib import Path
from typing import Any

from content_audit.core.errors import AuditError
from content_audit.core.log import log
from content_audit.core.messages import tr
from content_audit.core.storage import write_atomically
from content_audit.llm.model_names import Model
from content_audit.llm.prompt import Brief
from content_audit.llm.providers.base import Reply, Request

TRACE_VERSION = 1

_LOGGED = ("model", "iteracion", "ending", "status", "input_tokens", "output_tokens", "cost_usd", "seconds")


class Trace:
    def __init__(self, folder: Path | None, about: str = "") -> None:
        self._about = about
        self._folder = folder
        self._events: list[dict[str, Any]] = []
        self.cost_usd: float | None = None

    def event(self, event: str, **values: Any) -> None:
        # What a server said stays in the trace, which is not printed.
        log(
            "%s: model %s %s",
            self._about,
            event,
            " ".join(f"{name}={values[name]}" for name in _LOGGED if values.get(name) is not None),
        )
        self._events.append({"version": TRACE_VERSION, "event": event, **values})
        self._write("trace.jsonl", "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in self._events))

    def request(self, model: Model, sent: Request, reply: Reply, cost_usd: float | None, seconds: float | None) -> None:
        if cost_usd is not None:
            self.cost_usd = (self.cost_usd or 0) + cost_usd
        self.event(
            "request",
            iteracion=sent.iteration,
            model=model.name,
            ending=reply.ending,
            said=None if reply.ending == "answer" else reply.text,
            input_tokens=reply.usage.all_input,
            output_tokens=reply.usage.output,
            cost_usd=cost_usd,
            seconds=seconds and round(seconds, 2),
        )

    def document(self, name: str, value: Any) -> None:
        self._write(name, json.dumps(value, ensure_ascii=False, indent=2) + "\n")

    def _write(self, name: str, text: str) -> None:
        if self._folder is None:
            return
        try:
            write_atomically(self._folder / name, text.encode("utf-8", "replace"))
        except OSError as error:
            raise AuditError(
                tr("the trace cannot be written: {cause}", cause=error.strerror),
                fix=tr("Pass a folder that you can write to with --out."),
                path=str(self._folder),
            ) from None


class Traces:
    """Hands out `<piece>/<task>`, numbered when a run asks about that pair more than once."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._taken: dict[tuple[str, str], list[str]] = {}

    def open(self, brief: Brief, name: str) -> Trace:
        about = f"{brief.task} of {brief.piece_id}"
        if self._folder is None:
            return Trace(None, about)
        piece, task = _folder_name(brief.piece_id), _folder_name(brief.task)
        key = f"{name} {brief.key}"
        with self._lock:
            keys = self._taken.setdefault((piece, task), [])
            if key not in keys:
                keys.append(key)
            number = keys.index(key) + 1
        return Trace(self._folder / piece / (task if number == 1 else f"{task}.{number}"), about)


def _folder_name(name: str) -> str:
    """An id comes from the piece, so it must not lead out of the folder or name a Windows device."""
    plain = re.sub(r"\W+", "-", name.lower()).strip("-")[:60] or "piece"
    return f"{plain}-" if re.fullmatch(r"con|prn|aux|nul|(com|lpt)\d", plain) else plain
