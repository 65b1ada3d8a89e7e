"""Judges text that is not saved yet as a commit of it would be judged."""

from collections.abc import Mapping
from dataclasses import replace

from content_audit.engine.workspace import Workspace
from content_audit.site.reference_index import named_files
from content_audit.site.site import Site


def as_commit(disk: Workspace, files: Mapping[str, bytes]) -> Workspace:
    """The working tree with those files, under the rules of a commit: offline, and inheriting from HEAD.

    Keep `disk` from one edit to the next. What it has learned of the other pieces is not worked out again.
    """
    workspace = replace(disk, site=_with_unsaved(disk.site, files), kind="staged")
    workspace.changes, workspace.previous, workspace.was_piece = disk.changes, disk.previous, disk.was_piece
    return workspace


def _with_unsaved(saved: Site, files: Mapping[str, bytes]) -> Site:
    site = saved.with_files(files)
    if all(_context_of(site, path) == _context_of(saved, path) for path in files if saved.is_piece(path)):
        site.mentions = saved.mentions
        # A piece is never compared with itself, so leaving it out keeps each keystroke out of the index.
        site.published = {path: found for path, found in saved.published.items() if path not in files}
    return site


def _context_of(site: Site, path: str) -> tuple[str, ...]:
    """The one thing in a piece that decides which other files are pieces."""
    named = named_files(path, site.tree.read(path)) if site.tree.exists(path) else None
    return tuple(named["context"]) if named else ()
