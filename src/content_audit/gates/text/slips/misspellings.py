"""Unknown words that are one slip from a common word, where nothing says that they are names or terms."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property

from content_audit.core.messages import tr
from content_audit.core.result import Finding
from content_audit.formats.document import Block
from content_audit.gates.text.slips import rules
from content_audit.gates.text.slips.neighbours import Neighbours
from content_audit.gates.text.slips.rarer_slips import is_one_slip_apart, may_have_a_rarer_slip, rarer_correction
from content_audit.gates.text.slips.typing_slips import SpellingFix, correction, is_coined, swaps
from content_audit.gates.text.slips.words import PieceWords, opens_a_sentence
from content_audit.lang.dictionary import Dictionary, dictionary
from content_audit.text.language import ANY_FUNCTION_WORD, FUNCTION_WORDS

_MARKS = "¿¡«»“”‘’'…—–\ufffc"
_POSSESSIVE = ("'s", "’s")
_LONG_WORD, _VERY_LONG_WORD, _LONGEST_WORD = 6, 8, 25
_TERM = 3
"""An unknown word that a piece uses so many times is one of its terms."""
# Vowels and consonants that may sound as the other are left out: "a user", "an hour".
_WRONG_ARTICLE = r" (a(?:(?= (?!eu|one|once)[aeio])|n(?= [bcdfgjklmnp-tv-z]))) ([a-z]{3,})(?![\w'’])"
# By language: what earlier pieces had, so that each word is looked up once in a run.
_sound: dict[str, set[bytes]] = {"en": set(), "es": set()}
_unknown: dict[str, dict[bytes, set[str]]] = {"en": {}, "es": {}}
_by_ends: defaultdict[bytes, list[bytes]] = defaultdict(list)
"""The long words seen so far, by their first two and last two letters."""


def misspellings(words: PieceWords, known_words: Iterable[str], neighbours: Neighbours) -> Iterator[Finding]:
    search, language = _Search(words, neighbours), words.language
    sound, strange, own = _sound[language], _unknown[language], words.dictionary
    unknown: set[str] = set()
    for written in words.distinct - sound:
        if found := strange.get(written):
            unknown |= found
            continue
        if len(written) > _LONG_WORD:
            _by_ends[written[:2] + written[-2:]].append(written)
        if found := _unknown_parts(written, own):
            strange[written] = found
            unknown |= found
        else:
            sound.add(written)
    for word in sorted(unknown - {word.lower() for word in known_words}):
        right = correction(word, language) or search.own_term(word) or search.rarer(word)
        if right and not dictionary("es" if language == "en" else "en").knows(word):
            yield from search.occurrences(word, right)
    if words.language == "en":
        yield from _wrong_articles(words)


def _unknown_parts(written: bytes, own: Dictionary) -> set[str]:
    word, knows = written.decode().lower().strip(_MARKS), own.knows
    if word.isalpha():
        return set() if not 3 <= len(word) <= _LONGEST_WORD or knows(word) else {word}
    if "-" not in word and not word.endswith(_POSSESSIVE):
        return set()
    return {
        part
        for part in (word[:-2] if word.endswith(_POSSESSIVE) else word).split("-")
        if _LONG_WORD <= len(part) <= _LONGEST_WORD and part.isalpha() and not knows(part)
    }


def _wrong_articles(words: PieceWords) -> Iterator[Finding]:
    for found in re.finditer(_WRONG_ARTICLE, words.passages.text):
        word, (start, end) = found[2], found.span(1)
        block = words.passages.block_at(start)[0]
        is_plain = word not in FUNCTION_WORDS["en"] and words.dictionary.is_common(word) and not block.quoted
        if is_plain and words.is_only_a_space(end) and words.is_in_language(block, word):
            fix = tr('Write "{use}" instead.', use=f"{'an' if found[1] == 'a' else 'a'} {word}")
            where = words.passages.locate(start, found.end(2))
            yield rules.MISSPELLING.at(where, found[0], word=found[0].strip(), fix=fix)


@cache
def _swapped(word: str) -> list[bytes]:
    return [each.encode() for each in swaps(word) if each != word]


def _uses(word: str, right: SpellingFix, text: str) -> int:
    """There is no "eneral" in "general"."""
    return text.count(word) - sum(text.count(each) for each in right.words if word in each)


class _Search:
    def __init__(self, words: PieceWords, neighbours: Neighbours) -> None:
        self._words, self._neighbours = words, neighbours

    @cached_property
    def _source(self) -> str:
        return self._words.document.source.text.lower()

    def own_term(self, word: str) -> SpellingFix | None:
        """A name or a term that the piece spells another way more often."""
        if len(word) < _LONG_WORD or not (terms := self._words.distinct.intersection(_swapped(word))):
            return None
        usual = [
            term for term in sorted(map(bytes.decode, terms)) if self._source.count(term) > self._source.count(word)
        ]
        return SpellingFix(tuple(usual), "swap", is_certain=False) if usual else None

    def rarer(self, word: str) -> SpellingFix | None:
        """For a word that the piece has once."""
        words, written = self._words, word.encode()
        alike = words.distinct.intersection(_by_ends[written[:2] + written[-2:]]) if len(word) > _LONG_WORD else set()
        if len(alike) > 1:
            for term in sorted(each.decode() for each in alike if each != written):
                is_usual = term.isalpha() and is_one_slip_apart(word, term) and words.in_order.count(term.encode()) > 1
                if is_usual and self._source.count(word) == 1 and not is_coined(word, words.language):
                    return SpellingFix((term,), "term", is_certain=False)
        # A short word before a comma is often a user's name in a list.
        plain = word if len(word) >= _VERY_LONG_WORD else f" {word} "
        if may_have_a_rarer_slip(word, words.language) and plain in words.passages.text:
            right = rarer_correction(word, words.language)
            return right if right and _uses(word, right, self._source) == 1 else None
        return None

    def occurrences(self, word: str, right: SpellingFix) -> Iterator[Finding]:
        passages, places = self._words.passages, list(self._words.places(word))
        if not places:
            return
        is_a_habit = right.kind in ("accent", "double")
        # What the source has beyond the prose is code, an address or a key, where the word is a name.
        beyond = _uses(word, right, self._source) - _uses(word, right, self._words.lowered)
        if beyond and len(word) >= _VERY_LONG_WORD and right.kind in ("swap", "double", "drop"):
            # An address that was made from a title has the title's slips.
            beyond -= max(self._source.count(f"-{word}"), self._source.count(f"{word}-"))
        is_a_name = beyond > 0 and right.kind != "accent"
        if is_a_name or (len(places) >= _TERM and not is_a_habit):
            return
        for start in places:
            end, (block, at) = start + len(word), passages.block_at(start)
            written = passages.text[start:end]
            is_a_word = written.islower() or (written.istitle() and self._is_no_name(block, at, word, right))
            is_a_word = is_a_word or right.kind == "term"
            if not is_a_word or not self._words.is_in_language(block, word):
                continue
            path, longer = self._words.document.path, [each for each in right.words if word in each]
            is_the_sites = right.kind != "accent" and self._neighbours.also_write(path, word, longer)
            if is_the_sites and not is_a_habit:
                return
            meant = [each if written.islower() else each.capitalize() for each in right.words[:3]]
            # Many block quotations are the writer's own notes, but `--fix` must not alter someone else's words.
            is_certain = right.is_certain and not (is_the_sites or block.quoted) and written.islower()
            is_certain = is_certain and passages.is_verbatim(start, end)
            where, replacement = passages.locate(start, end), meant[0] if is_certain else None
            yield rules.MISSPELLING.at(where, word, word=written, right=" / ".join(meant), replacement=replacement)

    def _is_no_name(self, block: Block, at: int, word: str, right: SpellingFix) -> bool:
        """A capital says little at the start of a sentence or in a title, or when the piece also has the right word."""
        long_words = [each for each in block.text.split() if len(each) > 3]
        is_a_title = sum(each[0].isupper() for each in long_words) > len(long_words) * 0.7
        is_a_phrase = block.level or block.kind == "title" or ANY_FUNCTION_WORD & set(block.text.lower().split())
        is_a_phrase = is_a_phrase and any(map(self._words.dictionary.is_common, right.words))
        shortest = {"accent": 5, "swap": 7, "drop": 7, "double": 8}.get(right.kind, 9)
        if is_a_phrase and len(word) >= (shortest if is_a_title or opens_a_sentence(block, at) else shortest + 3):
            return True
        in_the_piece = (re.search(rf"\b{each}\b", self._source) for each in right.words if each in self._source)
        return right.kind in ("swap", "drop") and len(word) >= 5 and any(in_the_piece)
