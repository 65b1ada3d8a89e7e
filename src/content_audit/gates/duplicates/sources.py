"""Where published texts come from. Each source names its texts by content, and reads only those asked for."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from content_audit.core.cache import content_key
from content_audit.core.config.reading import ReadingConfig
from content_audit.core.errors import AuditError
from content_audit.formats.read_document import read_document
from content_audit.formats.shown_strings import DEFAULT_CHOICES
from content_audit.gates.duplicates.metadata import IndexedText
from content_audit.repo import paths
from content_audit.repo.filters import looks_encoded
from content_audit.site.piece import Piece
from content_audit.site.site import MANIFEST_ENDINGS, Site


class TextSource(NamedTuple):
    keys: Mapping[str, str]
    """By path. Equal keys stand for equal texts."""
    read: Callable[[Sequence[str]], Iterable[tuple[str, IndexedText]]]


def texts_at(wanted: Sequence[str], text_sources: Sequence[TextSource]) -> Iterator[tuple[str, IndexedText]]:
    """Leaves out those that cannot be read."""
    left = set(wanted)
    for text_source in reversed(text_sources):
        if here := sorted(path for path in left if path in text_source.keys):
            left.difference_update(here)
            yield from text_source.read(here)


def markdown_keys(content_ids: Mapping[str, str]) -> dict[str, str]:
    """The same bytes read differently as MDX or as Quarto."""
    return {path: found if path[-3:] == ".md" else found + path[-3:] for path, found in content_ids.items()}


def markdown_text(path: str, data: bytes, choices: ReadingConfig = DEFAULT_CHOICES) -> IndexedText:
    document = read_document(path, data, choices, prose_only=True)
    return IndexedText(document.meta, document.blocks)


def pieces_text_source(site: Site, already_read: Sequence[Piece]) -> TextSource:
    choices = site.policy.config.reading
    known = {piece.path: piece for piece in already_read if site.published.get(piece.path) == piece.content_id}

    def read(wanted: Sequence[str]) -> Iterator[tuple[str, IndexedText]]:
        yield from (
            (path, IndexedText(known[path].meta, known[path].document.blocks)) for path in wanted if path in known
        )
        unread = [path for path in wanted if path not in known]
        for path, stored in site.tree.read_many(unread) if unread else ():
            try:
                data = site.tree.unfiltered(path, stored) if looks_encoded(stored) else stored
            except AuditError:  # The corpus reports it as not compared.
                continue
            yield path, markdown_text(path, data, choices)

    keys = markdown_keys(site.published)
    if choices != DEFAULT_CHOICES:  # The same bytes then hold other prose.
        chosen = content_key(repr(choices))[:8]
        keys = {path: key + chosen for path, key in keys.items()}
    return TextSource(keys, read)


def manifests_of(site: Site, named: Mapping[str, str | None]) -> dict[str, str]:
    """The manifest of each published piece that has one. `named` holds the pieces' `audit.media`."""
    beside = sorted((path for path in site.tree.tracked() if path.endswith(MANIFEST_ENDINGS)), key=len, reverse=True)
    suffixes = (*paths.PIECE_SUFFIXES, *paths.NAMED_MARKDOWN_SUFFIXES)
    pieces = ((path.rpartition(".media.")[0] + suffix, path) for path in beside for suffix in suffixes)
    found = {piece: manifest for piece, manifest in pieces if piece in site.published}
    return found | {piece: paths.resolve(name, piece) for piece, name in named.items() if name}
