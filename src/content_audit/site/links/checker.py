"""Judges each link of a piece."""

from __future__ import annotations

import posixpath
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple
from urllib.parse import unquote

from content_audit.formats.document import Document, Link
from content_audit.repo.paths import PICTURE_SUFFIXES, is_markdown, resolve
from content_audit.site.addresses import is_language
from content_audit.site.generators import Generator
from content_audit.site.links.anchors import Anchors
from content_audit.site.links.habits import Habits
from content_audit.site.links.names import route_of
from content_audit.site.links.pages import Page, Pages, plain_address
from content_audit.site.links.redirects import Redirects

if TYPE_CHECKING:
    from content_audit.site.site import Site

Problem = Literal["missing", "draft", "anchor", "no-scheme", "preview"]
Verdict = tuple[Problem, str | None] | None

_DOWNLOADS = (".pdf", ".zip", ".gz", ".mp3", ".mp4", ".webm", ".csv", ".docx", ".pptx", ".xlsx", ".ipynb")
_FILES = PICTURE_SUFFIXES + _DOWNLOADS
_EMAIL = r"\w[\w.+-]*@[a-z][\w-]*(?:\.[a-z]{2,})+"
_HOST = r"(?:www\.[\w.-]+|(?:[a-z0-9-]+\.)+(?:com|org|net|io|dev|edu|gov|es|mx|ar|co|cl|me|info|app|ly|be))(?:/|$)"
_PREVIEW = r"https?://(?:localhost|127\.0\.0\.1|0\.0\.0\.0)(?::\d+)?(?=/\w)"
_NO_NOTE = r"(?i)[\W\d]+|\^.*|_?toc_?"
"""Double brackets also hold R's output, a footnote or a table of contents."""
_MOST_NAMESAKES = 8
_LISTS = frozenset(("tags", "tag", "categories", "category", "archive", "archives", "feed", "rss", "search", "page"))


