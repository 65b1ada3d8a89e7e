"""Links to a piece or an image that the repository does not have.

Each generator maps URLs to files in its own way, so a link is reported only when no file could be its target.
"""

import posixpath
import re
import unicodedata
from collections.abc import Iterator
from functools import cached_property
from urllib.parse import unquote

from content_audit.core.result import Finding
from content_audit.formats.document import GAP, Document, Link
from content_audit.gates.text import rules
from content_audit.repo.paths import PICTURE_SUFFIXES, is_markdown
from content_audit.site.site import Site
from content_audit.text.decoding import ascii_compatible
from content_audit.text.folding import BREAK, fold

_MAX_SECTION = 1000
_HEAD_BYTES = 4000


class Destinations:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._heads: dict[str, str] = {}

    def missing(self, document: Document) -> Iterator[Finding]:
        for link in document.links:
            if link.target.startswith(("https:", "http:", "#")):
                continue
            name = unicodedata.normalize("NFC", unquote(link.target.partition("#")[0].partition("?")[0])).strip()
            is_local = name and not name.startswith("//") and not any(mark in name for mark in f":{GAP}{{$")
            if is_local and self._is_missing(link, name.replace("\\", "/"), document.path):
                yield rules.MISSING_LINK.at(document.source.locate(link.start, link.end), name, target=name)

    def _is_missing(self, link: Link, name: str, named_in: str) -> bool:
        is_file = is_markdown(name) or name.lower().endswith(PICTURE_SUFFIXES)
        if link.kind in ("wikilink", "embed"):
            return _page_name(name.rstrip("/")) not in self._pages and fold(posixpath.basename(name)) not in self._names
        if not is_file:
            return link.kind == "link" and self._is_missing_page(name.rstrip("/"))
        if self._site.linked.file(link.target, named_in):
            return False
        tail = "/" + re.sub(r"^(?:[.~@]*/|@(?=\w))+", "", name)
        candidates = self._names.get(fold(posixpath.basename(name)), ())
        # A site may be served under a prefix that no folder has, or from a folder that no URL shows.
        return not any(path.endswith(tail) or tail.endswith("/" + path.split("/", 2)[-1]) for path in candidates)

    def _is_missing_page(self, route: str) -> bool:
        """Only a URL such as `/posts/name/`, where `posts` is a folder of pieces, is known to mean a piece."""
        section, name = ["", *route.removesuffix(".html").split("/")][-2:]
        if "." in name or name.isdigit() or name in ("tags", "categories", "archive", "feed", "rss"):
            return False
        pieces = self._sections.get(section, ())
        if not 0 < len(pieces) <= _MAX_SECTION or _page_name(name) in self._pages:
            return False
        if section not in self._heads:
            # A slug, a permalink or an alias in front matter gives a piece a name that its file does not have.
            heads = (
                ascii_compatible(data[:_HEAD_BYTES]).decode("utf-8", "replace")
                for _, data in self._site.tree.read_many(pieces)
            )
            lines = (line for head in heads for line in head.split("\n") if "](" not in line and "href" not in line)
            self._heads[section] = fold(" ".join(lines))
        return not re.search(rf"[\s/\"'\[]{re.escape(fold(name))}(?![\w-])", self._heads[section])

    @cached_property
    def _paths(self) -> list[str]:
        return [unicodedata.normalize("NFC", path) for path in self._site.tree.paths()]

    @cached_property
    def _names(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for path in self._paths:
            name = path.rpartition("/")[2]
            names.setdefault(name.lower() if name.isascii() else fold(name), []).append("/" + path)
        return names

    @cached_property
    def _pages(self) -> set[str]:
        folders = {
            folder for parent in {path.rpartition("/")[0] for path in self._paths} for folder in parent.split("/")
        }
        return set(_page_name(BREAK.join({*self._names, *folders})).split(BREAK))

    @cached_property
    def _sections(self) -> dict[str, list[str]]:
        sections: dict[str, list[str]] = {}
        for path in self._site.published:
            *folders, name = path.split("/")
            if folders := folders[:-1] if name.startswith("index.") else folders:
                sections.setdefault(folders[-1].lstrip("_"), []).append(path)
        return sections


def _page_name(path: str) -> str:
    """What a file's name and its URL have in common: no folder, date, order, language or extension."""
    name = fold(path.rpartition("/")[2])
    name = re.sub(r"(?:\.[a-z]{2})?\.(?:mdx?|markdown|html|astro|njk|[jt]sx?)(?![^\0])", "", name)
    return re.sub(r"(?<![^\0])(?:\d+-)+", "", name.replace(" ", "-").replace("_", "-"))
