"""Frameworks in which the site's own code turns most files into pages, so that few addresses are known."""

import re
from collections.abc import Iterable

from content_audit.formats.document import FrontMatter
from content_audit.site.generators.base import Generator, below, folder_url, rooted, value, without_suffix


class Astro(Generator):
    name = "Astro"
    static_is_known = True
    usual_folders = ("src/content", "src/pages", "src/data", "src/blog", "content")
    usual_static = ("public",)
    address_setting = "site"

    def _moved_folders(self) -> Iterable[str]:
        """The `base` of each collection's loader."""
        files = (
            f"src/{name}.{suffix}" for name in ("content.config", "content/config") for suffix in ("ts", "js", "mjs")
        )
        named = re.findall(r"""\bbase\s*:\s*["'`]([\w./-]+)""", "".join(self.source(file).text for file in files))
        return filter(self.holds_markdown, named)

    def _starlight_route(self, inner: str) -> str | None:
        return below(without_suffix(inner), "src/content/docs") if "starlight" in self.text else None

    def _withholds(self, inner: str, meta: FrontMatter) -> bool | None:
        if inner.startswith("src/pages/"):
            return "/_" in inner
        return value(meta, "draft") is True if self._starlight_route(inner) else None

    def _url(self, inner: str, meta: FrontMatter) -> str | None:
        if route := self._starlight_route(inner):
            return folder_url(meta.slug or re.sub(r"[^\w/-]", "", route.lower().replace(" ", "-")))
        route = below(without_suffix(inner), "src/pages")
        return folder_url(route) if route and "/_" not in inner else None


class Quartz(Generator):
    name = "Quartz"
    usual_folders = ("content",)
    usual_static = ("content", "quartz")
    has_wikilinks = True

    def _own_draft(self, inner: str, meta: FrontMatter) -> bool:
        return value(meta, "publish") is False

    def _withholds(self, inner: str, meta: FrontMatter) -> bool:
        if "ExplicitPublish" in self.text and value(meta, "publish") not in (True, "true"):
            return True
        return value(meta, "draft") in (True, "true") and ("RemoveDrafts" in self.text or "filters" not in self.text)

    def _url(self, inner: str, meta: FrontMatter) -> str | None:
        route = below(without_suffix(inner), "content")
        return route and rooted(folder_url(route.replace(" ", "-").replace("&", "-and-")))


class Gatsby(Generator):
    name = "Gatsby"
    usual_folders = ("content", "posts", "blog", "src/pages", "src/content", "src/posts")
    usual_static = ("static",)
    address_setting = "siteUrl"


class Nuxt(Generator):
    name = "Nuxt"
    usual_folders = ("content",)
    usual_static = ("public", "static")

    def _own_draft(self, inner: str, meta: FrontMatter) -> bool:
        return without_suffix(inner).endswith(".draft") or super()._own_draft(inner, meta)


class Next(Generator):
    name = "Next.js"
    usual_folders = ("content", "posts", "_posts", "data", "app", "pages", "src")
    usual_static = ("public",)


class SvelteKit(Generator):
    name = "SvelteKit"
    usual_folders = ("src", "posts", "content")
    usual_static = ("static",)