class Fault(NamedTuple):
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
        self._redirects = Redirects(site.tree)
        self._habits: dict[Generator, Habits] = {}
        self._served: dict[tuple[str, Generator], bool] = {}
        self._anchors: dict[str, Anchors] = {}

    def faults(self, document: Document, links: Iterable[Link]) -> Iterator[Fault]:
        """`links` are some of `own_links`."""
        for link in links:
            target = link.target.strip().replace("\\", "/")
            if verdict := self._judge(link, target, document):
                name = target if verdict[0] == "anchor" else _without_anchor(target)
                yield Fault(verdict[0], link, _decoded(name).strip(), verdict[1])

    def served_elsewhere(self, generator: Generator) -> list[str]:
        """The prefixes learned to be another server's, the most linked first."""
        habits = self._habits_of(generator)
        places = sorted(habits.places(), key=lambda place: -place[1])
        found = (address for address, _ in places if habits.owner_of(address, "") == "elsewhere")
        return [address.rpartition("/")[0] + "/" for address in found if address.count("/") > 1]

    def _judge(self, link: Link, target: str, document: Document) -> Verdict:
        if link.kind in ("wikilink", "embed"):
            return self._by_name(link, target, document)
        if target.startswith(("https:", "http:", "//")):
            return self._with_host(link, target, document)
        name, anchor = _decoded(_without_anchor(target)), _decoded(target.partition("#")[2])
        if ":" in name:
            return None
        if not name:
            return self._anchor([Page(document.path, document)], anchor) if target[:1] == "#" else None
        if link.kind == "link" and re.fullmatch(_EMAIL, name) and not is_markdown(name) and not name.endswith(_FILES):
            return "no-scheme", f"mailto:{target}"
        verdict = self._local(link, name, anchor, document)
        return ("no-scheme", f"https://{target}") if verdict and re.match(_HOST, name) else verdict

    def _with_host(self, link: Link, target: str, document: Document) -> Verdict:
        if preview := re.match(_PREVIEW, target):
            route = target[preview.end() :]
            address = self._address(_without_anchor(route), self._site.generator_of(document.path))
            # A tutorial's `localhost:3000/about` is the reader's own server, whatever pages this site has.
            is_ours = address.count("/") > 1 and any(page.document for page in self.pages.at(address))
            return ("preview", route) if is_ours else None
        generator = self._site.generator_of(document.path)
        host, _, route = target.partition("//")[2].removeprefix("www.").partition("/")
        if not host or host != generator.host or not f"/{route}".startswith(f"{generator.base}/"):
            return None
        name, anchor = _decoded(_without_anchor(f"/{route}")), _decoded(target.partition("#")[2])
        return None if is_markdown(name) else self._local(link, name, anchor, document)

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
        if is_markdown(name):
            return self._markdown_file(name, anchor, document)
        if name.lower().endswith(_FILES):
            return self._other_file(name, document)
        is_page = not re.search(r"\.(?!html?$)[a-zA-Z]\w{0,7}$", name) or re.match(_HOST, name)
        return self._page(name, anchor, document) if is_page and link.kind == "link" else None

    def _markdown_file(self, name: str, anchor: str, document: Document) -> Verdict:
        tree, generator = self._site.tree, self._site.generator_of(document.path)
        places = [resolve(name.lstrip("/"), f"{folder}x") for folder in generator.link_folders(document.path, name)]
        if found := next(filter(tree.exists, places), None):
            needs_reading = anchor or self._site.policy.includes(found)
            return self._arrive([Page(found, self.pages.document(found))], anchor, document) if needs_reading else None
        if not tree.contains(places[0]):  # On GitHub, `../../issues` and the like.
            return None
        namesakes = self.pages.names.files(posixpath.basename(name))
        is_exact = name.startswith(".") or (generator.links_by_file and not name.startswith(("/", "@")))
        if (not is_exact and _ends_like(name, namesakes)) or self._is_elsewhere(name, document):
            return None
        only = namesakes[0] if len(namesakes) == 1 else None
        return "missing", only and posixpath.relpath(f"/{only}", f"/{posixpath.dirname(document.path)}")

    def _other_file(self, name: str, document: Document) -> Verdict:
        if self._site.linked.file(name, document.path):
            return None
        name = re.sub("//+", "/", name)
        namesakes = self.pages.names.files(posixpath.basename(name))
        stem, suffix = posixpath.splitext(resolve(name, document.path))
        # Hugo serves `plot.es.png` as `plot.png`.
        variants = (path[len(stem) + 1 :].removesuffix(suffix) for path in self._site.tree.starting_with(f"{stem}."))
        is_there = any(map(is_language, variants)) or _ends_like(name, namesakes) or self._in_a_bundle(name, namesakes)
        return None if is_there or self._is_elsewhere(name, document) else ("missing", None)

    def _in_a_bundle(self, name: str, namesakes: list[str]) -> bool:
        """The files in a page's own folder are served below that page's address."""
        for path in namesakes:
            folders = path.split("/")[:-1]
            for depth in range(len(folders), max(len(folders) - 3, 0), -1):
                start = "/".join(folders[:depth]) + "/"
                for page in filter(is_markdown, self._site.tree.starting_with(f"{start}index.")):
                    url = self.pages.url_of(page)
                    if url is None or plain_address(name).endswith(plain_address(url + path[len(start) :])):
                        return True
        return False

    def _is_elsewhere(self, name: str, document: Document) -> bool:
        """For a file that is not in the repository."""
        if not name.startswith("/"):
            return False
        generator = self._site.generator_of(document.path)
        address = self._address(name, generator)
        if self._is_listed(address, generator) or self._redirects.cover(address):
            return True
        owner = self._habits_of(generator).owner_of(address, document.path)
        return owner == "elsewhere" and not self._was_served(address, generator)

    def _page(self, name: str, anchor: str, document: Document) -> Verdict:
        generator = self._site.generator_of(document.path)
        addresses = [self._address(name, generator)] if name[0] == "/" else self._relative(name, document)
        if any(address == "/" or self._is_listed(address, generator) for address in addresses):
            return None
        for quickly in (True, False):
            found = [page for address in addresses for page in self.pages.at(address, quickly=quickly)]
            found = found if name[0] == "/" else [page for page in found if _may_be_relative(name, page, addresses)]
            if found and ((verdict := self._arrive(found, anchor, document)) is None or not quickly):
                return verdict
        if any(self._is_generated(address, generator) for address in addresses):
            return None
        address = addresses[0]
        if not name.startswith(("/", ".")) and "/" in name and self.pages.at(plain_address(name)):
            return "missing", f"/{name}"
        better = self.pages.elsewhere(address)
        is_ours = not name.startswith(("/", "..")) or self._is_ours(address, document, bool(better))
        slip = None if better else self.pages.mistyped(address)
        is_slip = slip and not self._habits_of(generator).is_usual(address, document.path)
        return ("missing", (better or slip) and f"{generator.base}{better or slip}") if is_ours or is_slip else None

    def _relative(self, name: str, document: Document) -> list[str]:
        """A page may be served with a last slash or without, and a browser starts from a different folder for each."""
        url = self._site.generator_of(document.path).url(document.path, document.meta)
        own = plain_address(url or "/".join(route_of(document.path)))
        starts = (own, posixpath.dirname(own))
        return list(dict.fromkeys(plain_address(posixpath.normpath(f"{start}/{name}")) for start in starts))

    def _is_generated(self, address: str, generator: Generator) -> bool:
        """A list, a redirect, or whatever the site's settings name."""
        *folders, name = address.split("/")
        if name.isdigit() or is_language(address[1:]) or not _LISTS.isdisjoint((name, *folders)):
            return True
        in_settings = re.search(rf"[\"' ]/?{re.escape(address[1:])}/?[\"'\n]", generator.text)
        return bool(in_settings) or self.pages.names.has_folder(name) or self._redirects.cover(address)

    def _is_ours(self, address: str, document: Document, has_moved: bool) -> bool:
        """Whether the repository would hold a page at that address, if there were one."""
        generator = self._site.generator_of(document.path)
        if self._was_served(address, generator):
            return True
        habits = self._habits_of(generator)
        if habits.is_usual(address, document.path):
            return False
        if owner := habits.owner_of(address, document.path):
            return owner == "site"
        section = next((part for part in address.split("/")[-2:0:-1] if not part.isdigit()), None)
        return (has_moved and address.count("/") > 1) or section in self._sections

    @cached_property
    def _sections(self) -> set[str]:
        parents = {"/".join(route_of(path)[:-1]) for path in self._site.published}
        return {re.sub(r"(?:/\d+)*$", "", parent).rpartition("/")[2].lstrip("_").lower() for parent in parents}

    def _was_served(self, address: str, generator: Generator) -> bool:
        return bool(self._before and self._before._has_file(address, generator))

    @cached_property
    def _before(self) -> LinkChecker | None:
        previous = self._previous()
        return LinkChecker(previous) if previous and previous is not self._site else None

    def _has_file(self, address: str, generator: Generator) -> bool:
        name = posixpath.basename(address)
        if "." in name and self.pages.names.files_in_any_case(name):
            return True
        return bool(self.pages.at(address, quickly=True) or self.pages.at(address))

    def _habits_of(self, generator: Generator) -> Habits:
        def is_served(address: str) -> bool:
            if (address, generator) not in self._served:
                self._served[address, generator] = self._has_file(address, generator) or self._is_generated(
                    address, generator
                )
            return self._served[address, generator]

        if generator not in self._habits:
            self._habits[generator] = Habits(self._site, generator.base, generator.host, is_served)
        return self._habits[generator]

    def _address(self, name: str, generator: Generator) -> str:
        inside = name.startswith(f"{generator.base}/")
        return plain_address(posixpath.normpath(name.removeprefix(generator.base) if inside else name))

    def _is_listed(self, address: str, generator: Generator) -> bool:
        listed = (
            self._address(f"/{prefix.strip('/*')}/", generator)
            for prefix in self._site.policy.config.site.served_elsewhere
        )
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
        document = self._before.pages.document(path) if self._before else None
        return document is not None and Anchors(document).has(anchor)

    def _anchors_of(self, document: Document) -> Anchors:
        if document.path not in self._anchors or self._anchors[document.path].document is not document:
            self._anchors[document.path] = Anchors(document)
        return self._anchors[document.path]


def _without_anchor(target: str) -> str:
    return target.partition("#")[0].partition("?")[0]


def _decoded(text: str) -> str:
    return unicodedata.normalize("NFC", unquote(text))


def _ends_like(name: str, paths: list[str]) -> bool:
    """A site may be served under a prefix that no folder has, or from a folder that no address shows."""
    tail = "/" + re.sub(r"^(?:[.~@]*/|@(?=\w))+", "", name)
    return any(f"/{path}".endswith(tail) or tail.endswith("/" + path.split("/", 1)[-1]) for path in paths)


def _may_be_relative(name: str, page: Page, addresses: list[str]) -> bool:
    """`about/team` is a slash short of `/about/team`, so a page of that name somewhere else is not enough."""
    if page.document or name.startswith("..") or "/" not in name.removeprefix("./").rstrip("/"):
        return True
    return plain_address("/".join(route_of(page.path))) in addresses
