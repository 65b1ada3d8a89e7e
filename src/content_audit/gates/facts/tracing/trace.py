"""Each figure in the piece, traced to the point that holds it or to the reason why none does."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from content_audit.gates.facts.reading.evidence import DossierEvidence, DossierQuote, Fact
from content_audit.gates.facts.reading.passages import Passage
from content_audit.gates.facts.tracing import standing
from content_audit.gates.facts.tracing.arithmetic import Sum, gives, is_the_rest, is_worked_example, sums_in
from content_audit.gates.facts.tracing.attribution import is_attributed, may_be_attributed
from content_audit.gates.facts.tracing.claim import Claim, affinity
from content_audit.gates.facts.tracing.comparing import Fit, is_a_slight_rounding
from content_audit.gates.facts.tracing.direction import Movement, are_opposite, movement_of
from content_audit.gates.facts.tracing.matching import fit_in_context, swaps_the_ends
from content_audit.gates.facts.tracing.subject import is_same_thing, other_subject, other_value
from content_audit.lang import word_lists
from content_audit.text.figures import Amount, Day

Fault = Literal[
    "changed", "unit", "hedge", "direction", "sum", "subject", "rounding", "unattributed", "missing", "minor", "number"
]
"""`minor` is a small number with no point. `number` is one that a point has, with no sign that it is the same thing."""

_FAULTS: dict[Fit, Fault] = {
    Fit.HEDGE_DROPPED: "hedge",
    Fit.ROUNDING_UNMARKED: "rounding",
    Fit.OTHER_UNIT: "unit",
    Fit.OTHER_SCALE: "changed",
}
_DEMONSTRATIVES = word_lists.words("facts.trace_demonstratives")
_JOINS = word_lists.words("facts.prose_joins")
_MATCHES_WEIGHED = 8
_WORDS_FROM_A_SUM = 6


class TracedFigure(NamedTuple):
    claim: Claim
    fact: Fact | None
    """What supports the figure or, with a fault, what comes nearest."""
    fault: Fault | None = None
    is_contradiction: bool = False
    """Code can show that the point says otherwise. Any other fault is a doubt."""
    rival: Fact | None = None
    """For another subject's figure: the one that this subject has."""
    sum: str | None = None
    is_slight: bool = False
    """No reader would be misled: `58%` for 58.4%, or a source that may well be credited."""
    cleared_because: str | None = None
    """The judge's reason, when it cleared a doubt."""


def trace_figures(passages: Sequence[Passage], evidence: DossierEvidence, written_on: Day | None) -> list[TracedFigure]:
    claims = [Claim(each, figure) for each in passages for figure in each.figures]
    claims = [claim for claim in claims if not standing.is_no_figure(claim.passage, claim.figure)]
    tracer = _Tracer(claims, evidence, written_on)
    return [trace for claim in claims if (trace := tracer.trace(claim))]


