"""What the site serves at an address."""

from __future__ import annotations

import unicodedata
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import unquote

from content_audit.formats.document import Document
from content_audit.repo.paths import beside
from content_audit.site.addresses import is_language
from content_audit.site.links.names import Names, is_a_slip, name_key, route_of

if TYPE_CHECKING:
    from content_audit.site.site import Site

_READ = (".md", ".mdx", ".markdown", ".qmd", ".Rmd", ".html", ".njk", ".liquid")


class Page(NamedTuple):
    path: str
    document: Document | None
    """None when it is no piece, or when it may be another page of that name."""


def plain_address(address: str) -> str:
    """Without what servers let a link vary: a last slash, `.html` and `index.html`. Hosts differ on case."""
    parts = [part for part in unicodedata.normalize("NFC", unquote(address)).lower().split("/") if part]
    name = parts.pop().removesuffix(".html").removesuffix(".htm") if parts else ""
    return "/" + "/".join(parts if name in ("", "index") else [*parts, name])


class Pages:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.names = Names(site)
        self._found: dict[tuple[str, bool], list[Page]] = {}
        self._urls: dict[str, str | None] = {}
        self._documents: dict[str, Document | None] = {}

    def at(self, address: str, *, quickly: bool = False) -> list[Page]:
        """Each page that is, or may be, at a plain address. `quickly` may miss one that its front matter renames."""
        if (address, quickly) not in self._found:
            name = address.rpartition("/")[2]
            if quickly:
                found = self._among(self.names.likely(name), address, first=True)
            else:  # Hundreds of addresses may end in one name, such as a day.
                own = (path for path in self.names.declaring(address) if self.serves(path, address))
                found = self._among(list(own), address) or self._among(self.names.all(name), address)
            self._found[address, quickly] = found
        return self._found[address, quickly]

    def _among(self, paths: list[str], address: str, *, first: bool = False) -> list[Page]:
        # A site in thirty languages has thirty files of each name.
        paths = sorted(paths, key=lambda path: -_overlap(path, address))
        found = []
        for path in paths:
            if page := self._serving(path, address):
                found.append(page)
                if first:
                    break
        return found

    def serves(self, path: str, address: str) -> bool:
        """Whether that file is surely the page at the address, or says that the address leads to it."""
        return address in self.addresses_of(path) or self.route_by_path(path).endswith(address)

    def addresses_of(self, path: str) -> list[str]:
        return list(map(plain_address, [*filter(None, [self.url_of(path)]), *self.redirects_to(path)]))

    def route_by_path(self, path: str) -> str:
        """For a piece whose address is not known. Any other file gives `/`."""
        is_unknown = self.site.policy.includes(path) and not self.url_of(path)
        return plain_address("/".join(route_of(path)) if is_unknown else "")

    def elsewhere(self, address: str) -> str | None:
        """The address of the one page with that name, where a link has the name right and the rest wrong."""
        name = address.rpartition("/")[2]
        urls = {url for path in self.names.all(name) if (url := self.url_of(path))}
        named = [url for url in urls if name_key(plain_address(url).rpartition("/")[2]) == name_key(name)]
        nearest = [url for url in named if url.split("/")[1] == address.split("/")[1]] or named
        return nearest[0] if len(nearest) == 1 else None

    def mistyped(self, address: str) -> str | None:
        """The address of a page in the same place whose name is one letter away."""
        folder, _, name = address.rpartition("/")
        for path in (path for key in self.names.slips(name) for path in self.names.all(key)):
            url = self.url_of(path) or "/".join([folder, *route_of(path)[-1:]])
            other_folder, _, other = plain_address(url).rpartition("/")
            is_near = other_folder == folder and is_a_slip(name_key(name), name_key(other))
            if is_near and any(page.document for page in self.at(plain_address(url))):
                return url
        return None

    def url_of(self, path: str) -> str | None:
        if path not in self._urls:
            document = self.document(path)
            self._urls[path] = self.site.generator_of(path).url(path, document.meta) if document else None
        return self._urls[path]

    def redirects_to(self, path: str) -> list[str]:
        document = self.document(path)
        return self.site.generator_of(path).redirects(path, document.meta) if document else []

    def document(self, path: str) -> Document | None:
        if path not in self._documents:
            self._documents[path] = self.site.head(path) if path.endswith(_READ) else None
        return self._documents[path]

    def _serving(self, path: str, address: str) -> Page | None:
        document = self.document(path)
        is_piece = self.site.policy.includes(path)
        if not is_piece and self.site.policy.includes(made := beside(path, ".md")) and self.site.tree.exists(made):
            return None  # The source that the piece was made from.
        if address in map(plain_address, self.redirects_to(path)):
            return Page(path, document if is_piece else None)
        if url := self.url_of(path):
            if plain_address(url) == address:
                return Page(path, document if is_piece else None)
            if is_piece:
                return None
        parts = [part for part in address.split("/") if part and not is_language(part)]
        if _overlap(path, address) >= len(parts) and _same_language(path, address):
            return Page(path, document if is_piece else None)
        return Page(path, None) if is_piece or _overlap(path, address) > 1 else None


def _overlap(path: str, address: str) -> int:
    return len({name_key(part) for part in route_of(path)} & {name_key(part) for part in address.split("/") if part})


def _same_language(path: str, address: str) -> bool:
    wanted = next(filter(is_language, address.split("/")), None)
    return wanted is None or f"/{wanted}/" in f"/{path.lower()}" or f".{wanted}." in path.lower()
