"""Two versions of a text, sentence by sentence: how many words survived, and which sentence became which.

Order, markup, punctuation, case and accents are no part of the comparison.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from content_audit.formats.document import Document
from content_audit.site.addresses import language_of
from content_audit.text.folding import fold
from content_audit.text.language import guess_locale
from content_audit.text.sentences import sentence_spans
from content_audit.text.words import COMPOUND_WORD

_LEAST_LIKENESS = 0.4
_TELLING_WORD = 40
"""A word that is in more passages than this says nothing about which one is the match."""
_CANDIDATES = 8
_LONGEST_ALIGNED = 400


class Pair(NamedTuple):
    before: str
    after: str
    """Empty when the sentence was cut."""


class Comparison(NamedTuple):
    words: int
    """Of the first version."""
    kept: int
    pairs: tuple[Pair, ...]


class Words(NamedTuple):
    text: str
    keys: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]

    @classmethod
    def of(cls, text: str) -> "Words":
        found = list(COMPOUND_WORD.finditer(text))
        return cls(text, tuple(_key(word[0]) for word in found), tuple(word.span() for word in found))

    def written(self, first: int, stop: int) -> str:
        return self.text[self.spans[first][0] : self.spans[stop - 1][1]] if first < stop else ""

    def aligned_with(self, other: "Words") -> SequenceMatcher[str]:
        # Its shortcut costs accuracy, so it is only for the run-on text that would otherwise take minutes.
        return SequenceMatcher(None, self.keys, other.keys, autojunk=len(other.keys) > _LONGEST_ALIGNED)


class _Passage(NamedTuple):
    """A sentence, or two in a row: editing splits and joins them."""

    sentences: range
    words: Words
    bag: Counter[str]


def _key(word: str) -> str:
    return fold(word).replace("'", "").replace("-", "")


def prose_of(document: Document) -> list[str]:
    return [block.text for block in document.blocks]


def same_words(one: Document, other: Document) -> bool:
    return Words.of("\n".join(prose_of(one))).keys == Words.of("\n".join(prose_of(other))).keys


def compare(draft: Document, final: Document) -> Comparison:
    old_blocks, new_blocks = prose_of(draft), prose_of(final)
    language = guess_locale(" ".join(new_blocks), language_of(final.path, final.meta)).partition("-")[0]
    words = sum(len(COMPOUND_WORD.findall(text)) for text in old_blocks)
    old = _sentences(_without(old_blocks, new_blocks), language)
    new = _sentences(_without(new_blocks, old_blocks), language)
    old_left, new_left = _unmatched(old, new), _unmatched(new, old)
    lost, pairs = sum(len(old[n].keys) for n in old_left), {n: Pair(old[n].text, "") for n in old_left}
    for before, after in _matches(_passages(old, old_left), _passages(new, new_left)):
        lost -= sum(run.size for run in before.words.aligned_with(after.words).get_matching_blocks())
        for n in before.sentences:
            del pairs[n]
        if before.words.keys != after.words.keys:
            pairs[before.sentences[0]] = Pair(before.words.text, after.words.text)
    return Comparison(words, words - lost, tuple(pairs[n] for n in sorted(pairs)))


def _without(texts: Sequence[str], others: Sequence[str]) -> list[str]:
    return [texts[n] for n in _spare(texts, others)]


def _unmatched(sentences: Sequence[Words], others: Sequence[Words]) -> list[int]:
    return _spare([sentence.keys for sentence in sentences], [other.keys for other in others])


def _spare(items: Sequence[object], others: Sequence[object]) -> list[int]:
    """The indexes that are left once each of the others has taken one equal item."""
    taking, spare = Counter(others), []
    for n, item in enumerate(items):
        taking[item] -= 1
        if taking[item] < 0:
            spare.append(n)
    return spare


def _sentences(blocks: Sequence[str], language: str) -> list[Words]:
    found = (text[start:end].strip() for text in blocks for start, end in sentence_spans(text, language))
    return [words for words in map(Words.of, found) if words.keys]


def _passages(sentences: Sequence[Words], left: Sequence[int]) -> list[_Passage]:
    free = set(left)
    runs = [range(n, n + size) for n in left for size in (1, 2) if n + size - 1 in free]
    joined = (Words.of(" ".join(sentences[n].text for n in run)) for run in runs)
    return [_Passage(run, words, Counter(words.keys)) for run, words in zip(runs, joined, strict=True)]


def _matches(old: Sequence[_Passage], new: Sequence[_Passage]) -> Iterator[tuple[_Passage, _Passage]]:
    """The likest first, and no sentence twice."""
    old_taken, new_taken = set[int](), set[int]()
    for _, n, m in sorted(_candidates(old, new)):
        if old_taken.isdisjoint(old[n].sentences) and new_taken.isdisjoint(new[m].sentences):
            old_taken.update(old[n].sentences)
            new_taken.update(new[m].sentences)
            yield old[n], new[m]


def _candidates(old: Sequence[_Passage], new: Sequence[_Passage]) -> Iterator[tuple[float, int, int]]:
    holding: dict[str, list[int]] = {}
    for m, passage in enumerate(new):
        for key in passage.bag:
            holding.setdefault(key, []).append(m)
    for n, before in enumerate(old):
        places = sorted((holding[key] for key in before.bag if key in holding), key=len)
        telling = [found for found in places if len(found) <= _TELLING_WORD]
        telling = telling or [_around(found, n * len(new) // len(old)) for found in places[:1]]
        allowed = (m for found in telling for m in found if 1 in (len(before.sentences), len(new[m].sentences)))
        for m, _ in Counter(allowed).most_common(_CANDIDATES):
            likeness = 2 * (before.bag & new[m].bag).total() / (len(before.words.keys) + len(new[m].words.keys))
            if likeness >= _LEAST_LIKENESS:
                yield -likeness, n, m


def _around(places: list[int], expected: int) -> list[int]:
    """In a text that repeats itself, only its position tells which passage is the match."""
    first = max(0, bisect_left(places, expected) - _CANDIDATES // 2)
    return places[first : first + _CANDIDATES]
