"""`history`: show, run by run, how many corrections remain."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from content_audit.cli.common import add_format, emit, print_json
from content_audit.core.errors import AuditError
from content_audit.core.result import SCHEMA_VERSION
from content_audit.engine.selection import from_root, named_piece
from content_audit.engine.workspace import Workspace
from content_audit.features.history.render import describe, describe_all
from content_audit.features.history.seals import Archive
from content_audit.features.history.timeline import History, history_of


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "piece", nargs="?", metavar="PIECE", help="a path, an id or an alias (default: a line for each)"
    )
    about = "also believe this public key; may be repeated"
    parser.add_argument("--trust", type=Path, action="append", default=[], metavar="KEY.pub", help=about)
    add_format(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    histories = histories_of(Workspace.open(), arguments.piece, arguments.trust)
    if arguments.format == "json":
        print_json({"schema_version": SCHEMA_VERSION, "pieces": histories})
    else:
        emit(describe_all(histories) if arguments.piece is None else describe(histories[0]))
    return 0


def histories_of(workspace: Workspace, name: str | None, trust: Sequence[Path] = ()) -> list[History]:
    archive = Archive(workspace, trust)
    if name is None:
        sealed = ((path, archive.seals_of(path, follow=False)) for path in workspace.site.all_pieces())
        judged = [(path, found) for path, found in sealed if any(seal.kind == "informe" for seal in found.seals)]
    else:
        path = _path(workspace, name)
        judged = [(path, archive.seals_of(path))]
    return [history_of(path, _digest(workspace, path), found) for path, found in judged]


def _digest(workspace: Workspace, path: str) -> str | None:
    try:
        return workspace.site.piece(path).digest
    except AuditError:  # A piece that is broken or gone still has a past.
        return None


def _path(workspace: Workspace, name: str) -> str:
    path = from_root(workspace, name)
    return path if workspace.store.ids_for(path) else named_piece(workspace, name)
