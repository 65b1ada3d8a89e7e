"""From the event to what must be judged."""

import re
from typing import NamedTuple

from content_audit.ci.github.checkout import Checkout
from content_audit.ci.github.resources import PullRequest, WorkflowRun
from content_audit.ci.github.runner import ActionsRunner, say
from content_audit.ci.github.slash_commands import OWN_MARK, People
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.engine.workspace import Workspace

_QUEUE = "gh-readonly-queue"
_QUEUED_PULL = re.compile(r"/pr-(\d+)-[0-9a-f]+$")


class ProposedChange(NamedTuple):
    """A commit that asks to enter a branch."""

    base_branch: str
    head: str
    pull: PullRequest | None = None
    queue_branch: str | None = None
    as_data: bool = False
    """The job is the default branch's, so the change is read from git's objects and the verdict is a commit status."""

    @property
    def number(self) -> int | None:
        return self.pull.number if self.pull else _number_in(self.queue_branch or "")

    def pulls(self, checkout: Checkout) -> list[int]:
        """Whose approvals count. A merge group also holds the pull requests ahead of it in the queue."""
        queued = checkout.remote_branches(f"{_QUEUE}/{self.base_branch}/*") if self.queue_branch else []
        return sorted(filter(None, {self.number, *map(_number_in, queued)}))


class Merged(NamedTuple):
    """What is already on the default branch."""


def target_of(runner: ActionsRunner, checkout: Checkout) -> ProposedChange | Merged | None:
    """None when the event asks for no verdict. That is never so for an event whose job can be a required check."""
    event, name = runner.event, runner.event_name
    if event.pull_request and name == "pull_request_target":
        return _as_data(runner, event.pull_request)
    if pull := event.pull_request:
        return ProposedChange(pull.base.ref, pull.head.sha, pull)
    if group := event.merge_group:
        return ProposedChange(group.base_ref.removeprefix("refs/heads/"), group.head_sha, queue_branch=group.head_ref)
    if event.workflow_run:
        return _of_run(runner, event.workflow_run)
    if name == "issue_comment":
        pull = commented_pull(runner)
        return None if pull is None else Merged() if pull.merged_at else _as_data(runner, pull)
    if event.deleted:
        return None
    # The whole branch, not `before..after`: that range is unknown on a first push and wrong after a forced one.
    return Merged() if runner.on_default_branch else ProposedChange(runner.default_branch, checkout.git.commit("HEAD"))


def commented_pull(runner: ActionsRunner) -> PullRequest | None:
    """None unless a maintainer commented on an open or merged pull request: a stranger starts nothing."""
    issue, comment = runner.event.issue, runner.event.comment
    if not (issue and issue.pull_request and comment and comment.user):
        return None
    # With a person's token, our own comment is a maintainer's, and each run would start another.
    if (comment.body or "").startswith(OWN_MARK):
        return None
    if not People(runner.api, Workspace.open().policy.config.approvers).maintains(comment.user):
        login = comment.user.login
        say(tr(f"`{login}` may not approve here.", f"`{login}` no puede aprobar aquí."))
        return None
    pull = runner.api.get(PullRequest, f"pulls/{issue.number}")
    return pull if pull.state == "open" or pull.merged_at else None


def _of_run(runner: ActionsRunner, run: WorkflowRun) -> ProposedChange | None:
    """Only the commit is taken from that run, which the pull request controls."""
    branch, owner = run.head_branch or "", run.head_repository and run.head_repository.full_name.partition("/")[0]
    if run.event == "merge_group":
        queued = branch.startswith(f"{_QUEUE}/{runner.default_branch}/")
        return (
            ProposedChange(runner.default_branch, run.head_sha, queue_branch=branch, as_data=True) if queued else None
        )
    if run.event != "pull_request":
        raise AuditError(
            tr(f"a run of `{run.event}` names no change", f"una ejecución de `{run.event}` no señala ningún cambio"),
            fix=tr("Follow the workflow in strict-trigger.yml.", "Sigue el workflow de strict-trigger.yml."),
        )
    # The event lists no pull request for a fork.
    pulls = runner.api.each(PullRequest, "pulls", state="open", head=f"{owner}:{branch}", base=runner.default_branch)
    return next((_as_data(runner, pull) for pull in pulls if pull.head.sha == run.head_sha), None)


def _as_data(runner: ActionsRunner, pull: PullRequest) -> ProposedChange | None:
    """Any writer can make a branch with a lax policy, and a status belongs to the commit, whatever its base."""
    if pull.base.ref != runner.default_branch:
        return None
    return ProposedChange(pull.base.ref, pull.head.sha, pull, as_data=True)


def _number_in(queue_branch: str) -> int | None:
    found = _QUEUED_PULL.search(queue_branch)
    return int(found[1]) if found else None
