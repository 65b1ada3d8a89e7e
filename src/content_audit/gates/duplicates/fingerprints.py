"""Turns prose into one number for each word's stem, the same on any machine and in any language."""

import re
import sys
from array import array
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import accumulate, compress
from math import log
from typing import NamedTuple
from zlib import crc32

from content_audit.formats.document import GAP
from content_audit.gates.duplicates.stopwords import STOP_WORDS
from content_audit.text.folding import fold
from content_audit.text.stems import stem

PHRASE_WORDS = 5
"""Two texts share a phrase when they share this many words in a row."""

# The two low bits of a number say what it stands for, so that the kinds never collide in the index.
_TERM = 0b01
_OTHER = 0b10
_WIDTH = 4
_LOW_BYTE = 0 if sys.byteorder == "little" else _WIDTH - 1
_IS_PHRASE = bytes(not byte & 0b11 for byte in range(256))
_IS_TERM = bytes(byte & _TERM for byte in range(256))
_SENTENCE_END = bytes(_WIDTH)
_WORD = re.compile(r"[^\W_]+(?:(?<=\d)[.,]\d+)*")
_STOPS = tuple(".!?…。！？।॥؟۔։።။។")
_LAST_LATIN_LETTER = "\u02ff"
_LEAST_SENTENCE_TERMS = 3
_MOST_SENTENCE_WORDS = 60


class _Encodings(dict[str, bytes]):
    """What lies between two spaces, encoded once."""

    def __missing__(self, chunk: str) -> bytes:
        spaced = chunk.replace(GAP, " ")
        if spaced.isascii() and spaced.isprintable():
            encoded = _encode_latin(spaced.lower())
        elif len(clauses := _clauses(chunk)) > 1:
            return b"".join(self[clause[0]] for clause in clauses)
        else:
            encoded = _encode_any_script(fold(spaced))
        if chunk.rstrip("\"')]»”’").endswith(_STOPS):
            encoded += _SENTENCE_END
        self[chunk] = encoded
        return encoded


_ENCODINGS = _Encodings()


def _encode(text: str) -> bytes:
    return b"".join(map(_ENCODINGS.__getitem__, text.split()))


def _clauses(text: str) -> list[re.Match[str]]:
    """What lies between spaces, or between the commas and stops that Chinese and Japanese write with no space."""
    return list(re.finditer(r"[^\s，、。！？]+[，、。！？]*|\S", text))


def _encode_latin(folded: str) -> bytes:
    return _encode_word(folded) if folded.isalnum() else b"".join(map(_encode_word, _WORD.findall(folded)))


def _encode_any_script(folded: str) -> bytes:
    if max(filter(str.isalpha, folded), default="") <= _LAST_LATIN_LETTER:
        return _encode_latin(folded)
    from content_audit.gates.duplicates.other_scripts import is_grammar, units

    return b"".join(
        mark(unit).to_bytes(_WIDTH, sys.byteorder) if is_grammar(unit) else _encode_word(unit) for unit in units(folded)
    )


@cache
def _encode_word(word: str) -> bytes:
    # Both stemmers run on every word, so a passage is the same whatever the language of the piece around it.
    number = mark(word) if word in STOP_WORDS else crc32(stem(stem(word, "en"), "es").encode()) | _TERM
    return number.to_bytes(_WIDTH, sys.byteorder)


def mark(text: str) -> int:
    """The number of anything that is neither a term nor a phrase."""
    return crc32(text.encode("utf-8", "replace")) & ~0b11 | _OTHER


def _without_full_stops(encoded: bytes) -> bytes:
    # No word's low byte is zero, so a run of zeros loses exactly its full stops, wherever in it the search begins.
    return encoded.replace(_SENTENCE_END, b"")


class IndexedSentence(NamedTuple):
    start: int
    end: int
    terms: frozenset[int]


