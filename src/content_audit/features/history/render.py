"""What `history` prints for a person."""

import shlex
import textwrap
from collections.abc import Iterator, Sequence
from datetime import datetime

from content_audit.core.messages import Text, tr, tr_plural
from content_audit.features.history.timeline import REMAINING, Correction, History, PastRun
from content_audit.reports.labels import STATUSES, plain_lines
from content_audit.reports.text import table

_CHANGES = {
    "fixed": Text("fixed"),
    "came_back": Text("came back"),
    "new": Text("new"),
    "open": Text("still open"),
    "not_asked": Text("not asked"),
    "excused": Text("now advice"),
    "dropped": Text("not required"),
}
_WOULD = {"fixed": Text("would fix"), "came_back": Text("would return")}
_SCOPES = {
    "partial": Text(" (partial)"),
    "trial": Text(" (trial)"),
    "rewrite": Text(" (rewrite, not applied)"),
}
_MESSAGE_WIDTH = 70
_TREND_LENGTH = 6


def describe(history: History) -> str:
    lines = [f"{history.path}: {tr_plural('{count} run', '{count} runs', count=len(history.runs))}"]
    for number, run in enumerate(history.runs, 1):
        lines += ["", f"{number}. {_heading(run)}", *(f"   {line}" for line in _details(run, history))]
    return plain_lines([*lines, "", *_closing(history)])


def describe_all(histories: Sequence[History]) -> str:
    heads = tr("piece,runs,last run,verdict,remaining run by run")
    rows = [_row(history, history.last) for history in histories if history.last]
    none = tr("No sealed run has judged any piece.")
    return plain_lines(table([heads.split(","), *rows]) if rows else [none])


def _row(history: History, last: PastRun) -> list[str]:
    counts = [str(run.remaining) for run in history.runs if run.scope in ("full", "partial")]
    trend = " → ".join(["…"] * (len(counts) > _TREND_LENGTH) + counts[-_TREND_LENGTH:])
    changed = tr(" (edited since)") if history.changed_since else ""
    return [history.path, str(len(history.runs)), _when(last), _verdict(last), trend + changed]


def _when(run: PastRun) -> str:
    return f"{datetime.fromisoformat(run.time).astimezone():%Y-%m-%d %H:%M}"


def _verdict(run: PastRun) -> str:
    return f"{STATUSES[run.verdict]}{_SCOPES.get(run.scope, '')}"


def _heading(run: PastRun) -> str:
    if run.scope == "adoption":
        return f"{_when(run)}  " + tr("adopted, not audited")
    left = tr("would remain") if run.scope in ("trial", "rewrite") else tr("remaining")
    return f"{_when(run)}  {_verdict(run)}, {left}: {run.remaining}"


def _details(run: PastRun, history: History) -> Iterator[str]:
    labels = _CHANGES | (_WOULD if run.scope in ("trial", "rewrite") else {})
    width = max(len(str(label)) for label in labels.values())
    for change, label in labels.items():
        for correction in run.corrections:
            if correction.change == change:
                yield f"{label!s:<{width}}  {_name(correction)}"
    notes = [*run.narrowed]
    if run.title and history.last and run.title != history.last.title:
        notes.append(f"«{run.title}»")
    if run.not_judged:
        notes.append(tr("points not judged: {not_judged}", not_judged=run.not_judged))
    if run.path != history.path:
        notes.append(tr("as {path}", path=run.path))
    if not run.verified:
        notes.append(tr("signature not checked: see --trust"))
    if notes:
        yield f"({'; '.join(notes)})"


def _name(correction: Correction) -> str:
    message = textwrap.shorten(correction.message, _MESSAGE_WIDTH, placeholder="…")
    return correction.point or f"{correction.rule}: {message}"


def _closing(history: History) -> Iterator[str]:
    command = f"content-audit {shlex.quote(history.path)}"
    if (last := history.last) is None:
        yield tr(
            "No sealed run has judged this piece. `{command}` makes one; `seals fetch` brings those of CI.",
            command=command,
        )
    else:
        yield tr("Corrections remaining: {remaining}", remaining=last.remaining)
        yield from (f"  {c.point or c.rule}: {c.fix}" for c in last.corrections if c.change in REMAINING)
        if last.not_judged:
            yield tr("Points not judged: {not_judged}", not_judged=last.not_judged)
    if history.changed_since:
        yield tr("The piece has changed since it was last judged.")
    if history.left_out:
        yield tr(
            "Seals left out, since no trusted key signed them: {left_out}. Name the key with --trust.",
            left_out=history.left_out,
        )
