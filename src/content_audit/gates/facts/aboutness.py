"""Whether a figure is about the same thing in the piece as in the point that holds it.

Wording varies too much for shared words to be required. What counts against a figure is a better explanation:
the sentence is about another source, or repeats the words around another figure.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from content_audit.content.figures import Amount, Date, Figure
from content_audit.content.figures.tokens import Phrases
from content_audit.gates.facts.attribution import credits_in
from content_audit.gates.facts.comparing import Fit, compare
from content_audit.gates.facts.evidence import Evidence, Fact
from content_audit.gates.facts.passages import Passage
from content_audit.gates.facts.prose import Prose
from content_audit.gates.facts.subjects import is_specific
from content_audit.result import Location

_CONTRAST = Phrases(
    {
        True: "than, unlike, versus, vs, against, compared, rival, rivals, competitor, instead of, like, que, frente a, "
        "a diferencia de, comparado, competidor, competencia, alternativa, alternative, en lugar de, como"
    }
)
_DATING = Phrases(
    {
        True: "announced, announcement, published, said, wrote, reported, report, study, survey, post, as of, "
        "according to, statement, confirmed, warned, dated, checked, anuncio, anunciado, publico, publicado, "
        "publicada, dijo, escribio, informe, informo, estudio, encuesta, segun, comunicado, comunico, confirmo, "
        "aviso, a fecha de, consultado"
    }
)


class Claim:
    """A figure in its sentence."""

    def __init__(self, prose: Passage, figure: Figure) -> None:
        self.prose = prose
        self.figure = figure
        self.text = prose.tokens.written(figure.first, figure.stop)
        self.sentence = prose.sentence(figure.first)

    @property
    def place(self) -> Location:
        return self.prose.locate(self.figure.first, self.figure.stop)

    @cached_property
    def clause(self) -> range:
        return self.prose.clause(self.figure)

    @cached_property
    def labels(self) -> Sequence[Prose]:
        """For a cell: the head of its column and the words in its row."""
        cells = (self.prose.header, *(cell for cell in self.prose.row if not cell.figures or cell is self.prose.row[0]))
        return [cell for cell in cells if cell]

    @cached_property
    def keys(self) -> frozenset[str]:
        return self.prose.keys(self.clause).union(*(cell.keys(cell.whole) for cell in self.labels))

    @cached_property
    def noun(self) -> frozenset[str]:
        return self.prose.noun(self.figure)


class Doubt(NamedTuple):
    sure: bool
    rival: Fact | None = None


def affinity(claim: Claim, fact: Fact) -> float:
    """How much of the claim's wording surrounds the fact. The nearer a word, the more it counts."""
    circles = (fact.clause_keys | fact.quote.own_keys, fact.sentence_keys | fact.quote.own_keys, fact.quote.all_keys)
    shared = sum(weight * len(claim.keys & keys) for weight, keys in zip((0.5, 0.25, 0.25), circles, strict=True))
    return shared + bool(claim.noun & fact.noun)


def is_comparable(claim: Claim, fact: Fact) -> bool:
    """Whether the two could be different values of one thing."""
    figure, held = claim.figure, fact.figure
    if isinstance(figure, Date) and isinstance(held, Date):
        return any(one and other for one, other in zip(figure.values[0], held.values[0], strict=True))
    if not (isinstance(figure, Amount) and isinstance(held, Amount)):
        return False
    if figure.dimension != held.dimension or (figure.form == "ordinal") != (held.form == "ordinal"):
        return False
    if held.worded and held.values[0] == 1 and held.form == "cardinal" and not held.unit:
        return False
    return bool(figure.unit or (claim.noun or claim.keys) & fact.noun)


def doubt_about(claim: Claim, fact: Fact, evidence: Evidence) -> Doubt | None:
    rivals = [
        other
        for other in evidence.facts
        if other is not fact and is_comparable(claim, other) and compare(claim.figure, other) > Fit.HEDGE_DROPPED
    ]
    rivals.sort(key=lambda other: -affinity(claim, other))
    if fact.is_dateline and (event := _event_date(claim, fact, rivals)):
        return Doubt(True, event)
    if doubt := _about_another_source(claim, fact, rivals, evidence):
        return doubt
    doubts = filter(None, (_explained_by(rival, claim, fact) for rival in rivals[:3]))
    return max(doubts, key=lambda each: each.sure, default=None) or _about_another_thing(claim, fact)


