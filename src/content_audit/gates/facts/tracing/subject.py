"""Whether a figure is about the same thing in the piece as in a point. Shared words are the only evidence of it."""

from collections.abc import Sequence
from typing import NamedTuple

from content_audit.gates.facts.reading.evidence import DossierEvidence, Fact
from content_audit.gates.facts.reading.source_phrases import credits_in
from content_audit.gates.facts.reading.speakers import Speaker
from content_audit.gates.facts.reading.word_keys import is_general, is_listed
from content_audit.gates.facts.tracing.arithmetic import comes_to, steps_between
from content_audit.gates.facts.tracing.claim import MOST_OF_IT, Claim, affinity, is_comparable, likeness
from content_audit.gates.facts.tracing.comparing import Fit, compare
from content_audit.gates.facts.tracing.direction import movement_of
from content_audit.gates.facts.tracing.matching import is_denied
from content_audit.lang import word_lists
from content_audit.text.figures import Amount, Date
from content_audit.text.figures.tokens import Phrases

_CONTRAST = Phrases({True: word_lists.words("facts.subject_contrast")})
_SHORT_QUOTE_SENTENCES, _SHORT_QUOTE_WORDS = 4, 120
_FAR_APART, _YEARS_APART = 20, 100


class Rival(NamedTuple):
    """The dossier's own figure for what the claim is about."""

    fact: Fact | None
    """None when there is only a weak sign that the subject is another."""
    sure: bool


def is_same_thing(claim: Claim, fact: Fact) -> bool:
    """For a point that has the claim's number."""
    quote = fact.quote
    if _shares_another_figure(claim, fact, quote.whole) or claim.noun & fact.noun:
        return True
    if claim.passage.words(claim.sentence) == quote.words(fact.sentence):
        return True
    shared = (claim.passage.keys(claim.sentence) | claim.keys) & (
        quote.all_keys if fact.is_dateline else quote.said_keys
    )
    shared -= frozenset() if fact.is_dateline else quote.own_keys
    is_a_share = isinstance(claim.figure, Amount) and claim.figure.dimension == "percent"
    if is_a_share and claim.noun and not (fact.noun or claim.noun & quote.all_keys):
        return len(shared) * 2 > len(claim.keys)
    return len(shared) >= (1 if len(claim.keys - quote.own_keys) <= 5 else 2)


def other_value(claim: Claim, facts: Sequence[Fact]) -> Rival | None:
    """For a number that no point has: the figure that the dossier gives in its place."""
    if _is_a_year(claim):  # A long quote names many years, whatever it is about.
        facts = [fact for fact in facts if not _is_long(fact)]
    if (moves := movement_of(claim.passage, claim.figure)) and not moves.is_verb:  # `£150 less` is no price.
        facts = [fact for fact in facts if movement_of(fact.quote, fact.figure)]
    if getattr(claim.figure, "role", None):  # Nor is the start or the end of a change its size.
        facts = [fact for fact in facts if not (its := movement_of(fact.quote, fact.figure)) or its.is_level]
    comparable = (fact for fact in facts if is_comparable(claim, fact) and not is_far_from(claim, fact))
    related = [fact for fact in comparable if _shared(claim, fact) or _stands_in_its_place(claim, fact)]
    role = getattr(claim.figure, "role", None)

    def closeness(fact: Fact) -> tuple[bool, float, bool, bool]:
        same_role = getattr(fact.figure, "role", None) == role
        return _stands_in_its_place(claim, fact), affinity(claim, fact), not fact.is_dateline, same_role

    if not (fact := max(related, key=closeness, default=None)):
        return None
    shared = claim.keys & (fact.sentence_keys | fact.quote.own_keys)
    # It repeats most of the point, or says hardly anything that the point does not.
    repeats = len(shared) >= 2 and len(_shared(claim, fact)) >= len(fact.clause_keys) * MOST_OF_IT
    adds_nothing = len(shared) >= len(claim.keys) * MOST_OF_IT
    is_alone = not any(
        affinity(claim, each) >= affinity(claim, fact) and each.quote is not fact.quote for each in related
    )
    if _stands_in_its_place(claim, fact) or (is_alone and (repeats or adds_nothing) and len(shared) >= 2):
        is_alike = is_denied(claim.passage, claim.clause) == is_denied(fact.quote, fact.clause)
        return Rival(fact, is_alike and (not fact.is_dateline or likeness(claim, fact) >= MOST_OF_IT))
    return (
        Rival(fact, False)
        if adds_nothing or len(shared) >= 3 or (len(shared) == 2 and claim.noun & fact.noun)
        else None
    )


