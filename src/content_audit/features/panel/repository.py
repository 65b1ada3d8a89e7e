"""The repository as it is now. What was read is kept until a file, a commit or a seal changes."""

import time
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from pathlib import Path

from content_audit.core.errors import AuditError
from content_audit.core.messages import language, speaking
from content_audit.engine.workspace import Workspace
from content_audit.publishing.agenda import Agenda
from content_audit.publishing.context import PublishContext
from content_audit.release.decision_log import Log
from content_audit.repo.disk_state import DiskWatch

_SECONDS_BETWEEN_FETCHES = 30


class ServedSite:
    """For one thread at a time."""

    def __init__(self, workspace: Workspace) -> None:
        self.root: Path = workspace.root
        self.unreachable: AuditError | None = None
        """Why the shared log could not be fetched the last time."""
        self._watch = DiskWatch(workspace.root, workspace.git)
        self._context = PublishContext(workspace)
        self._seals = self._seals_now()
        self._is_stale = False
        self._agendas: dict[str, Agenda] = {}
        """By language, since an agenda remembers its messages."""
        self._next_fetch = 0.0

    def agenda(self) -> Agenda:
        seals, self._seals = self._seals, self._seals_now()
        self._is_stale |= self._watch.changed() or seals != self._seals
        if self._is_stale:
            with speaking(language()):  # Opening it sets the configuration's language.
                context = PublishContext(Workspace.open(self.root))
            context.release.ledger.remember(self._context.release.ledger)
            if context.config == self._context.config:
                context.log_folder = self._context.log_folder
            self._context, self._agendas, self._is_stale = context, {}, False
            self._seals = self._seals_now()
        if language() not in self._agendas:
            self._agendas[language()] = Agenda(self._context)
        return self._agendas[language()]

    @contextmanager
    def log(self) -> Iterator[Log]:
        """For reading. A shared log may be some seconds old, so that a page does not wait for the remote each time."""
        if self._context.config.remote and time.monotonic() >= self._next_fetch:
            try:
                with self._context.log():
                    self.unreachable = None
            except AuditError as error:
                self.unreachable = error
            self._next_fetch = time.monotonic() + _SECONDS_BETWEEN_FETCHES
        with self._context.log(fetch=False) as log:
            yield log

    def _seals_now(self) -> Hashable:
        workspace = self._context.workspace
        branch = workspace.policy.config.seal.branch
        refs = ("for-each-ref", "--format=%(objectname)", f"refs/heads/{branch}", f"refs/remotes/*/{branch}")
        return workspace.git and workspace.git.attempt(*refs), frozenset(workspace.store.envelope_ids())
