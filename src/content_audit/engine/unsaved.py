"""Judges text that is not saved yet as a commit of it would be judged."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any, cast

from content_audit.engine.workspace import Workspace
from content_audit.site.reference_index import named_files
from content_audit.site.site import Site


def as_commit(disk: Workspace, files: Mapping[str, bytes]) -> Workspace:
    """The working tree with those files, under the rules of a commit: offline, and inheriting from HEAD.

    Keep `disk` from one edit to the next. What it has learned of the other pieces is not worked out again.
    """
    workspace = replace(disk, site=_with_unsaved(disk.site, files), kind="staged")
    workspace.changes, workspace.previous, workspace.was_piece = disk.changes, disk.previous, disk.was_piece
    if disk.previous and disk.previous.kept is None:
        disk.previous.kept = {}
    return workspace


def _with_unsaved(saved: Site, files: Mapping[str, bytes]) -> Site:
    site = saved.with_files(files)
    if all(_context_of(site, path) == _context_of(saved, path) for path in files if saved.is_piece(path)):
        site.mentions = saved.mentions
        site.kept = _kept_for(saved, files)
        site.generators = site.keep("generators", lambda: site.generators)
        # A piece is never compared with itself, so leaving it out keeps each keystroke out of the index.
        site.published = site.keep(
            "published", lambda: {path: found for path, found in saved.published.items() if path not in files}
        )
    return site


def _kept_for(saved: Site, files: Mapping[str, bytes]) -> dict[Hashable, Any]:
    """It lasts while the same pieces are typed in and no other file changes."""
    key = frozenset((path, None if saved.is_piece(path) else data) for path, data in files.items())
    saved.kept = {key: (saved.kept or {}).get(key, {})}
    return cast("dict[Hashable, Any]", saved.kept[key])


def _context_of(site: Site, path: str) -> tuple[str, ...]:
    """The one thing in a piece that decides which other files are pieces."""
    named = named_files(path, site.tree.read(path)) if site.tree.exists(path) else None
    return tuple(named["context"]) if named else ()
