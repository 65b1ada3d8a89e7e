"""Spends a ticket, and has the sender post."""

import tempfile
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from content_audit.core.config.publish import AppriseSender
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.publish_actions import action_of
from content_audit.posts.destinations import listed_contact
from content_audit.posts.objection import Objection
from content_audit.posts.post import sender_for
from content_audit.publishing.command_sender import Command
from content_audit.publishing.context import PublishContext, PublishRefusedError, refuse_stopped
from content_audit.publishing.delivery import Sender, no_sender, prepare
from content_audit.publishing.validity import tickets_for, why_not_now
from content_audit.release.decision_log import Decision, Log
from content_audit.release.tickets import Ticket, open_ticket
from content_audit.site.piece import Piece


class SendingFailedError(AuditError):
    """The ticket is spent, and the post may or may not be out."""


def publish(
    context: PublishContext,
    piece: Piece,
    destination: str,
    command: Sequence[str] = (),
    ticket_file: Path | None = None,
) -> Ticket:
    """With no command, through the configured sender. Raises `PublishRefusedError` or `AuditError`."""
    sender: Sender = Command(command) if command else _configured_sender(context, destination)
    about = Decision("refused", piece=piece.path, digest=piece.digest, destinations=(destination,))
    with tempfile.TemporaryDirectory() as folder:
        with context.deciding(about) as log:
            context.passing_seal(piece)
            refuse_stopped(log, [destination])
            tickets = (
                [_from_file(ticket_file, context)]
                if ticket_file
                else tickets_for(context, piece.path, destination, log)
            )
            # A configured sender only posts.
            tickets = [one for one in tickets if command or one.order.action == "post"]
            ticket = _choose(tickets, context, piece, destination, sender, log)
            delivery = prepare(context, piece, destination, ticket.order.action, Path(folder))
            sender.check(delivery, ticket)
            # Spent before the sender starts: one that fails may still have posted.
            time = ticket.order.time_for(destination)
            schedule = {destination: time.isoformat()} if time else None
            content = context.workspace.site.tree.content_ids([piece.path]).get(piece.path)
            spent = replace(
                ticket.decision("spent"), destinations=(destination,), ok=ticket.ok, schedule=schedule, content=content
            )
            log.append(spent)
        failure = sender.send(delivery, ticket)
    with context.log() as log:
        log.append(replace(spent, event="failed" if failure else "sent", ok=None, note=failure))
    if failure:
        raise SendingFailedError(
            tr("`{command}` failed: {failure}", command=sender.name, failure=failure),
            fix=tr("The ticket is spent, since the text may have gone out. Run `confirm` before you try again."),
        )
    return ticket


def _configured_sender(context: PublishContext, destination: str) -> Sender:
    sender = sender_for(destination, context.config)
    if sender is None:
        raise AuditError(no_sender(destination), fix=tr("Add one under `[publish.senders]`, and commit that."))
    return open_sender(sender, context.workspace.root)


def open_sender(sender: tuple[str, ...] | AppriseSender, root: Path) -> Sender:
    """Raises `AuditError` for one that cannot start."""
    if isinstance(sender, AppriseSender):
        from content_audit.publishing.apprise_sender import Apprise

        return Apprise(sender.apprise)
    return Command(sender, root)


def _choose(
    tickets: Sequence[Ticket], context: PublishContext, piece: Piece, destination: str, sender: Sender, log: Log
) -> Ticket:
    faults = []
    for ticket in tickets:
        if ticket.order.piece == piece.path and destination in ticket.order.destinations:
            fault = why_not_now(ticket, context, piece, destination, log)
            if not (fault := fault or _misused(ticket, context, sender.command_line)):
                return ticket
            faults.append(fault)
    first = (
        faults[0]
        if faults
        else Objection("no-ticket", tr("there is no ticket for `{destination}`", destination=destination))
    )
    if first.rule == "early":
        raise PublishRefusedError(first, fix=tr("`content-audit publish --due` sends it at that time."))
    again = " --again" if first.rule in ("spent", "already-sent") else ""
    ask = f"content-audit ticket {piece.path} --to {destination}{again}"
    raise PublishRefusedError(first, fix=tr("Ask for one: `{ask}`.", ask=ask))


def _from_file(file: Path, context: PublishContext) -> Ticket:
    try:
        return open_ticket(file.read_bytes(), context.policy)
    except AuditError as error:
        raise PublishRefusedError(
            Objection("bad-ticket", f"{file}: {error.cause}"),
            fix=tr("Only a ticket signed with an approver's key is good on another machine."),
        ) from None


def _misused(ticket: Ticket, context: PublishContext, command: str) -> Objection | None:
    config, allowed = context.config, ticket.order.action
    if (action := action_of(command, asdict(config.guard))) not in (None, allowed):
        return Objection(
            "other-action",
            tr(
                "the command matches `publish.guard.{action}`, and the ticket is for `--action {allowed}`",
                action=action,
                allowed=allowed,
            ),
        )
    if ticket.colour == "green" and (contact := listed_contact(command, config.red_contacts)):
        return Objection(
            "listed-contact", tr("the command names `{contact}`, and the ticket is green", contact=contact)
        )
    return None
