"""Docusaurus. Its settings are a program, so only its usual folders and plain values are read."""

import posixpath
import re
from collections.abc import Iterable
from functools import cached_property

from content_audit.formats.document import FrontMatter
from content_audit.site.generators.base import Generator, first_text, folder_url, rooted, without_suffix

_PLACE = (
    r"(?:i18n/(?P<language>[^/]+)/docusaurus-plugin-content-(?:docs/(?P<translated>[^/]+)|(?P<plugin>blog|pages))"
    r"|(?P<instance>[\w-]+_)?versioned_docs/(?P<version>version-[^/]+)|(?P<folder>docs|blog|src/pages))/(?P<rest>.+)"
)
_DATED = r"(.*?)(\d{4})[-/](\d\d?)[-/](\d\d?)[-/]?(.*)"


class Docusaurus(Generator):
    name = "Docusaurus"
    static_is_known = True
    usual_folders = ("docs", "blog", "src/pages", "i18n", "versioned_docs")
    usual_static = ("static",)
    address_setting = "url"
    hides_drafts = True
    links_by_file = True

    @cached_property
    def base(self) -> str:
        return self.setting("baseUrl").rstrip("/") if self.setting("baseUrl").startswith("/") else ""

    def _moved_folders(self) -> Iterable[str]:
        """A plugin's `path`, and the versions of a second set of docs."""
        named = re.findall(r"""\bpath\s*:\s*["']([\w./-]+)["']""", self.text)
        named += [f"{name}_versioned_docs" for name in re.findall(r"""\bid\s*:\s*["']([\w-]+)""", self.text)]
        return filter(self.holds_markdown, named)

    def inner(self, path: str) -> str:
        """Docs that lie beside the site's folder count as its own `docs/`."""
        start = self.folder if path.startswith(self.folder) else self.folder[: self.folder[:-1].rfind("/") + 1]
        return path.removeprefix(start)

    def version_of(self, path: str) -> tuple[str, str] | None:
        place = re.fullmatch(_PLACE, self.inner(path))
        if place is None or not (version := _version(place)):
            return super().version_of(path)
        return f"{self.folder}{place['instance'] or 'docs'}".removesuffix("_") + "/", version

    def other_version(self, path: str, other: str) -> bool:
        """A translation that nobody has started is a copy too, in the folder that is meant for it."""
        places = [re.fullmatch(_PLACE, self.inner(each)) for each in (path, other)]
        if places[0] and places[1] and places[0]["language"] != places[1]["language"]:
            return True
        for versioned, plain in ((places[0], other), (places[1], path)):
            if versioned and versioned["instance"] and self.inner(plain).startswith(versioned["instance"][:-1] + "/"):
                return True
        return super().other_version(path, other)

    def link_folders(self, path: str, name: str) -> list[str]:
        """It also looks from the top of the docs, and a translation may link to a page that has none."""
        found = super().link_folders(path, name)
        if place := re.fullmatch(_PLACE, self.inner(path)):
            version = _version(place)
            original = {"current": "docs", None: place["plugin"]}.get(version, f"versioned_docs/{version}")
            tops = [path.removesuffix(place["rest"]), f"{self.folder}{original}/"]
            beside = [path[: path.rfind("/") + 1], tops[1] + place["rest"][: place["rest"].rfind("/") + 1]]
            found = [*([] if name[0] == "/" else beside), *([] if name[0] == "." else tops), *found]
        return found

    def _url(self, inner: str, meta: FrontMatter) -> str | None:
        place = re.fullmatch(_PLACE, without_suffix(inner))
        if place is None or place["instance"] or "/_" in f"/{place['rest']}" or not self._has_usual_routes:
            return None
        language, route = place["language"] or "", place["rest"]
        if version := _version(place):
            if re.search(r"lastVersion|\bversions\s*:", self.text):
                return None
            return rooted(language, self._docs_route, self._version_route(version), _doc_route(route, meta), "")
        if "blog" not in (place["plugin"], place["folder"]):
            return rooted(language, folder_url(route))
        dated = re.fullmatch(_DATED, route)
        route = "/".join(dated.group(2, 3, 4, 1, 5)) if dated else route
        return rooted(language, "blog", meta.slug or folder_url(route), "")

    @cached_property
    def _docs_route(self) -> str:
        found = re.search(r"\bdocs\s*:\s*\{[^{}]*?routeBasePath\s*:\s*[\"']([^\"']*)", self.text)
        return found[1] if found else "docs"

    @cached_property
    def _has_usual_routes(self) -> bool:
        return self.text.count("routeBasePath") <= (self._docs_route != "docs")

    def _version_route(self, version: str) -> str:
        """The newest numbered version is served with no prefix, and the unreleased one below `next`."""
        newest = re.search(r'"([^"]+)"', self.source("versions.json").text)
        if newest is None or version == f"version-{newest[1]}":
            return ""
        return "next" if version == "current" else version.removeprefix("version-")


def _version(place: re.Match[str]) -> str | None:
    return place["version"] or place["translated"] or ("current" if place["folder"] == "docs" else None)


def _doc_route(route: str, meta: FrontMatter) -> str:
    *folders, name = (re.sub(r"^\d+\s*[-_.]+\s*(?=[^-_.\s\d])", "", part) for part in route.split("/"))
    if meta.slug:
        return posixpath.normpath(posixpath.join("/", *folders, meta.slug))
    is_index = name.lower() in ("index", "readme", "".join(folders[-1:]).lower())
    return "/".join(folders if is_index else [*folders, first_text(meta.values.get("id")) or name])
