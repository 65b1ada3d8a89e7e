"""What the index keeps of a text besides its words, and what a text is looked up by."""

import json
from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from content_audit.formats.document import AuditOptions, Block, FrontMatter
from content_audit.gates.duplicates.fingerprints import Fingerprints, Layout, mark
from content_audit.site.addresses import normal_name

NAMES_MANIFEST = mark("names a manifest")
_MOST_ITEMS = 10
_LONGEST_VALUE = 300


class IndexedText:
    """A piece with its transcript, or an entry of a feed."""

    def __init__(self, meta: FrontMatter, blocks: Sequence[Block], *, is_front_matter: bool = False) -> None:
        self.meta = meta
        self.is_front_matter = is_front_matter
        """Nothing follows it, as in an entry of a calendar."""
        self.blocks = blocks
        self.body = [block for block in blocks if block.kind not in ("title", "description")]
        """A new title does not make a new piece, so the wording leaves out the title and the description."""

    @cached_property
    def wording(self) -> Fingerprints:
        return Fingerprints.of([block.text for block in self.body])

    @cached_property
    def layout(self) -> Layout:
        return Layout([block.text for block in self.body])

    def card(self) -> "IndexedMeta":
        meta, options = self.meta, self.meta.audit
        headings = [block for block in self.blocks if block.kind == "heading"]
        title = meta.title or next((block.text for block in headings[:1] if block.level == 1), "")
        return IndexedMeta(
            title,
            meta.description or next((block.text for block in self.blocks if block.kind == "description"), ""),
            meta.tags,
            [block.text for block in headings],
            meta.slug,
            meta.lang,
            meta.translation_key,
            options.id,
            options.aliases,
            options.translation_of,
            options.continues,
            options.media,
            _own_address(meta),
            meta.date,
            _short_values(meta.values),
        )


class IndexedMeta(NamedTuple):
    """Holds nothing that depends on the text's path, so a rename keeps it."""

    title: str = ""
    description: str = ""
    tags: Sequence[str] = ()
    headings: Sequence[str] = ()
    slug: str | None = None
    lang: str | None = None
    translation_key: str | None = None
    id: str | None = None
    aliases: Sequence[str] = ()
    translation_of: str | None = None
    continues: str | None = None
    media: str | None = None
    address: str | None = None
    """The URL that its front matter asks for."""
    date: str | None = None
    values: dict[str, Any] | None = None
    """What a generator may build its URL from."""

    @classmethod
    def decode(cls, data: bytes) -> "IndexedMeta":
        return cls(*json.loads(data))

    def encode(self) -> bytes:
        return json.dumps(self).encode()

    @property
    def meta(self) -> FrontMatter:
        options = AuditOptions(
            id=self.id, aliases=tuple(self.aliases), translation_of=self.translation_of, continues=self.continues
        )
        return FrontMatter(
            self.title,
            slug=self.slug,
            date=self.date,
            lang=self.lang,
            translation_key=self.translation_key,
            audit=options,
            values=self.values or {},
        )


class IndexEntry(NamedTuple):
    """A text, encoded for the index."""

    key: str
    card: bytes
    wording: bytes
    term_count: int
    numbers: Iterable[int]
    """What it is looked up by."""


def name_mark(name: str) -> int:
    return mark(f"name {normal_name(name)}")


def title_mark(title: str) -> int:
    return mark(f"title {normal_name(title)}")


def family_marks(card: IndexedMeta) -> list[int]:
    """What its translations are looked up by, when their names say nothing."""
    return [mark(f"family {normal_name(name)}") for name in (card.translation_key, card.translation_of) if name]


def last_name(address: str) -> str:
    """`post` of `/blog/post/` or `/blog/post.html`."""
    return address.rstrip("/").rpartition("/")[2].removesuffix(".html")


def _own_address(meta: FrontMatter) -> str | None:
    named = (meta.values.get("url"), meta.values.get("permalink"), meta.slug if "/" in (meta.slug or "") else None)
    return next((name for name in named if isinstance(name, str) and name), None)


def _short_values(value: Any, depth: int = 2) -> Any:
    """As JSON can hold them, less long texts and deep tables."""
    if isinstance(value, dict):
        return {str(key): _short_values(each, depth - 1) for key, each in value.items()} if depth else None
    if isinstance(value, list):
        return [_short_values(each, 0) for each in value[:_MOST_ITEMS]] if depth else None
    return value if value is None or isinstance(value, int | float) else str(value)[:_LONGEST_VALUE]


def entry(key: str, card: IndexedMeta, wording: Fingerprints) -> IndexEntry:
    terms = wording.distinct_terms()
    names = (card.slug, card.id, *card.aliases, last_name(card.address or ""))
    marks = {*family_marks(card), *(name_mark(name) for name in names if name)}
    if card.title:
        marks.add(title_mark(card.title))
    if card.media:
        marks.add(NAMES_MANIFEST)
    numbers = [*terms, *wording.sampled_phrases, *marks]
    return IndexEntry(key, card.encode(), wording.encoded, len(terms), array("I", numbers))
