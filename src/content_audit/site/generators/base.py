"""What is asked of every site generator, and the answers for one that is not known."""

from __future__ import annotations

import posixpath
import re
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any, ClassVar

from content_audit.core.errors import AuditError
from content_audit.formats.document import FrontMatter
from content_audit.formats.structured import load_json, load_toml, load_yaml
from content_audit.repo.paths import is_markdown
from content_audit.repo.tree import Tree
from content_audit.text.decoding import decode
from content_audit.text.source import Source

_LANGUAGE = (
    r"""(?im)(?:^|[{,])\s*["']?(?:lang|language|languageCode|locale|default_?(?:content)?_?(?:lang|language|locale))"""
    r"""["']?\s*[:=]\s*["']?([a-z]{2})(?:[-_]\w+)?\b"""
)
_VERSION = r"(?i)(?:v|version[-_]?)\d+(?:\.(?:\d+|x))*(?:-\w+)?|\d{1,3}(?:\.(?:\d+|x))+"


class Generator:
    """Paths are from the root. An address is a URL's path, not percent-encoded and without the site's `base`."""

    name: ClassVar[str] = ""
    usual_folders: ClassVar[tuple[str, ...]] = ()
    """Where it keeps its content. Empty for one that publishes Markdown from anywhere."""
    usual_private: ClassVar[tuple[str, ...]] = ()
    usual_static: ClassVar[tuple[str, ...]] = ("", "static", "public", "assets")
    static_is_known: ClassVar[bool] = False
    address_setting: ClassVar[str] = ""
    """The key that holds the site's own URL."""
    hides_drafts: ClassVar[bool | None] = None
    """Whether it leaves out `draft: true`. None when the site's own code decides."""
    links_by_file: ClassVar[bool] = False
    """It turns a relative link into an address by the file that the link names."""
    serves_missing_translations: ClassVar[bool] = True
    """A page that has no translation may be served in the main language at the translation's address."""
    links_to_labels: ClassVar[bool] = False
    """A bare name, or `#name`, may be a label anywhere on the site."""

    def __init__(self, tree: Tree, folder: str = "", file: str = "") -> None:
        self.tree = tree
        self.folder = folder
        """The site's folder: empty, or ending in a slash."""
        self.file = file
        """Its settings, from that folder."""
        self.withholds_drafts: bool | None = None
        """The maintainer's word, which outranks what is known of the generator."""
        self.problem: AuditError | None = None
        """Why a settings file that was needed did not parse."""

    def url(self, path: str, meta: FrontMatter) -> str | None:
        """Where the piece is served. None when only the site's own code knows, or when it has no page."""
        url = self._url(self.inner(path), meta)
        return None if self.problem else url

    def redirects(self, path: str, meta: FrontMatter) -> list[str]:
        """The other addresses that the piece says lead to it."""
        named = (value(meta, key) for key in ("aliases", "alias", "redirect_from", "redirects"))
        return [rooted(name) for names in named for name in texts(names)]

    def is_draft(self, path: str, meta: FrontMatter) -> bool:
        """Whether the writer has marked it as unfinished, with `draft` or in this generator's way."""
        return meta.draft or self._own_draft(self.inner(path), meta)

    def withholds(self, path: str, meta: FrontMatter) -> bool | None:
        """Whether a production build leaves the piece out for being a draft. None when the site's own code decides."""
        if not self.is_draft(path, meta):
            return False
        return self._withholds(self.inner(path), meta) if self.withholds_drafts is None else self.withholds_drafts

    @property
    def include(self) -> tuple[str, ...]:
        """Globs of what it publishes, from the site's folder. Empty: every Markdown file."""
        return tuple(f"{name}/**" for name in self.content_folders)

    @property
    def private(self) -> tuple[str, ...]:
        """Globs of the Markdown files there that it does not publish."""
        return self.usual_private

    def version_of(self, path: str) -> tuple[str, str] | None:
        """For documentation kept once for each version: the folder that holds them all, and this copy's version."""
        *folders, name = path.split("/")
        # `v1.2/index.md` may be a post about that version.
        for depth, folder in enumerate(folders[:-1] if name.startswith("index.") else folders):
            if folder[-1:] in "0123456789x" and re.fullmatch(_VERSION, folder):
                return "".join(f"{outer}/" for outer in folders[:depth]), folder
        return None

    def other_version(self, path: str, other: str) -> bool:
        """Whether the two belong to different versions of one set of documentation."""
        mine, theirs = self.version_of(path), self.version_of(other)
        if mine and theirs:
            return mine[0] == theirs[0] and mine[1] != theirs[1]
        # The current version often has no number: `docs/a.md` or `docs/latest/a.md`, beside `docs/v1/a.md`.
        version, versioned, plain = (mine, path, other) if mine else (theirs, other, path)
        if version is None or not plain.startswith(version[0]):
            return False
        return f"/{plain}".endswith(versioned[len("".join(version)) :])

    @cached_property
    def content_folders(self) -> tuple[str, ...]:
        """From the site's folder. Empty when it publishes Markdown from anywhere."""
        present = list(filter(self.holds_markdown, self.usual_folders))
        names = dict.fromkeys([*present, *map(posixpath.normpath, self._moved_folders())])
        inside = [name for name in names if not posixpath.normpath(self.folder + name).startswith(("..", "/"))]
        folders = tuple(name for name in inside if not any(name.startswith(f"{other}/") for other in inside))
        return () if "." in folders else folders or self.usual_folders[:1]

    @property
    def static_folders(self) -> tuple[str, ...]:
        """From the site's folder: those whose files are served from `/`."""
        return self.usual_static

    @property
    def serves_files_in_place(self) -> bool:
        """Whether pictures come only from beside a page and from `static_folders`, with no step that copies them."""
        return self.static_is_known and not re.search("mounts|staticDir|publicDir", self.text)

    @cached_property
    def language(self) -> str | None:
        """The code of the site's main language, if its settings give one."""
        found = re.search(_LANGUAGE, self.text)
        return found[1].lower() if found else None

    @cached_property
    def site_url(self) -> str:
        """Such as `https://example.org/blog/`, or nothing."""
        return self.setting(self.address_setting) if self.address_setting else ""

    @cached_property
    def base(self) -> str:
        """What the server puts before every address: nothing, or such as `/blog`."""
        return re.sub(r"^(?:https?:)?//[^/]*", "", self.site_url).rstrip("/") if "/" in self.site_url else ""

    @cached_property
    def host(self) -> str:
        """The site's own, less `www.`, or nothing."""
        found = re.match(r"(?:https?:)?//(?:www\.)?([\w.-]+\.\w+)(?:/|$)", self.site_url)
        return found[1].lower() if found and not found[1].startswith("example.") else ""

    @cached_property
    def has_wikilinks(self) -> bool:
        """Whether `[[Name]]` is a link. Most generators print it as it stands, unless a plugin reads it."""
        if not self.name or re.search("(?i)wiki-?links?|roam|obsidian", self.text):
            return True
        return any(".obsidian/" in path for path in self.tree.paths())

    def link_folders(self, path: str, name: str) -> list[str]:
        """Where a link to a Markdown file may start from: each ends in a slash, or is the root."""
        own = path[: path.rfind("/") + 1]
        tops = [posixpath.normpath(self.folder + folder) + "/" for folder in self.content_folders] + [self.folder, ""]
        return tops if name.startswith("/") else [own] if name.startswith(".") or self.links_by_file else [own, *tops]

    def holds_markdown(self, folder: str) -> bool:
        return any(map(is_markdown, self.tree.starting_with(posixpath.normpath(self.folder + folder) + "/")))

    def inner(self, path: str) -> str:
        return path.removeprefix(self.folder)

    @cached_property
    def text(self) -> str:
        return self.source(self.file).text if self.file else ""

    def source(self, file: str) -> Source:
        try:
            return decode(file, self.tree.read(self.folder + file))
        except AuditError:
            return Source(file, "")

    def table(self, file: str) -> dict[str, Any]:
        """A settings file. Mending one that does not parse is the generator's business, so it counts as empty."""
        source = self.source(file)
        try:
            if file.endswith(".toml"):
                data = load_toml(source).data
            else:
                data = (load_json if file.endswith(".json") else load_yaml)(source, repeats=True).data
        except AuditError as problem:
            self.problem = problem
            return {}
        return data if isinstance(data, dict) else {}

    @cached_property
    def settings(self) -> dict[str, Any]:
        return self.table(self.file)

    def setting(self, key: str) -> str:
        """A plain value, also from settings that are a program."""
        return _setting(self.text, key)

    def _url(self, inner: str, meta: FrontMatter) -> str | None:
        return None

    def _moved_folders(self) -> Iterable[str]:
        return ()

    def _own_draft(self, inner: str, meta: FrontMatter) -> bool:
        """Starters mark drafts so too, and their code honours it. `status: draft` is often a proposal's, and public."""
        return bool(self.name) and self.hides_drafts is None and value(meta, "published") is False

    def _withholds(self, inner: str, meta: FrontMatter) -> bool | None:
        return self.hides_drafts and value(meta, "draft") is True


