"""Hugo. The tests compare these addresses with those of the real program."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from content_audit.formats.document import FrontMatter
from content_audit.formats.structured.values import merged
from content_audit.site.generators.base import Generator, below, entry, first_text, rooted, texts, value, without_suffix
from content_audit.site.generators.patterns import day_fields, day_in, filled, without_accents, without_day

_SETTINGS_FOLDER = "config/_default/"
_PRODUCTION_FOLDER = "config/production/"
"""A plain `hugo` lays these settings over the others."""
_OWN_FILES = ("languages", "permalinks", "module", "frontmatter", "taxonomies")
_SUFFIXES = ("toml", "yaml", "yml", "json")
_DATE_KEYS = ("date", "publishdate", "pubdate", "published", "lastmod", "modified")
_GO_DATES = {"2006": "year", "06": "short_year", "01": "month", "1": "i_month", "02": "day", "2": "i_day"}


class _File(NamedTuple):
    language: str
    folders: list[str]
    """Below the content folder, less a bundle's own."""
    name: str
    """The file's, or its bundle's."""
    is_section: bool
    mount: str
    """Its content folder."""


class Hugo(Generator):
    name = "Hugo"
    serves_missing_translations = False
    static_is_known = True
    usual_folders = ("content",)
    usual_static = ("static", "assets", "content")
    address_setting = "baseURL"
    hides_drafts = True

    @cached_property
    def settings(self) -> dict[str, Any]:
        found = self.table(self.file)
        for folder, name in product((_SETTINGS_FOLDER, _PRODUCTION_FOLDER), ("config", "hugo", *_OWN_FILES)):
            for file in (f"{folder}{name}.{suffix}" for suffix in _SUFFIXES):
                if file != self.file and self.tree.exists(self.folder + file):
                    table = self.table(file)
                    found = merged(found, {name: table} if name in _OWN_FILES and name not in table else table)
        return found

    def setting(self, key: str) -> str:
        return first_text(entry(self.settings, key))

    @cached_property
    def language(self) -> str | None:
        codes = (self.setting(key) for key in ("defaultContentLanguage", "languageCode", "locale"))
        return next((code[:2].lower() for code in codes if code), None)

    def redirects(self, path: str, meta: FrontMatter) -> list[str]:
        names = texts(value(meta, "aliases"))
        beside = posixpath.dirname((self.url(path, meta) or "").rstrip("/")) if names else ""
        return [posixpath.normpath(posixpath.join(beside or "/", name)) for name in names]

    def _withholds(self, inner: str, meta: FrontMatter) -> bool:
        return str(value(meta, "draft")) in ("True", "true", "TRUE", "1") and not entry(self.settings, "buildDrafts")

    def _moved_folders(self) -> Iterable[str]:
        return [folder for folder, _, _ in self._mounts if folder != "content"]

    @cached_property
    def _default_language(self) -> str:
        return self.setting("defaultContentLanguage").lower() or "en"

    @cached_property
    def _languages(self) -> dict[str, Any]:
        table = entry(self.settings, "languages")
        found = {code.lower(): own for code, own in table.items()} if isinstance(table, dict) else {}
        for path in self.tree.starting_with(f"{self.folder}{_SETTINGS_FOLDER}languages."):
            _, *code, suffix = posixpath.basename(path).lower().split(".")
            if len(code) == 1 and suffix in _SUFFIXES:
                found[code[0]] = self.table(self.inner(path))
        return found

    @cached_property
    def _mounts(self) -> list[tuple[str, str, str]]:
        """Each content folder, with the section that it is mounted on and its language. The deepest comes first."""
        found = [(first_text(entry(own, "contentDir")), "", code) for code, own in self._languages.items()]
        mounts = entry(self.settings, "module", "mounts")
        for mount in mounts if isinstance(mounts, list) else ():
            if (section := below(first_text(entry(mount, "target")) + "/", "content")) is not None:
                code = entry(mount, "lang") or entry(mount, "sites", "matrix", "languages")
                found.append((first_text(entry(mount, "source")), section, first_text(code).lower()))
        found.append((self.setting("contentDir") or "content", "", ""))
        return sorted((mount for mount in found if mount[0]), key=lambda mount: -len(mount[0].strip("./")))

    def _file(self, inner: str) -> _File | None:
        for folder, section, language in self._mounts:
            if (rest := below(inner, folder)) is not None:
                *folders, name = without_suffix(section + rest).split("/")
                stem, _, suffix = name.rpartition(".")
                if suffix.lower() in (*self._languages, self._default_language) and stem:
                    name, language = stem, suffix.lower()
                is_section = name == "_index" or (name == "index" and not folders)
                if name in ("index", "_index"):
                    name = folders.pop() if folders else ""
                elif folders and self.tree.exists(f"{self.folder}{posixpath.dirname(inner)}/index.md"):
                    return None  # A resource of that bundle.
                return _File(language or self._default_language, folders, name, is_section, folder)
        return None

    def _url(self, inner: str, meta: FrontMatter) -> str | None:
        render = entry(value(meta, "build") or value(meta, "_build"), "render")
        if (file := self._file(inner)) is None or value(meta, "headless") is True or render in ("never", False):
            return None
        in_folder = file.language != self._default_language or entry(self.settings, "defaultContentLanguageInSubdir")
        prefix = file.language if in_folder and not entry(self._languages, file.language, "baseURL") else ""
        fields = self._fields(file, meta)
        if own := first_text(value(meta, "url")):
            url = None if "//" in own else filled(own, fields)
            return url and rooted("" if own.startswith("/") else prefix, url + ("" if "." in url[-5:] else "/"))
        pattern = self._pattern(file)
        if pattern is None:
            return None
        name = file.name if file.is_section else fields["slugorfilename"]
        route = filled(pattern, fields, r":(\w+(?:\[[^\]]*\])?)") if pattern else "/".join([*file.folders, name])
        if route is None:
            return None
        route = rooted(prefix, self._cleaned(route.replace("+", " ") if pattern else route))
        if route.endswith(".html"):
            return route
        ugly = entry(self.settings, "uglyURLs")
        is_ugly = True in (ugly, entry(ugly, "".join(file.folders[:1]))) and not file.is_section
        return route.rstrip("/") + (".html" if is_ugly else "/")

    def _pattern(self, file: _File) -> str | None:
        """Empty for the default address, and None for settings that are not understood."""
        table = entry(self._languages, file.language, "permalinks") or entry(self.settings, "permalinks") or {}
        if not isinstance(table, dict):
            return None
        section = file.folders[0] if file.folders else file.name if file.is_section else "/"
        own = entry(table, "section" if file.is_section else "page", section)
        return first_text(own or (None if file.is_section else entry(table, section)))

    def _fields(self, file: _File, meta: FrontMatter) -> dict[str, str]:
        slug, day = meta.slug or "", None
        for key in texts(entry(self.settings, "frontmatter", "date")) or [":default"]:
            if key.lower() == ":filename" and (day := day_in(file.name)):
                slug = slug or without_day(file.name)
            for name in _DATE_KEYS if key == ":default" else (key,):
                day = day or day_in(first_text(value(meta, name)))
            if day:
                break
        sections, title = self._sections(file), meta.title.replace("#", "")
        fields = day_fields(day or date.min) | {
            **dict.fromkeys(("filename", "contentbasename"), file.name),
            **dict.fromkeys(("slugorfilename", "slugorcontentbasename"), slug or file.name),
            "title": title,
            "slug": slug or title,
            "section": "".join(sections[:1]),
            "sections": "/".join(sections),
            "sections[1:]": "/".join(sections[1:]),
            "sections[last]": "".join(sections[-1:]),
        }
        return fields | {layout: fields[name] for layout, name in _GO_DATES.items()}

    def _sections(self, file: _File) -> list[str]:
        """Below the first level, only a folder with an `_index` is one."""
        folders = [*file.folders, file.name] if file.is_section else list(file.folders)
        start = f"{self.folder}{posixpath.normpath(file.mount)}/"
        while len(folders) > 1 and not self.tree.exists(f"{start}{'/'.join(folders)}/_index.md"):
            folders.pop()
        return folders

    def _cleaned(self, route: str) -> str:
        """Hugo drops punctuation, and writes one hyphen for spaces."""
        route = without_accents(route) if entry(self.settings, "removePathAccents") else route
        kept = "".join(char for char in route if char in "._/#+~-@ " or unicodedata.category(char)[0] in "LMN")
        route = re.sub(r" *- *| +", "-", re.sub(r" +(?=/|$)", "", kept.strip()))
        return route if entry(self.settings, "disablePathToLower") else route.lower()
