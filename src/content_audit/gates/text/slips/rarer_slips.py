"""Slips that are sought only in a word that a piece has once, since they would also turn its terms into words."""

import re
from collections.abc import Iterator
from functools import cache

from content_audit.gates.text.slips.typing_slips import SpellingFix, is_coined
from content_audit.lang.dictionary import Dictionary, dictionary
from content_audit.text.language import FUNCTION_WORDS

_SHORT, _LONG, _VERY_LONG = 5, 8, 9
_VOWELS, _AFTER_A_VOWEL = "aeiou", "lmnrsx"


def may_have_a_rarer_slip(word: str, language: str) -> bool:
    return len(word) >= _LONG or word in _short_of_a_letter(language)


@cache
def rarer_correction(word: str, language: str) -> SpellingFix | None:
    if is_coined(word, language):
        return None
    own = dictionary(language)
    meant = set(filter(own.is_common, _short_of_a_letter(language).get(word, ())))
    if len(word) >= _LONG:
        meant = next(filter(None, _guesses(word, own)), meant)
    return SpellingFix(tuple(sorted(meant)), "other", is_certain=False) if meant else None


def is_one_slip_apart(written: str, meant: str) -> bool:
    """A letter is added, dropped or, in a long word, changed."""
    at = next((at for at, pair in enumerate(zip(written, meant, strict=False)) if pair[0] != pair[1]), 0)
    one, other = written[at:], meant[at:]
    return one[1:] == other or one == other[1:] or (one[1:] == other[1:] and len(written) >= _LONG)


@cache
def _short_of_a_letter(language: str) -> dict[str, set[str]]:
    """Such as "tha" and "wil"."""
    meant: dict[str, set[str]] = {}
    for word in FUNCTION_WORDS[language]:
        for at in range(1, len(word)) if len(word) <= _SHORT else ():
            meant.setdefault(word[:at] + word[at + 1 :], set()).add(word)
    return meant


def _guesses(word: str, own: Dictionary) -> Iterator[set[str]]:
    near, ending = own.common_near(word[:2]), word[-3:]
    yield {f"{word}{rest[0]}" for rest in own.common_near(word).split(f",{word}")[1:] if rest[1:2] == ","}
    if len(word) >= _VERY_LONG:
        yield set(filter(own.knows, _near_the_first_wrong_letter(word, own)))
    yield _with_another_second_letter(word, own)
    alike = (each[each.rfind(",") + 1 :] + ending for each in near.split(f"{ending},")[:-1])
    yield {each for each in alike if -2 <= len(each) - len(word) <= 3 and _is_garbled(word, each)}


def _with_another_second_letter(word: str, own: Dictionary) -> set[str]:
    """The other guesses trust the first two letters. A lost vowel there, or a wrong letter after one, is likeliest."""
    first, second = word[0], word[1]
    if first in _VOWELS:
        guesses = [first + new + word[2:] for new in _AFTER_A_VOWEL] if len(word) >= _VERY_LONG else []
    else:
        guesses = [] if second in _VOWELS else [first + new + word[1:] for new in _VOWELS]
    return set(filter(own.is_common, guesses))


def _near_the_first_wrong_letter(word: str, own: Dictionary) -> Iterator[str]:
    """With a letter dropped, added or swapped where no entry of the dictionary begins like the word any more."""
    near = own.entries_near(word[:3])
    wrong = next((at for at in range(3, len(word) - 1) if f",{word[: at + 1]}" not in near), len(word) - 2)
    for at in range(max(3, wrong - 1), wrong + 1):
        head, tail = word[:at], word[at:]
        following = {rest[:2] for rest in near.split(f",{head}")[1:]}
        guesses = [
            tail[1:],
            tail[1] + tail[0] + tail[2:],
            *(pair[0] + tail for pair in following if pair[1:] == tail[0]),
        ]
        yield from (head + guess for guess in guesses if guess[:2] in following or f"{guess[0]}-" in following)


def _is_garbled(written: str, meant: str) -> bool:
    """The same letters in nearly the same order, or a syllable left out or written twice."""
    if written[:2] != meant[:2]:
        return False
    if len(written) == len(meant):
        return sorted(written) == sorted(meant) and sum(map(str.__ne__, written, meant)) <= len(written) // 2
    if len(written) > len(meant):
        return re.sub(r"(..)\1", r"\1", written, count=1) == meant
    gap, places = len(meant) - len(written), range(2, len(written) - 1)
    is_long = gap > 1 and len(written) >= _VERY_LONG
    return is_long and any(meant[:at] + meant[at + gap :] == written for at in places)
