"""Runs the user's posting command, and marks the ticket as used."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.publish_actions import action_of
from content_audit.posts.destinations import listed_contact
from content_audit.posts.message import outgoing_text
from content_audit.posts.objection import Objection
from content_audit.publishing import risk
from content_audit.publishing.context import PublishContext, PublishRefusedError, refuse_stopped
from content_audit.release.decision_log import Decision, Log
from content_audit.release.tickets import Ticket, open_ticket, stored_tickets
from content_audit.seal.keys import KEY_VARIABLE
from content_audit.site.piece import Piece

_INSIDE_AN_ARGUMENT = re.compile(r"(?<!\$)\{(?:text|file|to)\}")


def publish(
    context: PublishContext, piece: Piece, destination: str, command: Sequence[str], ticket_file: Path | None
) -> Ticket:
    """Raises `PublishRefusedError` before the command runs, or `AuditError` when it fails."""
    if not (program := shutil.which(command[0])):
        raise AuditError(
            tr("there is no program called `{command}`", command=command[0]), fix=tr("No ticket was spent.")
        )
    _refuse_embedded_placeholders(command)
    about = Decision("refused", piece=piece.path, digest=piece.digest, destinations=(destination,))
    with context.deciding(about) as log:
        context.passing_seal(piece)
        refuse_stopped(log, [destination])
        ticket = _choose(context, piece, destination, shlex.join(command), ticket_file, log)
        # Spent before the command starts: one that fails may still have posted.
        spent = replace(ticket.decision("spent"), destinations=(destination,), ok=ticket.ok)
        log.append(spent)
    try:
        code = _run([program, *command[1:]], context, piece, destination, ticket)
        failure = tr("exit code {code}", code=code) if code else None
    except OSError as error:
        failure = error.strerror or str(error)
    with context.log() as log:
        log.append(replace(spent, event="failed" if failure else "sent", ok=None, note=failure))
    if failure:
        raise AuditError(
            tr("`{command}` failed: {failure}", command=command[0], failure=failure),
            fix=tr("The ticket is spent, since the text may have gone out. Run `confirm` before you try again."),
        )
    return ticket


def _refuse_embedded_placeholders(command: Sequence[str]) -> None:
    """`text={text}` is not filled in, so it would post those very characters."""
    for word in command:
        if (found := _INSIDE_AN_ARGUMENT.search(word)) and found[0] != word:
            raise AuditError(
                tr("`{found}` must be a whole argument", found=found[0]),
                fix=tr(
                    "Inside a longer one, use `sh -c` with $CONTENT_AUDIT_TEXT_FILE or $CONTENT_AUDIT_TO. No ticket "
                    "was spent."
                ),
            )


def _choose(
    context: PublishContext, piece: Piece, destination: str, command: str, file: Path | None, log: Log
) -> Ticket:
    tickets = [_from_file(file, context)] if file else stored_tickets(context.folder, context.policy)
    faults = []
    for ticket in tickets:
        if ticket.order.piece == piece.path and destination in ticket.order.destinations:
            fault = _void(ticket, context, piece, destination, log) or _misused(ticket, context, command)
            if fault is None:
                return ticket
            faults.append(fault)
    none = tr("there is no ticket for `{destination}`", destination=destination)
    ask = f"content-audit ticket {piece.path} --to {destination}"
    raise PublishRefusedError(
        faults[0] if faults else Objection("no-ticket", none), fix=tr("Ask for one: `{ask}`.", ask=ask)
    )


def _from_file(file: Path, context: PublishContext) -> Ticket:
    try:
        return open_ticket(file.read_bytes(), context.policy)
    except AuditError as error:
        raise PublishRefusedError(
            Objection("bad-ticket", f"{file}: {error.cause}"),
            fix=tr("Only a ticket signed with an approver's key is good on another machine."),
        ) from None


def _void(ticket: Ticket, context: PublishContext, piece: Piece, destination: str, log: Log) -> Objection | None:
    if spent := log.spending(ticket.id, destination):
        return Objection("spent", tr("its ticket was spent at {time}", time=spent.time))
    is_same = ticket.order.digest in piece.digests
    changed = ticket.order.changed_file(context.workspace.root) if is_same else piece.path
    if changed:
        return Objection("void", tr("{changed} changed after its ticket", changed=changed))
    if not ticket.is_current():
        until = ticket.expires.isoformat()
        return Objection("expired", tr("its ticket was good until {until}", until=until))
    if ticket.colour == "green":
        # The light may have turned since: an incident, a stricter policy, a twin ticket that was spent.
        order = replace(ticket.order, destinations=(destination,))
        return next(iter(risk.objections(risk.RiskInput(order, piece, context.policy, log, issued=True))), None)
    return None


def _misused(ticket: Ticket, context: PublishContext, command: str) -> Objection | None:
    config, allowed = context.policy.config.publish, ticket.order.action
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


def _run(command: Sequence[str], context: PublishContext, piece: Piece, destination: str, ticket: Ticket) -> int:
    text, order = outgoing_text(piece.document, destination), ticket.order
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "text.md")
        file.write_bytes(text.encode())
        # Whole arguments only: inside a longer one, such as `sh -c`'s, the text could become a command.
        values = {"{text}": text, "{file}": str(file), "{to}": destination}
        environment = {name: value for name, value in os.environ.items() if name != KEY_VARIABLE} | {
            "CONTENT_AUDIT_TEXT_FILE": str(file),
            "CONTENT_AUDIT_TITLE": piece.document.title,
            "CONTENT_AUDIT_TO": destination,
            "CONTENT_AUDIT_CC": ",".join(order.copies),
            "CONTENT_AUDIT_ATTACHMENTS": "\n".join(str(context.workspace.root / name) for name in order.attachments),
            "CONTENT_AUDIT_TICKET": ticket.id,
        }
        return subprocess.run([values.get(word, word) for word in command], env=environment).returncode
