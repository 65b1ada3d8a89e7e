"""Judges each link of a piece."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple
from urllib.parse import unquote

from content_audit.formats.document import Document, Link
from content_audit.repo.paths import PICTURE_SUFFIXES, is_markdown, resolve
from content_audit.site.addresses import is_language, is_partial
from content_audit.site.generators import Generator
from content_audit.site.links.names import ends_like, route_of
from content_audit.site.links.pages import Page, Pages, plain_address
from content_audit.site.links.targets import is_for_a_template

if TYPE_CHECKING:
    from content_audit.site.links.anchors import Anchors
    from content_audit.site.links.owners import Owners
    from content_audit.site.site import Site

Problem = Literal["missing", "draft", "anchor", "no-scheme", "preview"]
Verdict = tuple[Problem, str | None] | None

_DOWNLOADS = (".pdf", ".zip", ".gz", ".mp3", ".mp4", ".webm", ".csv", ".docx", ".pptx", ".xlsx", ".ipynb")
_FILES = PICTURE_SUFFIXES + _DOWNLOADS
_HOST = r"(?:www\.[\w.-]+|(?:[a-z0-9-]+\.)+(?:com|org|net|io|dev|edu|gov|es|mx|ar|co|cl|me|info|app|ly|be))(?:/|$)"
_PREVIEW = r"https?://(?:localhost|127\.0\.0\.1|0\.0\.0\.0)(?::\d+)?(?=/\w)"
_NO_NOTE = r"(?i)[\W\d]+|\^.*|_?toc_?"
"""Double brackets also hold R's output, a footnote or a table of contents."""
_MOST_NAMESAKES = 8


class LinkFault(NamedTuple):
    problem: Problem
    link: Link
    name: str
    """The target, decoded. It has its anchor only when that is the problem."""
    better: str | None
    """The address or the heading that was probably meant."""


