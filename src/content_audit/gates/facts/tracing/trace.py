"""Each figure in the piece, traced to the point that holds it or to the reason why none does."""

from collections.abc import Sequence

from content_audit.gates.facts.reading.evidence import DossierEvidence, DossierQuote, Fact
from content_audit.gates.facts.reading.passages import Passage
from content_audit.gates.facts.reading.word_keys import is_listed
from content_audit.gates.facts.tracing import standing
from content_audit.gates.facts.tracing.attribution import is_attributed, may_be_attributed
from content_audit.gates.facts.tracing.claim import Claim, affinity
from content_audit.gates.facts.tracing.comparing import Fit, is_a_slight_rounding
from content_audit.gates.facts.tracing.derivations import Derivations
from content_audit.gates.facts.tracing.direction import are_opposite, movement_of
from content_audit.gates.facts.tracing.matching import fit_in_context, own_word_before, swaps_the_ends
from content_audit.gates.facts.tracing.subject import is_same_thing, other_subject, other_value
from content_audit.gates.facts.tracing.traced_figure import Fault, TracedFigure
from content_audit.gates.facts.tracing.worked_examples import is_the_rest
from content_audit.lang import word_lists
from content_audit.text.figures import Amount, Date, Day

_FAULTS: dict[Fit, Fault] = {
    Fit.HEDGE_DROPPED: "hedge",
    Fit.ROUNDING_UNMARKED: "rounding",
    Fit.OTHER_UNIT: "unit",
    Fit.OTHER_SCALE: "changed",
}
_DEMONSTRATIVES = word_lists.words("facts.trace_demonstratives")
_MATCHES_WEIGHED = 8


def trace_figures(passages: Sequence[Passage], evidence: DossierEvidence, written_on: Day | None) -> list[TracedFigure]:
    claims = [Claim(each, figure) for each in passages for figure in each.figures]
    claims = [claim for claim in claims if not standing.is_no_figure(claim.passage, claim.figure)]
    tracer = _Tracer(claims, evidence, written_on)
    return [trace for claim in claims if (trace := tracer.trace(claim))]


def _is_a_small_word(holder: Claim | Fact) -> bool:
    return isinstance(holder.figure, Amount) and holder.figure.worded and holder.figure.values[0] <= 3


