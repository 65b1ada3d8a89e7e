"""Where published texts come from. A shelf names each by its content, and reads only those that are asked for."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from content_audit.content import paths
from content_audit.content.piece import Piece
from content_audit.content.reading import read_document
from content_audit.content.site import MANIFEST_ENDINGS, Site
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


def manifests_of(site: Site, named: Mapping[str, str | None]) -> dict[str, str]:
    """The manifest of each published piece that has one. `named` holds the pieces' `audit.media`."""
    beside = sorted((path for path in site.tree.tracked() if path.endswith(MANIFEST_ENDINGS)), key=len, reverse=True)
    pieces = ((path.rpartition(".media.")[0] + suffix, path) for path in beside for suffix in paths.PIECE_SUFFIXES)
    found = {piece: manifest for piece, manifest in pieces if piece in site.published}
    return found | {piece: paths.resolve(name, piece) for piece, name in named.items() if name}
