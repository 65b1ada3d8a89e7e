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
            f"{rung.provider} {rung.model}".strip() + (tr(", confidential") if rung.confidential else ""),
            ", ".join(rung.tasks),
        )
        for number, rung in enumerate(current.ladder, 1)
    ]
    learned = [f"  {line}" for chosen in current.learned for line in _explained(chosen)]
    return plain_lines(
        [
            tr("Ladder"),
            *_indented(ladder[::-1]),
            "",
            tr("Learned rules"),
            *(learned or [tr("  None yet.")]),
            "",
            tr("Last 7 days"),
            *(_week(current.last_week) if current.last_week else [tr("  No runs.")]),
            "",
            tr("Record: {record}", record=current.record),
        ]
    )


def _recorded(entry: RoutingEntry) -> str:
    verdict = tr("good") if entry.result == "clean" else tr("bad")
    about = tr(" on `{piece}`", piece=entry.piece) if entry.piece else ""
    return tr("Recorded for `{model}`{about}: {verdict}.", model=entry.model, about=about, verdict=verdict)


def _explained(chosen: Choice) -> Iterator[str]:
    kind = f"{chosen.task_class} ({CLASSES[chosen.task_class].name})"
    yield tr("{task}: `{model}`, rung {rung}", task=chosen.task, model=chosen.model, rung=chosen.rung)
    if chosen.task_class == "D":
        yield tr("  Class {kind} stays on the top rung.", kind=kind)
        return
    yield tr("  Class {kind} starts on `{starts_on}`.", kind=kind, starts_on=chosen.starts_on)
    yield from map(_moved, chosen.moves)
    if chosen.frozen_until:
        day = chosen.frozen_until.partition("T")[0]
        yield tr("  Frozen until {day}: a move down was undone.", day=day)
    if count := chosen.failures_to_move_up:
        yield tr("  Failures in a row until it moves up: {count}.", count=count)
    if count := chosen.clean_to_move_down:
        yield tr("  Clean results in a row until it moves down: {count}.", count=count)
    elif not CLASSES[chosen.task_class].moves_down:
        yield tr("  It never moves down.")


def _moved(move: Move) -> str:
    day = move.time.partition("T")[0]
    if move.up:
        return tr(
            "  {day}: up to `{model}`, after {failures_to_move_up} failures in a row.",
            day=day,
            model=move.to,
            failures_to_move_up=FAILURES_TO_MOVE_UP,
        )
    return tr(
        "  {day}: down to `{model}`, after {clean_to_move_down} clean results.",
        day=day,
        model=move.to,
        clean_to_move_down=CLEAN_TO_MOVE_DOWN,
    )


def _week(tallies: Sequence[Tally]) -> list[str]:
    heads = tr("task|model|runs|clean|repaired|failed|errors|by people|cost")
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
