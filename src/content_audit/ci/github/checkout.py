"""The job's clone, deepened and brought up to date, whatever actions/checkout was told."""

import base64
import os
from contextlib import AbstractContextManager
from pathlib import Path

from content_audit.ci.github.runner import ActionsRunner, environment
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.engine.workspace import Workspace
from content_audit.repo.git import Git

REMOTE = "origin"


class Checkout:
    def __init__(self, runner: ActionsRunner) -> None:
        git = Git.find(Path.cwd().resolve())
        if git is None:
            raise AuditError(
                tr("there is no clone in this job", "no hay ningún clon en este job"),
                fix=tr("Put actions/checkout before this step.", "Pon actions/checkout antes de este paso."),
            )
        self.git = git
        self._runner = runner

    def authorised(self) -> AbstractContextManager[None]:
        """Gives git the token through its environment, so that the checkout need not keep it on the disk."""
        if not self._runner.token:
            return environment({})
        secret = base64.b64encode(f"x-access-token:{self._runner.token}".encode()).decode()
        first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
        values = {"GIT_CONFIG_COUNT": str(first + 2), "GIT_TERMINAL_PROMPT": "0"}
        # The empty value drops the header that a checkout may have kept: GitHub refuses two.
        for number, header in enumerate(("", f"Authorization: Basic {secret}"), first):
            values[f"GIT_CONFIG_KEY_{number}"] = f"http.{self._runner.server}/.extraheader"
            values[f"GIT_CONFIG_VALUE_{number}"] = header
        return environment(values)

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
