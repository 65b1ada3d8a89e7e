"""The body's blocks, links and markup, from the events of a CommonMark parser."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, partial
from itertools import accumulate, count
from operator import add, attrgetter
from typing import Any

import pyromark

from content_audit.core.config.reading import ReadingConfig
from content_audit.formats.document import GAP, Block, BlockKind, Link, Markup
from content_audit.formats.markdown import tags
from content_audit.formats.markdown.blocks import NOTHING, edited, placed_in, tidy, without_marks
from content_audit.formats.markdown.citations import without_citations
from content_audit.formats.markdown.dialects import mask_body, mask_html
from content_audit.formats.markdown.scanning import Found, compiled
from content_audit.formats.shown_strings import DEFAULT_CHOICES
from content_audit.text.source import Source

_PARSER = pyromark.Markdown(
    options=pyromark.Options.ENABLE_TABLES
    | pyromark.Options.ENABLE_FOOTNOTES
    | pyromark.Options.ENABLE_STRIKETHROUGH
    | pyromark.Options.ENABLE_TASKLISTS
)
_INLINE = frozenset(("Strong", "Emphasis", "Strikethrough", "Link"))
_HIGHLIGHT = r"(?<![\w=])(==)[^\s=](?:[^=]*[^\s=])?(==)"
_MAY_BE_MARKUP = r"[`*_<\[{&@$\\]|\n."
_DEEPEST_NESTING = 2
_IS_CONTINUATION = bytes(0x80 <= byte < 0xC0 for byte in range(256))
_new_block: Callable[[tuple[Any, ...]], Block] = partial(tuple.__new__, Block)
"""Twice as fast as `Block(...)`, which is written in Python."""
_new_markup: Callable[[tuple[Any, ...]], Markup] = partial(tuple.__new__, Markup)
_new_link: Callable[[tuple[Any, ...]], Link] = partial(tuple.__new__, Link)

Events = Iterator[tuple[Any, Any]]


def read_body(
    source: Source,
    start: int,
    values: Sequence[Block] = (),
    choices: ReadingConfig = DEFAULT_CHOICES,
    *,
    is_pandoc: bool = False,
    prose_only: bool = False,
) -> Found:
    """`values` are the strings of the front matter that are prose, and may be Markdown."""
    found = Found(source, [], [], [], [], [], [], [*values], [(0, start)], choices, is_pandoc, prose_only)
    _parse(found, start, _DEEPEST_NESTING)
    if found.links and (start or len(found.directives) > 1):
        _mark_new_images(found)
    found.blocks.sort(key=lambda block: block.offsets[0])
    found.links.sort(key=attrgetter("start"))
    found.markup.sort(key=attrgetter("start"))
    section = ""
    for index, block in enumerate(found.blocks):
        if block.section != section:
            found.blocks[index] = block._replace(section=section)
        if block.kind == "heading":
            section = block.text
    return found


def _parse(found: Found, start: int, levels_left: int) -> None:
    _Walk(*mask_body(found.source.text[start:].replace("\r", "\n"), start, found), found).run()
    for block in found.nested:
        if levels_left and compiled(_MAY_BE_MARKUP).search(block.text):
            _parse_nested(block, found, levels_left - 1)
        elif tidied := tidy(block, found.links):
            found.blocks.append(tidied)


def _parse_nested(outer: Block, found: Found, levels_left: int) -> None:
    inner = Found(
        Source("", outer.text), [], [], [], [], [], [], [], [], found.choices, found.is_pandoc, found.prose_only
    )
    _parse(inner, 0, levels_left)
    found.blocks.extend(placed_in(outer, block) for block in inner.blocks)
    for kept, items in ((found.links, inner.links), (found.comments, inner.comments), (found.markup, inner.markup)):
        for item in items:
            start, end = outer.offset(item.start), outer.offset(item.end - 1) + 1
            kept.append(item._replace(start=start, end=end))  # type: ignore[arg-type]


def _mark_new_images(found: Found) -> None:
    for index, link in enumerate(found.links):
        if link.kind in ("image", "embed") and any(start <= link.start < end for start, end in found.directives[:200]):
            found.links[index] = link._replace(newly_read=True)


class _Walk:
    def __init__(self, text: str, base: int, found: Found, *, in_html: bool = False, quotes: int = 0) -> None:
        self._text, self._base, self._found, self._in_html = text, base, found, in_html
        # The parser counts bytes. Each continuation byte before an offset is one character fewer.
        self._extra = [] if text.isascii() else _continuation_bytes(text, base)
        self._parts: list[str] = []
        self._offsets: list[int] = []
        """Where each part starts: the base, plus bytes."""
        self._quotes, self._items, self._open_elements = quotes, 0, 0
        self._level = self._cell_end = 0
        self._section = ""
        self._kind: BlockKind = "paragraph"

    def run(self) -> None:
        self._read(iter(_PARSER.events_with_range(self._text)))
        self._flush()

    def _read(self, events: Events) -> None:  # noqa: C901
        """Most of the time of reading goes here, so the commonest events are handled in place."""
        parts, offsets, base, prose_only = self._parts, self._offsets, self._base, self._found.prose_only
        for event, span in events:
            if "Text" in event:
                parts.append(event["Text"])
                offsets.append(base + span["start"])
            elif "End" in event:
                if type(tag := event["End"]) is not str:
                    self._end_with_details(tag)
                elif tag not in _INLINE:
                    if parts:
                        self._keep("cell" if tag == "TableCell" else self._kind, parts, offsets)
                    if tag == "TableCell":
                        self._cell_end = span["end"]
                    elif tag != "Paragraph":
                        self._end(tag, span)
            elif "Start" in event:
                if type(tag := event["Start"]) is not str:
                    self._start_with_details(tag, span, events)
                elif tag not in _INLINE:
                    if parts:
                        self._flush()
                    if tag == "Item":
                        self._items += 1
                        self._kind = "item"
                    elif tag == "HtmlBlock":
                        _skip(events, tag)
                        self._mark("html", span)
                        self._html(span)
            elif "Code" in event:
                parts.append(GAP)
                offsets.append(base + span["start"])
                if not prose_only:
                    self._mark("code_span", span)
            elif type(event) is str:
                parts.append(" ")
                offsets.append(base + span["start"])
                if event == "Rule":
                    self._mark("rule", span)
            elif "InlineHtml" in event:
                self._inline_tag(span)

    def _start_with_details(self, tag: dict[str, Any], span: Any, events: Events) -> None:
        if details := tag.get("Link"):
            self._link("link", details, span)
            if details["link_type"] in ("Autolink", "Email"):
                _skip(events, "Link")
                self._add(GAP, span)
        elif "Image" in tag:
            self._image(tag["Image"], span, events)
        else:
            [(name, details)] = tag.items()
            if self._parts:
                self._flush()
            if name == "Heading":
                self._level = int(details["level"][1])
            elif name == "CodeBlock":
                _skip(events, name)
                self._code(details, span)
            elif name in ("List", "Table", "BlockQuote"):
                self._quotes += name == "BlockQuote"
                self._found.groups.append(self._range(span))

    def _end(self, name: str, span: Any) -> None:
        if name == "Item":
            self._items -= 1
            self._kind = "item" if self._items else "paragraph"
        elif name == "TableRow" and span["end"] - self._cell_end > len("|\n"):
            self._extra_cells({"start": self._cell_end, "end": span["end"]})

    def _end_with_details(self, tag: dict[str, Any]) -> None:
        if self._parts:
            self._flush("heading" if self._level else None)
        self._level = 0
        self._quotes -= "BlockQuote" in tag

    def _mark(self, kind: Any, span: Any, language: str | None = None) -> None:
        if not self._found.prose_only:
            start, end = self._range(span)
            self._found.markup.append(_new_markup((kind, start, end, language)))

    def _extra_cells(self, span: Any) -> None:
        """The parser drops the cells beyond the header's, which some generators print."""
        tags.add_label(self._written(span).replace("|", " "), self._range(span)[0], self._found)

    def _link(self, kind: Any, details: Any, span: Any) -> None:
        if self._found.prose_only and not details["title"]:
            return
        start, end = self._range(span)
        scheme = "mailto:" if details["link_type"] == "Email" else ""
        self._found.links.append(
            _new_link((kind, scheme + details["dest_url"].replace(NOTHING, ""), start, end, False))
        )
        if details["title"] and details["link_type"] == "Inline":
            self._title(self._written(span)[:-1], start)
        elif details["title"] and (definition := self._definitions.pop(details["id"].casefold(), None)):
            self._title(self._written(definition), self._range(definition)[0])

    def _title(self, written: str, start: int) -> None:
        """It is the last thing in a link or in its definition, between quotes or brackets."""
        written = written.rstrip()
        opening = written.replace("\n", " ").rfind(" " + written[-1].replace(")", "("), 0, -2) + 2
        if opening > 1:
            tags.add_label(written[opening:-1], start + opening, self._found)

    @cached_property
    def _definitions(self) -> dict[str, Any]:
        return {name.casefold(): link["span"] for name, link in _PARSER.reference_definitions(self._text).items()}

    def _image(self, details: Any, span: Any, events: Events) -> None:
        self._link("image", details, span)
        self._mark("image", span)
        self._add(GAP, span)
        parts, offsets, depth = [], [], 1
        for event, inner in events:
            if isinstance(event, str) or "Text" in event or "Code" in event:
                parts.append(" " if isinstance(event, str) else event.get("Text", GAP))
                offsets.append(self._base + inner["start"])
            elif not (depth := depth + ("Start" in event) - ("End" in event)):
                break
        if parts:
            self._keep("alt", parts, offsets)

    def _inline_tag(self, span: Any) -> None:
        tag = self._written(span)
        self._mark("html", span)
        tags.read_tag(tag, self._range(span)[0], self._found)
        stand_in = tags.stand_in(tag)
        if stand_in != NOTHING:
            self._add(GAP if stand_in == GAP else " ", span)

    def _html(self, span: Any) -> None:
        written, start = self._written(span), self._range(span)[0]
        if self._in_html:
            # The tags are masked already, so this only looks like HTML: a browser would show it.
            tags.add_label(written, start, self._found)
            return
        opened = compiled(r"<(/?)(?:div|table|ul|ol|dl|section|figure|blockquote|[A-Z][a-z]\w*+)\b(?![^<>]*/>)")
        balance = sum(-1 if closing else 1 for closing in opened.findall(written))
        self._open_elements = max(0, self._open_elements + balance)
        if "href" in written or not compiled(tags.LAYOUT).fullmatch(written.rstrip()):
            _Walk(*mask_html(written, start, self._found), self._found, in_html=True, quotes=self._quotes).run()

    def _code(self, details: Any, span: Any) -> None:
        self._found.groups.append(self._range(span))
        if details != "Indented":
            self._mark("code_block", span, details["Fenced"])
            written = self._written(span)
            fence = written[: len(written) - len(written.lstrip(written[0]))]
            if not written[len(fence) :].rstrip().endswith(fence) and self._text.endswith(written):
                start = self._range(span)[0]
                self._found.unclosed.append((start, start + len(fence)))
        elif self._open_elements or self._in_html:
            # Inside an element, indentation is only layout.
            self._html(span)
        else:
            self._mark("code_block", span)

    def _add(self, text: str, span: Any) -> None:
        self._parts.append(text)
        self._offsets.append(self._base + span["start"])

    def _flush(self, kind: BlockKind | None = None) -> None:
        if self._parts:
            self._keep(kind or self._kind, self._parts, self._offsets)

    def _keep(self, kind: BlockKind, parts: list[str], byte_offsets: list[int]) -> None:
        """Makes a block of the parts, and empties both lists."""
        found, text = self._found, "".join(parts)
        if text == GAP:  # Reference pages have thousands of cells with only code.
            del parts[:], byte_offsets[:]
            return
        starts, length = [], 0
        for part in parts:
            starts.append(length)
            length += len(part)
        offsets = self._in_characters(byte_offsets) if self._extra else byte_offsets.copy()
        parts.clear()
        byte_offsets.clear()
        level = self._level if kind == "heading" else 0
        block = _new_block((kind, text, found.source, starts, offsets, self._section, level, self._quotes > 0, None))
        if "^" in text or ("=" in text and "==" in text) or (self._quotes and "[!" in text):
            block = _without_obsidian_marks(block)
        if "@" in text and (found.is_pandoc or "[" in text):
            block = without_citations(block, is_pandoc=found.is_pandoc)
        if tidied := tidy(block, found.links):
            found.blocks.append(tidied)
            if level:
                self._section = tidied.text

    def _in_characters(self, offsets: list[int]) -> list[int]:
        extra = self._extra
        if not (shift := bisect_left(extra, offsets[0])) and extra[0] >= offsets[-1]:
            return offsets.copy()
        if len(offsets) == 1:
            return [offsets[0] - shift]
        if shift == len(extra) or extra[shift] >= offsets[-1]:
            return [offset - shift for offset in offsets]
        return [offset - bisect_left(extra, offset, shift) for offset in offsets]

    def _range(self, span: Any) -> tuple[int, int]:
        start, end, extra = self._base + span["start"], self._base + span["end"], self._extra
        return (start - bisect_left(extra, start), end - bisect_left(extra, end)) if extra else (start, end)

    def _written(self, span: Any) -> str:
        start, end = self._range(span)
        return self._text[start - self._base : end - self._base]


def _without_obsidian_marks(block: Block) -> Block:
    """The type of a callout, the id of a block, and highlighting."""
    marks = compiled(r"\A\[![\w-]+\][+-]?| \^[A-Za-z\d-]{3,}\Z").finditer(block.text)
    return without_marks(edited(block, ((*mark.span(), "") for mark in marks)), _HIGHLIGHT)


def _continuation_bytes(text: str, base: int) -> list[int]:
    between = text.encode().translate(_IS_CONTINUATION).split(b"\1")[:-1]
    return list(map(add, accumulate(map(len, between)), count(base)))


def _skip(events: Events, name: str) -> None:
    for event, _ in events:
        if "End" in event and event["End"] == name:
            return
