"""Whether a statement is about the bytes that a piece has now."""

from collections.abc import Mapping
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from content_audit.core.result import PieceResult
from content_audit.engine.workspace import Workspace
from content_audit.seal.informe import Informe
from content_audit.site.piece import Piece


class _Commit(NamedTuple):
    age: int
    """How many commits came after it."""
    time: float


class Coverage:
    """A version 1 digest left out some pictures and included files. It holds until git shows one of them changing."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def changed_files(self, piece: Piece, sealed: PieceResult, informe: Informe) -> list[str]:
        """Empty when the statement covers the piece."""
        if sealed.digest == piece.digest:
            return []
        paths = sorted(piece.files.keys() | sealed.files.keys())
        changed = [path for path in paths if piece.files.get(path) != sealed.files.get(path)]
        if informe.version > 1:
            return changed
        left_out = piece.shown - sealed.files.keys()
        if covered := [path for path in changed if path not in left_out]:
            return covered
        return [path for path in changed if self._changed_after(path, sealed.files, informe.time)]

    def _changed_after(self, path: str, covered: Mapping[str, str], sealed_at: str) -> bool:
        if self._workspace.git is None:
            return False
        if path in self._uncommitted:
            return self._uncommitted.isdisjoint(covered)
        # A pull request is sealed before it is merged, so what came with the sealed files is not later than them.
        last, arrivals = self._last_commits.get(path), (self._last_commits.get(file) for file in covered)
        newer = last is not None and all(last.age < arrival.age for arrival in arrivals if arrival)
        return newer and last is not None and last.time > datetime.fromisoformat(sealed_at).timestamp()

    @cached_property
    def _uncommitted(self) -> set[str]:
        workspace = self._workspace
        changes = Workspace(workspace.root, workspace.git, workspace.site).changes
        return {path for change in changes for path in change if path}

    @cached_property
    def _last_commits(self) -> dict[str, _Commit]:
        """The last commit of this branch that changed each file."""
        git, frame = self._workspace.git, self._workspace.frame
        if git is None or not git.find_commit("HEAD"):
            return {}
        log = ("log", "--first-parent", "-m", "--no-renames", "--no-show-signature", "--name-only", "-z")
        found: dict[str, _Commit] = {}
        commit = _Commit(-1, 0)
        for field in git.names(*log, "--format=/%ct", "HEAD", "--"):
            if (name := field.removeprefix("\n")).startswith("/"):  # No path starts with a slash.
                commit = _Commit(commit.age + 1, float(name[1:]))
            else:
                found.setdefault(frame.from_top(name), commit)
        return found
