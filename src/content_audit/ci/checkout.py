"""The job's clone, deepened and brought up to date, however it was checked out."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from content_audit.engine.workspace import Workspace
from content_audit.repo.git import Git

REMOTE = "origin"


class Checkout:
    def __init__(self, git: Git, authorised: Callable[[], AbstractContextManager[None]]) -> None:
        """Inside `authorised()`, git may reach the remote."""
        self.git = git
        self.authorised = authorised

    def branch(self, name: str) -> str:
        """The commit that the branch is at now."""
        self._fetch(f"+refs/heads/{name}:refs/remotes/{REMOTE}/{name}")
        return self.git.commit(f"refs/remotes/{REMOTE}/{name}")

    def have(self, commit: str) -> str:
        """With its whole history: merge bases, earlier policies and earlier versions all need it."""
        if self.git.is_shallow() or not self.git.find_commit(commit):
            self._fetch(commit)
        return self.git.commit(commit)

    def revision(self, name: str) -> str:
        """A commit, or a tag or branch that the checkout left out."""
        if found := self.git.find_commit(name):
            return found
        self._fetch(name)
        return self.git.commit("FETCH_HEAD")

    def deepen(self) -> None:
        self.have(self.git.commit("HEAD"))

    def contains(self, commit: str, descendant: str = "HEAD") -> bool:
        return self.git.attempt("merge-base", "--is-ancestor", commit, descendant) is not None

    def fetch_seals(self, workspace: Workspace) -> None:
        with self.authorised():
            workspace.store.fetch(REMOTE)

    def remote_branches(self, pattern: str) -> list[str]:
        with self.authorised():
            return self.git.text("ls-remote", "--heads", "--", REMOTE, pattern).split()[1::2]

    def empty_commit(self) -> str:
        """A base from which every piece is new."""
        tree, person = self.git.text("mktree"), "content-audit <content-audit@localhost> 0 +0000"
        commit = f"tree {tree}\nauthor {person}\ncommitter {person}\n\nNothing\n"
        return self.git.text("hash-object", "-t", "commit", "-w", "--stdin", stdin=commit.encode())

    def _fetch(self, what: str) -> None:
        whole = ["--unshallow"] if self.git.is_shallow() else []
        with self.authorised():
            self.git.run("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", *whole, "--", REMOTE, what)
