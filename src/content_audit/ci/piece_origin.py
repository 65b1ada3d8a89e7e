"""Where the default branch's pieces came from: their pull requests, and their last releasable versions."""

from collections.abc import Sequence
from typing import NamedTuple

from content_audit.ci.host import Host, Pull, only_warning
from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.engine.workspace import Workspace
from content_audit.release.verify_release import Release
from content_audit.repo.git_trees import GitTree
from content_audit.site.site import Site

_VERSIONS_BACK = 20
_MOST_COMMITS = 200


class PieceBase(NamedTuple):
    commit: str
    skipped: int
    """How many later versions of the piece had no passing seal."""


class PieceOrigins:
    """First parents only: what the default branch itself has been."""

    def __init__(self, release: Release, host: Host) -> None:
        self._now = release.workspace
        self._host = host
        self._git = host.checkout.git
        self._workspaces: dict[str, Workspace] = {}
        self._releases: dict[str, Release] = {}

    def before_the_gate(self) -> str | None:
        """What is older than the configuration is the archive: `adopt` takes it in, and no model is paid for it."""
        commits = self._changes_to([CONFIG_NAME], "HEAD")
        return self._git.find_commit(f"{commits[-1]}^") if commits else None

    def pulls_of(self, paths: Sequence[str]) -> dict[str, list[Pull]]:
        """The pull requests that last changed each piece. A piece is left out when the host could not be asked."""
        by_commit: dict[str, list[Pull]] = {}
        found = {}
        with only_warning(self._host.warn, tr("Pull requests were not looked up.")):
            for path in paths:
                for commit in self._changes_to(self._files_of(path), "-1", "HEAD"):
                    if commit not in by_commit and len(by_commit) < _MOST_COMMITS:
                        by_commit[commit] = self._host.pulls_that_merged(commit)
                    if commit in by_commit:
                        found[path] = by_commit[commit]
        return found

    def base_of(self, path: str) -> PieceBase:
        """The last commit in which the piece was releasable, or absent. Nothing is inherited from any other version.

        So a typo fix does not get a blocked piece through, and is not stopped by an adopted one's old faults.
        """
        files, version = self._files_of(path), "HEAD"
        for skipped in range(_VERSIONS_BACK):
            changed = self._changes_to(files, "-1", version)
            if not changed or not (version := self._git.find_commit(f"{changed[0]}^") or ""):
                break
            old = next((change.old for change in self.since(version).changes if change.new == path), path)
            if old is None or not self._release_at(version).standing(old).stops_release:
                return PieceBase(version, skipped)
            files.append(old)
        return PieceBase(self._host.checkout.empty_commit(), skipped)

    def since(self, commit: str) -> Workspace:
        if commit not in self._workspaces:
            self._workspaces[commit] = Workspace(self._now.root, self._git, self._now.site, "branch", commit)
        return self._workspaces[commit]

    def _release_at(self, commit: str) -> Release:
        if commit not in self._releases:
            site = Site(GitTree(self._git, self._now.root, commit), self._now.policy)
            self._releases[commit] = Release(Workspace(self._now.root, self._git, site))
        return self._releases[commit]

    def _files_of(self, path: str) -> list[str]:
        try:
            return list(self._now.site.piece(path).files)
        except AuditError:  # The run reports it.
            return [path]

    def _changes_to(self, files: Sequence[str], *revisions: str) -> list[str]:
        """Newest first."""
        paths = filter(None, map(self._now.frame.to_top, files))
        return self._git.text("rev-list", "--first-parent", *revisions, "--", *paths).split()
