"""`publish`: send a piece, or all that is due, given a passing seal and a ticket."""

import argparse
import sys
import time
from pathlib import Path

from content_audit.cli.common import add_format, print_json, say
from content_audit.cli.publish_flags import context_and_piece, show_refusal
from content_audit.core.clock import now
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import EXIT_CODES, SCHEMA_VERSION, worst
from content_audit.engine.workspace import Workspace
from content_audit.posts.destinations import parse_one
from content_audit.posts.schedule import shown_time
from content_audit.publishing import agenda_formats
from content_audit.publishing.agenda import Agenda
from content_audit.publishing.context import PublishContext, PublishRefusedError
from content_audit.publishing.due import Report, pending_looks, run_due
from content_audit.publishing.posting import publish
from content_audit.reports.labels import plain

_LONGEST_PAUSE_S = 60


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = (
        "%(prog)s PIECE --to DESTINATION [--ticket FILE] [-- COMMAND…]\n"
        "       %(prog)s --due [--wait] [--format text|json]"
    )
    parser.set_defaults(after_dashes=())
    about = (
        "a path, id or alias; then the command, by default the destination's sender. An argument that is exactly "
        "{text}, {file}, {pictures} or {to} becomes the sealed text, a file with it, its pictures, or DESTINATION"
    )
    parser.add_argument("words", nargs="*", metavar="PIECE [-- COMMAND…]", help=about)
    parser.add_argument("--to", action="append", metavar="DESTINATION", help="one of the ticket's")
    parser.add_argument("--ticket", type=Path, metavar="FILE", help="default: the newest one on this machine that fits")
    parser.add_argument("--due", action="store_true", help="send every approved post whose time has come")
    parser.add_argument("--wait", action="store_true", help="--due: stay for the looks after 2 and 15 minutes")
    add_format(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    words = [*arguments.words, *arguments.after_dashes]
    if arguments.due and not (words or arguments.to or arguments.ticket):
        return _due(arguments.wait, arguments.format)
    if arguments.due or arguments.wait or arguments.format != "text" or not (words and arguments.to):
        raise AuditError(tr("give either a piece with `--to`, or `--due`"), fix="content-audit publish --help")
    name, *command = words
    context, piece = context_and_piece(name)
    destination = parse_one(",".join(arguments.to))
    try:
        ticket = publish(context, piece, destination, command, arguments.ticket)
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


def _due(wait: bool, output: str) -> int:
    reports: list[Report] = []
    while True:
        agenda = Agenda(PublishContext(Workspace.open()))
        config = agenda.context.config
        for report in run_due(agenda):
            if report not in reports and output == "text":
                say(*agenda_formats.entry_lines(report.entry, config))
            reports += [] if report in reports else [report]
        with agenda.context.log(fetch=False) as log:
            next_look = min((at for _, at in pending_looks(agenda, log)), default=None)
        if not (wait and next_look):
            break
        # Short pauses, so that a post that falls due meanwhile still goes out on time.
        time.sleep(min(_LONGEST_PAUSE_S, max(1, (next_look - now()).total_seconds())))
    verdict = worst(report.verdict for report in reports)
    if output == "json":
        entries = [agenda_formats.as_json(report.entry) for report in reports]
        print_json({"schema_version": SCHEMA_VERSION, "verdict": verdict, "entries": entries})
    elif next_look and reports:
        say(tr("A run after {time} will look again.", time=shown_time(next_look, config)))
    elif not reports and sys.stdout.isatty():  # cron mails whatever is printed.
        say(tr("Nothing is due."))
    return EXIT_CODES[verdict]
