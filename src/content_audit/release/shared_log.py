"""The decision log and the tickets in a branch, so that several machines keep one record.

    v1/decisions.jsonl
    v1/tickets/<id>.dsse.json

A line counts once it is pushed. Git accepts only one of two pushes that build on the same commit, which keeps two
machines from spending one ticket.
"""

import os
import tempfile
from collections.abc import Mapping
from pathlib import Path

from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.repo.git import Git, GitError

_NO_DEPLOYMENT = b'{"git": {"deploymentEnabled": false}}\n'
_AUTHOR = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "content-audit"), ("EMAIL", "content-audit@localhost"))
}
_NO_PROMPT = {"GIT_TERMINAL_PROMPT": "0"}


class SharedLog:
    def __init__(self, git: Git, site_prefix: str, remote: str, branch: str) -> None:
        self.name = f"{remote}/{branch}"
        self._git = git
        self._site_prefix = site_prefix
        self._remote = remote
        self._ref = f"refs/heads/{branch}"
        self._tracking = f"refs/remotes/{remote}/{branch}"
        self._tip: str | None = None

    def fetch(self) -> None:
        git, remote = self._git, self._remote
        try:
            self._tip = (
                git.text("ls-remote", "--", remote, self._ref, environment=_NO_PROMPT).partition("\t")[0] or None
            )
            if self._tip and self._tip != git.find_commit(self._tracking):
                wanted = f"+{self._ref}:{self._tracking}"
                git.run("fetch", "--quiet", "--no-tags", "--no-write-fetch-head", "--", remote, wanted)
                self._tip = git.commit(self._tracking)
        except GitError as error:
            raise self._unreachable(error) from None
        if self._tip and git.attempt(
            "rev-parse", "--verify", "--quiet", f"{self._tip}:{self._site_prefix}{CONFIG_NAME}"
        ):
            raise AuditError(
                tr("`{branch}` holds the site itself", branch=self.name),
                fix=tr("Give `publish.branch` a branch of its own."),
            )

    def read(self, name: str) -> bytes | None:
        """As of the last fetch by any run."""
        found = self._git.attempt(
            "rev-parse", "--verify", "--quiet", f"{self._tip or self._tracking}:{self._path(name)}"
        )
        return self._git.blob(found) if found else None

    @property
    def exists(self) -> bool:
        return self._tip is not None

    def push(self, files: Mapping[str, bytes]) -> bool:
        """Adds them to what was fetched. False, with the branch fetched again, when another machine pushed first."""
        built_on = self._tip
        commit = self._commit({self._path(name): data for name, data in files.items()})
        try:
            self._git.run(
                "push", "--quiet", "--no-verify", "--", self._remote, f"{commit}:{self._ref}", environment=_NO_PROMPT
            )
        except GitError as error:
            self.fetch()
            if self._tip == built_on:
                raise self._unreachable(error) from None
            # The push may have arrived, and only its answer been lost.
            return self._tip == commit
        self._tip = commit
        self._git.attempt("update-ref", self._tracking, commit)
        return True

    def _commit(self, files: Mapping[str, bytes]) -> str:
        git = self._git
        if not self._tip:  # Vercel would try to build the branch as a site.
            files = {"vercel.json": _NO_DEPLOYMENT, f"{self._site_prefix}vercel.json": _NO_DEPLOYMENT, **files}
        blobs = {name: git.text("hash-object", "-w", "--stdin", stdin=data) for name, data in files.items()}
        rows = "".join(f"100644 {blob}\t{name}\0" for name, blob in blobs.items())
        with tempfile.TemporaryDirectory() as scratch:
            own_index = {"GIT_INDEX_FILE": str(Path(scratch, "index"))}
            git.run("read-tree", self._tip or "--empty", environment=own_index)
            git.run("update-index", "--add", "-z", "--index-info", stdin=rows.encode(), environment=own_index)
            tree = git.text("write-tree", environment=own_index)
        # Two machines that log the same thing in the same second must not make the same commit: both pushes would pass.
        message = f"[skip ci] Log a decision\n\nRun: {os.urandom(8).hex()}"
        parents = ("-p", self._tip) if self._tip else ()
        return git.text("commit-tree", "--no-gpg-sign", tree, *parents, "-m", message, environment=_AUTHOR)

    def _path(self, name: str) -> str:
        return f"{self._site_prefix}v1/{name}"

    def _unreachable(self, error: GitError) -> AuditError:
        return AuditError(
            tr("the log in `{branch}` cannot be reached. {cause}", branch=self.name, cause=error.cause),
            fix=tr("Check that this machine can push to `{remote}`, and try again.", remote=self._remote),
        )
