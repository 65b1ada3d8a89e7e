"""Opens the sources that a dossier cites: pages on the web, and files in the repository."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Literal, NamedTuple
from urllib.parse import unquote, urlsplit

from content_audit.core.clock import timestamp
from content_audit.core.config.network import NetworkConfig
from content_audit.core.errors import AuditError
from content_audit.core.fetcher import Fetched, Fetcher
from content_audit.core.http import HttpError
from content_audit.core.messages import tr
from content_audit.formats.source_page import SourcePage, read_source
from content_audit.repo.paths import resolve
from content_audit.repo.tree import Tree, lfs_oid
from content_audit.text.quote_search import SearchedText

_SAME_PASSAGE = 0.75
_ALIKE = 0.3


class Search(NamedTuple):
    state: Literal["found", "absent", "unreadable"]
    nearest: str = ""
    """For a quote that is absent: the passage most like it, if any is."""
    cause: str = ""
    likeness: float = 0


class OpenedSource:
    """A page as it was read just now, or the cause that kept it from being read."""

    def __init__(self, page: SourcePage | str) -> None:
        self.page = page if isinstance(page, SourcePage) else None
        self.cause = page.doubt if isinstance(page, SourcePage) else page
        self.time = timestamp()

    @cached_property
    def _text(self) -> SearchedText:
        return SearchedText(self.page.text, loose=self.page.is_pdf) if self.page else SearchedText("")

    @cached_property
    def _article(self) -> SearchedText:
        return SearchedText(self.page.article, loose=self.page.is_pdf) if self.page else SearchedText("")

    @cached_property
    def _unfolded(self) -> SearchedText:
        return SearchedText(self.page.unfolded if self.page else "")

    def seek(self, quote: str) -> Search:
        if self._text.has(quote) or self._article.has(quote):
            return Search("found")
        if self._unfolded.has(quote):
            cause = tr("the words are only in a hidden part of the page, such as a closed accordion or tab")
            return Search("unreadable", cause=self.cause or cause)
        nearest, share = self._text.nearest(quote)
        # A wall hides nothing of a passage that stands in front of it.
        if self.cause and (share < _SAME_PASSAGE or len(quote.split()) < 5):
            return Search("unreadable", cause=self.cause)
        return Search("absent", nearest if share >= _ALIKE else "", likeness=share)


def is_a_file(url: str) -> bool:
    return not re.match(r"\s*(?:[a-z][a-z0-9+.-]+:|//|www\.)", url, re.IGNORECASE)


def open_pages(
    urls: Iterable[str], network: NetworkConfig, progress: Callable[[int, int], None] = lambda done, total: None
) -> dict[str, OpenedSource]:
    results = Fetcher(network).get_all(urls, _read_response, progress=progress)
    return {url: OpenedSource(str(each)) if isinstance(each, HttpError) else each for url, each in results.items()}


def file_names(url: str, dossier: str) -> list[str]:
    """What `url` may name. It is a path from the dossier, and may end in `#page=3`."""
    return [resolve(name, dossier) for name in (url.strip(), unquote(url.strip().partition("#")[0]))]


def open_file(tree: Tree, url: str, dossier: str, piece: str) -> OpenedSource:
    path = next((path for path in file_names(url, dossier) if tree.contains(path) and tree.carries(path)), None)
    if path is None:
        return OpenedSource(tr("it is neither an http or https address nor a file in the repository"))
    if path in (dossier, piece):
        return OpenedSource(tr("a piece and its dossier cannot be their own source"))
    try:
        data = tree.read(path)
    except AuditError as error:
        return OpenedSource(error.cause)
    return OpenedSource(tr("is a Git LFS pointer, not the text")) if lfs_oid(data) else open_bytes(path, data)


def open_bytes(name: str, data: bytes, media_type: str = "", charset: str | None = None) -> OpenedSource:
    try:
        return OpenedSource(read_source(name, data, media_type, charset))
    except AuditError as error:
        return OpenedSource(error.cause)


def _read_response(fetched: Fetched) -> OpenedSource:
    response = fetched.response
    if response.status != 200:
        return OpenedSource(tr("the server answered HTTP {status}", status=response.status))
    source = open_bytes(fetched.url, response.body, response.media_type, response.charset)
    if urlsplit(fetched.asked).path.strip("/") and not urlsplit(fetched.url).path.strip("/"):
        source.cause = tr("the address now leads to a home page")
    return source
