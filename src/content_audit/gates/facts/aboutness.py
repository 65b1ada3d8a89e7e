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
from content_audit.gates.facts.evidence import Evidence, Fact, Speaker
from content_audit.gates.facts.passages import Passage
from content_audit.gates.facts.prose import Prose
from content_audit.gates.facts.subjects import is_general, is_listed
from content_audit.result import Location

_CONTRAST = Phrases(
    {
        True: "than, unlike, versus, vs, against, compared, rival, rivals, competitor, instead of, like, que, "
        "frente a, a diferencia de, comparado, competidor, competencia, alternativa, alternative, en lugar de, como"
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
_BRIEF_CLAUSE = 4
_SHORT_QUOTE = 4
_NAME_REACH = 4
_SURELY_THE_RIVAL, _LIKELY_THE_RIVAL = 0.7, 0.5
"""How much of the wording around a rival the claim must repeat."""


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
        row = self.prose.row
        cells = (self.prose.header, *(cell for cell in row if not cell.figures or cell is row[0]))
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
        shared = zip(figure.values[0], held.values[0], strict=True)
        return any(one and other for one, other in shared) and not held.is_decade
    if not (isinstance(figure, Amount) and isinstance(held, Amount)):
        return False
    if figure.dimension != held.dimension or (figure.form == "ordinal") != (held.form == "ordinal"):
        return False
    if held.worded and held.values[0] == 1 and held.form == "cardinal" and not held.unit:
        return False
    return bool(figure.unit or (claim.noun or claim.keys) & fact.noun) or not (claim.noun or fact.noun or held.worded)


def doubt_about(claim: Claim, fact: Fact, evidence: Evidence) -> Doubt | None:
    # What the same clause also gives, as in "from 61 to 47", competes with nothing.
    given = claim.prose.figures_in(claim.clause)
    comparable = (other for other in evidence.facts if other is not fact and is_comparable(claim, other))
    rivals = [other for other in comparable if all(compare(each, other) > Fit.HEDGE_DROPPED for each in given)]
    rivals.sort(key=lambda other: -affinity(claim, other))
    if fact.is_dateline and (event := _event_date(claim, fact, rivals)):
        return Doubt(True, event)
    if doubt := _about_another_source(claim, fact, rivals, evidence):
        return doubt
    speaker = fact.quote.speaker
    if speaker and speaker in _subjects(claim, evidence):
        # The clause says whose figure it is, so another source's like wording explains nothing.
        named = evidence.speakers_in(claim.prose, claim.clause)
        rivals = [rival for rival in rivals if any(map(rival.quote.mentions, named))]
    doubts = filter(None, (_explained_by(rival, claim, fact) for rival in rivals[:3]))
    unrelated = _dates_something_else if isinstance(claim.figure, Date) else _about_another_thing
    return max(doubts, key=lambda each: each.sure, default=None) or unrelated(claim, fact)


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
    """The sentence gives the figure as another speaker's word, or says it of another speaker."""
    prose, quote = claim.prose, fact.quote
    if not quote.speaker:
        return None
    credited = [speaker for credit in credits_in(prose, claim.clause, evidence) for speaker in credit.speakers]
    subjects = credited or _subjects(claim, evidence)
    if not subjects or any(map(quote.mentions, subjects)) or quote.speaker.is_in(prose, claim.clause):
        return None
    rival = next((rival for rival in rivals if any(map(rival.quote.mentions, subjects))), None)
    if credited:
        return Doubt(True, rival)
    names = (quote.keys(range(name.first, name.stop)) for name in quote.names_in(fact.sentence) if name.sure)
    if fact.point.level == "third_party" or any(keys <= claim.keys for keys in names):
        return None
    return Doubt(rival is not None, rival)


def _subjects(claim: Claim, evidence: Evidence) -> list[Speaker]:
    """The speakers that the clause is about, and not those that are a term of comparison: `cheaper than Acme`."""
    prose, subjects = claim.prose, []
    for index in claim.clause:
        if not _CONTRAST.within(prose.tokens, max(claim.clause.start, index - 4), index):
            subjects += evidence.speakers_in(prose, range(index, index + 1))
    return subjects + [speaker for cell in claim.labels for speaker in evidence.speakers_in(cell, cell.whole)]


def _explained_by(rival: Fact, claim: Claim, fact: Fact) -> Doubt | None:
    """Whether the claim has the words that set the rival apart from the fact, and not the other way round."""
    # A long quote returns to one subject again and again, with another figure each time.
    in_long_quote = rival.quote is fact.quote and len(fact.quote.sentences) > _SHORT_QUOTE
    if in_long_quote and (isinstance(claim.figure, Date) or not _is_parallel(rival, fact)):
        return None
    if isinstance(claim.figure, Date) and not _is_parallel_date(claim.figure, rival, fact):
        return None
    if any(sign(rival, claim, fact) for sign in (_counts_like, _is_named_like, _opens_like)):
        return Doubt(True, rival)
    return None if in_long_quote else _worded_like(rival, claim, fact)


def _worded_like(rival: Fact, claim: Claim, fact: Fact) -> Doubt | None:
    of_rival = rival.clause_keys if _share_a_sentence(rival, fact) else rival.clause_keys | _head(rival)
    for_rival = (claim.keys & of_rival) - fact.clause_keys - fact.quote.own_keys
    if _share_a_sentence(rival, fact) and not _opening(fact):
        for_rival -= _head(fact)
    for_fact = (claim.keys & fact.clause_keys) - of_rival - rival.quote.own_keys
    if rival.quote is fact.quote and not rival.noun and rival.figure.first > fact.figure.first:
        for_fact -= fact.noun  # "41 % of homes waste fruit. 17 % waste bread": homes, both times.
    left_out = fact.clause_keys - rival.clause_keys - claim.prose.keys(claim.sentence) - claim.keys
    periods = {getattr(each.figure, "period", None) for each in (claim, rival)}
    if not (for_rival and left_out and rival.clause_keys) or len(periods - {None}) > 1:
        return None
    covered = len(claim.keys & rival.clause_keys) / len(rival.clause_keys)
    if for_fact:
        # The second half of a sentence leaves out what it shares with the first.
        second_half = _share_a_sentence(rival, fact) and rival.clause.start > fact.clause.start
        last_word = next(filter(None, map(fact.quote.key, reversed(fact.clause))), "")
        return Doubt(False, rival) if second_half and covered == 1 and last_word in left_out else None
    if covered >= _SURELY_THE_RIVAL or (fact.is_dateline and len(for_rival) > 1):
        return Doubt(True, rival)
    only_the_rival = claim.keys - fact.quote.own_keys <= for_rival - fact.quote.all_keys
    return Doubt(False, rival) if only_the_rival or (covered >= _LIKELY_THE_RIVAL and len(for_rival) > 1) else None


def _share_a_sentence(one: Fact, other: Fact) -> bool:
    return one.quote is other.quote and one.sentence == other.sentence


def _is_parallel(rival: Fact, fact: Fact) -> bool:
    """Whether the two stand side by side, in one sentence or in two that follow each other."""
    return rival.sentence.start <= fact.sentence.stop and fact.sentence.start <= rival.sentence.stop


def _is_parallel_date(claimed: Date, rival: Fact, fact: Fact) -> bool:
    """A date can be taken for another that is as precise as the claim, and that dates a different thing.

    Those of one long sentence are the parts of one event, which a retelling orders as it likes.
    """
    # A point's own date says no more than the claim takes from it.
    dates = (rival.figure, claimed if fact.is_dateline else fact.figure)
    has_month = [isinstance(each, Date) and each.values[0].month is not None for each in dates]
    if has_month[1] and not has_month[0]:
        return False
    brief = max(len(rival.clause_keys), len(fact.clause_keys)) <= _BRIEF_CLAUSE
    return not _share_a_sentence(rival, fact) or (rival.clause != fact.clause and brief)


def _is_named_like(rival: Fact, claim: Claim, fact: Fact) -> bool:
    """Each of the two is about a name of its own, and the claim has the rival's alone."""
    of_rival, of_fact = rival.name_keys - fact.clause_keys - fact.quote.own_keys, fact.name_keys - rival.clause_keys
    of_fact -= rival.quote.own_keys
    compared = _CONTRAST.within(claim.prose.tokens, claim.clause.start, claim.clause.stop)
    alike = (rival.clause_keys - rival.name_keys) & (fact.clause_keys - fact.name_keys)
    parallel = (alike and len(fact.quote.sentences) <= _SHORT_QUOTE) or _share_a_sentence(rival, fact)
    near = claim.keys - claim.prose.keys(range(claim.figure.stop + _NAME_REACH, claim.clause.stop))
    return bool(parallel and of_fact and of_rival & near and not of_fact & claim.keys and not compared)


def _counts_like(rival: Fact, claim: Claim, fact: Fact) -> bool:
    """The claim counts what the rival counts, and nothing around the fact is called that."""
    if not (claim.noun and fact.noun and claim.noun <= rival.noun) or claim.noun & fact.noun:
        return False
    # "22 % of them", after "64 % of the clinics", is still about clinics.
    is_a_share = isinstance(fact.figure, Amount) and fact.figure.unit
    return not (is_a_share and claim.noun & fact.clause_keys) and not fact.noun <= claim.keys


def _opens_like(rival: Fact, claim: Claim, fact: Fact) -> bool:
    """`Clinics spend X, while hospitals spend Y`: one verb, two subjects, and the claim has the rival's."""
    of_rival, of_fact = _opening(rival) - fact.clause_keys - fact.quote.own_keys, _opening(fact) - rival.clause_keys
    opening = claim.prose.keys(range(claim.clause.start, claim.figure.first))
    parallel = rival.quote is fact.quote and _is_parallel(rival, fact) and _opening(rival) & _opening(fact)
    return bool(parallel and of_rival and of_fact and of_rival <= opening and not of_fact & claim.keys)


def _opening(fact: Fact) -> frozenset[str]:
    """The words of its clause that come before the figure."""
    return fact.quote.keys(range(fact.clause.start, fact.figure.first))


def _head(fact: Fact) -> frozenset[str]:
    """The words of its sentence that come before every figure, and so are said of them all."""
    figures = fact.quote.figures_in(fact.sentence)
    return fact.quote.keys(range(fact.sentence.start, figures[0].first if figures else 0))


def _dates_something_else(claim: Claim, fact: Fact) -> Doubt | None:
    """A dossier has many years, and one that matches is no evidence when nothing else in its point does."""
    prose, quote = claim.prose, fact.quote
    said = prose.keys(claim.sentence) | claim.keys
    if prose.language != quote.language or min(len(said), len(quote.all_keys)) < _BRIEF_CLAUSE:
        return None
    if fact.is_dateline and _DATING.within(prose.tokens, claim.sentence.start, claim.sentence.stop):
        return None
    return None if said & quote.all_keys else Doubt(False)


def _about_another_thing(claim: Claim, fact: Fact) -> Doubt | None:
    """With no rival, only a different noun tells: `140 empleados` is not `140 plantillas`."""
    said, held = claim.prose.keys(claim.sentence), fact.quote.all_keys
    nouns = (claim.noun, fact.noun)
    if not all(nouns) or claim.noun & held or fact.noun & said or any(map(is_general, claim.noun | fact.noun)):
        return None
    both_known = all(any(map(is_listed, noun)) for noun in nouns)
    unrelated = not (said & held) - fact.quote.own_keys and claim.prose.language == fact.quote.language
    return Doubt(False) if both_known or unrelated else None
