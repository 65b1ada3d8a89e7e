"""Pages of a manual that are meant to be alike, such as `install/linux` and `install/macos`."""

import re
from collections import Counter
from functools import lru_cache

from content_audit.gates.duplicates.metadata import IndexedText
from content_audit.gates.duplicates.stopwords import STOP_WORDS
from content_audit.site.addresses import BUNDLE_STEMS, file_slug
from content_audit.site.links.names import route_of
from content_audit.text.folding import fold

_MOST_OWN_WORDS = 3
_TEXTS_KEPT = 16
"""A piece is compared with several others in a row."""
_PLACES_IN_A_MENU = ("weight", "order", "nav_order", "sidebar_position", "sidebar")


def are_siblings(path: str, text: IndexedText, other_path: str, other: IndexedText) -> bool:
    """Their paths differ in one name, and each page is about its own. A copy with a new title is not."""
    ours, theirs = route_of(path), route_of(other_path)
    if len(ours) != len(theirs) or _is_a_post(path, text) or _is_a_post(other_path, other):
        return False
    names = [(set(_words(one)), set(_words(two))) for one, two in zip(ours, theirs, strict=True) if one != two]
    if len(names) != 1:
        return False
    our_name, their_name = names[0]
    sides = ((our_name - their_name, text, other), (their_name - our_name, other, text))
    # Beside `arduino-nano`, `arduino` has no word of its own.
    return our_name != their_name and all(_is_about(*side) for side in sides if side[0])


def are_reference_pages(path: str, text: IndexedText, other_path: str, other: IndexedText) -> bool:
    """Each is named after something in its code, as `preload.md` and `preconnect.md` are, wherever they lie."""
    if _is_a_post(path, text) or _is_a_post(other_path, other) or file_slug(path) == file_slug(other_path):
        return False
    ours, theirs = _code(text), _code(other)
    return _is_named_after(path, ours, theirs) and _is_named_after(other_path, theirs, ours)


def is_overview_of(path: str, other_path: str) -> bool:
    """A folder's own page, and one of the pages below it."""
    folder, _, file = path.rpartition("/")
    return file.partition(".")[0] in BUNDLE_STEMS and bool(folder) and other_path.startswith(f"{folder}/")


@lru_cache(_TEXTS_KEPT)
def _code(text: IndexedText) -> str:
    """Prose leaves code out, so this reads the source."""
    first = text.body[0]
    return " ".join(found[0] for found in re.finditer(r"(?s)(`++).+?\1", first.source.text)).lower()


def _is_named_after(path: str, code: str, other_code: str) -> bool:
    """`use-state.md` is named after `useState` too."""
    words = _words(file_slug(path))
    if not words or not all(word in code for word in words):
        return False
    # A pattern that starts with a word is found far faster than one that starts by looking behind.
    name = "[-_.]?".join([rf"{words[0]}(?<![^\W_]{words[0]})", *words[1:]]) + r"(?![^\W_])"
    return len(re.findall(name, code)) > len(re.findall(name, other_code))


def _is_a_post(path: str, text: IndexedText) -> bool:
    """Some generators date every page, but only a manual's has a place in a menu."""
    is_dated = text.meta.date or re.search(r"\b\d{4}[-/]\d\d[-/]\d\d\b", path)
    return bool(is_dated) and not any(key in text.meta.values for key in _PLACES_IN_A_MENU)


def _is_about(own_words: set[str], text: IndexedText, other: IndexedText) -> bool:
    """Whether the text uses a word of its path or title as a name, and more often than the other does."""
    if len(own_words) > _MOST_OWN_WORDS:
        return False
    in_the_title = set(_words(text.card().title)) - set(_words(other.card().title))
    names = (own_words | in_the_title) & _names(text) - STOP_WORDS
    return any(_counts(text)[name] > _counts(other)[name] for name in names)


@lru_cache(_TEXTS_KEPT)
def _counts(text: IndexedText) -> Counter[str]:
    return Counter(_words(" ".join(block.text for block in text.body)))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


@lru_cache(_TEXTS_KEPT)
def _names(text: IndexedText) -> set[str]:
    """The words with a capital inside a sentence. A heading may capitalise any word."""
    sentences = (block.text for block in text.body if block.kind != "heading")
    inside = (word for each in sentences for word in re.findall(r"(?<=[^.!?:\s] )[^\W_]+", each))
    return {fold(word) for word in inside if word != word.lower()}