def value(meta: FrontMatter, key: str) -> Any:
    """Of a front matter key, written in any case."""
    return entry(meta.values, key)


def entry(table: Any, *keys: str) -> Any:
    """`table[a][b]`, with keys in any case. None where there is no such thing."""
    for key in keys:
        if not isinstance(table, dict):
            return None
        table = table[key] if key in table else next((v for k, v in table.items() if k.lower() == key.lower()), None)
    return table


@lru_cache(maxsize=64)
def _setting(text: str, key: str) -> str:
    pattern = rf"""(?im)(?:^|[{{,])[ \t]*["']?{key}["']?[ \t]*[:=][ \t]*(?:["']([^"'\n]*)["']|([\w./][^\s,#]*))"""
    found = re.search(pattern, text)
    return (found[1] or found[2] or "") if found else ""


def texts(found: Any) -> list[str]:
    """A value or a list of them."""
    items = found if isinstance(found, list) else [found]
    return [str(item) for item in items if isinstance(item, str | int) and not isinstance(item, bool) and item != ""]


def first_text(found: Any) -> str:
    return next(iter(texts(found)), "")


def rooted(*parts: str) -> str:
    """The parts as one address, with a slash in front and no two together."""
    return re.sub("//+", "/", "/" + "/".join(parts))


def below(inner: str, folder: str) -> str | None:
    """The path from that folder, if it lies there."""
    folder = posixpath.normpath(folder)
    return inner if folder == "." else inner[len(folder) + 1 :] if inner.startswith(f"{folder}/") else None


def without_suffix(path: str) -> str:
    return posixpath.splitext(path)[0]


def folder_url(route: str, indexes: tuple[str, ...] = ("index",)) -> str:
    """`a/b` gives `/a/b/`, and `a/index` gives `/a/`."""
    folder, _, name = route.rpartition("/")
    return rooted(folder if name.lower() in indexes else route, "")