def _event_date(claim: Claim, dateline: Fact, rivals: Sequence[Fact]) -> Fact | None:
    """The day that a source spoke is not the day of the event that it dates."""
    prose, figure = claim.prose, claim.figure
    if _DATING.within(prose.tokens, claim.sentence.start, claim.sentence.stop) or not isinstance(figure, Date):
        return None
    others = [other for other in prose.figures_in(claim.sentence) if other is not figure]
    for rival in rivals:
        used = any(compare(other, rival) == Fit.EXACT for other in others)
        if rival.quote is dateline.quote and not used and len(claim.keys & rival.clause_keys) >= 2:
            return rival
    return None


def _about_another_source(claim: Claim, fact: Fact, rivals: Sequence[Fact], evidence: Evidence) -> Doubt | None:
    prose, quote = claim.prose, fact.quote
    places = [(prose, claim.clause), *((cell, cell.whole) for cell in claim.labels)]
    named = [speaker for other, stretch in places for speaker in evidence.speakers_in(other, stretch)]
    if not named or not quote.speaker or any(map(quote.mentions, named)):
        return None
    quoted_names = (quote.keys(range(name.first, name.stop)) for name in quote.names_in(fact.sentence) if name.sure)
    if any(keys & claim.keys for keys in quoted_names):
        return None
    rival = next((rival for rival in rivals if any(map(rival.quote.mentions, named))), None)
    credited = [speaker for credit in credits_in(prose, claim.sentence, evidence) for speaker in credit.speakers]
    if (
        quote.speaker in credited
        or (_CONTRAST.within(prose.tokens, claim.clause.start, claim.clause.stop)
        and not credited
        and _is_compared(claim, evidence))
    ):
        return None
    if any(speaker in credited for speaker in named):
        return Doubt(True, rival)
    if fact.point.level == "third_party" or not any(
        speaker.is_in(other, range(stretch.start, claim.figure.first) if other is prose else stretch)
        for speaker in named
        for other, stretch in places
    ):
        return None
    return Doubt(rival is not None, rival)


def _is_compared(claim: Claim, evidence: Evidence) -> bool:
    """Whether every source in the clause is only a term of comparison: `cheaper than Acme`."""
    prose = claim.prose
    named = [index for index in claim.clause if any(speaker.is_at(prose, index) for speaker in evidence.speakers)]
    return all(_CONTRAST.within(prose.tokens, index - 4, index) for index in named)


def _explained_by(rival: Fact, claim: Claim, fact: Fact) -> Doubt | None:
    """Whether the claim has the words that set the rival apart from the fact, and not the other way round."""
    own = fact.quote.own_keys
    if claim.noun and claim.noun <= rival.noun and fact.noun and not claim.keys & fact.noun:
        if not claim.noun & (fact.sentence_keys - rival.noun) and (
            rival.quote is fact.quote or not claim.noun & fact.quote.all_keys
        ):
            return Doubt(True, rival)
    for_rival = (claim.keys & rival.clause_keys) - fact.clause_keys - own
    if rival.quote is fact.quote and rival.sentence == fact.sentence and not _has_own_subject(fact):
        for_rival -= fact.quote.keys(range(fact.sentence.start, min(rival.figure.first, fact.figure.first)))
    for_fact = (claim.keys & fact.clause_keys) - rival.clause_keys - rival.quote.own_keys
    covered = len(claim.keys & rival.clause_keys) / max(1, len(rival.clause_keys))
    if for_fact or not for_rival or covered < 0.5 or not fact.clause_keys - rival.clause_keys:
        return None
    if isinstance(claim.figure, Amount) and isinstance(rival.figure, Amount) and isinstance(fact.figure, Amount):
        if claim.figure.period == fact.figure.period != rival.figure.period:
            return None
    return Doubt(True, rival) if covered >= 0.7 else Doubt(False, rival) if len(for_rival) > 1 else None


def _has_own_subject(fact: Fact) -> bool:
    return bool(fact.quote.keys(range(fact.clause.start, fact.figure.first)))


def _about_another_thing(claim: Claim, fact: Fact) -> Doubt | None:
    """With no rival, only a different noun tells: `140 empleados` is not `140 plantillas`."""
    if (
        not claim.noun
        or not fact.noun
        or claim.noun & fact.quote.all_keys
        or fact.noun & claim.prose.keys(claim.sentence)
    ):
        return None
    if all(any(map(is_specific, noun)) for noun in (claim.noun, fact.noun)):
        return Doubt(False)
    unrelated = not (claim.prose.keys(claim.sentence) & fact.quote.all_keys) - fact.quote.own_keys
    general = any(key.startswith("*") for key in claim.noun | fact.noun)
    return Doubt(False) if unrelated and not general and claim.prose.language == fact.quote.language else None
