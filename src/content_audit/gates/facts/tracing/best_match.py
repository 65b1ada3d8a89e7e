"""The point that has a figure's number, and what is wrong with the figure beside that point."""

from collections.abc import Sequence

from content_audit.gates.facts.reading.evidence import DossierEvidence, Fact
from content_audit.gates.facts.reading.word_keys import is_listed
from content_audit.gates.facts.tracing import standing
from content_audit.gates.facts.tracing.claim import MOST_OF_IT, NEARLY_ALL, Claim, affinity, likeness
from content_audit.gates.facts.tracing.comparing import Fit, are_opposite_bounds, is_a_slight_rounding
from content_audit.gates.facts.tracing.direction import are_opposite, movement_of
from content_audit.gates.facts.tracing.matching import fit_in_context, own_word_before, swaps_the_ends
from content_audit.gates.facts.tracing.subject import is_same_thing, other_subject
from content_audit.gates.facts.tracing.traced_figure import Fault, TracedFigure
from content_audit.text.figures import Amount

_MATCHES_WEIGHED = 8


def best_match(claim: Claim, facts: Sequence[Fact], evidence: DossierEvidence) -> TracedFigure | None:
    """Among the facts with this number: one that supports the claim, or else the one closest to its subject."""
    fits = [(fit, fact) for fact in facts if (fit := fit_in_context(claim, fact)) < Fit.NONE]
    fits.sort(key=lambda each: (-affinity(claim, each[1]), each[0]))
    matches = list(filter(None, (_judged(claim, fact, fit, facts, evidence) for fit, fact in fits[:_MATCHES_WEIGHED])))
    best = next((each for each in matches if not each.fault), None)
    # An equal number in an unrelated point does not excuse a fault in the point that the sentence follows.
    if best and best.fact and (first := matches[0]).fault in ("hedge", "direction") and first.fact:
        return first if affinity(claim, first.fact) >= 2 * max(1, affinity(claim, best.fact)) else best
    return best or min(matches, key=lambda each: each.fault in ("unit", "changed"), default=None)


def _judged(
    claim: Claim, fact: Fact, fit: Fit, facts: Sequence[Fact], evidence: DossierEvidence
) -> TracedFigure | None:
    is_same, is_stated = is_same_thing(claim, fact), not standing.is_supposed(claim)
    if not is_same and getattr(claim.figure, "form", None) == "share":
        return TracedFigure(claim, fact, "number") if fit <= Fit.ROUNDED else None  # Any dossier has a `half`.
    if fit > Fit.ROUNDING_UNMARKED:
        return _in_another_measure(claim, fact, fit, is_same) if is_stated else None
    if is_stated and swaps_the_ends(claim, fact):
        return TracedFigure(claim, fact, "direction", True)
    if is_stated and (rival := other_subject(claim, fact, facts, evidence)):
        return TracedFigure(claim, fact, "subject" if rival.fact else "number", rival.sure, rival.fact)
    if is_stated and are_opposite(movement_of(claim.passage, claim.figure), movement_of(fact.quote, fact.figure)):
        return TracedFigure(claim, fact, "direction", is_same)
    if fit == Fit.HEDGE_DROPPED and is_stated:
        return _without_its_hedge(claim, fact, is_same)
    if fit > Fit.ROUNDED and is_stated and (is_same or standing.is_statistic(claim, evidence)):
        is_slight = is_a_slight_rounding(claim.figure, fact.figure) or getattr(claim.figure, "worded", False)
        return TracedFigure(claim, fact, "rounding", is_slight=is_slight)
    return TracedFigure(claim, fact, None if is_same else "number")


def _in_another_measure(claim: Claim, fact: Fact, fit: Fit, is_same: bool) -> TracedFigure | None:
    """`41 GB` for 41 MB. Between units of unlike kinds, one is more often a word that the grammar misreads."""
    figure, held = claim.figure, fact.figure
    if not (isinstance(figure, Amount) and isinstance(held, Amount)):
        return None
    is_alike = figure.dimension == held.dimension or {figure.dimension, held.dimension} == {"percent", "points"}
    is_alike = is_alike or (figure.is_money and held.is_money)
    is_near = is_same and affinity(claim, fact) >= 1 and (is_alike or likeness(claim, fact) >= MOST_OF_IT)
    is_no_coincidence = is_alike and figure.unit and standing.is_exact(figure)
    is_shown = is_near and is_alike and (fit == Fit.OTHER_SCALE or affinity(claim, fact) >= 1.5)
    fault: Fault = "changed" if fit == Fit.OTHER_SCALE else "unit"
    return TracedFigure(claim, fact, fault, is_shown) if is_near or is_no_coincidence else None


def _without_its_hedge(claim: Claim, fact: Fact, is_same: bool) -> TracedFigure:
    """No list holds every way to hedge. Code shows a hedge to be gone only where the point's words are kept."""
    figure, hedge = claim.figure, getattr(fact.figure, "hedge", None)
    if not isinstance(figure, Amount) or (not is_same and standing.is_a_common_word(figure)):
        return TracedFigure(claim, fact, "number")
    # A limit on a count is often told as an allowance, `300 get in`. A best result told as the rule misleads.
    is_a_best_case = bool(figure.unit and hedge and hedge.kind in ("up_to", "range_high") and not figure.hedge)
    lead = claim.passage.keys(range(claim.clause.start, figure.first))
    opens_alike = len(lead) > 1 and lead <= fact.quote.all_keys
    if is_same and (opens_alike or likeness(claim, fact) >= (MOST_OF_IT if figure.unit else NEARLY_ALL)):
        own_word = own_word_before(claim, fact)
        return TracedFigure(claim, fact, "hedge", not own_word or is_listed(own_word))
    is_turned = bool(hedge and figure.hedge and are_opposite_bounds(figure.hedge.kind, hedge.kind))
    return TracedFigure(claim, fact, "hedge", is_slight=not (is_same and (is_a_best_case or is_turned)))
