"""Workflow commands that annotate the lines in GitHub Actions, then the terminal's report for the log."""

import os

from content_audit.core.result import SEVERITIES, Finding, RunResult
from content_audit.reports import labels, text

_LEVELS = {"block": "error", "review": "warning", "advice": "notice"}
_SHOWN_PER_LEVEL = 10
_MESSAGE_LIMIT = 4000


def render(result: RunResult, *, prefix: str = "") -> str:
    """`prefix` is the root as seen from the top of the repository, which is where GitHub looks for the files."""
    findings = [finding for piece in result.pieces for finding in labels.worth_showing(piece.findings)]
    lines = []
    for severity in SEVERITIES:
        # GitHub drops the rest; the report below and the job summary have them all.
        shown = sorted((f for f in findings if f.severity == severity), key=lambda f: bool(f.inherited))
        lines += [_annotation(finding, prefix) for finding in shown[:_SHOWN_PER_LEVEL]]
    return "\n".join([*lines, render_log(result)])


def render_log(result: RunResult) -> str:
    """For a job that runs on another commit than the one it judges, where annotations would mark the wrong lines."""
    notices = (command("warning", notice, title="content-audit") for notice in result.notices)
    return "\n".join([*notices, inert(text.render(result))])


def inert(output: str) -> str:
    """The runner obeys commands anywhere in a log, so a writer's text goes between these two lines."""
    token = os.urandom(16).hex()
    return f"::stop-commands::{token}\n{output.rstrip()}\n::{token}::\n"


def command(level: str, message: str, **properties: object) -> str:
    listed = ",".join(f"{name}={_property(str(value))}" for name, value in properties.items() if value is not None)
    return f"::{level} {listed}::{_data(message[:_MESSAGE_LIMIT])}"


def _annotation(finding: Finding, prefix: str) -> str:
    one_line = finding.end_line in (None, finding.line)
    parts = (finding.in_words, finding.fix, labels.wording(finding), labels.standing(finding), labels.way_out(finding))
    return command(
        _LEVELS[finding.severity],
        "\n".join(labels.plain(part) for part in parts if part),
        file=labels.plain(prefix + finding.path),
        line=finding.line,
        endLine=finding.end_line,
        col=finding.column if one_line else None,
        endColumn=finding.end_column - 1 if one_line and finding.end_column else None,
        title=f"content-audit {finding.rule}" + (f" ({finding.point})" if finding.point else ""),
    )


def _data(value: str) -> str:
    return value.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A").replace("##[", "##\u2060[")


def _property(value: str) -> str:
    return _data(value).replace(":", "%3A").replace(",", "%2C")
