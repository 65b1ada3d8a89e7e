"""From an order to a ticket, or to the reasons why there is none."""

import os
from collections.abc import Sequence
from dataclasses import replace

from content_audit.content.piece import Piece
from content_audit.messages import tr
from content_audit.publishing import consent, light
from content_audit.publishing.desk import Desk, NeedsPersonError, Objection, RefusedError, refuse_stopped
from content_audit.publishing.log import Colour
from content_audit.publishing.money import amount_in
from content_audit.publishing.outgoing import own_post
from content_audit.publishing.third_parties import unconfirmed
from content_audit.publishing.tickets import Order, Ticket
from content_audit.result import PieceResult
from content_audit.seal.keys import Signer, local_key
from content_audit.storage import write_atomically
from content_audit.wall_clock import now


def issue(desk: Desk, piece: Piece, order: Order, ok: consent.Ok | None) -> tuple[Ticket, bytes]:
    """The ticket and its envelope. Raises `RefusedError`."""
    for destination in order.destinations:
        own_post(piece.document, destination)  # Nobody can agree to a text before it is clear which one it is.
    with desk.deciding(order.decision("refused")) as log:
        sealed = desk.passing_seal(piece)
        refuse_stopped(log, (*order.destinations, *order.copies))
        red = light.objections(light.Case(order, piece, desk.policy, log))
        signer: Signer = local_key()
        colour: Colour = "green"
        given = None
        if red:
            colour = "red" if len(order.destinations) == 1 else "batch"
            if order.action != "delete":
                _require_evidence(desk, piece, order, sealed, red)
            if ok is None:
                raise NeedsPersonError(*red, fix=_how_to_get_an_ok())
            given, signer = consent.accept(ok, order, piece, desk, log)
        ticket = Ticket(os.urandom(8).hex(), colour, order, now().isoformat(timespec="seconds"), given)
        envelope = ticket.sealed(signer)
        log.append(replace(ticket.decision("issued"), ok=given, causes=tuple(one.rule for one in red) or None))
        write_atomically(desk.folder / "tickets" / f"{ticket.id}.dsse.json", envelope, private=True)
        return ticket, envelope


def _require_evidence(desk: Desk, piece: Piece, order: Order, sealed: PieceResult, red: Sequence[Objection]) -> None:
    """An ok is quick to give, so it does not stand in for checking what is said about others."""
    missing, fixes = unconfirmed(piece, desk.policy.config_for(piece.path).facts, order.destinations), []
    if missing:
        fixes.append(
            tr(
                "Have a person check each against its source and sign its dossier point with `confirmed_by`. Your own "
                "names go in `facts.names`, and your own figures take `<!-- audit-own: why -->`. Then seal it again.",
                "Una persona coteja cada uno con su fuente y firma su punto del dossier con `confirmed_by`. Tus "
                "nombres van en `facts.names`, y tus cifras llevan `<!-- audit-own: motivo -->`. Luego sella otra vez.",
            )
        )
    audited = any(answer.task == "audit" for answer in sealed.answers or ())
    if not audited and (amount := amount_in(light.everything_said(piece))):
        unaudited = tr(
            f"it names a sum, `{amount}`, and no model audited it",
            f"cita una suma, `{amount}`, y ningún modelo la auditó",
        )
        missing.append(Objection("no-model-audit", unaudited))
        fixes.append(
            tr(
                f"Name a model in `audit.generator`, commit that, and run `content-audit audit {piece.path}`.",
                f"Indica un modelo en `audit.generator`, haz commit y ejecuta `content-audit audit {piece.path}`.",
            )
        )
    if missing:
        raise RefusedError(*red, *missing, fix="\n".join(fixes))


def _how_to_get_an_ok() -> str:
    return tr(
        'Show an approver the text and its destinations. When they agree, repeat this with `--ok "their exact words"`.',
        'Enseña el texto y sus destinos a quien aprueba. Si acepta, repite esto con `--ok "sus palabras exactas"`.',
    )