class Fingerprints:
    """A *term* is a word that is not a stop word. Positions count words."""

    def __init__(self, encoded: bytes) -> None:
        self.encoded = encoded
        self.words = array("I", _without_full_stops(encoded))

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Fingerprints":
        """Each text ends a sentence."""
        return cls(_encode(" . ".join(texts)))

    def __len__(self) -> int:
        return len(self.words)

    def distinct_terms(self) -> set[int]:
        is_term = self.words.tobytes()[_LOW_BYTE::_WIDTH].translate(_IS_TERM)
        return set(compress(self.words, is_term))

    @property
    def stop_word_share(self) -> float:
        return sum(not word & _TERM for word in self.words) / len(self)

    @cached_property
    def terms(self) -> dict[int, float]:
        """Each term's frequency, damped so that repeating a word adds little."""
        return {word: 1 + log(times) if times > 1 else 1 for word, times in Counter(self.words).items() if word & _TERM}

    @cached_property
    def _phrase_bytes(self) -> bytes:
        # All at once: in one long integer, these shifts mix each word with the four after it and with no other.
        words = int.from_bytes(self.words, "little")
        mixed = words ^ words >> 37 ^ words >> 71 ^ words >> 107 ^ words >> 128
        return mixed.to_bytes(_WIDTH * len(self), "little")[: _WIDTH * (1 - PHRASE_WORDS)]

    @cached_property
    def phrases(self) -> list[int]:
        """The phrase that starts at each position."""
        return array("I", self._phrase_bytes).tolist()

    @cached_property
    def phrase_set(self) -> set[int]:
        return set(self.phrases)

    @cached_property
    def sampled_phrases(self) -> set[int]:
        """One phrase in four, and the same ones in every text that has them."""
        chosen = self._phrase_bytes[_LOW_BYTE::_WIDTH].translate(_IS_PHRASE)
        return set(compress(array("I", self._phrase_bytes), chosen))

    @cached_property
    def sentences(self) -> list[IndexedSentence]:
        """Those with enough terms to be recognised elsewhere. Speech with no full stops is cut into lengths."""
        found, start, stream = [], 0, [*array("I", self.encoded), 0]
        terms, full_stops = self.terms.keys(), 0
        while start + full_stops < len(stream):
            end = stream.index(0, start + full_stops) - full_stops
            for first in range(start, end, _MOST_SENTENCE_WORDS):
                last = min(end, first + _MOST_SENTENCE_WORDS)
                if len(own := terms & self.words[first:last]) >= _LEAST_SENTENCE_TERMS:
                    found.append(IndexedSentence(first, last, frozenset(own)))
            start, full_stops = end, full_stops + 1
        return found

    @cached_property
    def sentences_with(self) -> dict[int, list[int]]:
        """The numbers of the `distinct_sentences` that have each term."""
        holders = defaultdict(list)
        for number, terms in enumerate(self.distinct_sentences):
            for term in terms:
                holders[term].append(number)
        return holders

    @cached_property
    def distinct_sentences(self) -> dict[frozenset[int], IndexedSentence]:
        """The first with each set of terms. Reference pages say the same sentence hundreds of times."""
        first: dict[frozenset[int], IndexedSentence] = {}
        for sentence in self.sentences:
            first.setdefault(sentence.terms, sentence)
        return first


class Layout:
    """Where the words of some texts' `Fingerprints` are written."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts
        self._starts = [0, *accumulate(len(_without_full_stops(_encode(text))) // _WIDTH for text in texts)]

    def places(self, start: int, end: int) -> list[tuple[int, int, int]]:
        """Each text that a span of words crosses, and the offsets there."""
        starts, places = self._starts, []
        for number in range(bisect_right(starts, start) - 1, bisect_left(starts, end)):
            text, first = self._texts[number], starts[number]
            if start < first < starts[number + 1] < end:
                places.append((number, 0, len(text)))
            elif chunks := _chunks(text)[max(start - first, 0) : end - first]:
                places.append((number, chunks[0].start(), chunks[-1].end()))
        return places


def _chunks(text: str) -> list[re.Match[str]]:
    """One for each word: the stretch that it is written in."""
    return [chunk for chunk in _clauses(text) for _ in range(_word_count(chunk[0]))]


def _word_count(chunk: str) -> int:
    encoded = _ENCODINGS[chunk]
    return len(encoded) // _WIDTH - encoded.endswith(_SENTENCE_END)