def other_subject(claim: Claim, fact: Fact, facts: Sequence[Fact], evidence: DossierEvidence) -> Rival | None:
    """For a number that a point has: signs that the claim is about something else."""
    # What the same clause also gives, as in "from 61 to 47", competes with nothing.
    given = claim.passage.figures_in(claim.clause)
    rivals = [each for each in facts if each is not fact and _competes(each, claim, fact)]
    rivals = [each for each in rivals if all(compare(figure, each) > Fit.ROUNDING_UNMARKED for figure in given)]
    rivals.sort(key=lambda each: -affinity(claim, each))
    if found := _of_another_source(claim, fact, rivals, evidence):
        return found
    if _shares_another_figure(claim, fact, fact.quote.whole):
        rivals = [rival for rival in rivals if rival.quote is fact.quote]
    if fact.quote.speaker in _subjects(claim, evidence):
        # The clause says whose figure it is, so another source's like wording explains nothing.
        named = evidence.speakers_in(claim.passage, claim.clause)
        rivals = [rival for rival in rivals if any(map(rival.quote.mentions, named))]
    if _is_long(fact):
        # A long quote returns to one subject again and again, with another figure each time.
        is_measured = isinstance(claim.figure, Amount) and claim.figure.form != "ordinal"
        rivals = [each for each in rivals if is_measured and (each.quote, each.sentence) == (fact.quote, fact.sentence)]
    if signs := list(filter(None, (_worded_like(each, claim, fact) for each in rivals[:3]))):
        return max(signs, key=lambda each: (each.sure, each.fact is not None))
    nouns, said = claim.noun | fact.noun, claim.passage.keys(claim.sentence)
    # `140 empleados` is not `140 plantillas`. A noun that the glossary lacks is most often a synonym.
    differ = claim.noun and fact.noun and not claim.noun & fact.quote.all_keys and not fact.noun & said
    return Rival(None, False) if differ and all(is_listed(each) and not is_general(each) for each in nouns) else None


def are_swapped(claim: Claim, fact: Fact, other: Claim, its_fact: Fact) -> bool:
    """Two figures of one point, each beside words that the point has only with the other."""
    if fact.quote is not its_fact.quote or fact.clause == its_fact.clause or claim.clause == other.clause:
        return False
    one, two = fact.figure, its_fact.figure
    if not (isinstance(one, Amount) and isinstance(two, Amount) and two.dimension in (one.dimension, None)):
        return False
    if one.form != two.form or one.role or (fact.noun and its_fact.noun and not fact.noun & its_fact.noun):
        return False
    ours, theirs = fact.clause_keys - its_fact.clause_keys, its_fact.clause_keys - fact.clause_keys
    moved = (claim.keys - other.keys) & theirs, (other.keys - claim.keys) & ours
    stayed = (claim.keys - other.keys) & ours, (other.keys - claim.keys) & theirs
    return all(moved) and not all(stayed)


def _is_long(fact: Fact) -> bool:
    return len(fact.quote.sentences) > _SHORT_QUOTE_SENTENCES or len(fact.quote.tokens) > _SHORT_QUOTE_WORDS


def _is_a_year(claim: Claim) -> bool:
    return isinstance(claim.figure, Date) and not claim.figure.values[0].month


def _shared(claim: Claim, fact: Fact) -> frozenset[str]:
    """A speaker says many things, so its name alone does not make one of them the claim's subject."""
    return claim.keys & fact.sentence_keys - fact.quote.own_keys


