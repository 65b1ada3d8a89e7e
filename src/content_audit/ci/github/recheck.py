"""After a pasted line, run the pull request's own check again: a comment's job cannot be the required one."""

from collections.abc import Callable, Iterable
from time import sleep
from urllib.parse import quote

from content_audit.ci.github.api import Api, ApiError
from content_audit.ci.github.host import GitHub
from content_audit.ci.github.resources import WorkflowRun
from content_audit.ci.github.runner import say, warn
from content_audit.ci.github.targets import HOW_TO_RELEASE, commented_pull
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr

_POLL_S = 15
_POLLS = 100


def recheck(host: GitHub, releases: Callable[[], Iterable[str]]) -> None:
    """`releases` gives the file names of the workflows that a merge's run would have started."""
    runner = host.runner
    pull, api = commented_pull(host), runner.api
    if pull is None:
        return
    workflow = api.get(WorkflowRun, f"actions/runs/{runner.run_id}").workflow_id
    merged, path = {"event": "push", "branch": runner.default_branch}, f"actions/workflows/{workflow}/runs"
    query = merged if pull.merged_at else {"event": "pull_request", "head_sha": pull.head.sha}
    run = next(api.each(WorkflowRun, path, under="workflow_runs", **query), None)
    if run is None:
        raise AuditError(tr("there is no run to repeat"), fix=tr("Push a commit, even an empty one."))
    # GitHub repeats no run that is still going, and that run may have read the comments already.
    run = _finished(api, run, run.run_attempt)
    _repeat(api, run)
    say(tr("Run {run} is being repeated.", run=run.id))
    if pull.merged_at and (files := list(releases())):
        # A run that the job's token repeats wakes no other workflow. That token may still start one by name.
        repeated = _finished(api, run, run.run_attempt + 1)
        if repeated.status != "completed" or repeated.run_attempt == run.run_attempt:
            warn(str(HOW_TO_RELEASE))
        elif repeated.conclusion == "success":
            for file in files:
                api.send("POST", f"actions/workflows/{quote(file)}/dispatches", {"ref": runner.default_branch})
                say(tr("The release in {file} was started.", file=file))


def _finished(api: Api, run: WorkflowRun, attempt: int) -> WorkflowRun:
    """The run when that attempt has ended, or as it stands when the wait runs out."""
    for _ in range(_POLLS):
        if run.status == "completed" and run.run_attempt >= attempt:
            break
        sleep(_POLL_S)
        run = api.get(WorkflowRun, f"actions/runs/{run.id}")
    return run


def _repeat(api: Api, run: WorkflowRun) -> None:
    try:
        api.send("POST", f"actions/runs/{run.id}/{'rerun-failed-jobs' if run.conclusion == 'failure' else 'rerun'}")
    except ApiError as error:
        if api.get(WorkflowRun, f"actions/runs/{run.id}").status == "completed" or run.status != "completed":
            raise AuditError(error.cause, fix=f"{error.fix} {tr('Push a commit, even an empty one.')}") from None
        # Another comment has just started it again, and it will read this one too.
