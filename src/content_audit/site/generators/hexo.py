"""Hexo."""

from collections.abc import Iterable

from content_audit.formats.document import FrontMatter
from content_audit.site.generators.base import Generator, below, first_text, rooted, value, without_suffix
from content_audit.site.generators.patterns import day_fields, day_in, filled, without_day


class Hexo(Generator):
    name = "Hexo"
    serves_missing_translations = False
    usual_folders = ("source",)
    usual_private = ("source/_drafts",)
    usual_static = ("source",)
    address_setting = "url"
    hides_drafts = False

    def _moved_folders(self) -> Iterable[str]:
        return filter(None, [self.setting("source_dir")])

    def _own_draft(self, inner: str, meta: FrontMatter) -> bool:
        return "/_drafts/" in inner or ("/_posts/" in inner and meta.values.get("published") is False)

    def _withholds(self, inner: str, meta: FrontMatter) -> bool:
        return self._own_draft(inner, meta) and not self.settings.get("render_drafts")

    def _url(self, inner: str, meta: FrontMatter) -> str | None:
        route = below(without_suffix(inner), self.setting("source_dir") or "source")
        if route is None:
            return None
        if own := first_text(value(meta, "permalink")):
            return rooted(own)
        if (post := below(route, "_posts")) is None:
            return None if route.startswith("_") else rooted(f"{route}.html").removesuffix("index.html")
        day = day_in(meta.date) or day_in(post)
        post = without_day(post) if str(self.settings.get("new_post_name")).startswith(":year") else post
        # Any key of the front matter may stand in the pattern.
        fields = {key: text for key, found in meta.values.items() if (text := first_text(found))}
        fields |= day_fields(day) | {"title": post, "name": post.rpartition("/")[2]}
        url = filled(first_text(self.settings.get("permalink")) or ":year/:month/:day/:title/", fields)
        return url and rooted(url)
