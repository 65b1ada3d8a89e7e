"""Reads a cited page or file: the text that its reader sees, its date and its author."""

import hashlib
import io
import json
import logging
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from html.parser import HTMLParser
from typing import Any, NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.formats.html import EDGE, article_text, decoded_page, unfolded_text, whole_text
from content_audit.lang import word_lists
from content_audit.text.folding import fold

_DATES = ("article:published_time", "datepublished", "citation_publication_date", "citation_date", "dc.date", "date")
_AUTHORS = ("author", "article:author", "citation_author", "dc.creator", "og:site_name")
_OTHER_PIECES = ("aside", "nav")
"""A date inside these is that of another piece."""
_SHORT_PAGE_WORDS = 300
_FORM_WORDS = 60
_MARKS = re.compile(r"(?:(?<=[^\W\d_]{3})|(?<=[.,;%]))[¹²³⁰⁴-⁹]+|(?<=\])\([^()\s]*\)")
"""A raised footnote number, and the address of a Markdown link."""
_PDF_MARKS = re.compile(r"(?:(?<=[a-zà-ÿ]{4})|(?<=[a-zà-ÿ]{2}[.,;]))\d{1,2}(?=\s|[.,;]\s)")
"""A PDF's text does not say that a number is raised."""
_PDF_SECONDS = 60


class SourcePage(NamedTuple):
    text: str
    """All of it, with `EDGE` at each inline tag."""
    article: str
    """Without footnote marks, link addresses, menus and banners, which a quote may leave out."""
    sha256: str
    date: str | None = None
    author: str | None = None
    doubt: str | None = None
    """Why this may be less than a reader sees, so that a quote's absence proves nothing."""
    is_pdf: bool = False
    is_html: bool = False
    unfolded: str = ""
    """With its hidden parts. Code cannot tell whether a reader can open them."""


def read_source(name: str, data: bytes, media_type: str = "", charset: str | None = None) -> SourcePage:
    """Raises `AuditError` for what has no text to read."""
    sha256 = hashlib.sha256(data).hexdigest()
    if b"%PDF-" in data[:1024] and not data.lstrip().startswith(b"<"):
        return _read_pdf(name, data, sha256)
    if media_type.startswith(("image/", "audio/", "video/")) or data.startswith(b"PK\3\4"):
        raise AuditError(tr("it is not a web page, a PDF or plain text"), path=name)
    text = decoded_page(name, data, charset)
    is_html = "html" in media_type or name.lower().endswith((".html", ".htm"))
    if not is_html and not re.match(r"\s*<(?:!doctype html|html)", text, re.IGNORECASE):
        return SourcePage(text, _MARKS.sub("", text), sha256, doubt=None if text.strip() else tr("the page is empty"))
    head = _Head(text)
    seen, article = whole_text(text), _MARKS.sub("", article_text(text))
    day = next(filter(None, (_day(head.values.get(key, "")) for key in (*_DATES, "time"))), None)
    authors = (" ".join(head.values.get(key, "").split()) for key in _AUTHORS)
    author = next((each for each in authors if each and "//" not in each), None)
    doubt = _doubt(head, seen.replace(EDGE, ""), article.replace(EDGE, ""))
    return SourcePage(seen, article, sha256, day, author, doubt, is_html=True, unfolded=unfolded_text(text))


def _doubt(head: "_Head", seen: str, article: str) -> str | None:
    """Judged by the article: a long menu does not make a wall a page, nor a cookie banner a page a wall."""
    words = len(article.split())
    is_short = words < _SHORT_PAGE_WORDS
    said = fold(f"{head.values.get('title', '')} {seen if words < _FORM_WORDS else article}") if is_short else ""

    def says(words: str) -> bool:
        return bool(re.search(rf"\b{word_lists.any_of(words)}\b", said))

    if head.is_locked or (words < _FORM_WORDS and head.asks_for_a_password) or says("pages.walls"):
        return tr("the page is behind a login, a paywall or a check for robots")
    if says("pages.gone"):
        return tr("the page says that it is gone")
    if head.leads_elsewhere and words < _FORM_WORDS:
        return tr("the page sends its reader to another address")
    has_a_sentence = re.search(r"(?:\S+ ){3}\S*[^\s.][.!?。]", article)
    if head.has_scripts and is_short and (head.has_an_empty_root or says("pages.scripts") or not has_a_sentence):
        return tr("a script draws the page")
    return None if seen.strip() else tr("the page is empty")


