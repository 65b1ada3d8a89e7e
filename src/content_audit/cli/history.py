import argparse
from contextlib import suppress
from pathlib import Path

from content_audit.cli.common import add_format, emit, print_json
from content_audit.cli.sealing import sealing
from content_audit.errors import AuditError
from content_audit.pipeline.history.course import history_of
from content_audit.pipeline.history.seals import seals_of
from content_audit.pipeline.history.wording import describe
from content_audit.pipeline.selection import from_root, named_piece
from content_audit.pipeline.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("piece", metavar="PIECE", help="a path, an id or an alias")
    about = "also believe this public key; may be repeated"
    parser.add_argument("--trust", type=Path, action="append", default=[], metavar="KEY.pub", help=about)
    add_format(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    with sealing(arguments.format, None):
        workspace = Workspace.open()
        path, digest = _path(workspace, arguments.piece), None
        with suppress(AuditError):  # A piece that is broken or gone still has a past.
            digest = workspace.site.piece(path).digest
        history = history_of(path, digest, seals_of(workspace, path, arguments.trust))
    if arguments.format == "json":
        print_json(history)
    else:
        emit(describe(history))
    return 0


def _path(workspace: Workspace, name: str) -> str:
    path = from_root(workspace, name)
    return path if workspace.store.ids_for(path) else named_piece(workspace, name)