class _Tracer:
    """Numbers are matched first, since what the piece says rightly tells what its other figures are about."""

    def __init__(self, claims: Sequence[Claim], evidence: DossierEvidence, written_on: Day | None) -> None:
        self._evidence = evidence
        self._written_on = written_on
        self._sums = cache(lambda quote: list(sums_in(quote)))
        self._facts = {claim: evidence.facts_near(claim.figure, claim.keys) for claim in claims}
        self._matches = {claim: self._best_match(claim) for claim in claims}
        self._given: dict[tuple[Passage, range], list[TracedFigure]] = defaultdict(list)
        for claim, match in self._matches.items():
            if match and match.fault not in ("unit", "changed"):
                self._given[claim.passage, claim.sentence].append(match)
        self._used = {each.fact for matches in self._given.values() for each in matches if each.fault != "number"}
        self._attributed: set[DossierQuote] = set()

    def trace(self, claim: Claim) -> TracedFigure | None:
        match, is_ordinary = self._matches[claim], standing.is_ordinary_language(claim, self._written_on)
        if match and (not match.fault or (match.fault in ("hedge", "direction", "subject") and match.is_contradiction)):
            return None if is_ordinary and match.fault else self._with_attribution(match)
        if derived := self._derived(claim) or self._wrong_sum(claim):
            return self._with_attribution(derived)
        is_example = isinstance(claim.figure, Amount) and is_worked_example(claim.figure, self._amounts_around(claim))
        if match and match.fault in ("unit", "changed") and not match.is_contradiction and (is_example or is_ordinary):
            match = None
        is_statistic = not is_ordinary and self._is_statistic(claim)
        if match and (match.is_contradiction or is_statistic or (match.fault != "number" and not is_ordinary)):
            return self._with_attribution(match)
        if not is_example and (changed := self._changed(claim, is_statistic)):
            return changed
        if is_statistic and not is_example:
            return TracedFigure(claim, None, "missing")
        return None if is_ordinary else match or TracedFigure(claim, None, "minor")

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
        if fit > Fit.ROUNDED and is_stated and (is_same or standing.is_statistic(claim, self._evidence, False)):
            is_slight = fit == Fit.ROUNDING_UNMARKED and is_a_slight_rounding(claim.figure, fact.figure)
            return TracedFigure(claim, fact, _FAULTS[fit], is_same and fit == Fit.HEDGE_DROPPED, is_slight=is_slight)
        return TracedFigure(claim, fact, None if is_same else "number")

    def _with_attribution(self, trace: TracedFigure) -> TracedFigure:
        claim, fact = trace.claim, trace.fact
        if not fact or fact.point.level != "self_reported" or not isinstance(claim.figure, Amount):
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

    def _around(self, claim: Claim) -> list[TracedFigure]:
        """The figures that a point holds, in the claim's sentence and the two before it."""
        matches = (match for place in claim.recent_sentences for match in self._given.get(place, ()))
        return [match for match in matches if match.claim is not claim]

    def _amounts_around(self, claim: Claim) -> list[Amount]:
        figures = (each for passage, sentence in claim.recent_sentences for each in passage.figures_in(sentence))
        amounts = [each for each in figures if isinstance(each, Amount) and each is not claim.figure]
        return [each for each in amounts if each.form == "cardinal" and not (each.worded and each.values[0] == 1)][:8]

    def _sums_about(self, claim: Claim) -> Iterator[Sum]:
        """Those of the points that the claim shares words with, or whose figures the piece has just given."""
        followed = dict.fromkeys(match.fact.quote for match in self._around(claim) if match.fact)
        for quote in followed | dict.fromkeys(fact.quote for fact in self._facts[claim]):
            for each in self._sums(quote):
                if quote in followed or claim.keys & each.operands[0].sentence_keys - quote.own_keys:
                    yield each

    def _derived(self, claim: Claim) -> TracedFigure | None:
        if standing.is_supposed(claim):
            return None
        moves = movement_of(claim.passage, claim.figure)
        found = [each for each in self._sums_about(claim) if gives(each, claim)]
        for each in found:
            if not are_opposite(moves, Movement(each.sign, "") if each.sign else None):
                return TracedFigure(claim, each.operands[0], sum=each.written)
        for each in (each for each in found if each.is_sure):
            is_same = is_same_thing(claim, each.operands[0])
            return TracedFigure(claim, each.operands[0], "direction", is_same, sum=each.written)
        return None

    def _is_statistic(self, claim: Claim) -> bool:
        followed = {each.fact for each in self._around(claim) if isinstance(each.claim.figure, Amount)}
        if standing.is_statistic(claim, self._evidence, bool(followed)):
            return True
        # `530 euros less`, right after a point's two prices, is put forward as their difference.
        moves = movement_of(claim.passage, claim.figure)
        if not isinstance(claim.figure, Amount) or not moves or moves.is_level or standing.is_aside(claim):
            return False
        steps = (each for each in self._sums_about(claim) if followed.intersection(each.operands))
        return any(claim.figure.dimension in (each.result.dimension, None) for each in steps) and not claim.noun

    def _wrong_sum(self, claim: Claim) -> TracedFigure | None:
        """A change that stands right beside the two figures it is said to come from."""
        passage, figure = claim.passage, claim.figure
        moves = movement_of(passage, figure)
        if not isinstance(figure, Amount) or not moves or moves.is_level or moves.quality:
            return None
        places = {
            each.fact: each.claim.figure for each in self._given[passage, claim.sentence] if each.claim is not claim
        }
        for each in self._sums_about(claim):
            if (
                each.is_sure
                and each.sign
                and each.result.dimension == figure.dimension
                and all(map(places.get, each.operands))
            ):
                one, two = sorted(places[fact] for fact in each.operands)
                gap = range(two.stop, figure.first) if two.stop <= figure.first else range(figure.stop, one.first)
                if (
                    len(gap) <= _WORDS_FROM_A_SUM
                    and len(passage.keys(gap)) < 2
                    and _JOINS.isdisjoint(passage.words(gap))
                ):
                    return TracedFigure(claim, each.operands[0], "sum", True, sum=each.written)
        return None

    def _changed(self, claim: Claim, is_statistic: bool) -> TracedFigure | None:
        # A figure that the piece has just given rightly is not the one that this gets wrong.
        beside = {match.fact for match in self._around(claim) if match.claim.sentence == claim.sentence}
        facts = [
            fact for fact in self._facts[claim] if fact not in beside and fit_in_context(claim, fact) > Fit.ROUNDED
        ]
        if standing.is_supposed(claim) or not (rival := other_value(claim, facts)):
            return None
        if rival.fact and is_the_rest(claim.figure, rival.fact.figure) and is_statistic:
            return TracedFigure(claim, rival.fact, "changed", is_slight=True)
        if rival.sure and rival.fact not in self._used and not standing.is_aside(claim):
            return TracedFigure(claim, rival.fact, "changed", True)
        is_open = rival.fact not in self._used and (rival.sure or not standing.is_aside(claim))
        return TracedFigure(claim, rival.fact, "changed") if is_statistic or is_open else None
