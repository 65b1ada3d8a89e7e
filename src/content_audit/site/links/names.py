"""Finds the files that may be served under a name, without reading the site."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from content_audit.text.folding import fold

if TYPE_CHECKING:
    from content_audit.site.site import Site

_Key = TypeVar("_Key")
PAGE_SUFFIXES = (
    *(".md", ".mdx", ".markdown", ".qmd", ".rmd", ".html", ".htm", ".njk", ".liquid", ".webc", ".astro", ".vue"),
    *(".svelte", ".js", ".jsx", ".ts", ".tsx", ".adoc", ".rst", ".org", ".ipynb", ".textile", ".php"),
)
_WITH_FRONT_MATTER = (".md", ".mdx", ".markdown", ".qmd", ".Rmd", ".html", ".njk", ".liquid", ".adoc")
_FOLDER_PAGES = ("index", "_index", "readme", "page", "+page")
_NAMING_KEY = (
    r"(?i)\n[ \t{]*+\"?(?:slug|url|permalink|path|id|save_as|alias(?:es)?|redirect_from|redirects|title)\"?[ \t]*[:=]"
    r"(.*(?:\n[ \t]*[-\"'].*)*)"
)
_NOT_ALPHANUMERIC = bytes(code for code in range(128) if not chr(code).isalnum())
_HEAD_BYTES = 4000
_QUICK_LOOKUPS = 40
_SHORTEST_SLIP = 5


def name_key(name: str) -> str:
    """What is left of a name under any generator's way of writing slugs."""
    if name.isascii():
        return name.encode().translate(None, _NOT_ALPHANUMERIC).lower().decode() or name
    return re.sub(r"[\W_]+", "", fold(name).replace("ñ", "n")) or name


def is_a_slip(typed: str, meant: str) -> bool:
    """One letter added, dropped, changed or swapped with the next. Another digit is another page."""
    if typed == meant or abs(len(typed) - len(meant)) > 1 or len(meant) < _SHORTEST_SLIP:
        return False
    same = next(n for n in range(len(typed) + 1) if typed[n : n + 1] != meant[n : n + 1])
    one, other = typed[same:], meant[same:]
    is_near = one[1:] in (other, other[1:]) or one == other[1:] or one == other[1::-1] + other[2:]
    return is_near and re.findall(r"\d", one) == re.findall(r"\d", other)


def ends_like(name: str, paths: list[str]) -> bool:
    """A site may be served under a prefix that no folder has, or from a folder that no address shows."""
    tail = "/" + re.sub(r"^(?:[.~@]*/|@(?=\w))+", "", name)
    return any(f"/{path}".endswith(tail) or tail.endswith("/" + path.split("/", 1)[-1]) for path in paths)


def route_of(path: str) -> list[str]:
    """A file's folders and name, less its suffixes, and less the name that stands for its folder."""
    *folders, file = path.split("/")
    name = file.rpartition(".")[0] or file
    if "." in name:
        name = re.sub(r"(?:\.[a-z]{2}(?:-[A-Za-z]{2})?)?(?:\.11ty)?$", "", name)
    return folders if name.lower() in _FOLDER_PAGES else [*folders, name]


