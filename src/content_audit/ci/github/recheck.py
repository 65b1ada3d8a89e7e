"""After a pasted line, run the pull request's own check again: a comment's job cannot be the required one."""

import time

from content_audit.ci.github.api import ApiError
from content_audit.ci.github.host import GitHub
from content_audit.ci.github.resources import WorkflowRun
from content_audit.ci.github.runner import say
from content_audit.ci.github.targets import commented_pull
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr

_POLL_S = 15
_POLLS = 100


def recheck(host: GitHub) -> None:
    runner = host.runner
    pull, api = commented_pull(host), runner.api
    if pull is None:
        return
    workflow = api.get(WorkflowRun, f"actions/runs/{runner.run_id}").workflow_id
    merged, path = {"event": "push", "branch": runner.default_branch}, f"actions/workflows/{workflow}/runs"
    query = merged if pull.merged_at else {"event": "pull_request", "head_sha": pull.head.sha}
    run = next(api.each(WorkflowRun, path, under="workflow_runs", **query), None)
    push = tr("Push a commit, even an empty one.")
    if run is None:
        raise AuditError(tr("there is no run to repeat"), fix=push)
    # GitHub repeats no run that is still going, and that run may have read the comments already.
    for _ in range(_POLLS):
        if run.status == "completed":
            break
        time.sleep(_POLL_S)
        run = api.get(WorkflowRun, f"actions/runs/{run.id}")
    try:
        api.send("POST", f"actions/runs/{run.id}/{'rerun-failed-jobs' if run.conclusion == 'failure' else 'rerun'}")
    except ApiError as error:
        if api.get(WorkflowRun, f"actions/runs/{run.id}").status == "completed" or run.status != "completed":
            raise AuditError(error.cause, fix=f"{error.fix} {push}") from None
        # Another comment has just started it again, and it will read this one too.
    say(tr("Run {run} is being repeated.", run=run.id))
