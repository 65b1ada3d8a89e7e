"""A figure with no point that stands where the piece should have given one of the dossier's."""

from collections.abc import Collection, Iterable

from content_audit.gates.facts.reading.evidence import DossierQuote, Fact
from content_audit.gates.facts.tracing import standing
from content_audit.gates.facts.tracing.claim import MOST_OF_IT, Claim, is_comparable
from content_audit.gates.facts.tracing.comparing import Fit, compare, is_a_slip_of
from content_audit.gates.facts.tracing.direction import movement_of
from content_audit.gates.facts.tracing.matching import is_denied
from content_audit.gates.facts.tracing.subject import is_far_from
from content_audit.gates.facts.tracing.traced_figure import TracedFigure
from content_audit.gates.facts.tracing.worked_examples import is_the_rest
from content_audit.text.figures import Amount, Date

_ENOUGH = 3
"""Signs that the sentence retells a point: each shared word is one, and another of its figures is two."""


def surely_miscopied(
    claim: Claim, unused: Iterable[Fact], beside: Collection[DossierQuote], *, is_worked_out: bool
) -> TracedFigure | None:
    """The signs are so plain that a sum which happens to fit is no excuse.

    `unused` are the figures that the piece never gives, and `beside` the points that its sentence takes others from.
    """
    if standing.is_supposed(claim):
        return None
    for fact in (fact for fact in unused if not fact.is_dateline):
        is_beside, has_its_noun = fact.quote in beside, bool(claim.noun & fact.noun)
        signs = len((claim.keys & fact.sentence_keys) - fact.quote.own_keys) + has_its_noun + 2 * is_beside
        if signs and _has_another_unit(claim, fact):
            return TracedFigure(claim, fact, "unit")
        if is_comparable(claim, fact) and not is_far_from(claim, fact):
            is_in_its_place = _repeats_its_words(claim, fact) or (is_beside and has_its_noun and not is_worked_out)
            if is_in_its_place or _is_close(claim, fact, signs):
                return TracedFigure(claim, fact, "changed")
    return None


def perhaps_miscopied(claim: Claim, unused: Iterable[Fact]) -> TracedFigure | None:
    """One digit away from a figure that the piece never gives, in a point that it shares a word with."""
    related = (fact for fact in unused if claim.keys & fact.quote.all_keys)
    fact = next((each for each in related if is_a_slip_of(claim.figure, each.figure)), None)
    if not fact or standing.is_aside(claim) or is_the_rest(claim.figure, fact.figure):
        return None
    return TracedFigure(claim, fact, "changed")


def _repeats_its_words(claim: Claim, fact: Fact) -> bool:
    """It says nothing that the point does not, and most of what the point says of that figure."""
    if not isinstance(claim.figure, Amount) or claim.figure.worded or claim.figure.hedge:
        return False
    moves, moved = movement_of(claim.passage, claim.figure), movement_of(fact.quote, fact.figure)
    is_alike = is_denied(claim.passage, claim.clause) == is_denied(fact.quote, fact.clause)
    is_alike = is_alike and bool(moves and not moves.is_level) == bool(moved and not moved.is_level)
    shared = claim.keys & fact.clause_keys
    is_most = len(shared) >= max(2, len(fact.clause_keys) * MOST_OF_IT)
    return is_alike and is_most and claim.keys <= fact.quote.all_keys


def _has_another_unit(claim: Claim, fact: Fact) -> bool:
    figure, held = claim.figure, fact.figure
    if not (isinstance(figure, Amount) and isinstance(held, Amount) and figure.unit and held.unit):
        return False
    return figure.values[0] > 3 and figure.dimension == held.dimension and compare(figure, fact) == Fit.OTHER_UNIT


def _is_close(claim: Claim, fact: Fact, signs: int) -> bool:
    figure, held = claim.figure, fact.figure
    if not (isinstance(figure, Date) and isinstance(held, Date)):
        return signs >= _ENOUGH and is_a_slip_of(figure, held, shortest=2) and not is_the_rest(figure, held)
    ours, theirs = figure.values[0], held.values[0]
    if not ours.month:
        # A point's own year is often told as `last year`, beside any other.
        is_recent = fact.quote.dated and abs((fact.quote.dated.year or 0) - (theirs.year or 0)) <= 1
        is_turned = signs > 0 and sorted(str(ours.year)) == sorted(str(theirs.year))
        is_near = abs((ours.year or 0) - (theirs.year or 0)) <= 10
        return not (theirs.month or is_recent) and (is_turned or (is_near and signs >= _ENOUGH))
    agree = [one == other for one, other in zip(ours, theirs, strict=True) if one and other]
    return agree.count(False) == 1 < len(agree) and signs + agree.count(True) >= _ENOUGH