class LinkChecker:
    def __init__(self, site: Site, previous: Callable[[], Site | None] = lambda: None) -> None:
        """`previous` is the site before the change, which shows that an address was this repository's."""
        self._site = site
        self._previous = previous
        self.pages = Pages(site)
        self._exists = cache(site.tree.exists)
        self._owners: dict[Generator, Owners] = {}
        self._anchors: dict[str, Anchors] = {}

    def faults(self, document: Document, links: Iterable[Link]) -> Iterator[LinkFault]:
        """`links` are some of `own_links`."""
        for link in links:
            target = link.target.strip().replace("\\", "/")
            if verdict := self._judge(link, target, document):
                name = target if verdict[0] == "anchor" else _without_anchor(target)
                yield LinkFault(verdict[0], link, _decoded(name).strip(), verdict[1])

    def served_elsewhere(self, generator: Generator) -> list[str]:
        """The prefixes learned to be another server's, the most linked first."""
        return self._owners_of(generator).learned_prefixes()

    def _judge(self, link: Link, target: str, document: Document) -> Verdict:
        if link.kind in ("wikilink", "embed"):
            return self._by_name(link, target, document)
        if target.startswith(("https:", "http:", "//")):
            return self._with_host(link, target, document)
        name, anchor = _decoded(_without_anchor(target)), _decoded(target.partition("#")[2])
        if ":" in name or (self._site.generator_of(document.path).links_to_labels and _may_be_a_label(name)):
            return None
        if not name:
            is_own = target[:1] == "#" and not is_partial(document.path)
            return self._anchor([Page(document.path, document)], anchor) if is_own else None
        verdict = self._local(link, name, anchor, document)
        return ("no-scheme", f"https://{target}") if verdict and re.match(_HOST, name) else verdict

    def _with_host(self, link: Link, target: str, document: Document) -> Verdict:
        if preview := re.match(_PREVIEW, target):
            route = target[preview.end() :]
            address = _address(_without_anchor(route), self._site.generator_of(document.path))
            # A tutorial's `localhost:3000/about` is the reader's own server, whatever pages this site has.
            is_ours = address.count("/") > 1 and any(page.document for page in self.pages.at(address))
            return ("preview", route) if is_ours else None
        generator = self._site.generator_of(document.path)
        host, _, route = target.partition("//")[2].removeprefix("www.").partition("/")
        if not host or host != generator.host or not f"/{route}".startswith(f"{generator.base}/"):
            return None
        name, anchor = _decoded(_without_anchor(f"/{route}")), _decoded(target.partition("#")[2])
        verdict = None if is_markdown(name) else self._local(link, name, anchor, document)
        return None if verdict == ("missing", None) and self._is_another_project(name, generator) else verdict

    def _is_another_project(self, name: str, generator: Generator) -> bool:
        """One host may serve several repositories, each in a folder: `https://ana.github.io/game/logo.png`."""
        address = _address(name, generator)
        top, _, below = address[1:].partition("/")
        if not below or generator.base or top.isdigit() or is_language(top) or f"/{top}/" in generator.text:
            return False
        if self.pages.names.has_folder(top):
            return False
        return not (self._before and (self._before.names.has_folder(top) or self._before.at(address)))

    def _by_name(self, link: Link, target: str, document: Document) -> Verdict:
        """Obsidian's links, Hugo's `ref` and Jekyll's `link` find a file by its name."""
        name, anchor = _decoded(_without_anchor(target)).strip().rstrip("/"), _decoded(target.partition("#")[2])
        is_tag = document.source.text.startswith("{", link.start)
        if not is_tag and (re.fullmatch(_NO_NOTE, name) or not self._site.generator_of(document.path).has_wikilinks):
            return None
        names, file = self.pages.names, posixpath.basename(name)
        page = "".join(route_of(name if is_markdown(name) else f"{name}.md")[-1:])
        if not page or ":" in name or (names.files(file) and not is_markdown(file)):
            return None
        if paths := names.likely(page) or names.all(page) or names.files(file):
            found = [Page(path, self.pages.document(path)) for path in paths[:_MOST_NAMESAKES]]
            return self._arrive(found, anchor, document) if len(paths) == len(found) else None
        return None if names.has_folder(page) else ("missing", None)

    def _local(self, link: Link, name: str, anchor: str, document: Document) -> Verdict:
        if is_markdown(name.rstrip("/")) and (name[-1] != "/" or self._site.generator_of(document.path).links_by_file):
            return self._markdown_file(name.rstrip("/"), anchor, document)
        if name.lower().endswith(_FILES):
            return self._other_file(link, name, document)
        is_page = not re.search(r"\.(?!html?$)[a-zA-Z]\w{0,7}$", name) or re.match(_HOST, name)
        return self._page(name, anchor, document) if is_page and link.kind == "link" else None

    def _markdown_file(self, name: str, anchor: str, document: Document) -> Verdict:
        tree, generator = self._site.tree, self._site.generator_of(document.path)
        places = [resolve(name.lstrip("/"), f"{folder}x") for folder in generator.link_folders(document.path, name)]
        if found := next(filter(self._exists, places), None):
            needs_reading = anchor or self._site.policy.includes(found)
            return self._arrive([Page(found, self.pages.document(found))], anchor, document) if needs_reading else None
        if not tree.contains(places[0]):  # On GitHub, `../../issues` and the like.
            return None
        namesakes = self.pages.names.files(posixpath.basename(name))
        is_exact = name.startswith(".") or (generator.links_by_file and not name.startswith(("/", "@")))
        if (not is_exact and ends_like(name, namesakes)) or self._is_elsewhere(name, document):
            return None
        only = namesakes[0] if len(namesakes) == 1 else None
        return "missing", only and posixpath.relpath(f"/{only}", f"/{posixpath.dirname(document.path)}")

    def _other_file(self, link: Link, name: str, document: Document) -> Verdict:
        found = self._site.linked.file(name, document.path)
        if found and (name[0] != "/" or found.startswith(("static/", "public/")) or f"/{found}" == name):
            return None
        from content_audit.site.links.files import is_served

        name = re.sub("//+", "/", name)
        is_there = is_served(name, document, self.pages, by_a_template=is_for_a_template(link, document))
        return None if is_there or self._is_elsewhere(name, document) else ("missing", None)

    def _is_elsewhere(self, name: str, document: Document) -> bool:
        """For a file that is not in the repository."""
        if not name.startswith("/"):
            return False
        generator = self._site.generator_of(document.path)
        address = _address(name, generator)
        is_listed = self._is_listed(address, generator)
        return is_listed or self._owners_of(generator).has_file_elsewhere(address, document.path)

    def _page(self, name: str, anchor: str, document: Document) -> Verdict:
        generator = self._site.generator_of(document.path)
        addresses = [_address(name, generator)] if name[0] == "/" else self._relative(name, document)
        if any(address == "/" or self._is_listed(address, generator) for address in addresses):
            return None
        for quickly in (True, False):
            found = [page for address in addresses for page in self.pages.at(address, quickly=quickly)]
            found = found if name[0] == "/" else [page for page in found if _may_be_relative(name, page, addresses)]
            if found and ((verdict := self._arrive(found, anchor, document)) is None or not quickly):
                return verdict or self._other_ending(name, addresses, generator)
        if name[0].isalnum() and "/" in name and self.pages.at(plain_address(name)):
            # Hugo's hook for links looks from the top too.
            return None if self.pages.names.files("render-link.html") else ("missing", f"/{name}")
        owners, is_beside = self._owners_of(generator), not name.startswith(("/", ".."))
        if owners.is_a_keyword(name, document.path):
            return None
        answers = [owners.missing_page(address, document.path, is_beside=is_beside) for address in addresses]
        better = next((generator.base + better for _, better in answers if better), None)
        return ("missing", better) if all(is_missing for is_missing, _ in answers) else None

    def _other_ending(self, name: str, addresses: list[str], generator: Generator) -> Verdict:
        """Servers find `/a.html` and `/a/` from `/a`, but most find neither of the two from the other."""
        if not name.endswith(("/", ".html")) or name.endswith(("index.html", "./")):
            return None
        other = ".html" if name[-1] == "/" else "/"
        for quickly in (True, False):
            paths = [page.path for address in addresses for page in self.pages.at(address, quickly=quickly)]
            urls = [self.pages.url_of(path) or "" for path in paths]
            if not all(url.endswith(other) and not url.endswith("/index.html") for url in urls):
                return None
        if not urls or any(map(self.pages.redirects_to, paths)) or self._owners_of(generator).mends_endings(urls[0]):
            return None
        return "missing", generator.base + urls[0]

    def _relative(self, name: str, document: Document) -> list[str]:
        """A page may be served with a last slash or without, and a browser starts from a different folder for each."""
        url = self._site.generator_of(document.path).url(document.path, document.meta)
        own = plain_address(url or "/".join(route_of(document.path)))
        starts = (own, posixpath.dirname(own))
        return list(dict.fromkeys(plain_address(posixpath.normpath(f"{start}/{name}")) for start in starts))

    def _owners_of(self, generator: Generator) -> Owners:
        from content_audit.site.links.owners import Owners

        if generator not in self._owners:
            self._owners[generator] = Owners(self._site, generator, self.pages, lambda: self._before)
        return self._owners[generator]

    @cached_property
    def _before(self) -> Pages | None:
        previous = self._previous()
        return Pages(previous) if previous and previous is not self._site else None

    def _is_listed(self, address: str, generator: Generator) -> bool:
        prefixes = self._site.policy.config.site.served_elsewhere
        listed = (_address(f"/{prefix.strip('/*')}/", generator) for prefix in prefixes)
        return any(f"{address}/".startswith(f"{prefix.rstrip('/')}/") for prefix in listed)

    def _arrive(self, pages: list[Page], anchor: str, document: Document) -> Verdict:
        def is_withheld(page: Page) -> bool:
            target = page.document
            return bool(target and self._site.generator_of(page.path).withholds(page.path, target.meta))

        return (
            ("draft", None) if not document.meta.draft and all(map(is_withheld, pages)) else self._anchor(pages, anchor)
        )

    def _anchor(self, pages: list[Page], anchor: str) -> Verdict:
        documents = [page.document for page in pages if page.document]
        if not anchor or not documents or any(self._anchors_of(document).has(anchor) for document in documents):
            return None
        anchors = self._anchors_of(documents[0])
        nearest = anchors.nearest(anchor)
        is_sure = nearest or (anchors.are_all_known and len(documents) == len(pages))
        return ("anchor", nearest) if is_sure or self._had_anchor(documents[0].path, anchor) else None

    def _had_anchor(self, path: str, anchor: str) -> bool:
        document = self._before.document(path) if self._before else None
        return document is not None and self._anchors_of(document).has(anchor)

    def _anchors_of(self, document: Document) -> Anchors:
        from content_audit.site.links.anchors import Anchors

        if document.path not in self._anchors or self._anchors[document.path].document is not document:
            self._anchors[document.path] = Anchors(document)
        return self._anchors[document.path]


def _address(name: str, generator: Generator) -> str:
    inside = name.startswith(f"{generator.base}/")
    return plain_address(posixpath.normpath(name.removeprefix(generator.base) if inside else name))


def _may_be_a_label(name: str) -> bool:
    return not name.startswith(("/", ".")) and not is_markdown(name) and not name.lower().endswith(_FILES)


def _without_anchor(target: str) -> str:
    return target.partition("#")[0].partition("?")[0]


def _decoded(text: str) -> str:
    return unicodedata.normalize("NFC", unquote(text))


def _may_be_relative(name: str, page: Page, addresses: list[str]) -> bool:
    """`about/team` is a slash short of `/about/team`, so a page of that name somewhere else is not enough."""
    if page.document or name.startswith("..") or "/" not in name.removeprefix("./").rstrip("/"):
        return True
    return plain_address("/".join(route_of(page.path))) in addresses
