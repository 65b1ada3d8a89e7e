"""A piece: its document, the files that belong to it, and the digest that seals them together."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from content_audit.core.frozen import frozen
from content_audit.formats.document import Block, Document, FrontMatter
from content_audit.site.addresses import slug_of
from content_audit.text.source import Source

if TYPE_CHECKING:
    from content_audit.site.dossier import Dossier
    from content_audit.site.media import Media


@frozen
class Piece:
    document: Document
    content_id: str
    files: Mapping[str, str]
    """The SHA-256 of each of its files, by path from the root."""
    dossier: Dossier | None = None
    media: Media | None = None
    context: tuple[Source, ...] = ()
    shown: frozenset[str] = frozenset()
    """Those of `files` that a version 1 digest leaves out: included files, and pictures that no plain image names."""
    included: tuple[Document, ...] = ()
    """The Markdown files that it includes and that are not judged by themselves."""

    @property
    def path(self) -> str:
        return self.document.path

    @property
    def meta(self) -> FrontMatter:
        return self.document.meta

    @property
    def id(self) -> str:
        return self.meta.audit.id or slug_of(self.path, self.meta)

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        """All its prose: its own, then that of the files that it includes."""
        included = (block for document in self.included for block in document.blocks)
        return self.own_blocks + tuple(block for block in included if block.kind not in ("title", "description"))

    @property
    def own_blocks(self) -> tuple[Block, ...]:
        """The document's, then the transcript's."""
        return self.document.blocks + (self.media.blocks if self.media else ())

    @cached_property
    def digest(self) -> str:
        return digest_of(self.files)

    @cached_property
    def digest_v1(self) -> str:
        return digest_of({path: sha256 for path, sha256 in self.files.items() if path not in self.shown})

    @property
    def digests(self) -> tuple[str, ...]:
        """For a statement that keeps only a digest, such as an approval or a ticket, of whichever version."""
        return (self.digest, self.digest_v1) if self.shown else (self.digest,)


def digest_of(files: Mapping[str, str]) -> str:
    """The SHA-256 of the files' `sha256sum` lines, sorted by path."""
    lines = "".join(_checksum_line(path, files[path]) for path in sorted(files))
    return hashlib.sha256(lines.encode("utf-8", "surrogateescape")).hexdigest()


def _checksum_line(path: str, sha256: str) -> str:
    # As sha256sum does, so that a name with a line break cannot stand for two files.
    escaped = path.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r")
    return ("\\" if escaped != path else "") + f"{sha256}  {escaped}\n"
