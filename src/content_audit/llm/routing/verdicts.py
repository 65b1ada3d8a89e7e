"""A person's verdict on how a model did."""

from collections.abc import Sequence
from dataclasses import replace

from content_audit.core.errors import AuditError
from content_audit.core.messages import did_you_mean, tr
from content_audit.llm.routing.record import Result, RoutingEntry, new_entry


def verdict_on(
    task: str, result: Result, entries: Sequence[RoutingEntry], model: str, *, piece: str | None, note: str | None
) -> RoutingEntry:
    """About the last run of the task, or of that piece. With no run left to judge, about `model`, today's rung."""
    runs = [entry for entry in entries if entry.task == task and entry.by == "validator" and entry.result != "error"]
    run = next((entry for entry in reversed(runs) if piece in (None, entry.piece)), None)
    if piece is not None and run is None:
        raise AuditError(
            tr(f"the record has no run of `{task}` on `{piece}`", f"el registro no tiene `{task}` sobre `{piece}`"),
            fix=did_you_mean(piece, [entry.piece or "" for entry in runs])
            or tr("Give the piece's id, or leave out --piece.", "Indica el id de la pieza, o quita --piece."),
        )
    if run is None or (piece is None and any(entry.overrules == run.id for entry in entries)):
        return replace(new_entry(task, model, result, "person"), note=note)
    return replace(new_entry(task, run.model, result, "person"), piece=run.piece, overrules=run.id, note=note)
