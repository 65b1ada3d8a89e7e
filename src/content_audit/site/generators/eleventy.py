"""Eleventy."""

import re
from collections.abc import Iterable
from functools import cached_property

from content_audit.formats.document import FrontMatter
from content_audit.site.generators.base import Generator, below, first_text, folder_url, rooted, without_suffix

_DATA_FILES = (".json", ".11tydata.json", ".11tydata.js", ".11tydata.mjs", ".11tydata.cjs")


class Eleventy(Generator):
    name = "Eleventy"
    usual_private = ("**/_includes", "_site")
    usual_static = ("", "public", "src", "static")

    def _moved_folders(self) -> Iterable[str]:
        return filter(self.holds_markdown, filter(None, [self.setting("input")]))

    def _url(self, inner: str, meta: FrontMatter) -> str | None:
        if "permalink" in meta.values:
            own = first_text(meta.values["permalink"])
            return rooted(own).removesuffix("index.html") if own and "{" not in own else None
        route = below(without_suffix(inner), self.setting("input") or ".")
        if route is None or "permalink" in self.text or self._data_sets_addresses(inner):
            return None
        *folders, name = route.split("/")
        return folder_url(route, ("index", *folders[-1:])) if name else None

    def _data_sets_addresses(self, inner: str) -> bool:
        """A folder's data file may give all its pages a permalink, which is a template or a function."""
        folders = inner.split("/")[:-1]
        stems = ("/".join([*folders[: depth + 1], name]) for depth, name in enumerate(folders))
        files = (stem + ending for stem in stems for ending in _DATA_FILES)
        return self._computes or any("permalink" in self.source(file).text for file in files)

    @cached_property
    def _computes(self) -> bool:
        return any(re.search(r"_data/(?:eleventyComputed|permalink)\.", path) for path in self.tree.paths())
