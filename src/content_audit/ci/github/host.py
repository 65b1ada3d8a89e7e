"""GitHub as a `Host`: the job's clone, comments, permissions, the merge queue and artifacts."""

import base64
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager
from functools import cached_property
from io import BytesIO
from itertools import islice
from pathlib import Path
from urllib.parse import quote

from content_audit.ci.after_merge import can_release
from content_audit.ci.approvals import OWN_MARK
from content_audit.ci.checkout import REMOTE, Checkout
from content_audit.ci.github.api import ApiError
from content_audit.ci.github.resources import Artifact, CommentEdit, IssueComment, Permission, PullRequest
from content_audit.ci.github.runner import ActionsRunner, environment, warn
from content_audit.ci.host import Pull, PullComment
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.engine.workspace import Workspace
from content_audit.release.run_folder import ENVELOPE
from content_audit.release.seal_branch import keep_seals
from content_audit.release.verify_release import Release
from content_audit.repo.git import Git
from content_audit.seal.keys import Signer

QUEUE = "gh-readonly-queue"

_QUEUED_PULL = re.compile(r"/pr-(\d+)-[0-9a-f]+$")
_NEWEST_ARTIFACTS = 8
_ENVELOPE_BYTES = 128 * 2**20


class GitHub:
    name = "GitHub"

    def __init__(self, runner: ActionsRunner) -> None:
        self.runner = runner
        self._api = runner.api

    @cached_property
    def checkout(self) -> Checkout:
        git = Git.find(Path.cwd().resolve())
        if git is None:
            raise AuditError(tr("there is no clone in this job"), fix=tr("Put actions/checkout before this step."))
        return Checkout(git, self._authorised)

    def comments(self, pull: int) -> Iterator[PullComment]:
        for one in self._api.each(IssueComment, f"issues/{pull}/comments"):
            if one.user:
                yield PullComment(one.user.as_commenter(), one.body or "", one.created_at, self._was_edited(one))

    def _was_edited(self, comment: IssueComment) -> bool:
        """`updated_at` can move on a comment that nobody edited, so GitHub is asked about those that may count."""
        body = comment.body or ""
        if comment.updated_at == comment.created_at:
            return False
        if "/content-audit " not in body or body.startswith(OWN_MARK):
            return True
        try:
            return bool(self._api.node(CommentEdit, comment.node_id, "... on Comment { edited: lastEditedAt }").edited)
        except ApiError:
            return True

    def can_write(self, login: str) -> bool:
        try:
            found = self._api.get(Permission, f"collaborators/{quote(login)}/permission")
        except ApiError as error:
            if error.status != 404:
                raise
            return False
        return found.permission in ("admin", "write")

    def pulls_that_merged(self, commit: str) -> list[Pull]:
        return [pull.as_pull() for pull in self._api.each(PullRequest, f"commits/{commit}/pulls") if pull.merged_at]

    def queued_pulls(self, base_branch: str) -> list[int]:
        return list(filter(None, map(queued_pull, self.checkout.remote_branches(f"{QUEUE}/{base_branch}/*"))))

    def uploaded_seals(self, pull: int) -> Iterator[bytes]:
        name = self.runner.artifact_name(pull)
        listed = self._api.each(Artifact, "actions/artifacts", under="artifacts", name=name)
        return map(self._envelope_in, islice(filter(_may_be_signed, listed), _NEWEST_ARTIFACTS))

    def warn(self, message: str) -> None:
        warn(message)

    def keep_seals(self, signer: Signer | None) -> None:
        """Pushes them to their branch, if this job has a trusted key."""
        release = Release(Workspace.open())
        if not can_release(release, signer):
            return
        try:
            with self.checkout.authorised():
                keep_seals(release, REMOTE)
        except AuditError as error:
            branch = release.workspace.policy.config.seal.branch
            raise AuditError(
                tr("the seals were not kept: {error}", error=error),
                fix=tr("Give the job `contents: write`, let it push to `{branch}`, and run it again.", branch=branch),
            ) from None

    def _authorised(self) -> AbstractContextManager[None]:
        """Gives git the token through its environment, so that the checkout need not keep it on the disk."""
        if not self.runner.token:
            return environment({})
        secret = base64.b64encode(f"x-access-token:{self.runner.token}".encode()).decode()
        first = int(os.environ.get("GIT_CONFIG_COUNT") or 0)
        values = {"GIT_CONFIG_COUNT": str(first + 2), "GIT_TERMINAL_PROMPT": "0"}
        # The empty value drops the header that a checkout may have kept: GitHub refuses two.
        for number, header in enumerate(("", f"Authorization: Basic {secret}"), first):
            values[f"GIT_CONFIG_KEY_{number}"] = f"http.{self.runner.server}/.extraheader"
            values[f"GIT_CONFIG_VALUE_{number}"] = header
        return environment(values)

    def _envelope_in(self, artifact: Artifact) -> bytes:
        try:
            with zipfile.ZipFile(BytesIO(self._api.download(f"actions/artifacts/{artifact.id}/zip"))) as archive:
                return archive.open(ENVELOPE).read(_ENVELOPE_BYTES)
        except ApiError as error:
            if error.status not in (404, 410):
                raise
        except (zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, EOFError):
            pass
        return b""


def queued_pull(queue_branch: str) -> int | None:
    found = _QUEUED_PULL.search(queue_branch)
    return int(found[1]) if found else None


def _may_be_signed(artifact: Artifact) -> bool:
    """A fork's run has no key, and can give its artifact any name."""
    run = artifact.workflow_run
    return not artifact.expired and (run is None or run.head_repository_id == run.repository_id)
