"""From an order to a ticket, or to the reasons why there is none."""

import os
from collections.abc import Sequence
from dataclasses import replace

from content_audit.core.clock import now
from content_audit.core.messages import tr
from content_audit.core.result import PieceResult
from content_audit.core.storage import write_atomically
from content_audit.posts.message import own_post
from content_audit.posts.money import amount_in
from content_audit.posts.objection import Objection
from content_audit.posts.third_parties import unconfirmed
from content_audit.publishing import approval, risk
from content_audit.publishing.context import (
    NeedsPersonError,
    PublishContext,
    PublishRefusedError,
    refuse_stopped,
)
from content_audit.release.decision_log import Colour
from content_audit.release.tickets import Order, Ticket
from content_audit.seal.keys import Signer, local_key
from content_audit.site.piece import Piece


def issue(context: PublishContext, piece: Piece, order: Order, ok: approval.OfferedOk | None) -> tuple[Ticket, bytes]:
    """The ticket and its envelope. Raises `PublishRefusedError`."""
    for destination in order.destinations:
        own_post(piece.document, destination)  # Nobody can agree to a text before it is clear which one it is.
    with context.deciding(order.decision("refused")) as log:
        sealed = context.passing_seal(piece)
        refuse_stopped(log, (*order.destinations, *order.copies))
        red = risk.objections(risk.RiskInput(order, piece, context.policy, log))
        signer: Signer = local_key()
        colour: Colour = "green"
        given = None
        if red:
            colour = "red" if len(order.destinations) == 1 else "batch"
            if order.action != "delete":
                _require_evidence(context, piece, order, sealed, red)
            if ok is None:
                raise NeedsPersonError(*red, fix=_how_to_get_an_ok())
            given, signer = approval.accept(ok, order, piece, context, log)
        ticket = Ticket(os.urandom(8).hex(), colour, order, now().isoformat(timespec="seconds"), given)
        envelope = ticket.sealed(signer)
        log.append(replace(ticket.decision("issued"), ok=given, causes=tuple(one.rule for one in red) or None))
        write_atomically(context.folder / "tickets" / f"{ticket.id}.dsse.json", envelope, private=True)
        return ticket, envelope


def _require_evidence(
    context: PublishContext, piece: Piece, order: Order, sealed: PieceResult, red: Sequence[Objection]
) -> None:
    """An ok is quick to give, so it does not stand in for checking what is said about others."""
    missing, fixes = unconfirmed(piece, context.policy.config_for(piece.path).facts, order.destinations), []
    if missing:
        fixes.append(
            tr(
                "Have a person check each against its source and sign its dossier point with `confirmed_by`. Your own "
                "names go in `facts.names`, and your own figures take `<!-- audit-own: why -->`. Then seal it again."
            )
        )
    audited = any(answer.task == "audit" for answer in sealed.answers or ())
    if not audited and (amount := amount_in(risk.everything_said(piece))):
        unaudited = tr("it names a sum, `{amount}`, and no model audited it", amount=amount)
        missing.append(Objection("no-model-audit", unaudited))
        fixes.append(
            tr("Name a model in `audit.generator`, commit that, and run `content-audit audit {path}`.", path=piece.path)
        )
    if missing:
        raise PublishRefusedError(*red, *missing, fix="\n".join(fixes))


def _how_to_get_an_ok() -> str:
    return tr(
        'Show an approver the text and its destinations. When they agree, repeat this with `--ok "their exact words"`.'
    )
