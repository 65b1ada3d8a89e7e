"""`agenda`: list what is blocked, what awaits an ok, what is scheduled, and what was sent."""

import argparse
import sys
from datetime import timedelta

from content_audit.cli.common import add_format, emit, print_json, say
from content_audit.core.result import SCHEMA_VERSION
from content_audit.engine.workspace import Workspace
from content_audit.publishing import agenda_formats
from content_audit.publishing.agenda import RECENT, Agenda
from content_audit.publishing.context import PublishContext

_MOST_DAYS = 36_500


def configure(parser: argparse.ArgumentParser) -> None:
    about = f"how far back to list what was sent or missed (default: {RECENT.days})"
    parser.add_argument("--days", type=_days, default=RECENT, metavar="N", help=about)
    add_format(parser, ("text", "json", "ical"))


def run(arguments: argparse.Namespace) -> int:
    context = PublishContext(Workspace.open())
    with context.log() as log:
        listing = Agenda(context).current(log, arguments.days)
    if arguments.format == "json":
        entries = list(map(agenda_formats.as_json, listing.entries))
        print_json({"schema_version": SCHEMA_VERSION, "entries": entries, "left_out": listing.left_out})
    elif arguments.format == "ical":
        if hasattr(sys.stdout, "reconfigure"):
            sys.stdout.reconfigure(newline="")  # Its lines end in CRLF already, and Windows would add a CR.
        emit(agenda_formats.icalendar(listing.entries, context.workspace.root.name).decode())
    else:
        say(*agenda_formats.text_lines(listing, context.config))
    return 0


def _days(value: str) -> timedelta:
    if not value.isdecimal() or int(value) > _MOST_DAYS:
        raise argparse.ArgumentTypeError(f"`{value}` is not a number of days")
    return timedelta(days=int(value))
