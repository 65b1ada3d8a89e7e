"""Zola."""

from content_audit.formats.document import FrontMatter
from content_audit.site.generators.base import Generator, below, entry, first_text, rooted, without_suffix
from content_audit.site.generators.patterns import hyphenated, without_accents, without_day


class Zola(Generator):
    name = "Zola"
    serves_missing_translations = False
    static_is_known = True
    usual_folders = ("content",)
    usual_static = ("static", "content")
    address_setting = "base_url"
    hides_drafts = True

    def _url(self, inner: str, meta: FrontMatter) -> str | None:
        if (route := below(without_suffix(inner), "content")) is None:
            return None
        if own := first_text(meta.values.get("path")):
            return rooted(own, "")
        *folders, name = route.split("/")
        stem, _, language = name.rpartition(".")
        name, language = (stem, language) if entry(self.settings, "languages", language) is not None else (name, "")
        language = "" if language == self.settings.get("default_language", "en") else language
        if name == "_index":
            return rooted(language, *folders, "")
        if name == "index":
            name = folders.pop() if folders else ""
        slug = meta.slug or (name if entry(self.settings, "slugify", "paths_keep_dates") else without_day(name))
        if entry(self.settings, "slugify", "paths") in (None, "on"):
            slug = hyphenated(without_accents(slug))
        return rooted(language, *folders, slug, "") if slug.isascii() else None
