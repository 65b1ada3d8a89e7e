"""A figure in its sentence, and how near its wording is to that of a figure in the dossier."""

from collections.abc import Sequence
from functools import cached_property

from content_audit.core.result import Location
from content_audit.gates.facts.reading.evidence import Fact
from content_audit.gates.facts.reading.passages import Passage
from content_audit.gates.facts.reading.prose import Prose
from content_audit.gates.facts.reading.word_keys import is_general
from content_audit.text.figures import Amount, Date, Figure

MOST_OF_IT, NEARLY_ALL = 0.6, 0.8


class Claim:
    """A figure in its sentence."""

    def __init__(self, passage: Passage, figure: Figure) -> None:
        self.passage = passage
        self.figure = figure
        self.text = passage.tokens.written(figure.first, figure.stop)
        self.sentence = passage.sentence(figure.first)

    @property
    def place(self) -> Location:
        return self.passage.locate(self.figure.first, self.figure.stop)

    @cached_property
    def clause(self) -> range:
        return self.passage.clause(self.figure)

    @cached_property
    def opening(self) -> str:
        """The first word of its sentence, after any label such as `Ana:`."""
        words = self.passage.words(self.sentence)
        return words[words.index(":") + 1] if ":" in words[:-1][:3] else words[0]

    @cached_property
    def recent_sentences(self) -> list[tuple[Passage, range]]:
        """Its own and the two before it."""
        found = [(self.passage, self.sentence)]
        while len(found) < 3 and (found[-1][1].start or found[-1][0].previous):
            passage, sentence = found[-1]
            earlier = passage if sentence.start else passage.previous or passage
            found.append((earlier, earlier.sentence((sentence.start or len(earlier.tokens)) - 1)))
        return found

    @cached_property
    def recent_figures(self) -> list[Figure]:
        return [each for passage, sentence in self.recent_sentences for each in passage.figures_in(sentence)]

    @cached_property
    def labels(self) -> Sequence[Prose]:
        """For a cell: the head of its column and the words in its row."""
        row = self.passage.row
        cells = (self.passage.header, *(cell for cell in row if not cell.figures or cell is row[0]))
        return [cell for cell in cells if cell]

    @cached_property
    def keys(self) -> frozenset[str]:
        return self.passage.keys(self.clause).union(*(cell.keys(cell.whole) for cell in self.labels))

    @cached_property
    def noun(self) -> frozenset[str]:
        return self.passage.noun(self.figure)


def affinity(claim: Claim, fact: Fact) -> float:
    """How much of the claim's wording surrounds the fact. The nearer a word, the more it counts."""
    circles = (fact.clause_keys | fact.quote.own_keys, fact.sentence_keys | fact.quote.own_keys, fact.quote.all_keys)
    shared = sum(weight * len(claim.keys & keys) for weight, keys in zip((0.5, 0.25, 0.25), circles, strict=True))
    return shared + bool(claim.noun & fact.noun)


def likeness(claim: Claim, fact: Fact) -> float:
    """The share of the claim's words that are the point's. Any other word may change what the figure means."""
    return len(claim.keys & fact.quote.all_keys) / max(1, len(claim.keys))


def is_comparable(claim: Claim, fact: Fact) -> bool:
    """Whether the two could be different values of one thing."""
    figure, held = claim.figure, fact.figure
    if isinstance(figure, Date) and isinstance(held, Date):
        shared = zip(figure.values[0], held.values[0], strict=True)
        differ = any(one and other and one != other for one, other in shared) or figure.quarter != held.quarter
        return differ and not (held.is_decade or figure.is_decade)
    if not (isinstance(figure, Amount) and isinstance(held, Amount)):
        return False
    if figure.dimension != held.dimension or (figure.form == "ordinal") != (held.form == "ordinal"):
        return False
    if figure.period and held.period and figure.period != held.period:
        return False
    if held.worded and held.values[0] == 1 and held.form == "cardinal" and not held.unit:
        return False
    if claim.noun and fact.noun and all(map(is_general, claim.noun)):  # `people` may be the point's `passengers`.
        return True
    may_come_first = claim.noun and not (held.worded or figure.worded)  # The noun of "visits were 900".
    counted = fact.noun or (fact.clause_keys if may_come_first else frozenset())
    return bool(figure.unit or (claim.noun or claim.keys) & counted) or not (claim.noun or fact.noun or held.worded)