class Names:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._lookups: Counter[str] = Counter()

    def _is_asked_often(self, question: str) -> bool:
        """One search is quicker than building an index, but a search for each link of a site is not."""
        self._lookups[question] += 1
        return self._lookups[question] > _QUICK_LOOKUPS

    def likely(self, name: str) -> list[str]:
        """Most of `all`, from one search of the list of files: a commit with sound links pays for no index."""
        if self._is_asked_often("likely"):
            return self._by_file_name.get(name_key(name), [])
        key = name_key(name)
        return [path for path in _lines_holding(name, self._listing) if key in _keys_of(path)]

    def all(self, name: str) -> list[str]:
        """The pages with that name, in their path or in their front matter."""
        return list(dict.fromkeys([*self._by_file_name.get(name_key(name), ()), *self.declaring(name)]))

    def declaring(self, name: str) -> list[str]:
        """The pages whose front matter gives that name, or that whole address."""
        if self._is_asked_often("declaring"):
            return self._by_declared_name.get(name_key(name), [])
        key = f" {name_key(name)} "
        return [path for path, names in self._declared.items() if key in names]

    def slips(self, name: str) -> list[str]:
        """The names of pages that it may be a slip for."""
        key = name_key(name)
        half = (len(key) - 1) // 2  # One slip leaves the start or the end as it was.
        listing = "".join(self._by_length.get(size, "") for size in range(len(key) - 1, len(key) + 2))
        alike = {*_lines_holding(f"/{key[:half]}", listing), *_lines_holding(f"{key[len(key) - half :]}\n", listing)}
        return sorted(each for each in alike if is_a_slip(key, each))

    @cached_property
    def _by_length(self) -> dict[int, str]:
        keys = {*self._by_file_name, *" ".join(self._declared.values()).split()}
        return {size: _listed(own) for size, own in _grouped((len(key), key) for key in keys).items()}

    @cached_property
    def _by_declared_name(self) -> dict[str, list[str]]:
        return _grouped((key, path) for path, names in self._declared.items() for key in names.split())

    @cached_property
    def _by_exact_name(self) -> dict[str, list[str]]:
        return _grouped((line.rpartition("/")[2], line[1:]) for line in self._listing.split("\n")[:-1])

    def files(self, name: str) -> list[str]:
        """The files of any kind with exactly that name."""
        if self._is_asked_often("files"):
            return self._by_exact_name.get(name, [])
        return [path for path in _lines_holding(f"/{name}\n", self._listing) if path.rpartition("/")[2] == name]

    def has_file_in_any_case(self, name: str) -> bool:
        return f"/{name.lower()}\n" in self._lower_listing

    @cached_property
    def _lower_listing(self) -> str:
        return self._listing.lower()

    def has_folder(self, name: str) -> bool:
        return any(f"/{start}{name}/" in self._folders for start in ("", "_"))

    @cached_property
    def _folders(self) -> str:
        return "/\n".join({line.rpartition("/")[0] for line in self._listing.split("\n")}) + "/"

    @cached_property
    def _listing(self) -> str:
        listing = _listed(self._site.tree.paths())
        return listing if listing.isascii() else unicodedata.normalize("NFC", listing)

    @cached_property
    def _by_file_name(self) -> dict[str, list[str]]:
        return _grouped((key, path) for path in self._site.tree.paths() for key in _keys_of(path))

    @cached_property
    def _declared(self) -> dict[str, str]:
        tree = self._site.tree
        ids = tree.content_ids(path for path in tree.paths() if path.endswith(_WITH_FRONT_MATTER))
        return self._site.index_of(ids).remembered("declared-names", _declared_names)


def _listed(names: Iterable[str]) -> str:
    """One text is searched far faster than a list."""
    return "/" + "\n/".join(names) + "\n"


def _lines_holding(text: str, listing: str) -> Iterator[str]:
    at = listing.find(text) if text.strip("\n") else -1
    while at >= 0:
        end = listing.index("\n", at)
        yield listing[listing.rfind("\n", 0, at) + 2 : end]
        at = listing.find(text, end + 1)


def _grouped(pairs: Iterable[tuple[_Key, str]]) -> dict[_Key, list[str]]:
    found: dict[_Key, list[str]] = {}
    for key, value in pairs:
        found.setdefault(key, []).append(value)
    return found


def _keys_of(path: str) -> set[str]:
    route = route_of(path) if path.lower().endswith(PAGE_SUFFIXES) else None
    if not route:
        return set()
    name = route[-1]
    if not name[:1].isdigit():
        return {name_key(name)}
    plain = (name, re.sub(r"^\d{4}-\d\d?-\d\d?[-_ ]", "", name), re.sub(r"^\d+[-_. ]+", "", name))
    return set(map(name_key, set(plain)))


def _declared_names(path: str, data: bytes) -> str:
    """Too many rather than too few: the generator has the last word on each page that this finds."""
    values = re.findall(_NAMING_KEY, "\n" + data[:_HEAD_BYTES].decode("utf-8", "replace"))
    parts = (part for value in values for part in (value, *re.split(r"[\n,]", value)))
    written = {part.strip(" \t\r\"'[]/") for part in parts}
    addresses = [re.sub(r"(?:/index)?\.html$", "", each) if ".html" in each else each for each in written]
    names = {*addresses, *(address.rpartition("/")[2] for address in addresses)}
    return f" {' '.join({name_key(name) for name in names if name})} " if values else ""
