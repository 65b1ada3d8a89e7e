"""Keeps what an agent asks for through MCP inside the site's root."""

import os
from contextlib import suppress
from pathlib import Path

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.engine.selection import named_piece, named_pieces
from content_audit.engine.workspace import Workspace
from content_audit.site.site import Site
from content_audit.site.sources import file_names, is_a_file


def inside(root: Path, name: str) -> str:
    """`name` starts from the root. Returns it as an absolute path, unless it leads out, by a link too."""
    if "\0" in name or not Path(os.path.realpath(root / name)).is_relative_to(root):
        raise AuditError(
            tr("`{name}` lies outside the root, {root}", name=name, root=root),
            fix=tr("These tools read only what is inside it. The command line has no such limit."),
        )
    return os.path.normpath(root / name)


def pieces_called(workspace: Workspace, name: str) -> list[str]:
    return named_pieces(workspace, [_as_typed(workspace, name)])


def one_piece(workspace: Workspace, name: str) -> str:
    path = named_piece(workspace, _as_typed(workspace, name))
    refuse_outside_files(workspace.site, path)
    return path


def _as_typed(workspace: Workspace, name: str) -> str:
    """`name` is a path from the root, an id or an alias. The command line takes paths from the current folder."""
    file = inside(workspace.root, name)
    return file if os.path.lexists(file) else name


def refuse_outside_files(site: Site, path: str) -> None:
    """For the files whose contents a result would show or a model would get."""
    named: list[str | None] = [path]
    with suppress(AuditError):  # The gates report a piece that cannot be read.
        options, folder = site.document(path).meta.audit, Path(path).parent
        named += [str(folder / name) for name in (*options.context, options.dossier, options.media) if name]
    for name in filter(None, named):
        inside(site.tree.root, name)
    try:
        piece = site.piece(path)
    except AuditError:
        return
    for name in (*piece.files, *(piece.media.manifest.named if piece.media else ())):
        inside(site.tree.root, name)
    if dossier := piece.dossier:
        for source in (point.url for point in dossier.points if point.url and is_a_file(point.url)):
            for name in file_names(source, dossier.path):
                inside(site.tree.root, name)
