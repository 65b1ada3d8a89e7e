"""The files that a piece's links and images lead to, wherever its site generator keeps them."""

import posixpath
from functools import cached_property
from urllib.parse import unquote

from content_audit.formats.document import Document
from content_audit.repo.paths import PICTURE_SUFFIXES, resolve
from content_audit.repo.tree import Tree

_SERVED_AT_THE_TOP = ("", "static", "public", "assets")


class LinkedFiles:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree

    def images(self, document: Document) -> set[str]:
        """Those that every checkout has."""
        pictures = (link for link in document.links if link.kind in ("image", "embed") and not link.newly_read)
        links = {(link.kind, link.target) for link in pictures}
        found = (self._image(kind, target, document.path) for kind, target in links)
        return {path for path in found if path and path.lower().endswith(PICTURE_SUFFIXES)}

    def file(self, target: str, named_in: str) -> str | None:
        """The file that a link's target names, even one that git ignores."""
        places = _places(target, named_in)
        return next((path for path in places if self._tree.exists(path) and self._tree.contains(path)), None)

    def _image(self, kind: str, target: str, named_in: str) -> str | None:
        found = next(filter(self._tree.carries, _places(target, named_in)), None)
        return found or (self._anywhere(target) if kind == "embed" else None)

    def _anywhere(self, name: str) -> str | None:
        """Obsidian finds an embedded file by its name, wherever it is in the vault."""
        matches = (path for path in self._by_name.get(posixpath.basename(name), ()) if self._tree.contains(path))
        return min((path for path in matches if f"/{path}".endswith(f"/{name}")), default=None)

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._tree.paths():
            found.setdefault(posixpath.basename(path), []).append(path)
        return found


def _places(target: str, named_in: str) -> list[str]:
    """Where a link's target may be: beside the piece, or where site generators serve `/` from."""
    name = unquote(target.partition("#")[0].partition("?")[0])
    if not name or ":" in name or name.startswith("//"):
        return []
    if name.startswith("/"):
        return [posixpath.normpath(folder + name).lstrip("/") for folder in _SERVED_AT_THE_TOP]
    if name.startswith(("~/", "@/")):  # Astro's aliases.
        return [posixpath.normpath(f"src{name[1:]}")]
    return [resolve(name, named_in)]
