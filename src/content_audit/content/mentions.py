"""Which pieces name which files, remembered by content so that a commit does not read the archive to know."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cached_property
from urllib.parse import unquote

from content_audit.cache import Cache, content_key
from content_audit.content.decoding import ascii_compatible
from content_audit.content.paths import PICTURE_SUFFIXES, resolve
from content_audit.content.reading import read_document
from content_audit.content.tree import Tree

_KIND = "mentions"
_HEAD_BYTES = 64 * 1024
_AUDIT_KEY = re.compile(rb"audit[\"']?\s*[:=.\]]")
_PICTURE_ENDING = re.compile(rb"\.(?i:%s)\b" % "|".join(suffix[1:] for suffix in PICTURE_SUFFIXES).encode())
_TAIL_BYTES = 40
_NOT_PLAIN = re.compile(r"[^a-z0-9.-]")


class Mentions:
    def __init__(self, ids: Mapping[str, str], tree: Tree, cache: Cache) -> None:
        key = content_key(str(tree.root))
        known, named, pictures = _load(cache, key)
        if not known.issuperset(ids.values()):
            for path, saved in tree.read_many([path for path, content_id in ids.items() if content_id not in known]):
                known.add(ids[path])
                data = ascii_compatible(saved)
                if options := _named_files(path, data):
                    named[ids[path]] = options
                if hints := _picture_hints(data):
                    pictures[ids[path]] = hints
            if len(known) > 2 * len(ids) + 1000:
                known = set(ids.values())
                named = {content_id: named[content_id] for content_id in known & named.keys()}
                pictures = {content_id: pictures[content_id] for content_id in known & pictures.keys()}
            cache.put(_KIND, key, [" ".join(known), named, pictures])
        self._ids = ids
        self._pictures = pictures
        self._named = {path: named[found] for path, found in ids.items() if found in named} if named else {}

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

    def pieces_that_may_name(self, files: Iterable[str]) -> set[str]:
        """Those that name one of the files in front matter, or that mention a picture with a like name."""
        wanted = set(files)
        found = {
            path
            for path, named in self._named.items()
            if any(resolve(name, path) in wanted for names in named.values() for name in names)
        }
        if hints := {_hint(file) for file in wanted}:
            matching = {content_id for content_id, own in self._pictures.items() if not hints.isdisjoint(own.split())}
            found.update(path for path, content_id in self._ids.items() if content_id in matching)
        return found


def _load(cache: Cache, key: str) -> tuple[set[str], dict[str, dict[str, list[str]]], dict[str, str]]:
    match cache.get(_KIND, key):
        case [str(known), dict(named), dict(pictures)]:
            return set(known.split()), named, pictures
    return set(), {}, {}


def _named_files(path: str, data: bytes) -> dict[str, list[str]] | None:
    head = data[:_HEAD_BYTES].lower()
    if not (b"audit" in head and _AUDIT_KEY.search(head)):
        return None
    options = read_document(path, data).meta.audit
    named = {
        "context": list(options.context),
        "media": [options.media] if options.media else [],
        "dossier": [options.dossier] if options.dossier else [],
    }
    return named if any(named.values()) else None


def _picture_hints(data: bytes) -> str:
    tails = {data[max(0, found.start() - _TAIL_BYTES) : found.end()] for found in _PICTURE_ENDING.finditer(data)}
    return " ".join({_hint(unquote(tail.decode("utf-8", "replace"))) for tail in tails})


def _hint(name: str) -> str:
    """The plain end of a file's name, which is the same however a link quotes, escapes or encodes it."""
    return _NOT_PLAIN.split(unicodedata.normalize("NFC", name[-_TAIL_BYTES:]).lower())[-1][-12:]
