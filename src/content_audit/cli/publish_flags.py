"""What the publishing and agent commands share."""

import argparse
import sys

from content_audit.cli.common import print_json
from content_audit.core.messages import tr
from content_audit.core.result import EXIT_CODES, SCHEMA_VERSION
from content_audit.engine.selection import named_piece
from content_audit.engine.workspace import Workspace
from content_audit.publishing.context import NeedsPersonError, PublishContext, PublishRefusedError
from content_audit.reports.labels import plain
from content_audit.site.piece import Piece


def add_piece(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("piece", metavar="PIECE", help="a path, id or alias")


def add_reason(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--reason", "--motivo", required=True, type=words, metavar="TEXT", help="for the log")


def words(value: str) -> str:
    if not value.strip():
        raise argparse.ArgumentTypeError("it cannot be empty")
    return value


def context_and_piece(name: str) -> tuple[PublishContext, Piece]:
    context = PublishContext(Workspace.open())
    return context, context.workspace.site.piece(named_piece(context.workspace, name))


def show_refusal(refusal: PublishRefusedError, output: str = "text") -> int:
    """Returns the exit code."""
    needs_person = isinstance(refusal, NeedsPersonError)
    if output == "json":
        objections = [{"rule": one.rule, "message": one.message} for one in refusal.objections]
        state = "needs-ok" if needs_person else "refused"
        print_json({"schema_version": SCHEMA_VERSION, "state": state, "objections": objections, "fix": refusal.fix})
    else:
        first, *others = (f"[{objection.rule}] {objection.message}" for objection in refusal.objections)
        if needs_person:
            lines = [tr("RED: it needs an approver's ok."), *(f"  {line}" for line in (first, *others))]
        else:
            lines = [tr("REFUSED: {cause}", cause=first), *(f"  {line}" for line in others)]
        for line in (*lines, *refusal.fix.splitlines()):
            print(plain(line), file=sys.stderr)
    return EXIT_CODES["review" if needs_person else "blocked"]
