"""What a run tells GitHub. It waits in a file until the artifact is uploaded, since it links to it."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from content_audit.ci.check_change import CheckedChange
from content_audit.ci.github.comment import TEXT_BYTES, Push, push_of, update_comment
from content_audit.ci.github.resources import PullRequest
from content_audit.ci.github.runner import ActionsRunner, warn
from content_audit.ci.github.suggestions import Suggestion, suggest, suggestions_for
from content_audit.ci.host import ProposedChange, only_warning
from content_audit.ci.summary import describe, describe_failure
from content_audit.core.errors import AuditError
from content_audit.core.messages import Language, language, speaking, tr
from content_audit.core.records import build, to_json
from content_audit.core.result import Verdict
from content_audit.core.storage import write_atomically
from content_audit.repo.git import Git
from content_audit.reports.labels import MEANINGS

_FILE = "reports.json"
_STATES = {"pass": "success", "blocked": "failure", "review": "failure", "error": "error"}


@dataclass(frozen=True)
class JobReport:
    language: Language
    verdict: Verdict
    commit: str
    text: str
    pull: int | None = None
    """Where to comment. Absent when the token could not."""
    as_status: bool = False
    waiting: bool = False
    """For a maintainer to allow the model."""
    newsworthy: bool = True
    """A pull request with no content gets no comment, unless it has one already."""
    push: Push | None = None
    suggestions: tuple[Suggestion, ...] = ()
    enforced: bool = True


def save_reports(runner: ActionsRunner, *reports: JobReport) -> None:
    write_atomically(runner.folder / _FILE, json.dumps(to_json(reports)).encode())


def change_report(change: ProposedChange, judged: CheckedChange, git: Git, comment: bool) -> JobReport:
    result, pull = judged.run.result, _commentable(change, comment)
    suggestions = []
    if pull:
        with only_warning(warn, tr("The changes were not suggested.")):
            suggestions = suggestions_for(result, judged.workspace, git, change.head)
    return JobReport(
        language(),
        judged.verdict,
        change.head,
        describe(judged, TEXT_BYTES),
        pull,
        as_status=change.as_data,
        waiting=bool(judged.allowance) and judged.verdict == "review",
        newsworthy=bool(result.pieces or result.notices),
        push=None if judged.verdict == "error" else push_of(result, change.head),
        suggestions=tuple(suggestions),
        enforced=judged.enforced,
    )


def failure_report(change: ProposedChange, error: AuditError, comment: bool) -> JobReport:
    text = describe_failure(error)
    return JobReport(language(), "error", change.head, text, _commentable(change, comment), as_status=change.as_data)


def merged_reports(judged: CheckedChange) -> Iterator[JobReport]:
    """A piece that is stopped after its merge, such as a fork's, is reported where its author will see it."""
    after = tr("**Judged after the merge, on the default branch.**")
    for pull in dict.fromkeys(pull for pull, _ in judged.merged_in):
        own = judged.only({path for brought, path in judged.merged_in if brought == pull})
        text = f"{after}\n\n{describe(own, TEXT_BYTES)}"
        yield JobReport(language(), own.verdict, pull.head, text, pull.number, newsworthy=own.verdict != "pass")


def _commentable(change: ProposedChange, comment: bool) -> int | None:
    """A fork's own run has a token that cannot write."""
    pull = change.pull
    return pull.number if pull and comment and (change.as_data or not pull.from_fork) else None


def set_status(runner: ActionsRunner, commit: str, state: str, description: str) -> None:
    status = {"state": state, "context": runner.name, "description": description, "target_url": runner.run_url}
    runner.api.send("POST", f"statuses/{commit}", status)


def publish_reports(runner: ActionsRunner, artifact_url: str) -> None:
    """Raises only when the status, which is the gate itself, cannot be set."""
    file = runner.folder / _FILE
    for report in (build(JobReport, saved) for saved in (json.loads(file.read_bytes()) if file.is_file() else ())):
        with speaking(report.language):
            if report.as_status and not report.enforced:
                said = tr("Report only. {meaning}", meaning=MEANINGS[report.verdict])
                set_status(runner, report.commit, "success", said)
            elif report.waiting:
                wait = tr("A maintainer must allow the model's audit.")
                set_status(runner, report.commit, "pending", wait)
            elif report.as_status:
                set_status(runner, report.commit, _STATES[report.verdict], str(MEANINGS[report.verdict]))
            if report.pull:
                with only_warning(warn, tr("The comment was not updated.")):
                    _comment(runner, report, report.pull, artifact_url or runner.run_url)


def _comment(runner: ActionsRunner, report: JobReport, pull: int, artifact_url: str) -> None:
    if runner.api.get(PullRequest, f"pulls/{pull}").head.sha != report.commit:
        return  # A later push has its own run, which may have finished first.
    links = tr(
        "Commit {commit} · [the informe]({artifact_url}) · [the run]({run_url})",
        commit=report.commit[:7],
        artifact_url=artifact_url,
        run_url=runner.run_url,
    )
    update_comment(runner.api, pull, runner.name, f"{report.text}\n{links}\n", report.push, create=report.newsworthy)
    with only_warning(warn, tr("The changes were not suggested.")):
        suggest(runner.api, pull, report.commit, report.suggestions)
