"""Jekyll, which GitHub Pages runs."""

import posixpath
import re
from functools import cached_property
from typing import Any

from content_audit.formats.document import FrontMatter
from content_audit.repo.paths import glob_matcher
from content_audit.site.generators.base import Generator, below, entry, first_text, rooted, texts, without_suffix
from content_audit.site.generators.patterns import day_fields, day_in, filled, hyphenated, without_day

_STYLES = {
    "date": "/:categories/:year/:month/:day/:title:output_ext",
    "pretty": "/:categories/:year/:month/:day/:title/",
    "ordinal": "/:categories/:year/:y_day/:title:output_ext",
    "none": "/:categories/:title:output_ext",
}
_FALSE = ("false", "no", "off")
"""Jekyll reads YAML 1.1, in which these are all the boolean."""


class Jekyll(Generator):
    name = "Jekyll"
    static_is_known = True
    usual_private = ("**/_drafts", "**/_includes", "_site", "vendor")
    address_setting = "url"
    hides_drafts = False

    @property
    def static_folders(self) -> tuple[str, ...]:
        return (self.setting("source"),)

    @property
    def private(self) -> tuple[str, ...]:
        listed = (name.strip("/") for name in texts(self.settings.get("exclude")))
        return (*self.usual_private, *filter(self.holds_markdown, filter(None, listed)))

    def setting(self, key: str) -> str:
        return first_text(self.settings.get(key))

    @cached_property
    def base(self) -> str:
        return rooted(self.setting("baseurl")).rstrip("/")

    def _own_draft(self, inner: str, meta: FrontMatter) -> bool:
        return "/_drafts/" in f"/{inner}" or str(meta.values.get("published")).lower() in _FALSE

    def _withholds(self, inner: str, meta: FrontMatter) -> bool:
        if "/_drafts/" in f"/{inner}" and not self.settings.get("show_drafts"):
            return True
        return meta.values.get("published") is False and not self.settings.get("unpublished")

    def _url(self, inner: str, meta: FrontMatter) -> str | None:
        if (path := below(inner, self.setting("source") or ".")) is None:
            return None
        path = below(path, self.setting("collections_dir") or ".") or path
        *folders, name = without_suffix(path).split("/")
        kind = next((folder[1:] for folder in folders if folder.startswith("_")), "pages")
        keys = self._defaults(path, kind) | meta.values
        style = self.setting("permalink") or "date"
        ending = (
            ":output_ext" if _STYLES.get(style, style).endswith(":output_ext") else "/" * style.endswith(("/", "y"))
        )
        own = entry(self.settings, "collections", kind)
        slug, day = first_text(keys.get("slug")) or without_day(name), day_in(meta.date) or day_in(name)
        categories = [*texts(keys.get("category")), *texts(keys.get("categories"))]
        if isinstance(keys.get("categories"), str):
            categories = " ".join(categories).split()
        if kind == "posts":
            usual = _STYLES.get(style, style)
            categories[:0] = folders[: folders.index("_posts")]
        elif kind == "pages":
            usual = "/:path/" if name == "index" else f"/:path/:basename{ending}"
        elif entry(own, "output") is True:
            usual = f"/:collection/:path{ending}"
        else:
            return None
        fields = day_fields(day) | {
            "collection": kind,
            "basename": name,
            "name": hyphenated(name),
            "output_ext": ".html",
            "path": "/".join(folders if kind == "pages" else [*folders[1:], name]),
            "title": re.sub(r"[^\w.~!$&'()+,;=@]+", "-", slug).strip("-"),
            "slug": hyphenated(slug),
            "categories": "/".join(dict.fromkeys(category.lower() for category in categories)),
        }
        url = filled(first_text(keys.get("permalink")) or first_text(entry(own, "permalink")) or usual, fields)
        return url and rooted(url)

    def _defaults(self, path: str, kind: str) -> dict[str, Any]:
        """The front matter that the settings give this file."""
        found: dict[str, Any] = {}
        listed = self.settings.get("defaults")
        for default in listed if isinstance(listed, list) else ():
            place, values = first_text(entry(default, "scope", "path")), entry(default, "values")
            applies = entry(default, "scope", "type") in (None, kind) and isinstance(values, dict)
            if applies and glob_matcher((posixpath.normpath(place),))(path):
                found |= values
        return found
