"""Each figure in the piece, traced to the point that holds it or to the reason why none does."""

from collections.abc import Sequence

from content_audit.gates.facts.reading.evidence import DossierEvidence, DossierQuote, Fact
from content_audit.gates.facts.reading.passages import Passage
from content_audit.gates.facts.tracing import standing
from content_audit.gates.facts.tracing.attribution import is_attributed, may_be_attributed
from content_audit.gates.facts.tracing.best_match import best_match
from content_audit.gates.facts.tracing.claim import Claim, likeness
from content_audit.gates.facts.tracing.comparing import Fit, compare
from content_audit.gates.facts.tracing.derivations import Derivations
from content_audit.gates.facts.tracing.direction import movement_of
from content_audit.gates.facts.tracing.matching import fit_in_context
from content_audit.gates.facts.tracing.miscopies import perhaps_miscopied, surely_miscopied
from content_audit.gates.facts.tracing.subject import are_swapped, other_value
from content_audit.gates.facts.tracing.traced_figure import TracedFigure
from content_audit.gates.facts.tracing.worked_examples import is_the_rest
from content_audit.text.figures import Amount, Date, Day


def trace_figures(passages: Sequence[Passage], evidence: DossierEvidence, written_on: Day | None) -> list[TracedFigure]:
    claims = [Claim(each, figure) for each in passages for figure in each.figures]
    claims = [claim for claim in claims if not standing.is_no_figure(claim.passage, claim.figure)]
    tracer = _Tracer(claims, evidence, written_on)
    return [trace for claim in claims if (trace := tracer.trace(claim))]


def _are_of_one_point(one: TracedFigure, other: TracedFigure) -> bool:
    return bool(one.fact and other.fact and one.fact.quote is other.fact.quote)


def _has_its_number(claim: Claim, fact: Fact) -> bool:
    """`nine of their 18 days` has the nine of `nine days`, with its unit left unsaid."""
    others = (each for each in fact.quote.facts if each is not fact and each.sentence == fact.sentence)
    return any(compare(claim.figure, each) in (Fit.EXACT, Fit.HEDGE_DROPPED) for each in others)


class _Tracer:
    """Numbers are matched first, since what the piece says rightly tells what its other figures are about."""

    def __init__(self, claims: Sequence[Claim], evidence: DossierEvidence, written_on: Day | None) -> None:
        self._evidence = evidence
        self._written_on = written_on
        self._facts = {claim: evidence.facts_near(claim.figure, claim.keys) for claim in claims}
        self._matches = {claim: best_match(claim, self._facts[claim], evidence) for claim in claims}
        self._derivations = Derivations(evidence, self._facts)
        given = [match for match in self._matches.values() if match and match.fault not in ("unit", "changed")]
        for match in given:
            self._derivations.note(match)
        self._used = {match.fact for match in given if match.fault != "number"}
        self._attributed: set[DossierQuote] = set()

    def trace(self, claim: Claim) -> TracedFigure | None:
        """None for ordinary language."""
        match, is_ordinary = self._matches[claim], standing.is_ordinary_language(claim, self._written_on)
        if match and match.fault == "hedge" and self._derivations.repeats(match):
            return match._replace(is_contradiction=False, is_slight=True)
        if match and (swapped := self._swapped(match)):
            return swapped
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
        if stopped and (stopped.is_contradiction or not match) and not stopped.is_slight:
            return stopped
        if is_ordinary:
            return stopped if not match else None
        if not match and (slipped := self._slipped(claim) or stopped):
            return slipped
        is_dated = isinstance(claim.figure, Date) and all(claim.figure.values[0][:2])
        return match._replace(is_slight=not is_dated) if match else TracedFigure(claim, None, "minor")

    def _is_statistic(self, claim: Claim) -> bool:
        if standing.describes_a_speaker(claim, self._evidence):
            return False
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
        if rest := self._derivations.less_one(claim):
            return rest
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
        trace = self._changed(claim, is_statistic)
        if not trace and is_news:
            trace = self._derivations.near_miss(claim) or TracedFigure(claim, None, "missing")
        is_excused = trace and not trace.is_contradiction and self._derivations.is_worked_out(claim, with_points=True)
        return trace if trace and not is_excused else perhaps_miscopied(claim, self._unused(claim))

    def _unused(self, claim: Claim) -> list[Fact]:
        return [fact for fact in self._facts[claim] if fact not in self._used]

    def _slipped(self, claim: Claim) -> TracedFigure | None:
        """For a figure that would otherwise pass for the writer's own."""
        beside = {each.fact.quote for each in self._derivations.beside(claim) if each.fact}
        is_worked_out = self._derivations.is_worked_out(claim, with_points=True)
        found = surely_miscopied(claim, self._unused(claim), beside, is_worked_out=is_worked_out)
        if found or is_worked_out:
            return found
        added = TracedFigure(claim, None, "missing") if self._derivations.adds_a_count(claim) else None
        return self._derivations.near_miss(claim) or added

    def _swapped(self, match: TracedFigure) -> TracedFigure | None:
        claim, fact = match.claim, match.fact
        if not fact or match.fault not in (None, "number") or standing.is_supposed(claim):
            return None
        others = (each for each in self._derivations.beside(claim) if each.fault in (None, "number"))
        rivals = (each.fact for each in others if each.fact and are_swapped(claim, fact, each.claim, each.fact))
        rival = next((each for each in rivals if each.figure.first > fact.figure.first), None)
        return TracedFigure(claim, fact, "subject", rival=rival) if rival else None

    def _lacks_only_a_year(self, claim: Claim) -> Fact | None:
        """A point with no `date` cannot say which year its `13 September` is in."""
        if not isinstance(claim.figure, Date) or not (day := claim.figure.values[0]).month:
            return None
        dates = (fact for fact in self._facts[claim] if isinstance(fact.figure, Date) and not fact.quote.dated)
        return next((fact for fact in dates if day._replace(year=None) in fact.figure.values), None)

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
        if rival.fact and _has_its_number(claim, rival.fact):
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
