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
from content_audit.features.publish import risk
from content_audit.features.publish.context import Objection, PublishContext, PublishRefusedError, refuse_stopped
from content_audit.features.publish.destinations import listed_contact
from content_audit.features.publish.message import outgoing_text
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
            tr(f"there is no program called `{command[0]}`", f"no hay ningún programa llamado `{command[0]}`"),
            fix=tr("No ticket was spent.", "No se gastó ningún ticket."),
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
        failure = tr(f"exit code {code}", f"código de salida {code}") if code else None
    except OSError as error:
        failure = error.strerror or str(error)
    with context.log() as log:
        log.append(replace(spent, event="failed" if failure else "sent", ok=None, note=failure))
    if failure:
        raise AuditError(
            tr(f"`{command[0]}` failed: {failure}", f"`{command[0]}` falló: {failure}"),
            fix=tr(
                "The ticket is spent, since the text may have gone out. Run `confirm` before you try again.",
                "El ticket está gastado, porque el texto pudo salir. Ejecuta `confirm` antes de reintentar.",
            ),
        )
    return ticket


def _refuse_embedded_placeholders(command: Sequence[str]) -> None:
    """`text={text}` is not filled in, so it would post those very characters."""
    for word in command:
        if (found := _INSIDE_AN_ARGUMENT.search(word)) and found[0] != word:
            raise AuditError(
                tr(f"`{found[0]}` must be a whole argument", f"`{found[0]}` debe ser un argumento entero"),
                fix=tr(
                    "Inside a longer one, use `sh -c` with $CONTENT_AUDIT_TEXT_FILE or $CONTENT_AUDIT_TO. "
                    "No ticket was spent.",
                    "Dentro de otro más largo, usa `sh -c` con $CONTENT_AUDIT_TEXT_FILE o $CONTENT_AUDIT_TO. "
                    "No se gastó ningún ticket.",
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
    none = tr(f"there is no ticket for `{destination}`", f"no hay ticket para `{destination}`")
    ask = f"content-audit ticket {piece.path} --to {destination}"
    raise PublishRefusedError(
        faults[0] if faults else Objection("no-ticket", none), fix=tr(f"Ask for one: `{ask}`.", f"Pide uno: `{ask}`.")
    )


def _from_file(file: Path, context: PublishContext) -> Ticket:
    try:
        return open_ticket(file.read_bytes(), context.policy)
    except AuditError as error:
        raise PublishRefusedError(
            Objection("bad-ticket", f"{file}: {error.cause}"),
            fix=tr(
                "Only a ticket signed with an approver's key is good on another machine.",
                "En otra máquina solo vale un ticket firmado con la clave de quien aprueba.",
            ),
        ) from None


def _void(ticket: Ticket, context: PublishContext, piece: Piece, destination: str, log: Log) -> Objection | None:
    if spent := log.spending(ticket.id, destination):
        return Objection("spent", tr(f"its ticket was spent at {spent.time}", f"su ticket se gastó el {spent.time}"))
    changed = piece.path if ticket.order.digest != piece.digest else ticket.order.changed_file(context.workspace.root)
    if changed:
        return Objection("void", tr(f"{changed} changed after its ticket", f"{changed} cambió después de su ticket"))
    if not ticket.is_current():
        until = ticket.expires.isoformat()
        return Objection("expired", tr(f"its ticket was good until {until}", f"su ticket valía hasta el {until}"))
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
                f"the command matches `publish.guard.{action}`, and the ticket is for `--action {allowed}`",
                f"el comando coincide con `publish.guard.{action}`, y el ticket es para `--action {allowed}`",
            ),
        )
    if ticket.colour == "green" and (contact := listed_contact(command, config.red_contacts)):
        return Objection(
            "listed-contact",
            tr(
                f"the command names `{contact}`, and the ticket is green",
                f"el comando nombra `{contact}`, y el ticket es verde",
            ),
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
