"""What `history` prints for a person."""

import shlex
import textwrap
from collections.abc import Iterator
from datetime import datetime

from content_audit.messages import Text, tr
from content_audit.pipeline.history.course import REMAINING, Correction, History, PastRun
from content_audit.reports.wording import STATUSES, count, plain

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
_MESSAGE_WIDTH = 70


def describe(history: History) -> str:
    lines = [f"{history.path}: {count(len(history.runs), Text('run', 'ejecución'), Text('runs', 'ejecuciones'))}"]
    for number, run in enumerate(history.runs, 1):
        lines += ["", f"{number}. {_heading(run)}", *(f"   {line}" for line in _details(run, history.path))]
    return "".join(f"{plain(line)}\n" for line in [*lines, "", *_closing(history)])


def _heading(run: PastRun) -> str:
    when = f"{datetime.fromisoformat(run.time).astimezone():%Y-%m-%d %H:%M}"
    if run.scope == "adoption":
        return f"{when}  " + tr("adopted, not audited", "adoptada, sin auditar")
    scope = {
        "partial": tr(" (partial)", " (parcial)"),
        "trial": tr(" (trial)", " (prueba)"),
        "rewrite": tr(" (rewrite, not applied)", " (reescritura sin aplicar)"),
    }.get(run.scope, "")
    left = tr("would remain", "quedarían") if run.scope in ("trial", "rewrite") else tr("remaining", "pendientes")
    return f"{when}  {STATUSES[run.verdict]}{scope}, {left}: {run.remaining}"


def _details(run: PastRun, path: str) -> Iterator[str]:
    labels = _CHANGES | (_WOULD if run.scope in ("trial", "rewrite") else {})
    width = max(len(str(label)) for label in labels.values())
    for change, label in labels.items():
        for correction in run.corrections:
            if correction.change == change:
                yield f"{label!s:<{width}}  {_name(correction)}"
    notes = [*run.narrowed]
    if run.not_judged:
        notes.append(tr(f"points not judged: {run.not_judged}", f"puntos sin juzgar: {run.not_judged}"))
    if run.path != path:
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
    last = next((run for run in reversed(history.runs) if run.scope in ("full", "partial")), None)
    if last is None:
        yield tr(
            f"No sealed run has judged this piece. `{command}` makes one; `seals fetch` brings those of CI.",
            f"Ninguna ejecución sellada ha juzgado esta pieza. `{command}` hace una; `seals fetch` trae las de CI.",
        )
    else:
        yield tr(f"Corrections remaining: {last.remaining}", f"Correcciones pendientes: {last.remaining}")
        yield from (f"  {c.point or c.rule}: {c.fix}" for c in last.corrections if c.change in REMAINING)
    if history.changed_since:
        yield tr("The piece has changed since it was last judged.", "La pieza ha cambiado desde que se juzgó.")
    if history.left_out:
        yield tr(
            f"Seals left out, since no trusted key signed them: {history.left_out}. Name the key with --trust.",
            f"Sellos omitidos por no ser de una clave de confianza: {history.left_out}. Indica la clave con --trust.",
        )
