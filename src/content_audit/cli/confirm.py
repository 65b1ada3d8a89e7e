"""`confirm`: check that a published page or feed shows the sealed text, whole and once."""

import argparse

from content_audit.cli.common import add_format, comma_list, print_json, say
from content_audit.cli.publish_flags import add_piece, context_and_piece, show_refusal
from content_audit.core.messages import tr
from content_audit.core.result import EXIT_CODES, SCHEMA_VERSION
from content_audit.posts.destinations import parse_one
from content_audit.publishing.confirming import PageCheck, destination_of, watch
from content_audit.publishing.context import PublishRefusedError
from content_audit.publishing.pages import check_url

_LONGEST_WAIT_MINUTES = 24 * 60
_SHOWN_CHARACTERS = 120


def configure(parser: argparse.ArgumentParser) -> None:
    add_piece(parser)
    parser.add_argument("--url", required=True, help="the rendered page, or an RSS, Atom or JSON feed")
    parser.add_argument("--to", metavar="DESTINATION", help="default: where `publish` sent it")
    about = "also look after these minutes (default: 2,15); the last look decides"
    parser.add_argument("--again", nargs="?", type=_minutes, const=(2, 15), default=(), metavar="MINUTES,…", help=about)
    add_format(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    context, piece = context_and_piece(arguments.piece)
    check_url(arguments.url)
    try:
        context.passing_seal(piece)
    except PublishRefusedError as refusal:
        return show_refusal(refusal, arguments.format)
    destination = parse_one(arguments.to) if arguments.to else destination_of(context, piece, arguments.url)
    looks = []
    for look in watch(context, piece, destination, arguments.url, arguments.again):
        looks.append(look)
        if arguments.format == "text":
            say((f"+{look.minute:g} min  " if arguments.again else "") + _described(look, destination))
    state = looks[-1].state
    if arguments.format == "json":
        about = {"path": piece.path, "digest": piece.digest, "destination": destination, "url": arguments.url}
        print_json({"schema_version": SCHEMA_VERSION, "state": state, **about, "looks": looks})
    return EXIT_CODES["pass" if state == "confirmed" else "error" if state == "error" else "blocked"]


def _described(look: PageCheck, destination: str) -> str:
    missing, clear = (look.missing or "")[:_SHOWN_CHARACTERS], f"content-audit clear {destination} --reason TEXT"
    descriptions = {
        "confirmed": tr("CONFIRMED: the sealed text is there, whole and once."),
        "missing": tr("MISSING: the page does not have «{missing}».", missing=missing),
        "partial": tr("PARTIAL: the text is cut or changed at «{missing}».", missing=missing),
        "duplicate": tr(
            "DUPLICATE: the text is there {copies} times. No more tickets until a person runs `{clear}`.",
            copies=look.copies,
            clear=clear,
        ),
        "error": tr("ERROR: {cause}", cause=look.cause),
    }
    return descriptions[look.state]


def _minutes(value: str) -> tuple[float, ...]:
    try:
        minutes = tuple(map(float, comma_list(value)))
    except ValueError:
        minutes = ()
    if not minutes or not all(0 < minute <= _LONGEST_WAIT_MINUTES for minute in minutes):
        raise argparse.ArgumentTypeError(f"`{value}` is not a list of minutes within a day, such as 2,15")
    return minutes
