"""Tells pages of a manual that say the same about different things, such as `install/linux` and `install/macos`."""

import re

from content_audit.gates.duplicates.metadata import IndexedText
from content_audit.gates.duplicates.stopwords import STOP_WORDS
from content_audit.site.addresses import file_slug
from content_audit.site.links.names import route_of
from content_audit.text.folding import fold

_MOST_OWN_WORDS = 3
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


def _is_a_post(path: str, text: IndexedText) -> bool:
    """Some generators date every page, but only a manual's has a place in a menu."""
    is_dated = text.meta.date or re.match(r"\d{4}-\d\d-\d\d", file_slug(path))
    return bool(is_dated) and not any(key in text.meta.values for key in _PLACES_IN_A_MENU)


def _is_about(own_words: set[str], text: IndexedText, other: IndexedText) -> bool:
    """Whether the text uses a word of its path or title as a name, and more often than the other does."""
    if len(own_words) > _MOST_OWN_WORDS:
        return False
    in_the_title = set(_words(text.card().title)) - set(_words(other.card().title))
    ours, theirs = (_words(" ".join(block.text for block in each.body)) for each in (text, other))
    names = (own_words | in_the_title) & _names(text) - STOP_WORDS
    return any(ours.count(name) > theirs.count(name) for name in names)


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(text))


def _names(text: IndexedText) -> set[str]:
    """The words with a capital inside a sentence. A heading may capitalise any word."""
    sentences = (block.text for block in text.body if block.kind != "heading")
    inside = (word for each in sentences for word in re.findall(r"(?<=[^.!?:\s] )[^\W_]+", each))
    return {fold(word) for word in inside if word != word.lower()}
