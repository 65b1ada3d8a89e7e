"""Pelican, whose settings are a program: only plain assignments are read."""

import re
from collections.abc import Iterable
from functools import cached_property

from content_audit.formats.document import FrontMatter
from content_audit.site.generators.base import Generator, below, first_text, rooted, value, without_suffix
from content_audit.site.generators.patterns import day_in, filled, without_accents


class Pelican(Generator):
    name = "Pelican"
    usual_folders = ("content",)
    usual_static = ("content", "content/extra")
    address_setting = "SITEURL"

    def _moved_folders(self) -> Iterable[str]:
        return filter(None, [self.setting("PATH")])

    def _own_draft(self, inner: str, meta: FrontMatter) -> bool:
        return first_text(value(meta, "status")).lower() in ("draft", "skip")

    def _withholds(self, inner: str, meta: FrontMatter) -> bool:
        """By default Pelican writes drafts too, below `/drafts/`, where anyone can read them."""
        status = first_text(value(meta, "status")).lower()
        key = "DRAFT_PAGE_SAVE_AS" if "/pages/" in inner else "DRAFT_SAVE_AS"
        return status == "skip" or (
            status == "draft" and bool(re.search(rf"(?m)^{key} *= *(''|\"\"|False)", self._all))
        )

    @cached_property
    def _all(self) -> str:
        return f"{self.text}\n{self.source('publishconf.py').text}"

    def _url(self, inner: str, meta: FrontMatter) -> str | None:
        if (route := below(without_suffix(inner), self.setting("PATH") or "content")) is None:
            return None
        if own := first_text(value(meta, "url") or value(meta, "save_as")):
            return rooted(own)
        is_page, name = route.startswith("pages/"), route.rpartition("/")[2]
        if meta.lang and meta.lang != (self.language or "en"):
            return None
        title = name if self.setting("SLUGIFY_SOURCE") == "basename" else meta.title
        slug = meta.slug or "-".join(re.sub(r"[^\w\s-]", "", without_accents(title)).lower().replace("-", " ").split())
        pattern = self.setting("PAGE_URL" if is_page else "ARTICLE_URL") or "pages/" * is_page + "{slug}.html"
        if day := day_in(meta.date):
            pattern = re.sub(r"\{date:((?:%[Ymd]|[-/])+)\}", lambda found: day.strftime(found[1]), pattern)
        is_known = slug and (meta.slug or "FILENAME_METADATA" not in self.text)
        url = filled(pattern, {"slug": slug}, r"\{([^{}]*)\}") if is_known else None
        return url and rooted(url)
