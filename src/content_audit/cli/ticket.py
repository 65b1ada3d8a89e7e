"""`ticket`: ask for a ticket to publish a piece."""

import argparse
from pathlib import Path

from content_audit.cli.common import add_format, print_json, say
from content_audit.cli.publish_flags import add_piece, context_and_piece, show_refusal, words
from content_audit.core.agent_lock import Conversation, current_session, run_by_agent
from content_audit.core.config.publish import PublishConfig
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.publish_actions import ACTIONS
from content_audit.core.result import SCHEMA_VERSION
from content_audit.core.storage import write_atomically
from content_audit.engine.selection import named_piece
from content_audit.engine.workspace import Workspace
from content_audit.features.agent.last_message import typed_at
from content_audit.posts import destinations
from content_audit.posts.post import sender_for
from content_audit.posts.schedule import shown_time
from content_audit.publishing.approval import OfferedOk
from content_audit.publishing.context import PublishContext, PublishRefusedError
from content_audit.publishing.issuing import issue, withdraw
from content_audit.release.tickets import Order, Ticket, file_sha256, read_text
from content_audit.site.piece import Piece


def configure(parser: argparse.ArgumentParser) -> None:
    add_piece(parser)
    about = "a platform, platform:account or an e-mail address; may be repeated"
    parser.add_argument("--to", action="append", default=[], metavar="DESTINATION", help=about)
    parser.add_argument("--list", type=Path, metavar="FILE", help="more destinations, one a line")
    parser.add_argument("--cc", action="append", default=[], metavar="ADDRESS", help="in copy, blind or not")
    parser.add_argument("--attach", action="append", default=[], type=Path, metavar="FILE", help="an attachment")
    parser.add_argument("--action", choices=ACTIONS[::-1], default="post", help="what the command will do")
    parser.add_argument("--again", action="store_true", help="it has gone there before, and is to go once more")
    parser.add_argument("--withdraw", action="store_true", help="take back its unspent tickets, or those for --to")
    green = parser.add_argument_group("reasons for a green ticket")
    kind = green.add_mutually_exclusive_group()
    kind.add_argument("--template", type=words, metavar="NAME", help="the text is this approved template")
    kind.add_argument("--service", action="store_true", help="it is a short service reply")
    green.add_argument("--thread", type=words, metavar="ID", help="it belongs to this thread")
    green.add_argument("--history", type=Path, metavar="FILE", help="the thread's earlier messages, as text")
    red = parser.add_argument_group("for a red or batch ticket")
    red.add_argument("--ok", type=words, metavar="WORDS", help="an approver's ok, word for word")
    red.add_argument("--by", type=words, metavar="LOGIN", help="who gave it")
    red.add_argument("--key", type=Path, metavar="FILE", help="their key, if `approvers` lists one")
    parser.add_argument("--out", type=Path, metavar="FILE", help="also write the ticket here")
    add_format(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    if arguments.withdraw:
        return _withdraw(arguments)
    context, piece = context_and_piece(arguments.piece)
    try:
        ticket, envelope = issue(context, piece, _order(arguments, piece, context.workspace.root), _ok(arguments))
    except PublishRefusedError as refusal:
        return show_refusal(refusal, arguments.format)
    if arguments.out:
        write_atomically(arguments.out, envelope)
    if arguments.format == "json":
        expires = ticket.expires.isoformat()
        print_json({"schema_version": SCHEMA_VERSION, "state": "issued", "ticket": ticket, "expires": expires})
    else:
        say(*_described(ticket, context.config))
    return 0


def _withdraw(arguments: argparse.Namespace) -> int:
    context = PublishContext(Workspace.open())
    path = named_piece(context.workspace, arguments.piece)
    withdrawn = withdraw(context, path, destinations.parse(arguments.to), arguments.by or context.person())
    if arguments.format == "json":
        print_json({"schema_version": SCHEMA_VERSION, "state": "withdrawn", "path": path, "destinations": withdrawn})
    else:
        say(tr("The ok is withdrawn for: {destinations}", destinations=", ".join(withdrawn)))
    return 0


def _order(arguments: argparse.Namespace, piece: Piece, root: Path) -> Order:
    files: dict[str, str] = {}

    def bound(file: Path) -> str:
        whole = file.resolve()
        name = whole.relative_to(root).as_posix() if whole.is_relative_to(root) else str(whole)
        if not (sha256 := file_sha256(whole)):
            raise AuditError(tr("the file cannot be read"), path=str(file))
        files[name] = sha256
        return name

    listed = read_text(root / bound(arguments.list)).splitlines() if arguments.list else []
    to = destinations.parse([*arguments.to, *(line for line in listed if not line.lstrip().startswith("#"))])
    if not to:
        raise AuditError(tr("there is no destination"), fix=tr("Name one with `--to`."))
    if arguments.history and not arguments.thread:
        raise AuditError(tr("`--history` needs `--thread ID`"))
    return Order(
        piece.path,
        piece.digest,
        to,
        arguments.action,
        copies=destinations.parse(arguments.cc),
        attachments=tuple(map(bound, arguments.attach)),
        template=arguments.template,
        service=arguments.service,
        thread=arguments.thread and destinations.visible(arguments.thread).strip(),
        history=arguments.history and bound(arguments.history),
        files=files,
        again=arguments.again or None,
    )


def _ok(arguments: argparse.Namespace) -> OfferedOk | None:
    if arguments.ok is None:
        return None
    typed = typed_at(Conversation(current_session() or ""), arguments.ok) if run_by_agent() else None
    return OfferedOk(arguments.ok, arguments.by, arguments.key, run_by_agent(), typed)


def _described(ticket: Ticket, config: PublishConfig) -> list[str]:
    order = ticket.order
    until = shown_time(ticket.expires, config) if order.schedule else ticket.expires.astimezone().strftime("%H:%M")
    times = {name: time for name in order.destinations if (time := order.time_for(name))}
    listed = (f"{name} ({shown_time(times[name], config)})" if name in times else name for name in order.destinations)
    has_senders = all(sender_for(name, config) for name in order.destinations) and order.action == "post"
    colour = {"red": tr("red"), "batch": tr("batch"), "green": tr("green")}[ticket.colour]
    ground = f"{ticket.ok.approver}: «{ticket.ok.words}»" if ticket.ok else order.reason
    to = order.destinations[0] if len(order.destinations) == 1 else "DESTINATION"
    return [
        tr(
            "Issued {colour} ticket {ticket}, good until {until} ({ground}).",
            colour=colour,
            ticket=ticket.id,
            until=until,
            ground=ground,
        ),
        tr("Once to each of: {destinations}", destinations=", ".join(listed)),
        "content-audit publish --due"
        if has_senders and len(times) == len(order.destinations)
        else f"content-audit publish {order.piece} --to {to}" + ("" if has_senders else " -- COMMAND…"),
    ]