class _Tracer:
    """Numbers are matched first, since what the piece says rightly tells what its other figures are about."""

    def __init__(self, claims: Sequence[Claim], evidence: DossierEvidence, written_on: Day | None) -> None:
        self._evidence = evidence
        self._written_on = written_on
        self._facts = {claim: evidence.facts_near(claim.figure, claim.keys) for claim in claims}
        self._matches = {claim: self._best_match(claim) for claim in claims}
        self._derivations = Derivations(evidence, self._facts)
        given = [match for match in self._matches.values() if match and match.fault not in ("unit", "changed")]
        for match in given:
            self._derivations.note(match)
        self._used = {match.fact for match in given if match.fault != "number"}
        self._attributed: set[DossierQuote] = set()

    def trace(self, claim: Claim) -> TracedFigure | None:
        """None for ordinary language."""
        match, is_ordinary = self._matches[claim], standing.is_ordinary_language(claim, self._written_on)
        if match and (not match.fault or (match.fault in ("hedge", "direction", "subject") and match.is_contradiction)):
            return None if is_ordinary and match.fault else self._with_attribution(match)
        if derived := self._derived(claim):
            return self._with_attribution(derived)
        if not match and (fact := self._lacks_only_a_year(claim)):
            return TracedFigure(claim, fact, "number")
        is_example = self._derivations.is_worked_out(claim)
        is_statistic = not is_ordinary and self._is_statistic(claim)
        if match and match.fault in ("unit", "changed") and not match.is_contradiction and (is_example or is_ordinary):
            match = None
        if match and (match.is_contradiction or is_statistic or (match.fault != "number" and not is_ordinary)):
            return self._with_attribution(match)
        stopped = None if is_example else self._unsupported(claim, is_statistic)
        if stopped and (stopped.is_contradiction or not match):
            return stopped
        if is_ordinary:
            return None
        return match._replace(is_slight=True) if match else TracedFigure(claim, None, "minor")

    def _is_statistic(self, claim: Claim) -> bool:
        return standing.is_statistic(claim, self._evidence) or self._derivations.is_given_as_a_change(claim)

    def _derived(self, claim: Claim) -> TracedFigure | None:
        if not (derived := self._derivations.by_one_step(claim) or self._derivations.wrong_sum(claim)):
            return None
        # A sum that happens to fit does not excuse a sentence that repeats another point with a new figure.
        rival = self._changed(claim, is_statistic=True)
        if rival and rival.is_contradiction and rival.fact and derived.fact and rival.fact.point != derived.fact.point:
            return rival._replace(is_contradiction=False)
        self._derivations.note(derived)
        return derived

    def _unsupported(self, claim: Claim, is_statistic: bool) -> TracedFigure | None:
        is_news = is_statistic and not self._derivations.is_a_remark(claim)
        trace = self._changed(claim, is_statistic) or (TracedFigure(claim, None, "missing") if is_news else None)
        is_excused = trace and not trace.is_contradiction and self._derivations.is_worked_out(claim, with_points=True)
        return None if is_excused else trace

    def _lacks_only_a_year(self, claim: Claim) -> Fact | None:
        """A point with no `date` cannot say which year its `13 September` is in."""
        if not isinstance(claim.figure, Date) or not (day := claim.figure.values[0]).month:
            return None
        dates = (fact for fact in self._facts[claim] if isinstance(fact.figure, Date) and not fact.quote.dated)
        return next((fact for fact in dates if day._replace(year=None) in fact.figure.values), None)

    def _best_match(self, claim: Claim) -> TracedFigure | None:
        """Among the facts with this number: one that supports the claim, or else the one closest to its subject."""
        fits = [(fit, fact) for fact in self._facts[claim] if (fit := fit_in_context(claim, fact)) < Fit.NONE]
        fits.sort(key=lambda each: (-affinity(claim, each[1]), each[0]))
        matches = list(filter(None, (self._judged(claim, fact, fit) for fit, fact in fits[:_MATCHES_WEIGHED])))
        best = next((each for each in matches if not each.fault), None)
        # An equal number in an unrelated point does not excuse a fault in the point that the sentence follows.
        if best and best.fact and (first := matches[0]).fault in ("hedge", "direction") and first.fact:
            return first if affinity(claim, first.fact) >= 2 * max(1, affinity(claim, best.fact)) else best
        return best or min(matches, key=lambda each: each.fault in ("unit", "changed"), default=None)

    def _judged(self, claim: Claim, fact: Fact, fit: Fit) -> TracedFigure | None:
        is_same, is_stated = is_same_thing(claim, fact), not standing.is_supposed(claim)
        if fit > Fit.ROUNDING_UNMARKED:
            is_slip = is_same and is_stated and affinity(claim, fact) >= 1
            # With a unit on one side only, the other may just be worded in a way that the grammar does not know.
            is_shown = bool(getattr(claim.figure, "unit", None)) == bool(getattr(fact.figure, "unit", None))
            is_shown = is_shown and affinity(claim, fact) >= (1 if fit == Fit.OTHER_SCALE else 1.5)
            return TracedFigure(claim, fact, _FAULTS[fit], is_shown) if is_slip else None
        if is_stated and swaps_the_ends(claim, fact):
            return TracedFigure(claim, fact, "direction", True)
        if is_stated and (rival := other_subject(claim, fact, self._facts[claim], self._evidence)):
            return TracedFigure(claim, fact, "subject" if rival.fact else "number", rival.sure, rival.fact)
        if is_stated and are_opposite(movement_of(claim.passage, claim.figure), movement_of(fact.quote, fact.figure)):
            return TracedFigure(claim, fact, "direction", is_same)
        own_word = own_word_before(claim, fact)
        if fit == Fit.HEDGE_DROPPED and own_word and _is_a_small_word(claim) and _is_a_small_word(fact):
            return None  # `three years ago` is not the point's `children under three`.
        if fit > Fit.ROUNDED and is_stated and (is_same or standing.is_statistic(claim, self._evidence)):
            # No list holds every way to hedge, so after an uncommon word of the writer's it is only a doubt.
            is_shown = is_same and fit == Fit.HEDGE_DROPPED and (not own_word or is_listed(own_word))
            is_slight = fit == Fit.ROUNDING_UNMARKED and is_a_slight_rounding(claim.figure, fact.figure)
            return TracedFigure(claim, fact, _FAULTS[fit], is_shown, is_slight=is_slight)
        return TracedFigure(claim, fact, None if is_same else "number")

    def _with_attribution(self, trace: TracedFigure) -> TracedFigure:
        claim, fact = trace.claim, trace.fact
        if not fact or fact.point.level != "self_reported" or not isinstance(claim.figure, Amount):
            return trace
        if claim.figure.form == "ordinal" and claim.figure.worded and not claim.keys & fact.quote.own_keys:
            return trace
        if is_attributed(claim.passage, claim.figure.first, fact.quote.speaker, self._evidence):
            self._attributed.add(fact.quote)
            return trace
        # "Those 640 euros", or a sum made with them, leans on the sentence that gave them their source.
        looks_back = trace.sum or claim.passage.tokens.word(claim.figure.first - 1) in _DEMONSTRATIVES
        if trace.fault not in (None, "number", "rounding") or (looks_back and fact.quote in self._attributed):
            return trace
        is_near = may_be_attributed(claim, fact.quote, self._evidence)
        return trace if standing.is_supposed(claim) else trace._replace(fault="unattributed", is_slight=is_near)

    def _changed(self, claim: Claim, is_statistic: bool) -> TracedFigure | None:
        # A figure that the piece has just given rightly is not the one that this gets wrong.
        beside = {match.fact for match in self._derivations.beside(claim)}
        facts = [
            fact for fact in self._facts[claim] if fact not in beside and fit_in_context(claim, fact) > Fit.ROUNDED
        ]
        if standing.is_supposed(claim) or not (rival := other_value(claim, facts)):
            return None
        if rival.fact and is_the_rest(claim.figure, rival.fact.figure) and is_statistic:
            return TracedFigure(claim, rival.fact, "changed", is_slight=True)
        # A piece that gives the point's figure elsewhere may mean something else here, unless it uses the same words.
        is_open = rival.fact not in self._used or (rival.fact is not None and claim.keys == rival.fact.clause_keys)
        if rival.sure and is_open and not standing.is_aside(claim):
            return TracedFigure(claim, rival.fact, "changed", True)
        is_open = is_open and (rival.sure or not standing.is_aside(claim))
        return TracedFigure(claim, rival.fact, "changed") if is_statistic or is_open else None
