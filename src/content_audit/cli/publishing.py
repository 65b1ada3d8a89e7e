"""What the publishing and agent commands share."""

import argparse
import sys

from content_audit.cli.common import print_json
from content_audit.content.piece import Piece
from content_audit.messages import tr
from content_audit.pipeline.selection import named_piece
from content_audit.pipeline.workspace import Workspace
from content_audit.publishing.desk import Desk, NeedsPersonError, RefusedError
from content_audit.reports.wording import plain
from content_audit.result import EXIT_CODES, SCHEMA_VERSION


def add_piece(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("piece", metavar="PIECE", help="a path, id or alias")


def add_reason(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--reason", "--motivo", required=True, type=words, metavar="TEXT", help="for the log")


def words(value: str) -> str:
    if not value.strip():
        raise argparse.ArgumentTypeError("it cannot be empty")
    return value


def desk_and_piece(name: str) -> tuple[Desk, Piece]:
    desk = Desk(Workspace.open())
    return desk, desk.workspace.site.piece(named_piece(desk.workspace, name))


def show_refusal(refusal: RefusedError, output: str = "text") -> int:
    """Returns the exit code."""
    needs_person = isinstance(refusal, NeedsPersonError)
    if output == "json":
        objections = [objection._asdict() for objection in refusal.objections]
        state = "needs-ok" if needs_person else "refused"
        print_json({"schema_version": SCHEMA_VERSION, "state": state, "objections": objections, "fix": refusal.fix})
    else:
        red = tr("RED: a person must decide.", "ROJO: debe decidir una persona.")
        listed = (f"  [{objection.rule}] {objection.message}" for objection in refusal.objections)
        for line in (red if needs_person else tr("REFUSED.", "DENEGADO."), *listed, *refusal.fix.splitlines()):
            print(plain(line), file=sys.stderr)
    return EXIT_CODES["review" if needs_person else "blocked"]