def _shares_another_figure(claim: Claim, fact: Fact, stretch: range) -> bool:
    """Two figures of one point do not meet in a sentence by chance, however freely it is worded."""
    figures = [each for each in claim.passage.figures_in(claim.sentence) if each is not claim.figure]
    others = (each for each in fact.quote.facts if each is not fact and each.figure.first in stretch)
    return any(compare(figure, other) <= Fit.ROUNDED for other in others for figure in figures)


def _is_paired(claim: Claim, fact: Fact) -> bool:
    """`39% in 2012`: the two clauses have the same amount for the same date."""
    ours = (each for each in claim.passage.figures_in(claim.clause) if type(each) is not type(claim.figure))
    theirs = [each for each in fact.quote.facts if not each.is_dateline and each.figure.first in fact.clause]
    return any(compare(figure, each) <= Fit.ROUNDED for figure in ours for each in theirs)


def _stands_in_its_place(claim: Claim, fact: Fact) -> bool:
    """Both tell of one change, and agree on its other end."""
    role = getattr(claim.figure, "role", None)
    return (
        bool(role) and role == getattr(fact.figure, "role", None) and _shares_another_figure(claim, fact, fact.clause)
    )


def _competes(other: Fact, claim: Claim, fact: Fact) -> bool:
    """A bare number, as in a table, stands against those that have the unit of its point."""
    figure, held, rival = claim.figure, fact.figure, other.figure
    opening = other.quote.words(range(other.sentence.start, rival.first))
    if other.sentence == fact.sentence and opening[:1] in (["of"], ["de"]) and len(opening) <= 2:
        return False  # "Of 486 parents, 352…" gives the whole of which the fact is a part.
    if other.sentence == fact.sentence and _is_given_as_a_share(other, claim, fact):
        return False
    if isinstance(figure, Amount) and isinstance(held, Amount) and held.unit and not (figure.unit or claim.noun):
        return isinstance(rival, Amount) and rival.dimension == held.dimension
    return is_comparable(claim, other) and not other.is_dateline


def _is_given_as_a_share(part: Fact, claim: Claim, whole: Fact) -> bool:
    """In `a grant covers two-thirds of the £3.6 million`, the words about the part belong to the share."""
    earlier = claim.passage.figures_in(range(claim.sentence.start, claim.figure.first))
    shares = [each for each in earlier if isinstance(each, Amount) and each.dimension == "percent"]
    results = (step.result for step in steps_between(whole, part) if step.result.dimension == "percent")
    return any(comes_to(result, share) for result in results for share in shares)


def is_far_from(claim: Claim, fact: Fact) -> bool:
    """Nobody takes a ticket's price for the year's income."""
    if isinstance(claim.figure, Date) and isinstance(fact.figure, Date):
        years = claim.figure.values[0].year, fact.figure.values[0].year
        return bool(years[0] and years[1] and abs(years[0] - years[1]) > _YEARS_APART)
    amounts = [each for each in (claim.figure, fact.figure) if isinstance(each, Amount)]
    have_units = all(each.unit for each in amounts)
    sizes = [abs(each.values[0]) * (each.unit.factor if each.unit and have_units else 1) for each in amounts]
    return len(sizes) == 2 and max(sizes) > min(sizes) * _FAR_APART


