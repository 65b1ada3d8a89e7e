"""A Markdown file's bytes to a `Document`."""

from dataclasses import replace

from content_audit.core.config.reading import ReadingConfig
from content_audit.core.errors import AuditError
from content_audit.core.result import Location
from content_audit.formats import rules
from content_audit.formats.directives import read_directives
from content_audit.formats.document import Document, FrontMatter, Link
from content_audit.formats.front_matter import read_front_matter
from content_audit.formats.markdown.blocks import tidy, without_emphasis
from content_audit.formats.markdown.parser import read_body
from content_audit.formats.shown_strings import DEFAULT_CHOICES
from content_audit.repo.paths import PANDOC_SUFFIXES
from content_audit.text.decoding import GUESSED_ENCODING, decode, too_large
from content_audit.text.embedded import embedded_size
from content_audit.text.private import masked
from content_audit.text.source import Source

MAX_PIECE_BYTES = 4 * 2**20
MAX_BYTES_WITH_PICTURES = 64 * 2**20
"""What is embedded as base64 counts only towards this limit."""
_BYTES_PER_STRAY_NUL = 500
"""With fewer NULs than one in so many bytes, a file is damaged text and not a binary."""


def read_document(
    path: str, data: bytes, choices: ReadingConfig = DEFAULT_CHOICES, *, prose_only: bool = False
) -> Document:
    """Never raises for what the file holds: see `Document.problem`. `prose_only` may leave out links and markup."""
    try:
        source = decode(path, data, MAX_BYTES_WITH_PICTURES)
        if len(data) > MAX_PIECE_BYTES and len(data) - embedded_size(source.text) > MAX_PIECE_BYTES:
            raise too_large(path, MAX_PIECE_BYTES)
    except AuditError as problem:
        if len(data) <= MAX_PIECE_BYTES and 0 < data.count(0) * _BYTES_PER_STRAY_NUL < len(data):
            return replace(read_document(path, data.replace(b"\0", b" "), choices), problem=problem)
        return Document(Source(path, ""), FrontMatter(), 0, (), problem=problem)
    source = masked(source)
    head = read_front_matter(source, choices)
    is_pandoc = path.lower().endswith(PANDOC_SUFFIXES)
    body = read_body(source, head.body_start, head.other_prose, choices, is_pandoc=is_pandoc, prose_only=prose_only)
    links: list[Link] = []
    blocks = (*filter(None, [tidy(without_emphasis(block), links) for block in head.blocks]), *body.blocks)
    comments = (*head.comments, *body.comments)
    notes = [*head.notes]
    notes += (rules.UNCLOSED.at(source.locate(*span), mark=source.text[slice(*span)]) for span in body.unclosed[:1])
    if source.encoding == GUESSED_ENCODING:
        notes.append(rules.LEGACY_ENCODING.at(Location(path, _first_line_not_utf8(data))))
    return Document(
        source,
        head.meta,
        head.body_start,
        blocks,
        (*links, *body.links),
        comments,
        tuple(read_directives(source, comments, blocks, [*body.groups, *(value.span() for value in head.other_prose)])),
        tuple(notes),
        head.problem,
        tuple(block for block in head.blocks if block.kind == "post"),
        tuple(body.markup),
    )


def read_head(path: str, data: bytes) -> Document:
    """The source, not masked, and its front matter. No prose is read. Raises `AuditError` for what is no text."""
    source = decode(path, data, MAX_BYTES_WITH_PICTURES)
    head = read_front_matter(source, ReadingConfig(not_prose=("*",)))
    return Document(source, head.meta, head.body_start, (), problem=head.problem)


def _first_line_not_utf8(data: bytes) -> int:
    try:
        data.decode()
    except UnicodeDecodeError as error:
        return data.count(b"\n", 0, error.start) + 1
    return 1
