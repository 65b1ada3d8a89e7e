"""Which common word an unknown one was meant to be.

Jargon and names are unknown too, and a short one is often one letter from a common word. So the likelier a kind of
slip is to hit a real word, the longer the word must be.
"""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from content_audit.lang import word_lists
from content_audit.lang.dictionary import dictionary
from content_audit.text.language import FUNCTION_WORDS

_SHORTEST = {"accent": 3, "swap": 5, "double": 6, "sound": 6, "drop": 5, "add": 7, "key": 7, "other": 9}
"""The kinds of slip, likeliest first, each with the fewest letters that the written word must have."""
_CERTAIN = {"accent": 4, "swap": 7, "double": 7}
_ACCENTED = {"a": "á", "e": "é", "i": "í", "o": "ó", "u": "úü", "n": "ñ"}
_PLAIN = str.maketrans("áéíóúàèìòù", "aeiouaeiou")
_KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"
_NEXT_KEYS = {key: (_KEYBOARD[at - 1 : at] + _KEYBOARD[at + 1 : at + 2]).strip() for at, key in enumerate(_KEYBOARD)}


class SpellingFix(NamedTuple):
    words: tuple[str, ...]
    kind: str
    is_certain: bool
    """No other word could be meant."""


@cache
def correction(word: str, language: str) -> SpellingFix | None:
    """For a word in lower case that the language's dictionary does not know."""
    own = dictionary(language)
    for kind, guesses in _guesses(word, language):
        if not (found := guesses and set(filter(own.knows if kind == "accent" else own.is_common, guesses))):
            continue
        if len(word) < _SHORTEST[kind]:
            found &= FUNCTION_WORDS[language] if word not in _prefixes(language) else set()
        # "Performace" is two words by chance: a missing letter or a wrong vowel is likelier.
        is_joined = found and _is_compound(word, language, 4 if kind in ("drop", "sound") else 3)
        if found and (kind in _CERTAIN or not (is_joined or is_derived(word, language))):
            is_certain = len(found) == 1 and len(word) >= _CERTAIN.get(kind, 99) and all(map(own.is_common, found))
            # "Preparse" is one swap from "prepares", and may be meant.
            is_certain = is_certain and (kind == "accent" or not is_derived(word, language))
            # An editor offers the first, so "envía" comes before "enviá".
            likeliest = sorted(found, key=lambda each: (not own.is_common(each), not each[-1].isascii(), each))
            return SpellingFix(tuple(likeliest), kind, is_certain)
    return None


def swaps(word: str, until: int | None = None) -> list[str]:
    places = range(len(word) > 3, len(word) - 1)[:until]
    return [f"{word[:at]}{word[at + 1]}{word[at]}{word[at + 2 :]}" for at in places]


def _guesses(word: str, language: str) -> Iterator[tuple[str, list[str]]]:
    size = len(word)
    if language == "es":
        plain = word.translate(_PLAIN)
        marked = [plain[:at] + new + plain[at + 1 :] for at in range(size) for new in _ACCENTED.get(plain[at], "")]
        # An accent on the last syllable is how half a continent conjugates: "podés", "mirá".
        if not word.endswith(("á", "é", "í", "ás", "és", "ís")):
            yield "accent", [plain, *marked]
    if size < _SHORTEST["swap"]:
        yield "swap", [guess for guess in swaps(word) if guess in FUNCTION_WORDS[language]]
        yield "double", [word[:at] + word[at + 1 :] for at in range(1, size - 1) if word[at] == word[at - 1]]
        return
    # A different beginning or end makes another word more often than a slip.
    common_near, is_common = dictionary(language).common_near, dictionary(language).is_common
    near = nearer = common_near(word[:2])
    cuts = []
    for at in range(2, size):
        nearer = common_near(word[:at]) if at == 3 else nearer
        if f",{word[:at]}" not in nearer:
            break
        if f"{word[at + 1 :]}," in nearer:
            cuts.append((word[:at], word[at:]))
    # Only up to there can the slip be.
    yield "swap", swaps(word, at)
    inner = [(word[0], word[1:]), *(cut for cut in cuts if len(cut[1]) > 1)]
    doublings = _doublings(word, at if cuts else 0)
    yield "double", [guess for guess in filter(is_common, doublings) if f",{guess}," in near]
    yield "sound", [head + new + tail[1:] for head, tail in inner for new in _sounds(language).get(tail[0], ())]
    if not cuts:
        yield "add", [word[0] + word[2:]] if size >= _SHORTEST["add"] else []
        return
    # A short word with no last vowel is how programs are named: "readr".
    dropped = [(head, tail) for head, tail in (cuts if size > _SHORTEST["drop"] else inner[1:]) if f"{tail}," in near]
    yield "drop", [guess for head, tail in dropped for guess in _filled(head, tail, near)]
    if size >= _SHORTEST["add"]:
        yield "add", [head + tail[1:] for head, tail in inner]
        yield "key", [head + new + tail[1:] for head, tail in inner[1:] for new in _NEXT_KEYS.get(tail[0], "")]
    if size >= _SHORTEST["other"]:
        yield "other", [guess for head, tail in inner[1:] for guess in _filled(head, tail[1:], near)]


def _filled(head: str, tail: str, words: str) -> list[str]:
    """Those of the words that have one letter between `head` and `tail`."""
    starts = [before[-len(head) - 2 :] for before in words.split(f"{tail},")[:-1]]
    return [f"{start[1:]}{tail}" for start in starts if start[:-1] == f",{head}"]


def _doublings(word: str, until: int) -> list[str]:
    """One letter doubled or made single, or one of each, as in "tommorow"."""
    single = [word[:at] + word[at + 1 :] for at in range(1, len(word)) if word[at] == word[at - 1]]
    if len(set(single)) < len(single) - 1:  # "Sooooo" is meant.
        return []
    return [
        *single,
        *(
            each[:at] + each[at - 1 :]
            for each in (word, *single)
            for at in range(2, (len(each) if single else until) + 1)
        ),
    ]


@cache
def _sounds(language: str) -> dict[str, str]:
    letters: dict[str, str] = {}
    for group in word_lists.words("slips.alike", language):
        for letter in group:
            letters[letter] = letters.get(letter, "") + group.replace(letter, "")
    return letters


@cache
def _prefixes(language: str) -> frozenset[str]:
    return word_lists.words("slips.prefixes", language)


@cache
def _endings(language: str) -> dict[str, list[str]]:
    return word_lists.table("slips.endings", str, language)


def is_coined(word: str, language: str) -> bool:
    return is_derived(word, language) or _is_compound(word, language)


def _is_compound(word: str, language: str, shortest_end: int = 3) -> bool:
    """English joins words freely: "skillset", "frontpage"."""
    is_common = dictionary(language).is_common
    cuts = range(5, len(word) - shortest_end + 1)
    return language == "en" and any(is_common(word[:at]) and is_common(word[at:]) for at in cuts)


def is_derived(word: str, language: str) -> bool:
    """Made from a known word by the language's usual means, as "callable" is, or "parsear" from an English one."""
    stems = [word[len(prefix) :] for prefix in _prefixes(language) if word.startswith(prefix)]
    for ending, replaced in _endings(language).items():
        if word.endswith(ending):
            stems += [word[: -len(ending)] + new.strip("-") for new in replaced]
    return any(len(stem) > 3 and dictionary(code).knows(stem) for stem in stems for code in {language, "en"})
