"""What several commands share: flags, printing and progress."""

import argparse
import json
import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from content_audit.core.records import to_json
from content_audit.core.result import RunResult
from content_audit.engine.workspace import Workspace
from content_audit.gates.base import Progress

FORMATS = ("text", "json", "markdown", "github", "sarif")
_QUIET_SECONDS = 1.0
_SECONDS_BETWEEN = {True: 0.1, False: 10.0}


def add_format(parser: argparse.ArgumentParser, formats: tuple[str, ...] = FORMATS) -> None:
    parser.add_argument("--format", choices=formats, default=formats[0], help="the exit code is the same in all")


def add_key(parser: argparse.ArgumentParser, *, unsigned: bool = True) -> None:
    group = parser.add_mutually_exclusive_group()
    about = "sign with this key (default: CONTENT_AUDIT_KEY, else this machine's own key)"
    group.add_argument("--key", type=Path, metavar="FILE", help=about)
    if unsigned:
        group.add_argument("--unsigned", action="store_true", help="write the informe with no seal")


def comma_list(value: str) -> tuple[str, ...]:
    return tuple(item.strip() for item in value.split(",") if item.strip())


def print_json(value: object) -> None:
    """Indented for a person; a program gets it faster without."""
    indent = 2 if sys.stdout.isatty() else None
    emit(json.dumps(to_json(value), ensure_ascii=False, check_circular=False, indent=indent) + "\n")


def print_result(result: RunResult, output: str, workspace: Workspace) -> None:
    if output == "json":
        print_json(result)
    elif output == "text":
        from content_audit.reports import text

        emit(text.render(result, colour=wants_colour()))
    elif output == "markdown":
        from content_audit.reports import markdown

        emit(markdown.render(result))
    elif output in ("github", "github-log"):
        from content_audit.reports import github

        emit(github.render(result, prefix=workspace.frame.prefix) if output == "github" else github.render_log(result))
    else:
        from content_audit.engine.rule_list import all_rules
        from content_audit.reports import sarif

        emit(sarif.render(result, all_rules(), prefix=workspace.frame.prefix))


def emit(text: str) -> None:
    """A reader that leaves early, such as `head`, does not change the verdict."""
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def say(*lines: str) -> None:
    """Each as one harmless line, since any of them may quote a writer's text."""
    from content_audit.reports.labels import plain_lines

    emit(plain_lines(lines))


def wants_colour() -> bool:
    if os.environ.get("NO_COLOR"):
        return False
    return bool(os.environ.get("FORCE_COLOR")) or (sys.stdout.isatty() and os.environ.get("TERM") != "dumb")


@contextmanager
def progress_line() -> Iterator[Progress]:
    """Progress on standard error, and only once the run has lasted long enough to wonder about."""
    terminal, due, width = sys.stderr.isatty(), time.monotonic() + _QUIET_SECONDS, 0

    def show(label: str, done: int, total: int) -> None:
        nonlocal due, width
        if (now := time.monotonic()) >= due:
            due, line = now + _SECONDS_BETWEEN[terminal], f"{label}: {done}/{total}"
            print(f"\r{line:<{width}}" if terminal else line, end="" if terminal else "\n", file=sys.stderr, flush=True)
            width = max(width, len(line))

    try:
        yield show
    finally:
        if terminal and width:
            print(f"\r{'':<{width}}\r", end="", file=sys.stderr, flush=True)
