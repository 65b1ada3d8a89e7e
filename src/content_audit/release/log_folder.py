"""Where a site's decision log is, and opening it for one run at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from content_audit.core.cache import content_key
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.storage import state_folder
from content_audit.engine.workspace import Workspace
from content_audit.release.decision_log import LOG_FILE, Log, ticket_file
from content_audit.release.shared_log import SharedLog

_LOCK_WAIT_S = 60


def site_folder(workspace: Workspace) -> Path:
    """Named after the first commit, so that a second clone or a move does not forget what was spent or frozen."""
    first = workspace.git and workspace.git.attempt("rev-list", "--first-parent", "--max-parents=0", "HEAD", "--")
    name = f"{first}:{workspace.frame.prefix}" if first else str(workspace.root)
    return state_folder() / "publishing" / content_key(name)[:16]


class LogFolder:
    """It remembers what it has read, so that opening a long log again is quick."""

    def __init__(self, workspace: Workspace) -> None:
        self._own = self._folder = site_folder(workspace)
        self._shared = None
        config = workspace.policy.config.publish
        if config.remote:
            if workspace.git is None:
                raise AuditError(tr("`publish.remote` needs a git repository"))
            self._shared = SharedLog(workspace.git, workspace.frame.prefix, config.remote, config.branch)
            self._folder = self._own / "shared" / content_key(config.branch)[:8]
        self._log = Log(self._folder, self._shared)

    @contextmanager
    def open(self, *, fetch: bool = True) -> Iterator[Log]:
        """Keeps other processes out until the block ends. Without `fetch`, a shared log is only good for reading."""
        self._own.mkdir(parents=True, exist_ok=True, mode=0o700)
        self._folder.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(self._own / "lock").acquire(timeout=_LOCK_WAIT_S)
        except Timeout:
            raise AuditError(
                tr("another run holds the decision log"), fix=tr("Try again when it ends."), path=str(self._own)
            ) from None
        with held:
            if self._shared and fetch:
                self._fetch(self._shared)
            self._log.read()
            if fetch:
                self._log.take_shared()
            yield self._log

    def _fetch(self, shared: SharedLog) -> None:
        """The first machine to share brings what it has logged so far, so that what it sent is not sent again."""
        shared.fetch()
        earlier = Log(self._folder if (self._folder / LOG_FILE).exists() else self._own)
        if earlier.path.exists() and not (shared.exists and shared.read(LOG_FILE) is not None):
            earlier.read()
            live = (one.ticket or "" for one in earlier.of("issued") if one.may_be_live())
            tickets = {ticket_file(ticket): data for ticket in live if (data := earlier.envelope(ticket))}
            shared.push({LOG_FILE: earlier.path.read_bytes(), **tickets})