def _worded_like(rival: Fact, claim: Claim, fact: Fact) -> Rival | None:
    """The claim has words that only the rival has, and repeats more of the rival's clause than of the fact's."""
    ours, theirs = (frozenset() if each.is_dateline else each.clause_keys for each in (fact, rival))
    if claim.noun and claim.noun <= rival.noun and fact.quote.counts(fact.figure) and not claim.noun & fact.noun:
        is_a_share = isinstance(fact.figure, Amount) and fact.figure.unit and claim.noun & ours
        if not is_a_share and not fact.noun <= claim.keys:
            is_vague = all(map(is_general, claim.noun))  # `87 people` may be the point's `87 contributors`.
            return Rival(None, False) if is_vague else Rival(rival, claim.keys <= rival.quote.all_keys)
    if _is_paired(claim, fact) and not _is_paired(claim, rival):
        return None
    contrasts = _CONTRAST.within(fact.quote.tokens, fact.clause.start, fact.figure.first)
    is_dated = any(isinstance(each, Date) for each in claim.passage.figures_in(claim.clause))
    if contrasts and not is_dated and ours <= fact.quote.keys(range(*contrasts[0][1:])):
        return None  # "…, against 19% in 2023" has the subject of the clause before it.
    for_rival = claim.keys & theirs - ours - fact.head_keys - fact.quote.own_keys
    # Words that the sentence also has with the rival's own figure are about both.
    for each in claim.passage.figures_in(claim.sentence):
        if compare(each, rival) <= Fit.ROUNDED:
            for_rival -= claim.passage.keys(claim.passage.clause(each))
    for_fact = claim.keys & ours - theirs - rival.head_keys - rival.quote.own_keys
    is_a_ratio = any(getattr(each, "dimension", "") == "times" for each in claim.passage.figures_in(claim.clause))
    is_compared = _CONTRAST.within(claim.passage.tokens, claim.clause.start, claim.clause.stop)
    if not for_rival or is_compared or (is_a_ratio and isinstance(claim.figure, Date)):
        return None
    if all(map(is_general, for_rival)) and not claim.labels:
        return None
    of_rival, of_fact = (len(claim.keys & each) / max(1, len(each)) for each in (theirs, ours))
    # A second clause leaves out what it shares with the first, so words of the first may be about both.
    follows = rival.quote is fact.quote and fact.figure.first < rival.figure.first <= fact.sentence.stop + 3
    if for_fact:
        return Rival(rival, False) if follows and of_rival == 1 > of_fact else None
    if of_rival >= MOST_OF_IT and of_rival > of_fact and len(claim.keys & theirs) > 1:
        return Rival(rival, len(claim.keys & theirs) >= len(claim.keys - rival.quote.own_keys) * MOST_OF_IT)
    # Words shared with another point are chance. In a table, or between the halves of a sentence, they are a swap.
    side_by_side = rival.quote is fact.quote and rival.sentence == fact.sentence and isinstance(claim.figure, Amount)
    side_by_side = side_by_side and not is_far_from(claim, rival)
    is_telling = (side_by_side and (of_rival > 0.5 or len(for_rival) > 1)) or bool(claim.labels)
    is_telling = is_telling or (len(claim.keys) > 1 and claim.keys <= theirs)
    return Rival(rival if is_telling else None, False) if ours - theirs - claim.keys else None


def _of_another_source(claim: Claim, fact: Fact, rivals: Sequence[Fact], evidence: DossierEvidence) -> Rival | None:
    """The sentence gives the figure as another speaker's word, or says it of a speaker who has a figure of its own."""
    prose, quote = claim.passage, fact.quote
    credited = [speaker for credit in credits_in(prose, claim.clause, evidence) for speaker in credit.speakers]
    subjects = credited or _subjects(claim, evidence)
    if (
        not quote.speaker
        or not subjects
        or any(map(quote.mentions, subjects))
        or quote.speaker.is_in(prose, claim.clause)
    ):
        return None
    rival = next((rival for rival in rivals if any(map(rival.quote.mentions, subjects))), None)
    names = (quote.keys(name.stretch) for name in quote.names_in(fact.sentence) if name.sure)
    if credited or (fact.point.level != "third_party" and not any(keys <= claim.keys for keys in names)):
        is_telling = credited or len(_shared(claim, fact)) >= min(2, len(fact.clause_keys - quote.own_keys))
        return Rival(rival or (fact if is_telling else None), bool(rival and _shared(claim, rival)))
    return None


def _subjects(claim: Claim, evidence: DossierEvidence) -> list[Speaker]:
    """The speakers that the clause is about, and not those that are a term of comparison: `cheaper than Acme`."""
    prose, subjects = claim.passage, []
    for index in claim.clause:
        if not _CONTRAST.within(prose.tokens, max(claim.clause.start, index - 4), index):
            subjects += evidence.speakers_in(prose, range(index, index + 1))
    return subjects + [speaker for cell in claim.labels for speaker in evidence.speakers_in(cell, cell.whole)]
