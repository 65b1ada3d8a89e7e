"""Each figure in the piece, traced to the point that holds it or to the reason why none does."""

from collections.abc import Sequence

from content_audit.gates.facts.reading.evidence import DossierEvidence, DossierQuote, Fact
from content_audit.gates.facts.reading.passages import Passage
from content_audit.gates.facts.reading.word_keys import is_listed
from content_audit.gates.facts.tracing import standing
from content_audit.gates.facts.tracing.attribution import is_attributed, may_be_attributed
from content_audit.gates.facts.tracing.claim import MOST_OF_IT, NEARLY_ALL, Claim, affinity, likeness
from content_audit.gates.facts.tracing.comparing import Fit, are_opposite_bounds, is_a_slight_rounding, is_a_slip_of
from content_audit.gates.facts.tracing.derivations import Derivations
from content_audit.gates.facts.tracing.direction import are_opposite, movement_of
from content_audit.gates.facts.tracing.matching import fit_in_context, own_word_before, swaps_the_ends
from content_audit.gates.facts.tracing.subject import is_same_thing, other_subject, other_value
from content_audit.gates.facts.tracing.traced_figure import Fault, TracedFigure
from content_audit.gates.facts.tracing.worked_examples import is_the_rest
from content_audit.text.figures import Amount, Date, Day

_MATCHES_WEIGHED = 8


def trace_figures(passages: Sequence[Passage], evidence: DossierEvidence, written_on: Day | None) -> list[TracedFigure]:
    claims = [Claim(each, figure) for each in passages for figure in each.figures]
    claims = [claim for claim in claims if not standing.is_no_figure(claim.passage, claim.figure)]
    tracer = _Tracer(claims, evidence, written_on)
    return [trace for claim in claims if (trace := tracer.trace(claim))]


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


