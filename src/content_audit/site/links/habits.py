"""What the site's other links show: which addresses are this repository's, and which another server provides."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Literal
from zlib import crc32

from content_audit.site.links.pages import plain_address

if TYPE_CHECKING:
    from content_audit.site.site import Site

_TARGET = (
    r"""(?:\]\(<?|\]:[ \t]+<?|\b(?:href|src|to)=["']|\}\}(?=/))(?:https?://(?:www\.)?([\w.-]+))?(/(?!/)[^\s)"'<>#?]*)"""
)
_SAMPLE = 16
_ENOUGH = 3


class Habits:
    def __init__(self, site: Site, base: str, host: str, is_served: Callable[[str], bool]) -> None:
        self._site, self._base, self._host, self._is_served = site, base.lower(), host, is_served

    def is_usual(self, address: str, asker: str) -> bool:
        """Somebody would have noticed a dead link that so many pieces have."""
        return len(self._links.get(_place(address), {}).get(address, set()) - {asker}) >= _ENOUGH

    def owner_of(self, address: str, asker: str) -> Literal["site", "elsewhere"] | None:
        """By how many of the links to its neighbours lead to a file here. None when there are too few to tell."""
        neighbours = self._links.get(_place(address), {})
        others = (other for other, linkers in neighbours.items() if other != address and linkers != {asker})
        sample = sorted(others, key=lambda other: crc32(other.encode("utf-8", "replace")))[:_SAMPLE]
        served = sum(map(self._is_served, sample))
        unserved = len(sample) - served
        if unserved >= _ENOUGH - 1 and 2 * unserved >= served:
            return "elsewhere"
        return "site" if served >= _ENOUGH else None

    def places(self) -> Iterable[tuple[str, int]]:
        """One address below each prefix that the site links to, with how many links go there."""
        return ((min(links), sum(map(len, links.values()))) for links in self._links.values())

    @cached_property
    def _links(self) -> dict[str, dict[str, set[str]]]:
        """By place and by address, the pieces that link there."""
        found: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        places: dict[str, set[str]] = {}
        host = self._host
        for path, targets in self._site.mentions.remembered("site-links", _rooted_links).items():
            for target in targets.split():
                if target[0] == "/" or (host and target.startswith(f"{host}/")):
                    if target not in places:
                        address = plain_address(target[target.index("/") :].lower().removeprefix(self._base))
                        places[target] = found[_place(address)][address]
                    places[target].add(path)
        return dict(found)


def _place(address: str) -> str:
    """The address's folder with any number for another, so that all of a blog's dates are one place."""
    return re.sub(r"/\d+(?=/|$)", "/0", address.rpartition("/")[0])


def _rooted_links(path: str, data: bytes) -> str:
    return " ".join({host + route for host, route in re.findall(_TARGET, data.decode("utf-8", "replace"))})
