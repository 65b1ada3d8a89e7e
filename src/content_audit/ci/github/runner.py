"""The job that we run in: its event, its folders, its log, its summary and its outputs."""

import json
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from content_audit.ci.github.api import Api
from content_audit.ci.github.resources import Event
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import RecordError, build
from content_audit.reports.github import command
from content_audit.reports.labels import plain

SUMMARY_BYTES = 2**20

_CACHE_IS_READ_ONLY = ("workflow_run", "issue_comment", "pull_request_target")


class ActionsRunner:
    def __init__(self, name: str) -> None:
        if not re.fullmatch(r"[A-Za-z0-9][A-Za-z0-9._-]*", name):
            raise AuditError(
                tr("`{name}` cannot name an artifact", name=name), fix=tr("In `name`, use letters, digits and hyphens.")
            )
        self.name = name
        self.folder = Path(variable("RUNNER_TEMP"), "content-audit", name)
        self.out = self.folder / "informe"
        self.event_name = variable("GITHUB_EVENT_NAME")
        self.server = variable("GITHUB_SERVER_URL")
        self.repository = variable("GITHUB_REPOSITORY")
        self.token = os.environ.get("GITHUB_TOKEN", "")
        self.api = Api(variable("GITHUB_API_URL"), self.repository, self.token)
        self.run_id = variable("GITHUB_RUN_ID")
        self.run_url = f"{self.server}/{self.repository}/actions/runs/{self.run_id}"

    @cached_property
    def event(self) -> Event:
        file = variable("GITHUB_EVENT_PATH")
        try:
            return build(Event, json.loads(Path(file).read_bytes()), ignore_unknown=True)
        except (ValueError, RecordError) as error:
            cause = tr("this is not an event of GitHub's: {error}", error=error)
            raise AuditError(cause, path=file) from None

    @property
    def default_branch(self) -> str:
        return self.event.repository.default_branch

    @property
    def on_default_branch(self) -> bool:
        return variable("GITHUB_REF") == f"refs/heads/{self.default_branch}"

    @property
    def may_save_cache(self) -> bool:
        """GitHub keeps the default branch's cache from the events that a stranger can cause."""
        return self.event_name not in _CACHE_IS_READ_ONLY

    def artifact_name(self, pull: int | None = None) -> str:
        """A pull request's number in the name lets a later run find its seals with one query."""
        return f"{self.name}-informe" + (f"-pr-{pull}" if pull else "")

    def output(self, name: str, value: object) -> None:
        _append("GITHUB_OUTPUT", f"{name}={plain(str(value))}\n")

    def summarise(self, markdown: str) -> None:
        _append("GITHUB_STEP_SUMMARY", markdown + "\n")


def variable(name: str) -> str:
    if value := os.environ.get(name):
        return value
    raise AuditError(
        tr("{name} is not set: this command is for GitHub Actions", name=name),
        fix=tr("Elsewhere, use `content-audit check --base REF`."),
    )


def say(message: str, level: str = "notice") -> None:
    print(command(level, plain(message), title="content-audit"), flush=True)


def warn(message: str) -> None:
    say(message, "warning")


@contextmanager
def environment(values: Mapping[str, str]) -> Iterator[None]:
    before = {name: os.environ.get(name) for name in values}
    os.environ.update(values)
    try:
        yield
    finally:
        for name, value in before.items():
            if value is None:
                del os.environ[name]
            else:
                os.environ[name] = value


def _append(file_variable: str, text: str) -> None:
    with Path(variable(file_variable)).open("a", encoding="utf-8", errors="replace", newline="") as file:
        file.write(text)
