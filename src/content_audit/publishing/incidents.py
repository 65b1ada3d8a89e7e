"""Reporting a publication that went wrong, and lifting what that froze."""

from dataclasses import replace

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.engine.selection import named_piece
from content_audit.posts.destinations import visible
from content_audit.publishing.context import PublishContext
from content_audit.release.decision_log import Decision, Log


def report(context: PublishContext, name: str, reason: str, person: str | None = None) -> list[Decision]:
    """One incident for each ticket that let it out. `name` is a ticket's id or a piece, which may be gone by now."""
    with context.log() as log:
        incidents = [
            replace(one, event="incident", ok=None, causes=None, note=reason, by=person or context.person())
            for one in _tickets_of(context, name, log)
        ]
        for incident in incidents:
            log.append(incident)
    return incidents


def _tickets_of(context: PublishContext, name: str, log: Log) -> list[Decision]:
    if by_id := [one for one in log.of("issued", "spent") if one.ticket == name]:
        return by_id[-1:]
    path = name if log.about(name) else named_piece(context.workspace, name)
    own = log.about(path, "issued", "spent")
    own = [one for one in own if one.event == "spent"] or own
    latest = {one.ticket: one for one in own if one.digest == own[-1].digest}
    return list(latest.values()) or [Decision("incident", piece=path)]


def clear(context: PublishContext, name: str, reason: str) -> None:
    with context.log() as log:
        cleared, destination = Decision("cleared", note=reason, by=context.person()), visible(name).lower()
        if name in log.frozen():
            log.append(replace(cleared, green=name))
        elif destination in log.stopped():
            log.append(replace(cleared, destinations=(destination,)))
        else:
            names = ", ".join([*log.frozen(), *log.stopped()]) or tr("nothing")
            raise AuditError(
                tr("`{name}` is neither frozen nor stopped", name=name),
                fix=tr("What can be cleared: {names}.", names=names),
            )
