"""Tells whether anything changed on the disk or in git, for the commands that keep running."""

import time
from collections.abc import Hashable
from pathlib import Path

from content_audit.core.errors import AuditError
from content_audit.repo.disk_trees import FolderTree
from content_audit.repo.git import Git

_LEAST_PAUSE_S = 0.4
_PAUSE_PER_LOOK = 25


class DiskWatch:
    """Asks git, so that it sees a commit and a branch switch, skips what git ignores, and works on any disk."""

    def __init__(self, root: Path, git: Git | None, ignored: Path | None = None) -> None:
        self._root = root
        self._git = git
        self._ignored = ignored
        self.pause_s = _LEAST_PAUSE_S
        """How long to wait between looks, so that watching a large site stays cheap."""
        self._state = self._look()

    def changed(self) -> bool:
        """Since the last call."""
        before, self._state = self._state, self._look()
        return before != self._state

    def _look(self) -> Hashable:
        started = time.perf_counter()
        try:
            head, files = self._listed()
        except AuditError as error:  # Git may be busy with a rebase or a clone.
            return str(error)
        watched = (file for file in files if not (self._ignored and file.is_relative_to(self._ignored)))
        state = head, frozenset((file, _stamp(file)) for file in watched)
        self.pause_s = max(_LEAST_PAUSE_S, _PAUSE_PER_LOOK * (time.perf_counter() - started))
        return state

    def _listed(self) -> tuple[Hashable, list[Path]]:
        """What git has recorded, and the files that may differ from it."""
        if (git := self._git) is None:
            return None, [self._root / path for path in FolderTree(self._root).paths()]
        rows = git.names("status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules")
        staged = tuple(row for row in rows if row[0] not in " ?")
        return (git.find_commit("HEAD"), staged), [git.top / row[3:] for row in rows]


def _stamp(file: Path) -> tuple[int, int] | None:
    try:
        facts = file.stat()
    except OSError:
        return None
    return facts.st_mtime_ns, facts.st_size
