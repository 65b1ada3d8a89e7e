"""What `route` says of a choice and of the status, for people."""

from collections.abc import Iterator, Sequence

from content_audit.core.messages import tr
from content_audit.llm.routing.classes import CLASSES
from content_audit.llm.routing.learning import CLEAN_TO_MOVE_DOWN, FAILURES_TO_MOVE_UP, Move
from content_audit.llm.routing.record import RoutingEntry
from content_audit.llm.routing.status import Choice, Status, Tally
from content_audit.reports.labels import plain_lines
from content_audit.reports.text import table


def choice(chosen: Choice) -> str:
    return plain_lines([*([_recorded(chosen.recorded)] if chosen.recorded else []), *_explained(chosen)])


def status(current: Status) -> str:
    ladder = [
        (
            str(number),
            rung.name,
            f"{rung.provider} {rung.model}".strip()
            + (tr(", confidential", ", confidencial") if rung.confidential else ""),
            ", ".join(rung.tasks),
        )
        for number, rung in enumerate(current.ladder, 1)
    ]
    learned = [f"  {line}" for chosen in current.learned for line in _explained(chosen)]
    return plain_lines(
        [
            tr("Ladder", "Escalera"),
            *_indented(ladder[::-1]),
            "",
            tr("Learned rules", "Reglas aprendidas"),
            *(learned or [tr("  None yet.", "  Ninguna todavía.")]),
            "",
            tr("Last 7 days", "Últimos 7 días"),
            *(_week(current.last_week) if current.last_week else [tr("  No runs.", "  Ninguna ejecución.")]),
            "",
            tr(f"Record: {current.record}", f"Registro: {current.record}"),
        ]
    )


def _recorded(entry: RoutingEntry) -> str:
    verdict = tr("good", "bien") if entry.result == "clean" else tr("bad", "mal")
    about = tr(f" on `{entry.piece}`", f" en `{entry.piece}`") if entry.piece else ""
    return tr(f"Recorded for `{entry.model}`{about}: {verdict}.", f"Anotado para `{entry.model}`{about}: {verdict}.")


def _explained(chosen: Choice) -> Iterator[str]:
    kind = f"{chosen.task_class} ({CLASSES[chosen.task_class].name})"
    yield tr(
        f"{chosen.task}: `{chosen.model}`, rung {chosen.rung}",
        f"{chosen.task}: `{chosen.model}`, peldaño {chosen.rung}",
    )
    if chosen.task_class == "D":
        yield tr(f"  Class {kind} stays on the top rung.", f"  La clase {kind} se queda en el peldaño más alto.")
        return
    yield tr(f"  Class {kind} starts on `{chosen.starts_on}`.", f"  La clase {kind} empieza en `{chosen.starts_on}`.")
    yield from map(_moved, chosen.moves)
    if chosen.frozen_until:
        day = chosen.frozen_until.partition("T")[0]
        yield tr(
            f"  Frozen until {day}: a move down was undone.", f"  Congelada hasta el {day}: se deshizo una bajada."
        )
    if count := chosen.failures_to_move_up:
        yield tr(f"  Failures in a row until it moves up: {count}.", f"  Fallos seguidos hasta subir: {count}.")
    if count := chosen.clean_to_move_down:
        yield tr(
            f"  Clean results in a row until it moves down: {count}.", f"  Aciertos seguidos hasta bajar: {count}."
        )
    elif not CLASSES[chosen.task_class].moves_down:
        yield tr("  It never moves down.", "  Nunca baja.")


def _moved(move: Move) -> str:
    day = move.time.partition("T")[0]
    if move.up:
        return tr(
            f"  {day}: up to `{move.to}`, after {FAILURES_TO_MOVE_UP} failures in a row.",
            f"  {day}: subió a `{move.to}` tras {FAILURES_TO_MOVE_UP} fallos seguidos.",
        )
    return tr(
        f"  {day}: down to `{move.to}`, after {CLEAN_TO_MOVE_DOWN} clean results.",
        f"  {day}: bajó a `{move.to}` tras {CLEAN_TO_MOVE_DOWN} aciertos.",
    )


def _week(tallies: Sequence[Tally]) -> list[str]:
    heads = tr(
        "task|model|runs|clean|repaired|failed|errors|by people|cost",
        "tarea|modelo|ejecuciones|aciertos|corregidas|fallos|errores|de personas|coste",
    )
    rows = [
        (t.task, t.model, *map(str, (t.runs, t.clean, t.repaired, t.failed, t.errors, t.by_people)), _cost([t]))
        for t in tallies
    ]
    total = ("total", "", str(sum(t.runs for t in tallies)), *[""] * 5, _cost(tallies))
    return _indented([heads.split("|"), *rows, total])


def _cost(tallies: Sequence[Tally]) -> str:
    known = [tally.cost_usd for tally in tallies if tally.cost_usd is not None]
    return f"${sum(known):.4f}" if known else "-"


def _indented(rows: Sequence[Sequence[str]]) -> list[str]:
    return [f"  {line}" for line in table(rows)]
