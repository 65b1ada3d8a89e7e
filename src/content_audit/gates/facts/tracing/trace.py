"""Each figure in the piece, traced to the point that holds it or to the reason why none does."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from content_audit.gates.facts.reading.evidence import DossierEvidence, Fact
from content_audit.gates.facts.reading.passages import Passage
from content_audit.gates.facts.tracing.advice_and_hypotheticals import is_personal
from content_audit.gates.facts.tracing.attribution import is_attributed
from content_audit.gates.facts.tracing.claim import Claim, affinity, is_comparable
from content_audit.gates.facts.tracing.claim_strength import ClaimStrength, standing
from content_audit.gates.facts.tracing.comparing import Fit
from content_audit.gates.facts.tracing.matching import fit_in_context, nearest_figure
from content_audit.gates.facts.tracing.same_subject import doubt_about
from content_audit.gates.facts.tracing.stated_as_fact import is_on_the_record, is_same_statement, is_worth_advice
from content_audit.lang import word_lists
from content_audit.text.figures import Amount, Day

Fault = Literal["missing", "changed", "unit", "rounding", "hedge", "subject", "unsure_subject", "unattributed", "loose"]

_FAULTS: dict[Fit, Fault] = {
    Fit.HEDGE_DROPPED: "hedge",
    Fit.ROUNDING_UNMARKED: "rounding",
    Fit.OTHER_UNIT: "unit",
    Fit.OTHER_SCALE: "changed",
}
_DEMONSTRATIVES = word_lists.words("facts.trace_demonstratives")
_MATCHES_WEIGHED = 8


class TracedFigure(NamedTuple):
    claim: Claim
    fact: Fact | None
    """What supports the figure or, with a fault, what comes nearest."""
    fault: Fault | None = None
    rival: Fact | None = None
    """For another subject's figure: the one that this subject has."""
    is_firm: bool = True
    """False for ordinary language that a point happens to hold, and for an estimate that is only worth advice."""


def trace_figures(
    passages: Sequence[Passage], evidence: DossierEvidence, written_on: Day | None
) -> Iterator[TracedFigure]:
    cited: set[Fact | None] = set()
    for passage in passages:
        for figure in passage.figures:
            kind = standing(passage, figure, written_on)
            if kind is ClaimStrength.NONE or not (trace := _trace(Claim(passage, figure), kind, evidence)):
                continue
            # "Those 640 euros" leans on the sentence that gave them their source.
            looks_back = trace.fact in cited and passage.tokens.word(figure.first - 1) in _DEMONSTRATIVES
            if looks_back and trace.fault == "unattributed":
                trace = trace._replace(fault=None)
            if not trace.fault:
                cited.add(trace.fact)
            yield trace


def _trace(claim: Claim, kind: ClaimStrength, evidence: DossierEvidence) -> TracedFigure | None:
    best, fit = _best_match(claim, evidence)
    if best and best.fact and not best.fault:
        is_firm = kind is ClaimStrength.CLAIM
        return best._replace(is_firm=is_firm) if is_firm or affinity(claim, best.fact) >= 1 else None
    if kind is ClaimStrength.LOOSE and (is_on_the_record(claim, evidence) or _is_a_slip_of_unit(best)):
        kind = ClaimStrength.CLAIM
    rival = nearest_figure(claim, evidence)
    if best and fit != Fit.EXACT and _meets_by_chance(best, rival):
        best = None
    trace = best or TracedFigure(claim, rival, "changed" if rival else "missing")
    if kind is ClaimStrength.CLAIM or (trace.fact and is_same_statement(claim, trace.fact)):
        return trace
    return (
        TracedFigure(claim, rival, "loose", is_firm=False)
        if kind is ClaimStrength.LOOSE and is_worth_advice(claim)
        else None
    )


def _best_match(claim: Claim, evidence: DossierEvidence) -> tuple[TracedFigure | None, Fit]:
    """Among the facts with this number: one that supports the claim, or else the one closest to its subject."""
    fits = [(fit, fact) for fact in evidence.facts if (fit := fit_in_context(claim, fact)) < Fit.NONE]
    fits.sort(key=lambda each: (each[0] > Fit.HEDGE_DROPPED, -affinity(claim, each[1]), each[0]))
    faulty: list[tuple[TracedFigure, Fit]] = []
    for fit, fact in fits[:_MATCHES_WEIGHED]:
        trace = _judged(claim, fact, fit, evidence)
        # An equal number in an unrelated point does not excuse a fault in the point that the sentence follows.
        if not trace.fault and not (faulty and _is_far_closer(faulty[0][0], fact)):
            return trace, fit
        faulty.append((trace, fit))
    return faulty[0] if faulty else (None, Fit.NONE)


def _is_far_closer(trace: TracedFigure, other: Fact) -> bool:
    if trace.fault not in ("hedge", "unattributed") or trace.fact is None:
        return False
    return affinity(trace.claim, trace.fact) >= 2 * max(1, affinity(trace.claim, other))


def _meets_by_chance(trace: TracedFigure, rival: Fact | None) -> bool:
    """Whether a near miss would mislead as the figure's point: `3 backups` is no slip for `3 hours`."""
    claim, fact = trace.claim, trace.fact
    if fact is None or (rival and affinity(claim, rival) > affinity(claim, fact)):
        return True
    return trace.fault == "unit" and not is_comparable(claim, fact) and not affinity(claim, fact)


def _judged(claim: Claim, fact: Fact, fit: Fit, evidence: DossierEvidence) -> TracedFigure:
    if fit > Fit.ROUNDING_UNMARKED:
        return TracedFigure(claim, fact, _FAULTS[fit])
    if doubt := doubt_about(claim, fact, evidence):
        return TracedFigure(claim, fact, "subject" if doubt.sure else "unsure_subject", doubt.rival)
    if fit > Fit.ROUNDED:
        return TracedFigure(claim, fact, _FAULTS[fit])
    needs_source = fact.point.level == "self_reported" and isinstance(claim.figure, Amount)
    if needs_source and not is_attributed(claim.passage, claim.figure.first, fact.quote.speaker, evidence):
        return TracedFigure(claim, fact, "unattributed")
    return TracedFigure(claim, fact)


def _is_a_slip_of_unit(trace: TracedFigure | None) -> bool:
    """`Ten seconds` beside a point's `10 minutes`. The smallest numbers meet by chance."""
    if not (trace and trace.fact and trace.fault == "unit") or is_personal(trace.claim.passage, trace.claim.figure):
        return False
    figure = trace.claim.figure
    return isinstance(figure, Amount) and figure.values[0] > 5 and is_comparable(trace.claim, trace.fact)
