"""Listens on loopback and, if asked, sends what is due meanwhile."""

import contextvars
import signal
import socket
import threading
from collections.abc import Callable, Iterable
from contextlib import suppress

import uvicorn

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.engine.workspace import Workspace
from content_audit.features.panel.app import Panel, create_app
from content_audit.features.panel.repository import ServedSite
from content_audit.publishing.agenda_formats import entry_lines
from content_audit.publishing.due import run_due

DEFAULT_PORT = 8642

_SECONDS_BETWEEN_RUNS = 15


def listen(port: int | None) -> socket.socket:
    """With no port given, the usual one or else any that is free."""
    try:
        return socket.create_server(("127.0.0.1", DEFAULT_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        cause = tr("cannot listen on port {port}: {cause}", port=port, cause=error.strerror)
        raise AuditError(cause, fix=tr("Choose another with `--port`.")) from None


def serve(panel: Panel, listening: socket.socket, say: Callable[[Iterable[str]], None]) -> None:
    stop = threading.Event()
    sender = threading.Thread(target=contextvars.copy_context().run, args=(_keep_sending, panel, stop, say))
    if panel.sends_due:
        sender.start()
    threading.Thread(target=contextvars.copy_context().run, args=(_read_ahead, panel), daemon=True).start()
    # No access log: every address holds the secret.
    config = uvicorn.Config(
        create_app(panel), access_log=False, log_level="warning", proxy_headers=False, lifespan="off"
    )
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        uvicorn.Server(config).run([listening])
    finally:
        stop.set()
        if panel.sends_due:
            sender.join()  # A post that is being sent gets its line in the log.


def _read_ahead(panel: Panel) -> None:
    """While the person opens the address. Whatever is wrong, the first page says."""
    with panel.lock, suppress(AuditError):
        agenda = panel.repository.agenda()
        with panel.repository.log() as log:
            agenda.current(log)


def _keep_sending(panel: Panel, stop: threading.Event, say: Callable[[Iterable[str]], None]) -> None:
    """With its own reading of the repository, so that a slow sender holds up no page."""
    repository: ServedSite | None = None
    said: list[list[str]] = []
    while not stop.is_set():
        try:
            repository = repository or ServedSite(Workspace.open(panel.repository.root))
            agenda = repository.agenda()
            news = [list(entry_lines(report.entry, agenda.context.config)) for report in run_due(agenda)]
        except Exception as error:  # The next run may do better, and a thread that ended would send nothing more.
            news = [[tr("What is due could not be sent: {cause}", cause=error)]]
        for lines in news:
            if lines not in said:
                say(lines)
        said = news
        stop.wait(_SECONDS_BETWEEN_RUNS)
