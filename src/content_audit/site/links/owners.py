"""For an address at which no page was found: whether the repository would hold one, if there were one."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from content_audit.site.addresses import is_language
from content_audit.site.generators import Generator
from content_audit.site.links.habits import Habits
from content_audit.site.links.names import route_of
from content_audit.site.links.pages import Pages, plain_address
from content_audit.site.links.redirects import Redirects

if TYPE_CHECKING:
    from content_audit.site.site import Site

_LISTS = frozenset(("tags", "tag", "categories", "category", "archive", "archives", "feed", "rss", "search", "page"))


class Owners:
    """Of one generator's addresses. `asker` is the piece whose link is judged, which is no witness for itself."""

    def __init__(self, site: Site, generator: Generator, pages: Pages, before: Callable[[], Pages | None]) -> None:
        self._site, self._generator, self._pages, self._before = site, generator, pages, before
        self._redirects = Redirects(site.tree)
        self._habits = Habits(site, generator.base, generator.host, self._is_served)
        self._served: dict[str, bool] = {}

    def learned_prefixes(self) -> list[str]:
        """Those of another server, the most linked first."""
        found = (address for address in self._habits.places() if self._habits.owner_of(address, "") == "elsewhere")
        return [address.rpartition("/")[0] + "/" for address in found if address.count("/") > 1]

    def mends_endings(self, url: str) -> bool:
        """Whether the host sends `/a/` on to `/a.html`, or the other way. Netlify does so for every page."""
        is_netlify = any(self._site.tree.exists(f"{folder}netlify.toml") for folder in ("", self._generator.folder))
        return is_netlify or self._redirects.cover(plain_address(url))

    def has_file_elsewhere(self, address: str, asker: str) -> bool:
        if self._redirects.cover(address):
            return True
        return self._habits.owner_of(address, asker) == "elsewhere" and not self._was_served(address)

    def is_a_keyword(self, name: str, asker: str) -> bool:
        """A bare word that many pieces link to, which the theme turns into an address."""
        return "/" not in name and self._habits.is_usual_word(name, asker)

    def missing_page(self, address: str, asker: str, *, is_beside: bool) -> tuple[bool, str | None]:
        """Whether a page is missing there, and the address that was probably meant."""
        if self._has_an_original(address):
            return False, None
        if self._was_served(address):
            return not self._redirects.cover(address), self._pages.elsewhere(address)
        # Somebody would have noticed a dead link that so many pieces have.
        if not is_beside and self._habits.is_usual(address, asker):
            return False, None
        moved = self._pages.elsewhere(address)
        if self._is_generated(address, has_moved=bool(moved)):
            return False, None
        if slip := None if moved else self._pages.mistyped(address):
            return True, slip
        if owner := "site" if is_beside else self._habits.owner_of(address, asker):
            return owner == "site", moved
        section = next((part for part in address.split("/")[-2:0:-1] if not part.isdigit()), None)
        return bool(moved) or section in self._sections, moved

    def _has_an_original(self, address: str) -> bool:
        language, _, route = address[1:].partition("/")
        if not (route and is_language(language) and self._generator.serves_missing_translations):
            return False
        originals = {f"/{route}", f"/en/{route}", f"/{self._generator.language or 'en'}/{route}"} - {address}
        return any(self._pages.at(each, quickly=True) or self._pages.at(each) for each in originals)

    def _is_generated(self, address: str, *, has_moved: bool = False) -> bool:
        """A list, a redirect, or whatever the site's settings name."""
        *folders, name = address.split("/")
        if name.isdigit() or is_language(address[1:]) or not _LISTS.isdisjoint((name, *folders)):
            return True
        # A folder may be listed at its address. One of that name somewhere else is the page that moved.
        parents = folders[1:][-1:] or self._generator.content_folders
        if any(
            map(
                self._pages.names.has_folder,
                [f"{parent}/{name}" for parent in parents] if has_moved and parents else [name],
            )
        ):
            return True
        route, settings = address[1:], self._generator.text
        in_settings = route in settings and re.search(rf"[\"' ]/?{re.escape(route)}/?[\"'\n]", settings)
        return bool(in_settings) or self._redirects.cover(address)

    def _is_served(self, address: str) -> bool:
        if address not in self._served:
            pages, name = self._pages, posixpath.basename(address)
            is_file = "." in name and pages.names.has_file_in_any_case(name)
            has_page = is_file or pages.at(address, quickly=True) or pages.at(address)
            self._served[address] = bool(has_page) or self._is_generated(address)
        return self._served[address]

    def _was_served(self, address: str) -> bool:
        """By a file that the change took away or edited."""
        return f"{address}\n" in self._changed_endings or address in self._changed_addresses

    @cached_property
    def _changed_addresses(self) -> set[str]:
        before = self._before()
        return {address for path in self._changed for address in before.addresses_of(path)} if before else set()

    @cached_property
    def _changed_endings(self) -> str:
        """One to a line, so that a change of a thousand files costs each link one search."""
        before = self._before()
        routes = [before.route_by_path(path) for path in self._changed] if before else []
        return "".join(f"{route}\n" for route in (*map(plain_address, self._changed), *routes))

    @cached_property
    def _changed(self) -> list[str]:
        before = self._before()
        if before is None:
            return []
        old, new = before.site, self._site
        edited = (path for path, content in old.published.items() if new.published.get(path, content) != content)
        return [*(set(old.tree.paths()) - set(new.tree.paths())), *edited]

    @cached_property
    def _sections(self) -> set[str]:
        parents = {"/".join(route_of(path)[:-1]) for path in self._site.published}
        return {re.sub(r"(?:/\d+)*$", "", parent).rpartition("/")[2].lstrip("_").lower() for parent in parents}
