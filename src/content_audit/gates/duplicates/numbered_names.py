"""Tells whether two pieces are named like episodes of one series: alike but for a version, a date or a number."""

import re
from enum import IntEnum
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from content_audit.gates.duplicates.stopwords import STOP_WORDS
from content_audit.lang import word_lists
from content_audit.site.addresses import file_slug
from content_audit.text.folding import fold

_HAN_DIGITS = "〇一二三四五六七八九十百千"
_TOKEN = rf"[\d{_HAN_DIGITS}]+|[^\W\d_{_HAN_DIGITS}]+"
_DATE_PREFIX = r"^\d{4}-\d\d?-\d\d?[-_]"
_SUBTITLE = r"[:：|(（]|\s[-–—·]\s"
_STATUS_PAGE = r"(?:error[-_]?)?(?:40[0134x]|410|429|50[0234x])(?:[-_]?error)?"
_SLOT = "#"


class Naming(IntEnum):
    UNRELATED = 0
    COUNTED = 1
    """Only their files are numbered alike, as on a blog of `post-12.md`. Their titles tell of different things."""
    EPISODES = 2


class Label(NamedTuple):
    """A title or a name."""

    shape: tuple[str, ...]
    """Its words, with one `#` for each version, date or number."""
    numbers: tuple[tuple[str, ...], ...]

    @property
    def words(self) -> set[str]:
        return set(self.shape) - STOP_WORDS - {_SLOT}

    def renumbers(self, other: "Label") -> bool:
        return self.shape == other.shape and self.numbers != other.numbers

    def resembles(self, other: "Label") -> bool:
        """People word each year's title a little differently. One that only gains a number is no episode."""
        if not self.numbers or len(self.numbers) != len(other.numbers):
            return False
        return (self.numbers != other.numbers and self.agrees_with(other)) or self._differs_by_a_month(other)

    def agrees_with(self, other: "Label") -> bool:
        mine, theirs = self.words, other.words
        return len(mine & theirs) >= max(1, 2 / 3 * min(len(mine), len(theirs)))

    def _differs_by_a_month(self, other: "Label") -> bool:
        """In a language whose months are in no list, that is the word before the year."""
        if len(self.shape) != len(other.shape) or len(self.words) < 2:
            return False
        changed = [n for n, word in enumerate(self.shape) if word != other.shape[n]]
        if len(changed) != 1 or self.shape[changed[0] + 1 : changed[0] + 2] != (_SLOT,):
            return False
        slot = self.shape[: changed[0] + 1].count(_SLOT)
        return all(re.fullmatch(r"(19|20)\d\d", "".join(each.numbers[slot])) for each in (self, other))


def naming(path: str, title: str, other_path: str, other_title: str) -> Naming:
    mine, theirs = label(title), label(other_title)
    if mine.renumbers(theirs) or mine.resembles(theirs) or _head(title).renumbers(_head(other_title)):
        return Naming.EPISODES
    if label(path.rpartition(".")[0]).renumbers(label(other_path.rpartition(".")[0])):
        titles_agree = not (title and other_title) or mine.agrees_with(theirs)
        return Naming.EPISODES if titles_agree or _is_identifier(file_slug(path)) else Naming.COUNTED
    names = [re.sub(_DATE_PREFIX, "", file_slug(each)) for each in (path, other_path)]
    is_alike = all(map(_is_identifier, names)) and label(names[0]).resembles(label(names[1]))
    return Naming.EPISODES if is_alike else Naming.UNRELATED


def is_error_page(path: str) -> bool:
    """A page for an HTTP status, or an entry of a reference of error messages."""
    folders = fold(path).split("/")[:-1]
    return bool(re.fullmatch(_STATUS_PAGE, file_slug(path).lower())) or not _error_folders().isdisjoint(folders)


def tokens(text: str) -> list[str]:
    return re.findall(_TOKEN, fold(text))


def is_number(token: str) -> bool:
    return token.isnumeric() or token in _counting_words()


@lru_cache(maxsize=4096)
def label(text: str) -> Label:
    found = tokens(text)
    counts = list(map(is_number, found))
    for order in (range(1, len(found)), range(len(found) - 2, -1, -1)):
        for n in order:
            counts[n] |= counts[n - order.step] and found[n] in _joining_words()
    shape: list[str] = []
    numbers = []
    for is_slot, run in groupby(zip(found, counts, strict=True), key=lambda pair: pair[1]):
        words = tuple(token for token, _ in run)
        shape += [_SLOT] if is_slot else words
        numbers += [words] * is_slot
    return Label(tuple(shape), tuple(numbers))


def _head(title: str) -> Label:
    """`Issue 12` of `Issue 12: what we learned`."""
    return label(re.split(_SUBTITLE, title)[0])


def _is_identifier(name: str) -> bool:
    """A version, or words with a date or a code. A counter or a bare date says nothing of what the piece is."""
    return bool(re.search(r"\d\.\d|\bv\d", name) or (label(name).words and sum(map(str.isdigit, name)) >= 4))


@cache
def _counting_words() -> set[str]:
    dates = {*word_lists.numbers("dates.months"), *word_lists.numbers("dates.weekdays")}
    return dates | word_lists.words("series.counting")


@cache
def _joining_words() -> frozenset[str]:
    return word_lists.words("series.beside_a_number")


@cache
def _error_folders() -> frozenset[str]:
    return word_lists.words("series.error_folders")
