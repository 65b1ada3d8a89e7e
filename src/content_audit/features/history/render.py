"""What `history` prints for a person."""

import shlex
import textwrap
from collections.abc import Iterator, Sequence
from datetime import datetime

from content_audit.core.messages import Text, tr
from content_audit.features.history.timeline import REMAINING, Correction, History, PastRun
from content_audit.reports.labels import STATUSES, count, plain_lines
from content_audit.reports.text import table

_CHANGES = {
    "fixed": Text("fixed", "corregido"),
    "came_back": Text("came back", "volvió"),
    "new": Text("new", "nuevo"),
    "open": Text("still open", "sigue"),
    "not_asked": Text("not asked", "sin revisar"),
    "excused": Text("now advice", "ahora consejo"),
    "dropped": Text("not required", "ya no se exige"),
}
_WOULD = {"fixed": Text("would fix", "corregiría"), "came_back": Text("would return", "volvería")}
_SCOPES = {
    "partial": Text(" (partial)", " (parcial)"),
    "trial": Text(" (trial)", " (prueba)"),
    "rewrite": Text(" (rewrite, not applied)", " (reescritura sin aplicar)"),
}
_MESSAGE_WIDTH = 70
_TREND_LENGTH = 6


def describe(history: History) -> str:
    lines = [f"{history.path}: {count(len(history.runs), Text('run', 'ejecución'), Text('runs', 'ejecuciones'))}"]
    for number, run in enumerate(history.runs, 1):
        lines += ["", f"{number}. {_heading(run)}", *(f"   {line}" for line in _details(run, history))]
    return plain_lines([*lines, "", *_closing(history)])


def describe_all(histories: Sequence[History]) -> str:
    heads = tr(
        "piece,runs,last run,verdict,remaining run by run",
        "pieza,ejecuciones,última,veredicto,pendientes en cada una",
    )
    rows = [_row(history, history.last) for history in histories if history.last]
    none = tr("No sealed run has judged any piece.", "Ninguna ejecución sellada ha juzgado ninguna pieza.")
    return plain_lines(table([heads.split(","), *rows]) if rows else [none])


def _row(history: History, last: PastRun) -> list[str]:
    counts = [str(run.remaining) for run in history.runs if run.scope in ("full", "partial")]
    trend = " → ".join(["…"] * (len(counts) > _TREND_LENGTH) + counts[-_TREND_LENGTH:])
    changed = tr(" (edited since)", " (editada después)") if history.changed_since else ""
    return [history.path, str(len(history.runs)), _when(last), _verdict(last), trend + changed]


def _when(run: PastRun) -> str:
    return f"{datetime.fromisoformat(run.time).astimezone():%Y-%m-%d %H:%M}"


def _verdict(run: PastRun) -> str:
    return f"{STATUSES[run.verdict]}{_SCOPES.get(run.scope, '')}"


def _heading(run: PastRun) -> str:
    if run.scope == "adoption":
        return f"{_when(run)}  " + tr("adopted, not audited", "adoptada, sin auditar")
    left = tr("would remain", "quedarían") if run.scope in ("trial", "rewrite") else tr("remaining", "pendientes")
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
        notes.append(tr(f"points not judged: {run.not_judged}", f"puntos sin juzgar: {run.not_judged}"))
    if run.path != history.path:
        notes.append(tr(f"as {run.path}", f"como {run.path}"))
    if not run.verified:
        notes.append(tr("signature not checked: see --trust", "firma sin comprobar: mira --trust"))
    if notes:
        yield f"({'; '.join(notes)})"


def _name(correction: Correction) -> str:
    message = textwrap.shorten(correction.message, _MESSAGE_WIDTH, placeholder="…")
    return correction.point or f"{correction.rule}: {message}"


def _closing(history: History) -> Iterator[str]:
    command = f"content-audit {shlex.quote(history.path)}"
    if (last := history.last) is None:
        yield tr(
            f"No sealed run has judged this piece. `{command}` makes one; `seals fetch` brings those of CI.",
            f"Ninguna ejecución sellada ha juzgado esta pieza. `{command}` hace una; `seals fetch` trae las de CI.",
        )
    else:
        yield tr(f"Corrections remaining: {last.remaining}", f"Correcciones pendientes: {last.remaining}")
        yield from (f"  {c.point or c.rule}: {c.fix}" for c in last.corrections if c.change in REMAINING)
        if last.not_judged:
            yield tr(f"Points not judged: {last.not_judged}", f"Puntos sin juzgar: {last.not_judged}")
    if history.changed_since:
        yield tr("The piece has changed since it was last judged.", "La pieza ha cambiado desde que se juzgó.")
    if history.left_out:
        yield tr(
            f"Seals left out, since no trusted key signed them: {history.left_out}. Name the key with --trust.",
            f"Sellos omitidos por no ser de una clave de confianza: {history.left_out}. Indica la clave con --trust.",
        )
