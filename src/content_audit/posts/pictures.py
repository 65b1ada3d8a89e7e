"""The pictures that go with a post. Only those inside the piece's digest, since only those were approved."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from content_audit.formats.document import Document, Link
from content_audit.repo.paths import resolve
from content_audit.site.piece import Piece

MEDIA_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
}
"""What platforms take."""

_TAG_START = re.compile(r"(?:<|\{\{[<%]|\{%)[^<>{}]*\Z")
_TAG_END = re.compile(r"[^<>{}]*(?:[>%]\}\}|\}|>)")


class PostPicture(NamedTuple):
    path: str
    alt: str = ""

    @property
    def media_type(self) -> str:
        return MEDIA_TYPES[posixpath.splitext(self.path)[1].lower()]


def pictures_of(piece: Piece) -> list[PostPicture]:
    """A video's thumbnail, then the body's in order. With none of those, the ones that the front matter names."""
    document = piece.document
    files = [path for path in sorted(piece.files) if path.lower().endswith(tuple(MEDIA_TYPES))]
    found = [PostPicture(path) for path in files if piece.media and path == piece.media.manifest.thumbnail]
    for link, start, end in picture_spans(document):
        alts = (block.text for block in document.blocks if block.kind == "alt" and start <= block.offset(0) < end)
        if path := _file_of(link.target, document.path, files):
            found.append(PostPicture(path, next(alts, "")))
    head = unquote(document.source.text[: document.body_start])
    found = found or [PostPicture(path) for path in files if posixpath.basename(path) in head]
    first: dict[str, PostPicture] = {}
    for picture in found:
        first.setdefault(picture.path, picture)
    return list(first.values())


def picture_spans(document: Document) -> Iterator[tuple[Link, int, int]]:
    """Each picture of the body, with the offsets of all the markup that places it."""
    text = document.source.text
    for link in sorted(document.links, key=lambda link: link.start):
        if link.kind not in ("image", "embed") or link.start < document.body_start:
            continue
        if text.startswith("![", link.start):
            yield link, link.start, link.end
        else:  # The link is only an attribute of a tag.
            before, after = _TAG_START.search(text, document.body_start, link.start), _TAG_END.match(text, link.end)
            yield (link, before.start(), after.end()) if before and after else (link, link.start, link.end)


def _file_of(target: str, named_in: str, files: list[str]) -> str | None:
    name = unquote(re.split(r"[#?]", target)[0])
    if "//" in name or not name:
        return None
    if (beside := resolve(name, named_in)) in files:
        return beside
    # A generator serves it from a folder of its own.
    endings = ("/" + name.lstrip("~@./"), "/" + posixpath.basename(name))
    return next((path for ending in endings for path in files if f"/{path}".endswith(ending)), None)
