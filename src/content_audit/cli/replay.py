"""`replay`: show which of the repository's recent commits would have been stopped."""

import argparse

from content_audit.cli.common import add_format, print_json, progress_line, say
from content_audit.engine.workspace import Workspace
from content_audit.features.replay.render import render
from content_audit.features.replay.run import replay


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("ref", nargs="?", default="HEAD", metavar="REF", help="the last commit to replay")
    parser.add_argument("--commits", type=_count, default=50, metavar="N", help="how many that change a piece (50)")
    parser.add_argument("--include", action="append", default=[], metavar="GLOB", help="in place of the configured")
    add_format(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    with progress_line() as progress:
        result = replay(Workspace.open(), arguments.commits, arguments.ref, arguments.include, progress)
    if arguments.format == "json":
        print_json(result)
    else:
        say(*render(result))
    return 0


def _count(value: str) -> int:
    if not (value.isascii() and value.isdecimal() and 0 < int(value) < 10**9):
        raise argparse.ArgumentTypeError(f"`{value}` is not a number of commits, such as 100")
    return int(value)
