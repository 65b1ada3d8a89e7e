"""Reporting a publication that went wrong, and lifting what that froze."""

from dataclasses import replace

from content_audit.errors import AuditError
from content_audit.messages import tr
from content_audit.pipeline.selection import named_piece
from content_audit.publishing.desk import Desk
from content_audit.publishing.destinations import visible
from content_audit.publishing.log import Decision, Log


def report(desk: Desk, name: str, reason: str) -> list[Decision]:
    """One incident for each ticket that let it out. `name` is a ticket's id or a piece, which may be gone by now."""
    with desk.log() as log:
        incidents = [
            replace(one, event="incident", ok=None, causes=None, note=reason, by=desk.person())
            for one in _tickets_of(desk, name, log)
        ]
        for incident in incidents:
            log.append(incident)
    return incidents


def _tickets_of(desk: Desk, name: str, log: Log) -> list[Decision]:
    known = log.of("issued", "spent")
    if by_id := [one for one in known if one.ticket == name]:
        return by_id[-1:]
    path = name if any(one.piece == name for one in known) else named_piece(desk.workspace, name)
    own = [one for one in known if one.piece == path]
    own = [one for one in own if one.event == "spent"] or own
    latest = {one.ticket: one for one in own if one.digest == own[-1].digest}
    return list(latest.values()) or [Decision("incident", piece=path)]


def clear(desk: Desk, name: str, reason: str) -> None:
    with desk.log() as log:
        cleared, destination = Decision("cleared", note=reason, by=desk.person()), visible(name).lower()
        if name in log.frozen():
            log.append(replace(cleared, green=name))
        elif destination in log.stopped():
            log.append(replace(cleared, destinations=(destination,)))
        else:
            names = ", ".join([*log.frozen(), *log.stopped()]) or tr("nothing", "nada")
            raise AuditError(
                tr(f"`{name}` is neither frozen nor stopped", f"`{name}` no está congelado ni detenido"),
                fix=tr(f"What can be cleared: {names}.", f"Lo que se puede levantar: {names}."),
            )
