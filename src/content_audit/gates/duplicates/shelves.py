"""Where published texts come from. A shelf names each by its content, and reads only those that are asked for."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from content_audit.cache import content_key
from content_audit.content import paths
from content_audit.content.piece import Piece
from content_audit.content.reading import read_document
from content_audit.content.site import MANIFEST_ENDINGS, Site
from content_audit.errors import AuditError
from content_audit.gates.base import Scene
from content_audit.gates.duplicates.card import Text


class Shelf(NamedTuple):
    keys: Mapping[str, str]
    """By path. Equal keys stand for equal texts."""
    read: Callable[[Sequence[str]], Iterable[tuple[str, Text]]]


def markdown_keys(content_ids: Mapping[str, str]) -> dict[str, str]:
    """The same bytes read differently as MDX."""
    return {path: f"{found}x" if path[-1] in "xX" else found for path, found in content_ids.items()}


def markdown_text(path: str, data: bytes) -> Text:
    document = read_document(path, data)
    return Text(document.meta, document.blocks)


def pieces_shelf(site: Site, already_read: Sequence[Piece]) -> Shelf:
    known = {piece.path: piece for piece in already_read if site.published.get(piece.path) == piece.content_id}

    def read(wanted: Sequence[str]) -> Iterator[tuple[str, Text]]:
        yield from ((path, Text(known[path].meta, known[path].document.blocks)) for path in wanted if path in known)
        if unread := [path for path in wanted if path not in known]:
            yield from ((path, markdown_text(path, data)) for path, data in site.tree.read_many(unread))

    return Shelf(markdown_keys(site.published), read)


def transcripts_shelf(scene: Scene, keys: Mapping[str, str], named: Mapping[str, str | None]) -> Shelf | None:
    """The published pieces that have a transcript, each with its words. `named` has their `audit.media`."""
    return None
