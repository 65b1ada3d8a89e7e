"""Reads the text of some HTML: what a browser would show, or only its prose. No script is run."""

import re
from contextlib import suppress
from html.parser import HTMLParser

from content_audit.text.decoding import decode

EDGE = "\x1f"
"""Marks an inline tag: a word may end there, or go on."""

_CELL = "\x1e"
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
_BESIDE_THE_ARTICLE = frozenset({"nav", "header", "footer", "aside", "figcaption", "dialog", "button", "del", "s"})
_BESIDE_BY_NAME = re.compile(
    r"(?i)(?<!\S)(?:cookie|consent|sr-only|visually-?hidden|screen-reader|footnote-?ref|(?:doc-noteref|dialog)(?!\S))"
)
"""At the start of a class, an id or a role: `has-cookie-banner` may be around the whole page."""
_TAKES_A_POWER = re.compile(r"(?:\d|\b[^\W\d_]{1,2})\Z")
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


def visible_text(html: str) -> str:
    """Every tag leaves a line break or an `EDGE`."""
    parts = _VisibleReader().read(html)
    return "".join(text if tag is None else EDGE if tag in _INLINE else "\n" for tag, text in parts)


def whole_text(html: str) -> str:
    """What a reader can see and copy, with footnote marks. A block or a table's row is one line."""
    return _lines(_WholeReader().read(html))


def unfolded_text(html: str) -> str:
    """With what `hidden` or a style hides too: that may be an accordion or a tab, which a click opens."""
    return _lines(_UnfoldedReader().read(html))


def article_text(html: str) -> str:
    """The same, without what interrupts or surrounds the author's sentences: marks, captions, menus, banners."""
    return _lines(_ArticleReader().read(html))


def _lines(parts: list[tuple[str | None, str]]) -> str:
    marks = {"td": _CELL, "th": _CELL} | dict.fromkeys(_INLINE, EDGE)
    text = "".join(text.replace("\n", " ") if tag is None else marks.get(tag, "\n") for tag, text in parts)
    # A price is often styled in two parts: `$19` and `.99` are one number.
    text = re.sub(rf"(?<=\d){EDGE}+(?=[.,]\d)|(?<=\d,){EDGE}+(?=\d{{3}})", "", text)
    rows = ([cell.strip(" ") for cell in line.split(_CELL) if cell.strip()] for line in text.split("\n"))
    return "\n".join(" | ".join(cells) for cells in rows if cells)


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


class _UnfoldedReader(_Reader):
    def _hides(self, tag: str, attributes: _Attributes) -> bool:
        return tag in _UNSEEN


class _WholeReader(_Reader):
    def _hides(self, tag: str, attributes: _Attributes) -> bool:
        # One click opens a tab or a fold, and React streams a page's own text in hidden parts, `S:0` onwards.
        is_folded = attributes.get("hidden") == "until-found" or attributes.get("role") == "tabpanel"
        if is_folded or re.fullmatch(r"S:\w+", attributes.get("id") or ""):
            return False
        return tag in _UNSEEN or "hidden" in attributes or bool(_HIDING_STYLE.search(attributes.get("style") or ""))


class _VisibleReader(_WholeReader):
    def _hides(self, tag: str, attributes: _Attributes) -> bool:
        if super()._hides(tag, attributes):
            return True
        # A footnote's number is the site's, not the author's.
        is_anchor = tag == "a" and "#" in (attributes.get("href") or "")
        return is_anchor and (
            any(name == "sup" for name, _ in self._open[-1:]) or "footnote" in (attributes.get("class") or "")
        )


class _ArticleReader(_VisibleReader):
    def _hides(self, tag: str, attributes: _Attributes) -> bool:
        if tag == "sup":  # A footnote's mark, unless it follows a number or a unit.
            before = next((text for name, text in reversed(self._parts) if name is None), "")
            return not _TAKES_A_POWER.search(before[-3:])
        names = " ".join(attributes.get(each) or "" for each in ("class", "id", "role"))
        is_named = tag not in ("html", "body", "main", "article") and _BESIDE_BY_NAME.search(names)
        is_beside = tag in _BESIDE_THE_ARTICLE or is_named or attributes.get("aria-hidden") == "true"
        return bool(is_beside) or super()._hides(tag, attributes)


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
