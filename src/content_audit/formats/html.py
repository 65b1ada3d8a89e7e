"""Reads the text of some HTML: what a browser would show, or only its prose. No script is run."""

import re
from contextlib import suppress
from html.parser import HTMLParser

from content_audit.text.decoding import decode

EDGE = "\x1f"
"""Marks an inline tag: a word may end there, or go on."""

_UNSEEN = frozenset({"script", "style", "template", "title", "textarea", "select", "iframe", "svg"})
_NOT_PROSE = ("script", "style", "pre", "code")
_AROUND_THE_TEXT = _UNSEEN | {*_NOT_PROSE, "nav", "footer", "button", "math"}
_VOID = frozenset(
    {"area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
)
_INLINE = frozenset(
    {"a", "abbr", "b", "del", "em", "i", "ins", "mark", "s", "span", "strong", "sub", "sup", "u", "wbr"}
    | {"bdi", "cite", "code", "data", "dfn", "font", "kbd", "nobr", "q", "samp", "small", "time", "var"}
)
_PARAGRAPHS = frozenset({"p", "div", "br", "li", "h1", "h2", "h3", "h4", "h5", "h6", "tr", "td", "blockquote"})
_HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_URL = re.compile(r"\bhttps?://[^\s<>\"']+", re.IGNORECASE)
_META_CHARSET = re.compile(rb"""(?:<meta[^>]+charset|<\?xml[^>]+encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)

_Attributes = dict[str, str | None]


def decoded_page(url: str, data: bytes, charset: str | None) -> str:
    if not charset and (declared := _META_CHARSET.search(data[:2048])):
        charset = declared[1].decode()
    with suppress(LookupError, UnicodeError):
        if charset:
            # As browsers do: pages that say Latin-1 use Windows' quotes and euro sign.
            return data.decode("cp1252" if charset.lower() == "iso-8859-1" else charset).lstrip("\ufeff")
    return decode(url, data).text


def visible_text(html: str, *, reflow: bool = False) -> str:
    """Every tag leaves a line break or an `EDGE`. With `reflow`, the text's own line breaks become spaces."""
    parts = _VisibleReader().read(html)
    if reflow:
        parts = [(tag, text.replace("\n", " ")) for tag, text in parts]
    return "".join(text if tag is None else EDGE if tag in _INLINE else "\n" for tag, text in parts)


def prose_text(text: str) -> str:
    """One paragraph to a line, without code or URLs. Text that has no paragraph tags keeps its own lines."""
    # It may be plain text, in which a `<` that nothing closes is only a sign.
    tagged, last, rest = text.rpartition(">")
    parts = _ProseReader(text).read(tagged + last + rest.replace("<", "&lt;"))
    paragraphs: list[list[str]] = [[]]
    for tag, words in parts:
        if tag in _PARAGRAPHS:
            paragraphs.append([])
        else:
            paragraphs[-1].append(" " if tag in _NOT_PROSE else _URL.sub(" ", words))
    lines = ["".join(paragraph) for paragraph in paragraphs]
    if len(lines) > 1:
        lines = [" ".join(line.split()) for line in lines]
    return "\n".join(filter(None, (line.strip() for line in "\n".join(lines).split("\n"))))


def page_paragraphs(html: str) -> list[str]:
    """The running text of a whole page: no navigation, code or form, and nothing that is mostly links."""
    paragraphs, parts, linked, in_link = [], [], 0, False
    for tag, text in [*_PageReader().read(html), ("p", "")]:
        if tag is None:
            parts.append(text)
            linked += len(text) * in_link
        elif tag in ("a", "/a"):
            in_link = tag == "a"
        elif tag in ("br", "code", "img"):
            parts.append(" ")
        elif tag not in _INLINE:
            if len(paragraph := "".join(parts)) > 2 * linked and paragraph.strip():
                paragraphs.append(paragraph)
            parts, linked = [], 0
    return paragraphs


class _Reader(HTMLParser):
    """Lists the tags and the text, in order, without what lies inside the elements that `_hides` names."""

    def __init__(self) -> None:
        super().__init__()
        self._parts: list[tuple[str | None, str]] = []
        self._open: list[tuple[str, bool]] = []

    def read(self, html: str) -> list[tuple[str | None, str]]:
        """Each part is a tag's name and no text, or no tag and some text."""
        self.feed(html)
        self.close()
        return self._parts

    def _hides(self, tag: str, attributes: _Attributes) -> bool:
        raise NotImplementedError

    def _hidden(self) -> bool:
        return bool(self._open) and self._open[-1][1]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._parts.append((tag, ""))
        if tag in ("p", "li", "td", "tr") and self._open and self._open[-1][0] == tag:
            self._open.pop()  # Its end tag is optional.
        if tag not in _VOID:
            self._open.append((tag, self._hidden() or self._hides(tag, dict(attrs))))

    def handle_endtag(self, tag: str) -> None:
        self._parts.append((tag, ""))
        for depth in reversed(range(len(self._open))):
            if self._open[depth][0] == tag:
                del self._open[depth:]
                return

    def handle_data(self, data: str) -> None:
        if not self._hidden():
            self._parts.append((None, data))

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """Browsers read `<![…>` as a comment. Python's parser raises an error on most of them."""
        if self.rawdata.startswith("<![CDATA[", i):
            return super().parse_marked_section(i, bool(report))
        return self.parse_bogus_comment(i, bool(report))

    def unknown_decl(self, data: str) -> None:
        """Browsers show no CDATA section."""


class _VisibleReader(_Reader):
    def _hides(self, tag: str, attributes: _Attributes) -> bool:
        if tag in _UNSEEN or "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style") or ""):
            return True
        # A footnote's number is the site's, not the author's.
        is_anchor = tag == "a" and "#" in (attributes.get("href") or "")
        return is_anchor and (
            any(name == "sup" for name, _ in self._open[-1:]) or "footnote" in (attributes.get("class") or "")
        )


class _PageReader(_Reader):
    """What a style hides is read: a tab or a fold shows it with one click."""

    def _hides(self, tag: str, attributes: _Attributes) -> bool:
        return tag in _AROUND_THE_TEXT or attributes.get("role") in ("navigation", "contentinfo", "search")

    def handle_endtag(self, tag: str) -> None:
        super().handle_endtag(tag)
        if tag == "a":
            self._parts[-1] = ("/a", "")


class _ProseReader(_Reader):
    """A tag that is never closed hides nothing: plain text may only be naming it."""

    def __init__(self, text: str) -> None:
        super().__init__()
        lowered = text.lower()
        self._skipped = {tag for tag in _NOT_PROSE if f"</{tag}" in lowered}

    def _hides(self, tag: str, attributes: _Attributes) -> bool:
        return tag in self._skipped

    def set_cdata_mode(self, elem: str, **options: bool) -> None:
        if elem in self._skipped:
            super().set_cdata_mode(elem, **options)

    def handle_comment(self, data: str) -> None:
        self.handle_data(" ")
