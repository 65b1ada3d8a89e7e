"""A parsed Markdown file: its front matter, and prose that keeps its source offsets."""

import re
from bisect import bisect_right
from dataclasses import field
from typing import Any, Literal, NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.frozen import frozen
from content_audit.core.result import Finding, Location
from content_audit.text.source import Source

BlockKind = Literal["title", "description", "heading", "paragraph", "item", "cell", "alt", "post", "cue"]
"""`alt` is any text that readers see from inside markup: alt text, a caption, a label, a string of front matter."""

GAP = "\ufffc"
"""Stands in the prose for inline code, a URL or a template tag, so that the words around it do not join."""

_ONE_CHARACTER = re.compile(r"&#?\w{1,32};|\\u[0-9a-fA-F]{4}|.[\u0300-\u036f]*")


class Block(NamedTuple):
    """One stretch of prose with its markup removed. A line break inside it is a space."""

    kind: BlockKind
    text: str
    source: Source
    starts: list[int]
    """Where each run of `text` begins, ascending from 0."""
    offsets: list[int]
    """Where the same runs begin in the source. Within a run, the two advance together."""
    section: str = ""
    """The text of the heading above it; for a post, its platform."""
    level: int = 0
    """Of a heading."""
    quoted: bool = False
    """Inside a block quotation."""
    time_s: float | None = None
    """When a transcript's cue starts."""

    def offset(self, index: int) -> int:
        run = bisect_right(self.starts, index) - 1
        return self.offsets[run] + index - self.starts[run]

    def span(self, start: int = 0, end: int | None = None) -> tuple[int, int]:
        """The source offsets of `text[start:end]`."""
        end = len(self.text) if end is None else end
        last = self.offset(max(start, end - 1))
        # The last character may have been written as an entity, an escape or a letter with a separate accent.
        written = _ONE_CHARACTER.match(self.source.text, last)
        return self.offset(start), written.end() if written else last + 1

    def locate(self, start: int = 0, end: int | None = None) -> Location:
        return self.source.locate(*self.span(start, end))._replace(time_s=self.time_s)


class Link(NamedTuple):
    """A link, a bare URL or an image. `start` and `end` are source offsets."""

    kind: Literal["link", "image", "wikilink", "embed"]
    target: str
    start: int
    end: int
    newly_read: bool = False
    """A picture where the first release saw no Markdown, so that it is in none of that release's digests."""


class Markup(NamedTuple):
    """Something in the body that is no prose. `start` and `end` are source offsets."""

    kind: Literal["code_block", "code_span", "image", "html", "rule", "data"]
    """`data` is the base64 of an embedded file."""
    start: int
    end: int
    language: str | None = None
    """What follows a code block's opening fence. None when the block has no fence."""


class Comment(NamedTuple):
    """A comment in any of the dialects' syntaxes, without its delimiters."""

    text: str
    start: int
    end: int


class Directive(NamedTuple):
    """A comment addressed to a gate, such as `<!-- audit-allow banned-word: it is a quotation -->`."""

    verb: str
    """`allow` (the text gate) or `own` (the facts gate)."""
    argument: str
    reason: str
    where: Location
    start: int
    """With `end`, the source offsets that it covers."""
    end: int


@frozen
class AuditOptions:
    """The front matter's `audit` key."""

    id: str | None = None
    aliases: tuple[str, ...] = ()
    profile: str | None = None
    media: str | None = None
    dossier: str | None = None
    context: tuple[str, ...] = ()
    platforms: tuple[str, ...] = ()
    posts: dict[str, str] = field(default_factory=dict)
    continues: str | None = None
    translation_of: str | None = None
    waive: dict[str, str] = field(default_factory=dict)
    confidential: bool = False
    schedule: dict[str, str] = field(default_factory=dict)
    """By destination, when it goes out: `2027-01-05 09:00`, with an offset or a zone's name if you like."""


_NO_OPTIONS = AuditOptions()


@frozen
class FrontMatter:
    title: str = ""
    description: str = ""
    slug: str | None = None
    tags: tuple[str, ...] = ()
    date: str | None = None
    lang: str | None = None
    draft: bool = False
    translation_key: str | None = None
    audit: AuditOptions = _NO_OPTIONS
    lines: dict[str, int] = field(default_factory=dict)
    """The line of each key that is read, by its English name: `slug`, `audit.profile`, `audit.waive.sin_relleno`."""
    values: dict[str, Any] = field(default_factory=dict, compare=False, repr=False)
    """Every key as it was written, for what only the site's generator gives a meaning."""


@frozen
class Document:
    source: Source
    meta: FrontMatter
    body_start: int
    blocks: tuple[Block, ...]
    """Those of the front matter first, then the body in order."""
    links: tuple[Link, ...] = ()
    comments: tuple[Comment, ...] = ()
    directives: tuple[Directive, ...] = ()
    notes: tuple[Finding, ...] = ()
    """Advice from reading, which the text gate reports."""
    problem: AuditError | None = None
    """Why the file cannot be judged. What could still be read is here, so that it counts as published."""
    posts: tuple[Block, ...] = ()
    """`audit.posts` exactly as they are sent, URLs and line breaks included."""
    markup: tuple[Markup, ...] = ()
    """In order. Nothing inside a comment is here."""

    @property
    def path(self) -> str:
        return self.source.path

    @property
    def title(self) -> str:
        """The front matter's or, as in MkDocs and Obsidian, that of a first-level heading that opens the body."""
        first = next((block for block in self.blocks if block.kind not in ("description", "post", "alt")), None)
        return self.meta.title or (first.text if first and first.level == 1 else "")

    def where(self, key: str) -> Location:
        """The line of a front matter key, or the top of the file."""
        return Location(self.path, self.meta.lines.get(key, 1))
