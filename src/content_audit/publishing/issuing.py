"""From an order to a ticket, or to the reasons why there is none; and taking a ticket back."""

import os
from collections.abc import Sequence
from dataclasses import replace

from content_audit.core.clock import now
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import PieceResult
from content_audit.posts.destinations import same_place
from content_audit.posts.evidence import missing_evidence
from content_audit.posts.message import own_post
from content_audit.posts.objection import Objection
from content_audit.posts.post import post_for, refuse_near_miss
from content_audit.posts.schedule import schedule_of, shown_time, time_for
from content_audit.publishing import approval, risk
from content_audit.publishing.context import (
    NeedsPersonError,
    PublishContext,
    PublishRefusedError,
    refuse_stopped,
)
from content_audit.publishing.repeats import already_sent, earlier_sending
from content_audit.publishing.validity import ending
from content_audit.release.decision_log import Colour, Decision, Log
from content_audit.release.tickets import LIFE, Order, Ticket
from content_audit.seal.keys import Signer, local_key
from content_audit.site.piece import Piece

LATEST_OK = LIFE["red"]
"""How long after its scheduled time a post may still get its ticket."""


def issue(context: PublishContext, piece: Piece, order: Order, ok: approval.OfferedOk | None) -> tuple[Ticket, bytes]:
    """The ticket and its envelope. Raises `PublishRefusedError`."""
    for destination in order.destinations:
        own_post(piece.document, destination)  # Nobody can agree to a text before it is clear which one it is.
    order = _with_schedule(order, piece, context)
    with context.deciding(order.decision("refused")) as log:
        _refuse_mistyped(context, order, log)
        sealed = context.passing_seal(piece)
        refuse_stopped(log, (*order.destinations, *order.copies))
        if order.action != "delete":
            refuse_too_long(context, piece, order.destinations)
        # An approver needs the objections to the text first, so `no-reason` goes last.
        red = sorted(
            risk.objections(risk.RiskInput(order, piece, context.policy, log)), key=lambda one: one.rule == "no-reason"
        )
        if red or order.schedule:  # A routine message may go once a day: sooner, `repeat` makes it red.
            _refuse_repeat(order, piece, log, [] if ok else [one for one in red if one.rule == "repeat"])
        _refuse_missed(order, context)
        signer: Signer = local_key()
        colour: Colour = "green"
        given = None
        if red:
            colour = "red" if len(order.destinations) == 1 else "batch"
            if order.action != "delete":
                require_evidence(context, piece, order.destinations, sealed, red)
            if ok is None:
                raise NeedsPersonError(*red, fix=_how_to_get_an_ok())
            given, signer = approval.accept(ok, order, piece, context, log)
        ticket = Ticket(os.urandom(8).hex(), colour, order, now().isoformat(timespec="seconds"), given)
        envelope = ticket.sealed(signer)
        causes = tuple(one.rule for one in red) or None
        log.append(replace(ticket.decision("issued"), ok=given, causes=causes), envelope)
        return ticket, envelope


def withdraw(context: PublishContext, path: str, destinations: Sequence[str], person: str) -> list[str]:
    """Takes back every unspent ticket, of any version, and returns their destinations. None given means all."""
    withdrawn: list[str] = []
    with context.log() as log:
        for issued in filter(Decision.may_be_live, log.about(path, "issued")):
            named = (to for to in issued.destinations if any(same_place(to, one) for one in destinations or [to]))
            if left := tuple(to for to in named if not ending(issued.ticket or "", path, to, log)):
                log.append(replace(issued, event="withdrawn", destinations=left, ok=None, causes=None, by=person))
                withdrawn += left
    if not withdrawn:
        raise AuditError(
            tr("there is no ticket to withdraw"), fix=tr("`content-audit agenda` shows what has gone out."), path=path
        )
    return list(dict.fromkeys(withdrawn))


def _with_schedule(order: Order, piece: Piece, context: PublishContext) -> Order:
    schedule = schedule_of(piece.document, context.config) if order.action == "post" else {}
    times = {to: time.isoformat() for to in order.destinations if (time := time_for(schedule, to))}
    return replace(order, schedule=times or None, late_minutes=context.config.late_minutes if times else None)


def _refuse_mistyped(context: PublishContext, order: Order, log: Log) -> None:
    """A name that something was sent to is no slip."""
    for destination in order.destinations:
        try:
            refuse_near_miss(destination, order.piece, context.policy)
        except AuditError:
            if not any(destination in one.destinations for one in log.of("sent")):
                raise


def refuse_too_long(context: PublishContext, piece: Piece, destinations: Sequence[str]) -> None:
    if over := [one for to in destinations for one in post_for(piece, to, context.policy).over_limits()]:
        raise PublishRefusedError(
            *over, fix=tr("Shorten it, or give that platform a text of its own in `audit.posts`.")
        )


def require_evidence(
    context: PublishContext,
    piece: Piece,
    destinations: Sequence[str],
    sealed: PieceResult,
    red: Sequence[Objection] = (),
) -> None:
    audited = any(answer.task == "audit" for answer in sealed.answers or ())
    if needs := missing_evidence(piece, context.policy.config_for(piece.path).facts, destinations, audited=audited):
        fixes = dict.fromkeys(need.fix for need in needs)
        raise PublishRefusedError(*(need.objection for need in needs), *red, fix="\n".join(fixes))


def _refuse_repeat(order: Order, piece: Piece, log: Log, red: Sequence[Objection]) -> None:
    sent = [one for destination in order.destinations if (one := earlier_sending(order, piece, destination, log))]
    if sent and not order.again:
        fix = tr("Look whether it came out. To send it once more, ask for the ticket with `--again`.")
        raise PublishRefusedError(*map(already_sent, sent), *red, fix=fix)


def _refuse_missed(order: Order, context: PublishContext) -> None:
    for destination in order.destinations:
        if not order.again and (time := order.time_for(destination)) and now() >= time + LATEST_OK:
            missed = tr(
                "its time for `{destination}`, {time}, has passed",
                destination=destination,
                time=shown_time(time, context.config),
            )
            raise PublishRefusedError(Objection("missed", missed), fix=how_to_reschedule())


def how_to_reschedule() -> str:
    return tr("Give it a new time in `audit.schedule`, and seal it again.")


def _how_to_get_an_ok() -> str:
    return tr(
        'Show an approver the text and its destinations. When they agree, repeat this with `--ok "their exact words"`.'
    )