class _Head(HTMLParser):
    """What a page says of itself, in its tags and in JSON-LD. The first value of each name is kept."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.values: dict[str, str] = {}
        self.has_scripts = self.asks_for_a_password = self.is_locked = self.leads_elsewhere = False
        self._asides = 0
        self.has_an_empty_root = bool(re.search(r"""\bid=["']?(?:root|app|__next|__nuxt)\b[^<>]*>\s*</""", html))
        self._inside = ""
        with suppress(AssertionError):  # Python's parser refuses some `<![…>`; what came before is kept.
            self.feed(html)
        self.is_locked |= self.values.get("isaccessibleforfree", "").lower() == "false"
        self.is_locked |= self.values.get("article:content_tier") in ("locked", "metered")

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        self._inside = "json" if "ld+json" in given.get("type", "") else tag
        self.has_scripts |= self._inside == "script"
        self.asks_for_a_password |= given.get("type") == "password"
        self.is_locked |= bool(re.search(r"(?<!no[-_])paywall", f"{given.get('class')} {given.get('id')}".lower()))
        self.leads_elsewhere |= given.get("http-equiv", "").lower() == "refresh" and "=" in given.get("content", "")
        self._asides += tag in _OTHER_PIECES
        if tag == "time" and self._asides:
            return
        name = given.get("property") or given.get("name") or given.get("itemprop") or (tag == "time" and tag)
        if name and (value := given.get("content") or given.get("datetime")):
            self.values.setdefault(name.lower(), value)

    def handle_endtag(self, tag: str) -> None:
        self._asides -= tag in _OTHER_PIECES and self._asides > 0

    def handle_data(self, data: str) -> None:
        if self._inside == "title":
            self.values.setdefault("title", data)
        elif self._inside == "json":
            with suppress(ValueError, RecursionError):
                self.values = dict(reversed(list(_stated(json.loads(data))))) | self.values
        self._inside = ""


def _stated(value: Any) -> Iterator[tuple[str, str]]:
    if isinstance(value, list):
        yield from (pair for each in value for pair in _stated(each))
    elif isinstance(value, dict):
        for key in ("datePublished", "isAccessibleForFree", "author"):
            first = value[key][0] if value.get(key) and isinstance(value[key], list) else value.get(key)
            if isinstance(first := first.get("name") if isinstance(first, dict) else first, str | bool):
                yield key.lower(), str(first)
        yield from _stated(value.get("@graph"))


def _day(written: str) -> str | None:
    with suppress(ValueError):
        if found := re.match(r"\s*(?:D:)?(\d{4})[-/]?(\d\d)[-/]?(\d\d)", written):
            return date(*map(int, found.groups())).isoformat()
    return None


def _read_pdf(name: str, data: bytes, sha256: str) -> SourcePage:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    ends = time.monotonic() + _PDF_SECONDS
    try:
        reader = PdfReader(io.BytesIO(data))
        pages = [page.extract_text() if time.monotonic() < ends else "" for page in reader.pages]
        about = reader.metadata
        day, author = (_day(str(about.creation_date_raw)), str(about.author or "").strip()) if about else (None, "")
    except Exception:  # A damaged PDF makes pypdf raise errors of any kind.
        raise AuditError(tr("the PDF is damaged, or needs a password"), path=name) from None
    unread = sum(not page.strip() for page in pages) * 4 > len(pages) or time.monotonic() > ends or not pages
    doubt = tr("some pages of the PDF gave no text, as in a scan") if unread else None
    text = "\n".join(pages)
    return SourcePage(text, _PDF_MARKS.sub("", _MARKS.sub("", text)), sha256, day, author or None, doubt, is_pdf=True)
