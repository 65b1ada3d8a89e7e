"""What a site would call a piece: its slug, its language, its names, and which pieces translate one another."""

from __future__ import annotations

import unicodedata
from functools import lru_cache
from typing import NamedTuple

from content_audit.formats.document import FrontMatter

_LANGUAGE_CODES = (
    "ar bg bn ca cs da de el en es et eu fa fi fr gl gn he hi hr hu id it ja ko lt lv ms nb nl nn no pl pt qu ro ru "
    "sk sl sr sv sw ta th tr uk ur vi zh"
)
_LANGUAGES = {code: code for code in _LANGUAGE_CODES.split()} | {
    **dict.fromkeys(("english", "ingles", "inglés"), "en"),
    **dict.fromkeys(("spanish", "espanol", "español", "castellano"), "es"),
}
BUNDLE_STEMS = ("index", "_index")


class Address(NamedTuple):
    """Where a site serves a piece."""

    folder: str
    slug: str
    language: str | None


class Identity(NamedTuple):
    """All that relates a piece to others by name."""

    path: str
    address: Address
    names: frozenset[str]
    """Its id, aliases, slug and file name, each as `normal_name` writes it."""
    family: frozenset[tuple[str, ...]]
    """Marks that its translations share."""
    translation_of: str | None
    continues: str | None

    def answers_to(self, name: str | None) -> bool:
        """Whether `name` is one of its names, or the end of its path."""
        if not name:
            return False
        wanted = normal_name(name).rpartition("../")[2].removeprefix("./")
        return bool(wanted) and (wanted in self.names or normal_name(f"root/{self.path}").endswith(f"/{wanted}"))

    def translates(self, other: Identity) -> bool:
        """Two pieces that say that they are in one language are never translations, whatever else they say."""
        mine, theirs = self.address.language, other.address.language
        if mine and mine == theirs:
            return False
        shared = {kind for kind, *_ in self.family & other.family}
        declared = other.answers_to(self.translation_of) or self.answers_to(other.translation_of)
        return declared or "declared" in shared or ("place" in shared and mine != theirs)


class _Place(NamedTuple):
    """What a path alone says."""

    folder: str
    name: str
    language: str | None


def normal_name(name: str) -> str:
    """As site generators write a slug: lower case, with hyphens for spaces."""
    return "-".join(unicodedata.normalize("NFC", name).lower().split()).strip("/")


def file_slug(path: str) -> str:
    """The slug of a piece that declares none."""
    return _place(path).name


def is_partial(path: str) -> bool:
    """Named as generators name a file that other pages include, which may then use their headings and definitions."""
    name = path.rpartition("/")[2]
    return (name.startswith("_") and not name.startswith("_index.")) or "/_includes/" in f"/{path}"


def slug_of(path: str, meta: FrontMatter) -> str:
    return meta.slug or file_slug(path)


def language_of(path: str, meta: FrontMatter) -> str | None:
    """Such as `es` or `pt-br`, from the front matter, the file's suffix or a folder. None when nothing says."""
    return (meta.lang and (_language(meta.lang) or meta.lang.lower())) or _place(path).language


def identity_of(path: str, meta: FrontMatter) -> Identity:
    place, options = _place(path), meta.audit
    address = Address(place.folder, normal_name(meta.slug or place.name), language_of(path, meta))
    names = (options.id, *options.aliases, address.slug, place.name)
    neutral = "/".join(folder for folder in place.folder.split("/") if not _language(folder))
    family: set[tuple[str, ...]] = {("place", neutral, normal_name(place.name)), ("place", neutral, address.slug)}
    if place.name in BUNDLE_STEMS:  # `site/es/index.md` translates `site/index.md`, which is named after its folder.
        parent, _, name = neutral.rpartition("/")
        family.add(("place", parent, normal_name(name)))
    if meta.translation_key:
        family.add(("declared", "key", meta.translation_key))
    if options.translation_of:
        family.add(("declared", "of", normal_name(options.translation_of)))
    known = frozenset(normal_name(name) for name in names if name)
    return Identity(path, address, known, frozenset(family), options.translation_of, options.continues)


@lru_cache(maxsize=1024)
def _place(path: str) -> _Place:
    *folders, file = path.split("/")
    name = file.rpartition(".")[0] or file
    stem, _, suffix = name.rpartition(".")
    if language := _language(suffix) if stem else None:
        name = stem
    language = language or next(filter(None, map(_language, folders)), None)
    if name in BUNDLE_STEMS and folders and not _language(folders[-1]):
        name = folders.pop()
    return _Place("/".join(folders), name, language)


def is_language(word: str) -> bool:
    return _language(word) is not None


def _language(word: str) -> str | None:
    code, _, region = word.lower().replace("_", "-").partition("-")
    if code not in _LANGUAGES or not (len(region) in (0, 2) or region in ("hans", "hant", "419")):
        return None
    return _LANGUAGES[code] + (f"-{region}" if region else "")
