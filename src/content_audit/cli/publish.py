"""`publish`: run your posting command, given a passing seal and a ticket."""

import argparse
import sys
from pathlib import Path

from content_audit.cli.publish_flags import add_piece, context_and_piece, show_refusal
from content_audit.core.messages import tr
from content_audit.posts.destinations import parse_one
from content_audit.publishing.context import PublishRefusedError
from content_audit.publishing.posting import publish
from content_audit.reports.labels import plain


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s PIECE --to DESTINATION [--ticket FILE] -- COMMAND…"
    add_piece(parser)
    parser.add_argument("--to", required=True, action="append", metavar="DESTINATION", help="one of the ticket's")
    parser.add_argument("--ticket", type=Path, metavar="FILE", help="default: the newest one on this machine that fits")
    about = "an argument that is exactly {text}, {file} or {to} becomes the sealed text, a file with it, or DESTINATION"
    parser.add_argument("command", nargs="+", metavar="COMMAND", help=about)


def run(arguments: argparse.Namespace) -> int:
    context, piece = context_and_piece(arguments.piece)
    destination = parse_one(",".join(arguments.to))
    try:
        ticket = publish(context, piece, destination, arguments.command, arguments.ticket)
    except PublishRefusedError as refusal:
        return show_refusal(refusal)
    # Standard output is the command's.
    done = tr("Ticket {ticket} is spent for {destination}.", ticket=ticket.id, destination=destination)
    if ticket.order.action != "delete":
        done += tr(
            " Now look: content-audit confirm {path} --to {destination} --url URL",
            path=piece.path,
            destination=destination,
        )
    print(plain(done), file=sys.stderr)
    return 0
