"""Generators of manuals, which serve each file at its own path."""

import re
from collections.abc import Iterable

from content_audit.formats.document import FrontMatter
from content_audit.repo.paths import glob_matcher
from content_audit.site.generators.base import Generator, below, first_text, folder_url, rooted, value, without_suffix

_INDEXES = ("index", "readme")


class MkDocs(Generator):
    name = "MkDocs"
    static_is_known = True
    usual_folders = ("docs",)
    address_setting = "site_url"
    hides_drafts = False
    links_by_file = True

    @property
    def static_folders(self) -> tuple[str, ...]:
        return (self.setting("docs_dir") or "docs",)

    def _moved_folders(self) -> Iterable[str]:
        return filter(None, [self.setting("docs_dir")])

    def _own_draft(self, inner: str, meta: FrontMatter) -> bool:
        """`draft_docs` is written like a .gitignore: the last pattern that matches decides."""
        if "draft_docs" not in self.text:
            return False
        listed = re.search(r"(?m)^draft_docs: *(?:\|.*((?:\r?\n(?:[ \t].*)?)*)|(.*))", self.text)
        lines = (
            line.partition("#")[0].strip("\"' \t")
            for line in (listed[1] or listed[2] or "" if listed else "").splitlines()
        )
        route, is_draft = below(inner, self.setting("docs_dir") or "docs"), False
        for line in filter(None, lines) if route else ():
            glob = line.removeprefix("!")
            if glob_matcher((glob if "/" in glob.rstrip("/") else f"**/{glob}",))(route or ""):
                is_draft = glob == line
        return is_draft

    def _withholds(self, inner: str, meta: FrontMatter) -> bool | None:
        """MkDocs ignores `draft`. Material's blog honours it, and a plugin may cover the file."""
        if self._own_draft(inner, meta):
            return True
        if self._is_post(inner):
            return value(meta, "draft") is True
        return None if re.search("draft(?!_docs)|exclude", self.text) else False

    def _is_post(self, inner: str) -> bool:
        return "/posts/" in inner and bool(re.search(r"(?m)^\s*(?:- )?(?:material/)?blog\b", self.text))

    def _url(self, inner: str, meta: FrontMatter) -> str | None:
        route = below(without_suffix(inner), self.setting("docs_dir") or "docs")
        if route is None or self._is_post(inner) or "i18n" in self.text:
            return None
        is_flat = self.setting("use_directory_urls").lower() == "false"
        return _page_url(route, _INDEXES) if is_flat else folder_url(route, _INDEXES)


class VitePress(Generator):
    name = "VitePress"
    serves_missing_translations = False
    static_is_known = True
    usual_static = ("public", "src")
    links_by_file = True

    def _moved_folders(self) -> Iterable[str]:
        return filter(None, [self.setting("srcDir")])

    def _url(self, inner: str, meta: FrontMatter) -> str | None:
        route = below(without_suffix(inner), self.setting("srcDir") or ".")
        return None if route is None or "rewrites" in self.text else _page_url(route, ("index",))


class VuePress(Generator):
    name = "VuePress"
    usual_static = (".vuepress/public",)
    links_by_file = True

    def _url(self, inner: str, meta: FrontMatter) -> str | None:
        own = first_text(value(meta, "permalink"))
        return rooted(own) if own else None if "permalink" in self.text else _page_url(without_suffix(inner), _INDEXES)


class Sphinx(Generator):
    """With MyST, and Jupyter Book, whose `_config.yml` is not Jekyll's. The builder chooses the addresses."""

    name = "Sphinx"
    usual_private = ("**/_build",)
    hides_drafts = False
    links_by_file = True
    links_to_labels = True


class MdBook(Generator):
    name = "mdBook"
    static_is_known = True
    usual_folders = ("src",)
    usual_static = ("src",)
    hides_drafts = False
    links_by_file = True

    def _moved_folders(self) -> Iterable[str]:
        return filter(None, [self.setting("src")])

    def _url(self, inner: str, meta: FrontMatter) -> str | None:
        route = below(without_suffix(inner), self.setting("src") or "src")
        return route and _page_url(route, _INDEXES)


class Quarto(Generator):
    name = "Quarto"
    static_is_known = True
    usual_private = ("**/_*", "**/.*", "**/README.md", "**/README.qmd")
    usual_static = ("",)
    address_setting = "site-url"
    hides_drafts = True
    links_by_file = True

    @property
    def include(self) -> tuple[str, ...]:
        return ("**/*.qmd", "**/*.md")

    def _withholds(self, inner: str, meta: FrontMatter) -> bool:
        return value(meta, "draft") is True and self.setting("draft-mode") in ("", "gone")

    def _url(self, inner: str, meta: FrontMatter) -> str | None:
        return None if "output-file" in meta.values else _page_url(without_suffix(inner), ("index",))


def _page_url(route: str, indexes: tuple[str, ...]) -> str:
    return folder_url(route, indexes) if route.rpartition("/")[2].lower() in indexes else rooted(f"{route}.html")
