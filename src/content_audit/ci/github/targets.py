"""Works out from GitHub's event what must be checked."""

from content_audit.ci.approvals import OWN_MARK, Permissions
from content_audit.ci.github.host import QUEUE, GitHub, queued_pull
from content_audit.ci.github.resources import PullRequest, WorkflowRun
from content_audit.ci.github.runner import ActionsRunner, say
from content_audit.ci.host import Merged, ProposedChange
from content_audit.core.errors import AuditError
from content_audit.core.messages import Text, tr
from content_audit.engine.workspace import Workspace

HOW_TO_RELEASE = Text(
    "A release starts by itself only after a push. To release this now, choose Actions, the release workflow, Run "
    "workflow."
)


def target_of(host: GitHub) -> ProposedChange | Merged | None:
    """None when the event asks for no verdict. That is never so for an event whose job can be a required check."""
    runner = host.runner
    event, name = runner.event, runner.event_name
    before = event.before if (event.before or "").strip("0") else None  # All zeros on a first push.
    merged = Merged(before, None if name == "push" else HOW_TO_RELEASE)
    if event.pull_request and name == "pull_request_target":
        return _as_data(runner, event.pull_request)
    if pull := event.pull_request:
        return ProposedChange(pull.base.ref, pull.head.sha, pull.as_pull())
    if group := event.merge_group:
        return ProposedChange(
            group.base_ref.removeprefix("refs/heads/"),
            group.head_sha,
            queued=True,
            queued_pull=queued_pull(group.head_ref),
        )
    if event.workflow_run:
        return _of_run(runner, event.workflow_run)
    if name == "issue_comment":
        pull = commented_pull(host)
        return None if pull is None else merged if pull.merged_at else _as_data(runner, pull)
    if event.deleted:
        return None
    # The whole branch, not `before..after`: that range is unknown on a first push and wrong after a forced one.
    return (
        merged if runner.on_default_branch else ProposedChange(runner.default_branch, host.checkout.git.commit("HEAD"))
    )


def commented_pull(host: GitHub) -> PullRequest | None:
    """None unless a maintainer commented on an open or merged pull request: a stranger starts nothing."""
    runner = host.runner
    issue, comment = runner.event.issue, runner.event.comment
    if not (issue and issue.pull_request and comment and comment.user):
        return None
    # With a person's token, our own comment is a maintainer's, and each run would start another.
    if (comment.body or "").startswith(OWN_MARK):
        return None
    if not Permissions(host, Workspace.open().policy.config.approvers).maintains(comment.user.as_commenter()):
        login = comment.user.login
        say(tr("`{login}` may not approve here.", login=login))
        return None
    pull = runner.api.get(PullRequest, f"pulls/{issue.number}")
    return pull if pull.state == "open" or pull.merged_at else None


def _of_run(runner: ActionsRunner, run: WorkflowRun) -> ProposedChange | None:
    """Only the commit is taken from that run, which the pull request controls."""
    branch, owner = run.head_branch or "", run.head_repository and run.head_repository.full_name.partition("/")[0]
    if run.event == "merge_group":
        if not branch.startswith(f"{QUEUE}/{runner.default_branch}/"):
            return None
        return ProposedChange(
            runner.default_branch, run.head_sha, queued=True, queued_pull=queued_pull(branch), as_data=True
        )
    if run.event != "pull_request":
        raise AuditError(
            tr("a run of `{event}` names no change", event=run.event),
            fix=tr("Follow the workflow in strict-trigger.yml."),
        )
    # The event lists no pull request for a fork.
    pulls = runner.api.each(PullRequest, "pulls", state="open", head=f"{owner}:{branch}", base=runner.default_branch)
    return next((_as_data(runner, pull) for pull in pulls if pull.head.sha == run.head_sha), None)


def _as_data(runner: ActionsRunner, pull: PullRequest) -> ProposedChange | None:
    """Any writer can make a branch with a lax policy, and a status belongs to the commit, whatever its base."""
    if pull.base.ref != runner.default_branch:
        return None
    return ProposedChange(pull.base.ref, pull.head.sha, pull.as_pull(), as_data=True)