def _are_of_one_point(one: TracedFigure, other: TracedFigure) -> bool:
    return bool(one.fact and other.fact and one.fact.quote is other.fact.quote)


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
        derived = self._derived(claim)
        # A number that the same point has is more likely misplaced than worked out.
        if derived and not (match and match.fault == "subject" and _are_of_one_point(match, derived)):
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
        is_dated = isinstance(claim.figure, Date) and all(claim.figure.values[0][:2])
        return match._replace(is_slight=not is_dated) if match else TracedFigure(claim, None, "minor")

    def _is_statistic(self, claim: Claim) -> bool:
        is_a_change = self._derivations.is_given_as_a_change(claim)
        return is_a_change or standing.is_statistic(claim, self._evidence) or self._replaces_a_day(claim)

    def _replaces_a_day(self, claim: Claim) -> bool:
        """It gives a day for something that a point dates, and the piece never gives the point's own day."""
        if not isinstance(claim.figure, Date) or not claim.figure.values[0].day or standing.is_aside(claim):
            return False
        beside = {each.fact.quote for each in self._derivations.beside(claim) if each.fact}
        days = (fact for fact in self._facts[claim] if isinstance(fact.figure, Date) and fact.figure.values[0].day)
        unused = (fact for fact in days if not fact.is_dateline and fact not in self._used)
        return any(fact.quote in beside or claim.keys & fact.quote.all_keys for fact in unused)

    def _derived(self, claim: Claim) -> TracedFigure | None:
        if not (derived := self._derivations.by_one_step(claim) or self._derivations.wrong_sum(claim)):
            return None
        # A sum that happens to fit does not excuse a sentence that repeats a point with a new figure.
        rival = self._changed(claim, is_statistic=True)
        if rival and rival.is_contradiction and rival.fact:
            is_a_level = not movement_of(claim.passage, claim.figure) and likeness(claim, rival.fact) == 1
            if is_a_level or not _are_of_one_point(rival, derived):
                return rival._replace(is_contradiction=False)
        self._derivations.note(derived)
        return derived

    def _unsupported(self, claim: Claim, is_statistic: bool) -> TracedFigure | None:
        is_news = is_statistic and not self._derivations.is_a_remark(claim)
        trace = self._changed(claim, is_statistic) or (TracedFigure(claim, None, "missing") if is_news else None)
        is_excused = trace and not trace.is_contradiction and self._derivations.is_worked_out(claim, with_points=True)
        return trace if trace and not is_excused else self._miscopied(claim)

    def _miscopied(self, claim: Claim) -> TracedFigure | None:
        """One digit away from a figure that the piece never gives, in a point that it shares a word with."""
        unused = (fact for fact in self._facts[claim] if fact not in self._used and claim.keys & fact.quote.all_keys)
        fact = next((each for each in unused if is_a_slip_of(claim.figure, each.figure)), None)
        if not fact or standing.is_aside(claim) or is_the_rest(claim.figure, fact.figure):
            return None
        return TracedFigure(claim, fact, "changed")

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
        if not is_same and getattr(claim.figure, "form", None) == "share":
            return TracedFigure(claim, fact, "number") if fit <= Fit.ROUNDED else None  # Any dossier has a `half`.
        if fit > Fit.ROUNDING_UNMARKED:
            return _in_another_measure(claim, fact, fit, is_same) if is_stated else None
        if is_stated and swaps_the_ends(claim, fact):
            return TracedFigure(claim, fact, "direction", True)
        if is_stated and (rival := other_subject(claim, fact, self._facts[claim], self._evidence)):
            return TracedFigure(claim, fact, "subject" if rival.fact else "number", rival.sure, rival.fact)
        if is_stated and are_opposite(movement_of(claim.passage, claim.figure), movement_of(fact.quote, fact.figure)):
            return TracedFigure(claim, fact, "direction", is_same)
        if fit == Fit.HEDGE_DROPPED and is_stated:
            return _without_its_hedge(claim, fact, is_same)
        if fit > Fit.ROUNDED and is_stated and (is_same or standing.is_statistic(claim, self._evidence)):
            is_slight = is_a_slight_rounding(claim.figure, fact.figure) or getattr(claim.figure, "worded", False)
            return TracedFigure(claim, fact, "rounding", is_slight=is_slight)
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
        is_chance = trace.fault == "number" and claim.figure.form == "share"
        if trace.fault not in (None, "number", "rounding") or is_chance or standing.is_supposed(claim):
            return trace
        # A reader who has been told whose word the point is need not be told again. A sum is the writer's.
        is_near = bool(trace.sum) and bool(self._derivations.follows(claim, fact.quote))
        is_near = is_near or fact.quote in self._attributed or may_be_attributed(claim, fact.quote, self._evidence)
        return trace._replace(fault="unattributed", is_slight=is_near)

    def _changed(self, claim: Claim, is_statistic: bool) -> TracedFigure | None:
        # A figure that the piece has just given rightly is not the one that this gets wrong.
        beside = {match.fact for match in self._derivations.beside(claim)}
        facts = [
            fact for fact in self._facts[claim] if fact not in beside and fit_in_context(claim, fact) > Fit.ROUNDED
        ]
        if standing.is_supposed(claim) or not (rival := other_value(claim, facts)):
            return None
        if rival.fact and is_the_rest(claim.figure, rival.fact.figure):
            return TracedFigure(claim, rival.fact, "changed", is_slight=True)
        # A piece that gives the point's figure elsewhere may mean something else here, unless it uses the same words.
        is_repeated = rival.fact is not None and len(claim.keys) > 2 and claim.keys <= rival.fact.clause_keys
        is_open = is_repeated or rival.fact not in self._used
        if not is_repeated and rival.fact and self._restates(claim, rival.fact):
            return None
        if rival.sure and is_open and not standing.is_aside(claim):
            return TracedFigure(claim, rival.fact, "changed", True)
        is_open = is_open and (rival.sure or not standing.is_aside(claim))
        return TracedFigure(claim, rival.fact, "changed") if is_statistic or is_open else None

    def _restates(self, claim: Claim, fact: Fact) -> bool:
        """`tenfold`, beside the point's own figure, or an amount that its figures come to: `3.60 apart`."""
        if getattr(claim.figure, "worded", False):
            return any(each.fact and each.fact.quote is fact.quote for each in self._derivations.beside(claim))
        return not getattr(claim.figure, "hedge", None) and self._derivations.is_worked_out(claim, with_points=True)
