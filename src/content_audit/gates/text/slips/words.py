"""Misspelt and doubled words, in the parts of a piece that are in English or in Spanish."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import compress
from operator import eq

from content_audit.core.result import Finding
from content_audit.formats.document import Block, Document
from content_audit.gates.text.joined_prose import JoinedProse
from content_audit.gates.text.slips import rules
from content_audit.gates.text.slips.neighbours import Neighbours
from content_audit.gates.text.slips.typing_slips import Correction, correction
from content_audit.lang import word_lists
from content_audit.lang.dictionary import dictionary
from content_audit.site.addresses import language_of
from content_audit.text.folding import fold
from content_audit.text.language import ANY_FUNCTION_WORD, FUNCTION_WORDS

# Bytes are split several times faster than text. A word that touches a digit, a slash or the like stays joined to it.
_SPACED = bytes(32 if chr(byte) in '\0!"(),.:;?[]*' else byte for byte in range(256))
_MARKS = "¿¡«»“”‘’'…—–\ufffc"
_TELLING = {"en": FUNCTION_WORDS["en"] - FUNCTION_WORDS["es"], "es": FUNCTION_WORDS["es"] - FUNCTION_WORDS["en"]}
_IN_A_PIECE, _IN_A_BLOCK = 0.8, 0.66
"""The share of its words that the dictionary must know."""
_ALSO_NAMES = ("a", "will", "may")
_ENOUGH_WORDS = 6
_TERM = 3
"""An unknown word that a piece uses so many times is one of its terms."""
_seen_known: dict[str, set[str]] = {"en": set(), "es": set()}


def word_slips(
    passages: JoinedProse, document: Document, known_words: Iterable[str], neighbours: Neighbours
) -> Iterator[Finding]:
    words = _Words(passages, document, neighbours)
    if words.language:
        yield from words.doubled()
        yield from words.misspelt({word.lower() for word in known_words})


def _split(text: str) -> list[str]:
    return text.encode("utf-8", "replace").translate(_SPACED).decode().lower().split()


def _is_mostly_known(words: list[str], language: str, share: float) -> bool:
    knows, seen = dictionary(language).knows, _seen_known[language]
    unknown = [word for word in words if word not in seen and not knows(word)]
    return len(unknown) <= len(words) * (1 - share)


class _Words:
    def __init__(self, passages: JoinedProse, document: Document, neighbours: Neighbours) -> None:
        self._passages, self._document, self._neighbours = passages, document, neighbours
        self._words = _split(passages.text)
        self._distinct = set(self._words)
        self.language = self._language()

    def _language(self) -> str | None:
        """None for a piece in any other: Portuguese is full of Spanish words with one letter changed."""
        declared = language_of(self._document.path, self._document.meta)
        if declared and declared.partition("-")[0] not in _TELLING:
            return None
        language = max(_TELLING, key=lambda code: len(_TELLING[code] & self._distinct))
        sample = [word for word in self._passages.text[:800].split() if word.isalpha() and word.islower()]
        return language if _is_mostly_known(sample, language, _IN_A_PIECE if len(sample) > 20 else 0.5) else None

    @cached_property
    def _lowered(self) -> str:
        return self._passages.text.replace("İ", "i").lower()

    def _places(self, text: str) -> Iterator[int]:
        """Where it stands as words of its own, and not in a path, a handle or a file's name."""
        lowered, at = self._lowered, -1
        while (at := lowered.find(text, at + 1)) >= 0:
            before, after = lowered[max(0, at - 2) : at], lowered[at + len(text) : at + len(text) + 2]
            if not re.search(r"[\w\-/@#$&=+<\\~%\ufffc]$|\w[.:'’]$|\.$", before) and not re.match(
                r"[\w\-/@=>(\\\ufffc*]|[.:]\S|['’][^s\W]", after.partition("\0")[0]
            ):
                yield at

    def _is_in_language(self, block: Block, word: str) -> bool:
        assert self.language
        others = [each for each in _split(block.text) if each.isalpha() and each != word]
        plain = [each for each in block.text.split() if each.isalpha() and each.islower() and each != word]
        return _is_mostly_known(plain if len(plain) >= _ENOUGH_WORDS else others, self.language, _IN_A_BLOCK)

    def doubled(self) -> Iterator[Finding]:
        assert self.language
        passages, words = self._passages, self._words
        for word in sorted(set(compress(words, map(eq, words, words[1:])))):
            if not word.isalpha() or f"{word} {word}" not in self._lowered:
                continue
            folded = fold(word)
            is_grammar = folded in FUNCTION_WORDS[self.language]
            if folded in word_lists.words("slips.doubled_on_purpose") or not (is_grammar or len(word) > 3):
                continue
            for start in self._places(f"{word} {word}"):
                middle, end = start + len(word), start + 2 * len(word) + 1
                (block, at), is_verbatim = passages.block_at(start), self._only_space_between(middle)
                is_thrice = self._lowered.startswith(f" {word}", end) or self._lowered.endswith(f"{word} ", 0, start)
                first, second = passages.text[start:middle], passages.text[middle + 1 : end]
                is_plain = second.islower() and (
                    first.islower() or (is_grammar and word not in _ALSO_NAMES and _opens(block, at))
                )
                if (
                    is_plain
                    and block.kind != "cue"
                    and not (is_thrice or _is_mentioned(passages.text, start, end))
                    and (is_grammar or (is_verbatim and dictionary(self.language).is_common(word)))
                    and self._is_in_language(block, word)
                ):
                    is_certain = is_verbatim and folded in word_lists.words("slips.never_doubled", self.language)
                    replacement = first if is_certain else None
                    yield rules.DOUBLED_WORD.at(passages.locate(start, end), word, word=word, replacement=replacement)

    def _only_space_between(self, space: int) -> bool:
        block, at = self._passages.block_at(space)
        return block.source.text[block.offset(at - 1) + 1 : block.offset(at + 1)].isspace()

    def misspelt(self, allowed: set[str]) -> Iterator[Finding]:
        assert self.language
        own, other = dictionary(self.language), "es" if self.language == "en" else "en"
        new = self._distinct - _seen_known[self.language]
        unknown = set()
        for written in new:
            word = written.strip(_MARKS)
            if len(word) < 3 or not word.isalpha() or own.knows(word):
                _seen_known[self.language].add(written)
            elif word not in allowed:
                unknown.add(word)
        for word in sorted(unknown):
            if (right := correction(word, self.language)) and not dictionary(other).knows(word):
                yield from self._occurrences(word, right)

    def _occurrences(self, word: str, right: Correction) -> Iterator[Finding]:
        passages, places = self._passages, list(self._places(word))
        is_habit = right.kind in ("accent", "double")
        # What the source has beyond the prose is code, an address or a key, where the word is a name.
        is_a_name = self._source.count(word) > self._lowered.count(word) and right.kind != "accent"
        if is_a_name or (len(places) >= _TERM and not is_habit):
            return
        for start in places:
            end, (block, at) = start + len(word), passages.block_at(start)
            written = passages.text[start:end]
            if block.quoted or _is_mentioned(passages.text, start, end) or not self._is_in_language(block, word):
                continue
            if not written.islower() and not (written.istitle() and _may_be_no_name(block, at, word, right)):
                continue
            if not right.is_certain and not is_habit and self._neighbours.also_write(self._document.path, word):
                return
            words = [each if written.islower() else each.capitalize() for each in right.words[:3]]
            is_certain = right.is_certain and written.islower() and passages.is_verbatim(start, end)
            where, replacement = passages.locate(start, end), words[0] if is_certain else None
            yield rules.MISSPELLING.at(where, word, word=written, right=" / ".join(words), replacement=replacement)

    @cached_property
    def _source(self) -> str:
        return self._document.source.text.lower()


def _is_mentioned(text: str, start: int, end: int) -> bool:
    return (text[start - 1] in "\"“«‘'" and text[end : end + 1] in "\"”»’'") or "sic" in _split(text[end : end + 7])


def _opens(block: Block, at: int) -> bool:
    return not block.text[:at].rstrip(" ¿¡") or block.text[:at].endswith((". ", "? ", "! "))


def _may_be_no_name(block: Block, at: int, word: str, right: Correction) -> bool:
    """A capital says nothing at the start of a sentence, or in a title where most words have one."""
    words = [each for each in block.text.split() if len(each) > 3]
    is_title = sum(each[0].isupper() for each in words) > len(words) * 0.7
    is_a_phrase = block.kind in ("title", "heading") or not ANY_FUNCTION_WORD.isdisjoint(block.text.lower().split())
    shortest = {"accent": 5, "swap": 7, "drop": 7, "double": 8}.get(right.kind, 10)
    return (_opens(block, at) or is_title) and is_a_phrase and len(word) >= shortest
