"""A stretch of text read for facts: its sentences, its figures and the words around each. Pieces and quotes alike."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from content_audit.gates.facts.reading.word_keys import key_of, stored_key_of
from content_audit.lang import word_lists
from content_audit.text.figures import Amount, Figure, Name, Tokens, find_figures, find_names
from content_audit.text.figures.tokens import is_plural, word_set
from content_audit.text.figures.units import period_after
from content_audit.text.language import FUNCTION_WORDS
from content_audit.text.sentences import sentence_spans

_JOINS = word_lists.words("facts.prose_joins") | word_set(";")
_PAUSES = word_lists.words("facts.prose_pauses") | word_set(": ) —")
_BEFORE_A_NOUN = word_lists.words("facts.prose_before_a_noun")
_ADJECTIVES = word_lists.words("facts.prose_adjectives")
_NOUN_REACH = 6
# A transcript may have no punctuation at all.
_LONGEST_SENTENCE = 120


class Prose:
    """Stretches are ranges of token indexes."""

    def __init__(self, text: str, locale: str) -> None:
        self.tokens = Tokens(text, locale)
        self.language = self.tokens.language
        self.figures = find_figures(self.tokens)
        self._firsts = [figure.first for figure in self.figures]
        self._in_figure = {index for figure in self.figures for index in range(figure.first, figure.stop)}

    @cached_property
    def names(self) -> list[Name]:
        return find_names(self.tokens)

    @cached_property
    def sentences(self) -> list[range]:
        text, within = self.tokens.text, self._in_figure.difference(self._firsts)
        offsets = [start for start, _ in sentence_spans(text, self.language)]
        starts = sorted({0, *map(self.index_at, offsets)} - within | {len(self.tokens)})
        starts = [start for first, stop in pairwise(starts) for start in self._cuts(first, stop)] + [len(self.tokens)]
        return [range(first, stop) for first, stop in pairwise(starts)] or [range(0)]

    def _cuts(self, first: int, stop: int) -> Iterable[int]:
        if stop - first <= _LONGEST_SENTENCE:
            return [first]
        near_figure = {figure.first - back for figure in self.figures_in(range(first, stop)) for back in range(-6, 6)}
        return [cut for cut in range(first, stop, _LONGEST_SENTENCE // 3) if cut == first or cut not in near_figure]

    @cached_property
    def _keys(self) -> list[str]:
        tokens, skipped = self.tokens, FUNCTION_WORDS.get(self.language, frozenset())
        return [
            key_of(tokens.written(index), self.language)
            if tokens.is_word(index) and len(word) > 1 and word not in skipped and index not in self._in_figure
            else ""
            for index, word in enumerate(tokens.words)
        ]

    @property
    def whole(self) -> range:
        return range(len(self.tokens))

    def index_at(self, offset: int) -> int:
        """The first token that starts at or after an offset of the text."""
        return bisect_left(self.tokens.spans, (offset, 0))

    def written(self, stretch: range) -> str:
        return self.tokens.written(stretch.start, stretch.stop) if stretch else ""

    def words(self, stretch: range) -> list[str]:
        return self.tokens.words[stretch.start : stretch.stop]

    def key(self, index: int) -> str:
        """Empty for what says nothing of the subject: a sign, a function word, part of a figure."""
        return self._keys[index] if 0 <= index < len(self._keys) else ""

    def keys(self, stretch: Iterable[int]) -> frozenset[str]:
        return frozenset(filter(None, map(self.key, stretch)))

    def sentence(self, index: int) -> range:
        return self.sentences[max(0, bisect_right(self.sentences, index, key=lambda each: each.start) - 1)]

    def figures_in(self, stretch: range) -> list[Figure]:
        return self.figures[bisect_left(self._firsts, stretch.start) : bisect_left(self._firsts, stretch.stop)]

    def names_in(self, stretch: range) -> list[Name]:
        first, stop = (
            bisect_left(self.names, end, key=lambda name: name.first) for end in (stretch.start, stretch.stop)
        )
        return self.names[first:stop]

    def phrase(self, figure: Figure) -> str:
        """The figure with its noun or its period, which may be all that sets it apart from another."""
        stop, end = figure.stop, self.sentence(figure.first).stop
        if isinstance(figure, Amount) and figure.period:
            while stop < end and period_after(self.tokens, stop) == figure.period:
                stop += 1
            stop += not self.tokens.is_word(stop - 1) or not self.key(stop - 1)
        elif isinstance(figure, Amount) and not figure.unit and self.key(stop):
            stop += 1
        return self.tokens.written(figure.first, min(stop, end))

    def clause(self, figure: Figure) -> range:
        """The part of its sentence that is about this figure and not about another of its kind."""
        sentence = self.sentence(figure.first)
        alike = [other for other in self.figures_in(sentence) if type(other) is type(figure)]
        breaks = [self._break(one, two) for one, two in pairwise(alike)]
        first = max((cut for cut in breaks if cut and cut < figure.first), default=sentence.start)
        return range(first, min((cut for cut in breaks if cut and cut >= figure.stop), default=sentence.stop))

    def _break(self, one: Figure, two: Figure) -> int | None:
        first, stop = one.stop, two.first
        if stop - first < 2:  # A list of numbers shares its words, unlike `7 seconds, a third of what it took`.
            is_a_remark = isinstance(one, Amount) and isinstance(two, Amount) and two.form == "share" != one.form
            return first if is_a_remark and self.tokens.words[first:stop] == [","] else None
        between = range(stop - 1, first - 1, -1)
        cuts = (
            index for marks in (_JOINS, {","}, _PAUSES, {"("}) for index in between if self.tokens.word(index) in marks
        )
        return next(cuts, None)

    def counts(self, figure: Figure) -> bool:
        """Whether its noun is a plural."""
        noun = self.noun(figure)
        following = range(figure.stop, figure.stop + _NOUN_REACH)
        return any(self.key(index) in noun and is_plural(self.tokens.word(index)) for index in following)

    def noun(self, figure: Figure) -> frozenset[str]:
        return self.keys(self._noun_words(figure))

    def stored_noun(self, figure: Figure) -> list[str]:
        words = (self.tokens.written(index) for index in self._noun_words(figure) if self.key(index))
        return sorted({stored_key_of(word, self.language) for word in words})

    def _noun_words(self, figure: Figure) -> range:
        """What an amount counts, or is a part of: `1,840 practice managers`, `el 64 % de las clínicas`."""
        if not isinstance(figure, Amount):
            return range(0)
        tokens, first = self.tokens, figure.stop + (self.tokens.word(figure.stop) in ("-", "+"))
        if figure.unit and not figure.parts and tokens.word(first) not in ("of", "de", "del"):
            return range(0)
        while tokens.word(first) in _BEFORE_A_NOUN or tokens.word(first) in _ADJECTIVES:
            first += 1
        stop = first + 1
        if self.language == "es" and not figure.unit and figure.values[0] > 1 and not is_plural(tokens.word(first)):
            return range(0)
        if self.language == "en":
            for index in range(first, first + 4):
                if not self.key(index) and tokens.word(index) != "-":
                    break
                if is_plural(tokens.word(index)):
                    stop = index + 1
                    break
        return range(first, stop)
