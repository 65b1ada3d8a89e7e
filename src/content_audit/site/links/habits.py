"""What the site's other links show: which addresses are this repository's, and which another server provides."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Literal
from zlib import crc32

from content_audit.site.links.pages import plain_address

if TYPE_CHECKING:
    from content_audit.site.site import Site

# Each starts with a fixed character, which is found far faster than one of several.
_BEFORE_A_TARGET = (r"\](?:\(|:[ \t]+)<?", r"""=(?:(?<=\bhref=)|(?<=\bsrc=)|(?<=\bto=))["']""", r"\}\}(?=/)")
_TARGET = r"""(?:https?://(?:www\.)?([\w.-]+))?(/(?!/)[^\s)"'<>#?]*)"""
_SAMPLE = 12
_ENOUGH = 3
_QUICK_SEARCHES = 8
"""Past so many, an index of every link costs less than searching again."""


class Habits:
    def __init__(self, site: Site, base: str, host: str, is_served: Callable[[str], bool]) -> None:
        self._site, self._base, self._host, self._is_served = site, base.lower(), host, is_served
        self._searches = 0
        self._shuffled: dict[str, list[str]] = {}

    def is_usual(self, address: str, asker: str) -> bool:
        """Whether several other pieces link to it."""
        self._searches += 1
        if self._searches > _QUICK_SEARCHES:
            links = self._by_place.get(_place(address), {})
        else:
            links = self._links_with(address.rpartition("/")[2])
        linkers = links.get(address, set())
        return len(linkers) - (asker in linkers) >= _ENOUGH

    def is_usual_word(self, word: str, asker: str) -> bool:
        return sum(f" {word} " in own for path, own in self._words.items() if path != asker) >= _ENOUGH

    def owner_of(self, address: str, asker: str) -> Literal["site", "elsewhere"] | None:
        """By how many of the links to its neighbours lead to a file here. None when there are too few to tell."""
        neighbours = self._by_place.get(place := _place(address), {})
        if place not in self._shuffled:
            self._shuffled[place] = sorted(neighbours, key=lambda other: crc32(other.encode("utf-8", "replace")))
        others = (other for other in self._shuffled[place] if other != address and neighbours[other] != {asker})
        sample = list(islice(others, _SAMPLE))
        served = sum(map(self._is_served, sample))
        unserved = len(sample) - served
        if unserved >= _ENOUGH - 1 and 2 * unserved >= served:
            return "elsewhere"
        return "site" if served >= _ENOUGH else None

    def places(self) -> list[str]:
        """One address below each prefix that the site links to, the most linked first."""
        return [
            min(links) for links in sorted(self._by_place.values(), key=lambda links: -sum(map(len, links.values())))
        ]

    @cached_property
    def _by_place(self) -> dict[str, dict[str, set[str]]]:
        found: dict[str, dict[str, set[str]]] = defaultdict(dict)
        for address, linkers in self._links_with("").items():
            found[_place(address)][address] = linkers
        return dict(found)

    def _links_with(self, name: str) -> dict[str, set[str]]:
        """For each address that holds the name, the pieces that link there."""
        found: dict[str, set[str]] = defaultdict(set)
        starts = ("/", f"{self._host}/")
        for path, targets in self._targets.items():
            for target in targets.split("\n") if name in targets else ():
                if target.startswith(starts) and name in target:
                    address = target[target.index("/") :]
                    is_inside = address.startswith(f"{self._base}/")
                    found[address.removeprefix(self._base) if is_inside else address].add(path)
        return found

    @cached_property
    def _words(self) -> dict[str, str]:
        return self._site.mentions.remembered("link-words", _bare_words)

    @cached_property
    def _targets(self) -> dict[str, str]:
        return self._site.mentions.remembered("site-addresses", _rooted_links)


def _place(address: str) -> str:
    """The address's folder with any number for another, so that all of a blog's dates are one place."""
    return re.sub(r"/\d+(?=/|$)", "/0", address.rpartition("/")[0])


def _rooted_links(path: str, data: bytes) -> str:
    text = data.decode("utf-8", "replace")
    targets = {target for before in _BEFORE_A_TARGET for target in re.findall(before + _TARGET, text)}
    return "\n".join({host + plain_address(route) for host, route in targets})


def _bare_words(path: str, data: bytes) -> str:
    words = set(re.findall(r"\]\(([\w-]++)\)", data.decode("utf-8", "replace")))
    return f" {' '.join(words)} " if words else ""
