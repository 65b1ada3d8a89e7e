"""Which pieces name which files, remembered by content so that a commit does not read the archive to know."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any
from urllib.parse import unquote

from content_audit.core.cache import Cache, content_key
from content_audit.formats.read_document import read_document
from content_audit.repo.paths import is_markdown, resolve
from content_audit.repo.tree import Tree
from content_audit.site.shown_files import SHOWN_SUFFIXES, included_names
from content_audit.text.decoding import ascii_compatible

_HEAD_BYTES = 64 * 1024
_AUDIT_KEY = rb"audit[\"']?\s*[:=.\]]"
_SHOWN_ENDING = rb"\.(?i:%s)\b" % "|".join(suffix[1:] for suffix in SHOWN_SUFFIXES).encode()
_TAIL_BYTES = 40
_SPARE_IDS = 1000
_SMALL_SITE = 2000
"""So many pieces fit in memory."""


class ReferenceIndex:
    def __init__(self, ids: Mapping[str, str], tree: Tree, cache: Cache, texts: dict[str, bytes]) -> None:
        self._ids = ids
        self._tree = tree
        self._cache = cache
        self._texts = texts

    @property
    def context_files(self) -> set[str]:
        """A file that names context of its own stays a piece, so that two pieces cannot excuse each other."""
        return set().union(*self.context.values()) - self.context.keys()

    @cached_property
    def context(self) -> dict[str, set[str]]:
        """The files that each piece names as context, for the pieces that name any."""
        namers = ((path, named["context"]) for path, named in self._named.items())
        return {path: {resolve(name, path) for name in names} for path, names in namers if names}

    @property
    def manifests(self) -> set[str]:
        return {resolve(name, path) for path, named in self._named.items() for name in named["media"]}

    def names_a_dossier(self, piece: str) -> bool:
        return piece in self._named and bool(self._named[piece]["dossier"])

    def pieces_that_may_name(self, files: Iterable[str]) -> set[str]:
        """Those that name one of the files in front matter, or that show or include a file with a like name."""
        wanted = set(files)
        found = {
            path
            for path, named in self._named.items()
            if any(resolve(name, path) in wanted for names in named.values() for name in names)
        }
        # A commit of a post with its dossier should not have to load another index.
        showing, latest = set[str](), {file for file in wanted if ".dossier." not in file}
        while hints := set(map(_hint, latest)):  # An included file may show or include others.
            latest = {path for path, own in self._shown.items() if not hints.isdisjoint(own.split())} - showing
            showing |= latest
        return found | (showing & self._ids.keys())

    @cached_property
    def _named(self) -> dict[str, dict[str, list[str]]]:
        return self.remembered("named-files", named_files)

    @cached_property
    def _shown(self) -> dict[str, str]:
        """For every Markdown file, since a piece may include one that is no piece."""
        others = self._tree.content_ids(p for p in self._tree.paths() if p not in self._ids and is_markdown(p))
        index = ReferenceIndex({**self._ids, **others}, self._tree, self._cache, self._texts)
        return index.remembered("shown-hints", lambda _, data: _shown_hints(data))

    def remembered(self, kind: str, find: Callable[[str, bytes], Any]) -> dict[str, Any]:
        """What `find` says of each piece, by path, where it says anything."""
        ids, key = self._ids, content_key(str(self._tree.root))
        match self._cache.get(kind, key):
            case [str(listed), dict(found)]:
                known = set(listed.split())
            case _:
                known, found = set(), {}
        if not known.issuperset(ids.values()):
            for path, data in self._read([path for path in ids if ids[path] not in known]):
                known.add(ids[path])
                if value := find(path, ascii_compatible(data)):
                    found[ids[path]] = value
            if len(known) > 2 * len(ids) + _SPARE_IDS:
                known &= set(ids.values())
                found = {content_id: found[content_id] for content_id in known & found.keys()}
            self._cache.put(kind, key, [" ".join(known), found])
        return {path: found[content_id] for path, content_id in ids.items() if content_id in found} if found else {}

    def _read(self, paths: list[str]) -> Iterator[tuple[str, bytes]]:
        texts = self._texts
        yield from ((path, texts[path]) for path in paths if path in texts)
        for path, data in self._tree.read_many([path for path in paths if path not in texts]):
            if len(self._ids) <= _SMALL_SITE:
                texts[path] = data
            yield path, data


def named_files(path: str, data: bytes) -> dict[str, list[str]] | None:
    head = data[:_HEAD_BYTES].lower()
    if not (b"audit" in head and re.search(_AUDIT_KEY, head)):
        return None
    options = read_document(path, data).meta.audit
    named = {
        "context": list(options.context),
        "media": [options.media] if options.media else [],
        "dossier": [options.dossier] if options.dossier else [],
    }
    return named if any(named.values()) else None


def _shown_hints(data: bytes) -> str:
    endings = re.finditer(_SHOWN_ENDING, data)
    tails = {data[max(0, found.start() - _TAIL_BYTES) : found.end()] for found in endings}
    names = {unquote(tail.decode("utf-8", "replace")) for tail in tails}
    names |= {name + ending for name in included_names(data.decode("utf-8", "replace")) for ending in ("", ".md")}
    return " ".join(set(map(_hint, names)))


def _hint(name: str) -> str:
    """The plain end of a file's name, which is the same however a link quotes, escapes or encodes it."""
    return re.split(r"[^a-z0-9.-]", unicodedata.normalize("NFC", name[-_TAIL_BYTES:]).lower())[-1][-12:]
