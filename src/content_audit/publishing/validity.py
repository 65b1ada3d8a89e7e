"""Whether a ticket still lets a piece go to a destination."""

from dataclasses import replace

from content_audit.core.clock import now
from content_audit.core.messages import tr
from content_audit.posts.destinations import same_place
from content_audit.posts.objection import Objection
from content_audit.posts.schedule import schedule_of, shown_time, time_for
from content_audit.publishing import risk
from content_audit.publishing.context import PublishContext
from content_audit.publishing.repeats import already_sent, earlier_sending
from content_audit.release.decision_log import Decision, Log
from content_audit.release.tickets import Ticket, stored_tickets
from content_audit.site.piece import Piece


def tickets_for(context: PublishContext, path: str, destination: str, log: Log) -> list[Ticket]:
    """Newest first, whether or not they are still good."""
    issued = [one for one in log.about(path, "issued") if destination in one.destinations and one.may_be_live()]
    return list(stored_tickets(issued, log, context.policy))


def ending(ticket: str, path: str, destination: str, log: Log) -> Decision | None:
    """The line that spent or withdrew the ticket for that destination."""
    ends = log.about(path, "spent", "withdrawn")
    return next((one for one in ends if one.ticket == ticket and destination in one.destinations), None)


def standing_ticket(context: PublishContext, piece: Piece, destination: str, log: Log) -> Ticket | None:
    """A ticket to post that is good now, or will be at its time."""
    for ticket in tickets_for(context, piece.path, destination, log):
        if ticket.order.action == "post" and not why_void(ticket, context, piece, destination, log):
            return ticket
    return None


def why_not_now(ticket: Ticket, context: PublishContext, piece: Piece, destination: str, log: Log) -> Objection | None:
    if void := why_void(ticket, context, piece, destination, log):
        return void
    if now() < (start := ticket.window(destination).start):
        return Objection("early", tr("its ticket is good only from {time}", time=shown_time(start, context.config)))
    return None


def why_void(ticket: Ticket, context: PublishContext, piece: Piece, destination: str, log: Log) -> Objection | None:
    order = ticket.order
    if end := ending(ticket.id, piece.path, destination, log):
        if end.event == "spent":
            return Objection("spent", tr("its ticket was spent at {time}", time=end.time))
        return Objection("withdrawn", tr("{person} withdrew the ok", person=end.by))
    if changed := piece.path if order.digest not in piece.digests else order.changed_file(context.workspace.root):
        return Objection("void", tr("{changed} changed after its ticket", changed=changed))
    if now() >= (until := ticket.window(destination).end):
        return Objection("expired", tr("its ticket was good until {until}", until=shown_time(until, context.config)))
    # `publish.timezone` lies outside the digest.
    scheduled = time_for(schedule_of(piece.document, context.config), destination) if order.action == "post" else None
    if order.time_for(destination) != scheduled:
        return Objection("void", tr("{changed} changed after its ticket", changed="publish.timezone"))
    if scheduled and _is_replaced(ticket, destination, log):
        return Objection("void", tr("another version got a ticket after it"))
    if ticket.colour == "green":
        # It may be red by now, after an incident, a stricter policy, or another ticket for the same post.
        single = replace(order, destinations=(destination,))
        if red := risk.objections(risk.RiskInput(single, piece, context.policy, log, issued=True)):
            return red[0]
        if not scheduled:
            return None
    if (sent := earlier_sending(order, piece, destination, log)) and not (
        order.again and _issued_after(ticket, sent, log)
    ):
        return already_sent(sent)
    return None


def _is_replaced(ticket: Ticket, destination: str, log: Log) -> bool:
    """So that a checkout that is behind does not send the text that was corrected."""
    issued = [one for one in log.about(ticket.order.piece, "issued") if one.action == "post"]
    issued = [one for one in issued if any(same_place(destination, to) for to in one.destinations)]
    return any(one.ticket == ticket.id for one in issued) and issued[-1].digest != ticket.order.digest


def _issued_after(ticket: Ticket, sending: Decision, log: Log) -> bool:
    """By their order in the log, since both may fall in one second. A ticket from another machine has only its time."""
    lines = log.about(ticket.order.piece, "issued", "spent")
    issued = next((one for one in lines if one.ticket == ticket.id and one.event == "issued"), None)
    return lines.index(issued) > lines.index(sending) if issued else ticket.issued > sending.time
