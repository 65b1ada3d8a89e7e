"""Finds a clause that repeats a point's words, but turns its denial round or gives its guess as certain."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from content_audit.gates.facts.reading.evidence import DossierEvidence, Nearest
from content_audit.gates.facts.reading.passages import Extract, Passage
from content_audit.gates.facts.reading.prose import Prose
from content_audit.gates.facts.reading.word_keys import is_general
from content_audit.lang import word_lists
from content_audit.text.figures.tokens import word_set

Fault = Literal["negated", "overstated"]

_DENIES = word_lists.words("facts.restatements_denying")
_MAY_DENY = word_lists.words("facts.restatements_may_deny") | _DENIES
_GUESSES = word_lists.words("facts.restatements_guessing")
_MAY_GUESS = word_lists.words("facts.restatements_may_guess") | _GUESSES
_NO_SUBJECT = _MAY_DENY | _GUESSES
_CERTAIN = word_lists.words("facts.restatements_certain")
_SPANISH_FUTURE = re.compile(r"\w+rán?")
_UNASSERTED = word_lists.words("facts.restatements_unasserted") | word_set("?")
_CUTS = word_lists.words("facts.restatements_cuts") | word_set("; : ( ) —")
_BEFORE_AN_INFINITIVE = word_set("to of from de a")
_RELATIVES = word_set("who quien quienes")
_SHARED_WORDS, _SHARED_PART = 3, 0.6
_REACH = 4


class Restatement(NamedTuple):
    words: Extract
    source: Nearest
    fault: Fault


class _Clause:
    def __init__(self, prose: Prose, stretch: range) -> None:
        self.prose = prose
        self.stretch = stretch
        self._sentence = prose.sentence(stretch.start)
        self.denials = [index for index in stretch if _may_deny(prose, index)]
        self.keys = prose.keys(index for index in stretch if prose.tokens.word(index) not in _NO_SUBJECT)

    @cached_property
    def denied(self) -> str | None:
        """The word that its one plain denial bears on."""
        tokens = self.prose.tokens
        if len(self.denials) != 1 or tokens.word(denial := self.denials[0]) not in _DENIES:
            return None
        # "Those who don't" are other people, and "the no camp" denies nothing.
        if _RELATIVES.intersection(tokens.words[max(0, denial - 3) : denial]) or tokens.word(denial - 1) == "the":
            return None
        key = next(filter(None, map(self.prose.key, range(denial + 1, self.stretch.stop)[:_REACH])), None)
        return key if key and not is_general(key) and len(self._places(key)) == 1 else None

    def affirms(self, key: str | None) -> bool:
        """In `exempt from paying`, the verb hangs on another word, which may deny it."""
        places = self._places(key)
        if self.denials or len(places) != 1 or not _DENIES.isdisjoint(self.prose.words(self._sentence)):
            return False
        return places[0] in self.stretch and self.prose.tokens.word(places[0] - 1) not in _BEFORE_AN_INFINITIVE

    def _places(self, key: str | None) -> list[int]:
        """A sentence that has the word twice may deny it once and affirm it once."""
        return [index for index in self._sentence if self.prose.key(index) == key]

    @property
    def is_a_guess(self) -> bool:
        tokens = self.prose.tokens
        # `May` is a month, and `could not` is no guess.
        guesses = (index for index in self.stretch if tokens.word(index) in _GUESSES)
        is_mixed = self.denials or not _CERTAIN.isdisjoint(self.prose.words(self.stretch))
        return not is_mixed and any(tokens.written(index) != "May" for index in guesses)

    @property
    def is_certain(self) -> bool:
        prose = self.prose
        if self.denials or not _MAY_GUESS.isdisjoint(prose.words(self._sentence)):
            return False
        written = map(prose.tokens.written, self.stretch)
        is_future = prose.language == "es" and any(map(_SPANISH_FUTURE.fullmatch, written))
        return is_future or not _CERTAIN.isdisjoint(prose.words(self.stretch))


def _may_deny(prose: Prose, index: int) -> bool:
    word = prose.tokens.word(index)
    return word in _MAY_DENY and (word != "t" or prose.tokens.word(index - 1) == "'")


def find_restatements(passages: Sequence[Passage], evidence: DossierEvidence) -> list[Restatement]:
    clauses_of = cache(lambda quote: list(_clauses(quote)))
    found: list[tuple[_Clause, Restatement]] = []
    agreed: set[_Clause] = set()
    for passage in passages:
        for ours in _clauses(passage):
            near = [(quote, each) for quote in evidence.quotes_near(ours.keys) for each in clauses_of(quote)]
            most = max((len(ours.keys & each.keys) for _, each in near), default=0)
            nearest = [(quote, each) for quote, each in near if len(ours.keys & each.keys) == most > 1]
            # Any point that is as near, and agrees, is the one that it follows.
            faults = [_fault(ours, each) if _repeats(ours, each) else None for _, each in nearest]
            if all(faults) and (fault := next(iter(faults), None)):
                quote, theirs = nearest[0]
                found.append(
                    (theirs, Restatement(Extract(passage, ours.stretch), Nearest(quote, theirs.stretch), fault))
                )
            agreed.update(each for _, each in nearest if each.denials and ours.denials and _repeats(ours, each))
    # A piece that also gives the point's denial is setting out a myth, to answer it.
    return [each for theirs, each in found if theirs not in agreed]


def _repeats(ours: _Clause, theirs: _Clause) -> bool:
    return len(ours.keys & theirs.keys) >= max(min(_SHARED_WORDS, len(theirs.keys)), len(theirs.keys) * _SHARED_PART)


def _fault(ours: _Clause, theirs: _Clause) -> Fault | None:
    if ours.affirms(theirs.denied) or theirs.affirms(ours.denied):
        return "negated"
    return "overstated" if theirs.is_a_guess and ours.is_certain else None


def _clauses(prose: Prose) -> Iterator[_Clause]:
    for sentence in prose.sentences:
        if _UNASSERTED.isdisjoint(prose.words(sentence)):
            cuts = [index for index in sentence if prose.tokens.word(index) in _CUTS]
            stretches = (range(cut + 1, stop) for cut, stop in pairwise([sentence.start - 1, *cuts, sentence.stop]))
            yield from (_Clause(prose, stretch) for stretch in stretches if stretch)
