"""Whether a figure follows from those that the piece has given around it, or from their points."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from content_audit.gates.facts.reading.evidence import DossierEvidence, DossierQuote, Fact
from content_audit.gates.facts.reading.passages import Passage
from content_audit.gates.facts.reading.source_phrases import credits_in
from content_audit.gates.facts.reading.word_keys import is_general
from content_audit.gates.facts.tracing import standing
from content_audit.gates.facts.tracing.arithmetic import Sum, gives, plain, sums_in
from content_audit.gates.facts.tracing.claim import Claim
from content_audit.gates.facts.tracing.direction import Movement, are_opposite, movement_of
from content_audit.gates.facts.tracing.subject import is_same_thing
from content_audit.gates.facts.tracing.traced_figure import TracedFigure
from content_audit.gates.facts.tracing.worked_examples import is_the_rest, is_worked_example, significant_digits
from content_audit.gates.facts.tracing.wrong_sums import miscalculated
from content_audit.lang import word_lists
from content_audit.text.figures import Amount, Date, Figure

_JOINS = word_lists.words("facts.prose_joins")
_COMPARISONS = word_lists.words("facts.derivations_comparisons")
_REMAINDERS = word_lists.words("facts.derivations_remainders")
_OPERANDS = 10
_WORDS_FROM_A_SUM = 6


def _is_a_rate(figure: Figure) -> bool:
    return isinstance(figure, Amount) and figure.dimension in ("percent", "times", "points")


class Derivations:
    def __init__(self, evidence: DossierEvidence, facts: Mapping[Claim, Sequence[Fact]]) -> None:
        self._evidence = evidence
        self._facts = facts
        self._sums = cache(lambda quote: list(sums_in(quote)))
        self._given: dict[tuple[Passage, range], list[TracedFigure]] = defaultdict(list)

    def note(self, trace: TracedFigure) -> None:
        """A figure that has a point, from which others may follow."""
        self._given[trace.claim.passage, trace.claim.sentence].append(trace)

    def beside(self, claim: Claim) -> list[TracedFigure]:
        return [each for each in self._given[claim.passage, claim.sentence] if each.claim is not claim and not each.sum]

    def follows(self, claim: Claim, quote: DossierQuote) -> bool:
        """Whether the piece has just given another figure of that point."""
        return quote in self._followed(claim)

    def repeats(self, trace: TracedFigure) -> bool:
        """`The 50 types`, just after the piece has said `more than 50`."""
        claim = trace.claim
        is_given = any(each.fact is trace.fact and not each.fault for each in self._around(claim))
        return is_given and standing.points_back(claim)

    def by_one_step(self, claim: Claim) -> TracedFigure | None:
        if standing.is_supposed(claim):
            return None
        moves = movement_of(claim.passage, claim.figure)
        # Where the sentence gives both ends of a change, no other pair of figures can excuse it.
        sums, beside = list(self._sums_about(claim)), {each.fact for each in self.beside(claim)}
        stated = [each for each in sums if each.is_sure and beside.issuperset(each.operands)]
        found = [each for each in (stated if moves and stated else sums) if gives(each, claim)]
        for each in found:
            if not are_opposite(moves, Movement(each.sign) if each.sign else None):
                return TracedFigure(claim, each.operands[0], sum=each.written)
        for each in (each for each in found if each.is_sure):
            is_same = is_same_thing(claim, each.operands[0])
            return TracedFigure(claim, each.operands[0], "direction", is_same, sum=each.written)
        return None

    def less_one(self, claim: Claim) -> TracedFigure | None:
        """`the other six`, where a point counts seven."""
        figure, tokens = claim.figure, claim.passage.tokens
        around = map(tokens.word, (figure.first - 1, figure.stop, figure.stop + 1))
        if not isinstance(figure, Amount) or figure.unit or _REMAINDERS.isdisjoint(around):
            return None
        rest = figure.values[0]
        wholes = (fact for fact in self._facts[claim] if rest + 1 in fact.figure.values and claim.noun & fact.noun)
        fact = next(wholes, None)
        return TracedFigure(claim, fact, sum=f"{plain(rest + 1)} − 1 = {plain(rest)}") if fact else None

    def wrong_sum(self, claim: Claim) -> TracedFigure | None:
        """A change that stands right beside the two figures it is said to come from."""
        passage, figure = claim.passage, claim.figure
        moves = movement_of(passage, figure)
        if not isinstance(figure, Amount) or not moves or moves.is_level or moves.quality:
            return None
        places = {each.fact: each.claim.figure for each in self.beside(claim)}
        changes = (each for each in self._sums_about(claim) if each.sign and each.result.dimension == figure.dimension)
        for each in (each for each in changes if each.is_sure and all(map(places.get, each.operands))):
            one, two = sorted(places[fact] for fact in each.operands)
            gap = range(two.stop, figure.first) if two.stop <= figure.first else range(figure.stop, one.first)
            if len(gap) <= _WORDS_FROM_A_SUM and len(passage.keys(gap)) < 2 and _JOINS.isdisjoint(passage.words(gap)):
                return TracedFigure(claim, each.operands[0], "sum", True, sum=each.written)
        return None

    def near_miss(self, claim: Claim) -> TracedFigure | None:
        """It is put forward as a sum of the figures just given, and is close to one, but no sum gives it."""
        if standing.is_supposed(claim):
            return None
        beside = [each.fact for each in self.beside(claim) if each.fact]
        return miscalculated(claim, beside, self._facts_in_use(claim)[: _OPERANDS * 2])

    def adds_a_count(self, claim: Claim) -> bool:
        """Beside a point's amount, it counts something that no point speaks of. No sum can give that."""
        figure, passage = claim.figure, claim.passage
        sourced = [each.claim.figure for each in self.beside(claim) if not each.fault]
        earlier = [each for each in sourced if isinstance(each, Amount) and each.stop <= figure.first]
        if not isinstance(figure, Amount) or figure.worded or figure.hedge or not earlier or standing.is_aside(claim):
            return False
        between = passage.words(range(earlier[-1].stop, figure.first))
        measures = {getattr(fact.figure, "dimension", None) for quote in self._followed(claim) for fact in quote.facts}
        is_new = passage.counts(figure) and not claim.noun <= self._evidence.vocabulary
        is_new = is_new or (figure.dimension not in {*measures, None, "clock"} and bool({"and", "y"} & {*between}))
        return is_new and _COMPARISONS.isdisjoint(between)

    def is_given_as_a_change(self, claim: Claim) -> bool:
        """`25% more`, right after a point's two prices, is put forward as the change between them."""
        figure, moves = claim.figure, movement_of(claim.passage, claim.figure)
        if not _is_a_rate(figure) or not moves or moves.is_level or standing.is_aside(claim):
            return False
        given = {each.fact for each in self._around(claim) if isinstance(each.claim.figure, Amount)}
        return any(given.intersection(each.operands) for each in self._sums_about(claim))

    def is_a_remark(self, claim: Claim) -> bool:
        """Just after a point's amounts, another may be the writer's sum, of any length. Code cannot tell."""
        passage, figure = claim.passage, claim.figure
        around = (each.claim for each in self._around(claim) if isinstance(each.claim.figure, Amount))
        follows = any(each.passage is passage or not claim.noun for each in around)
        if not isinstance(figure, Amount) or not follows:
            return False
        # In `Acme suggests 60 g a litre, so 15 g a mug`, the credit is for the figure that has a point.
        is_spent = any(each.claim.clause.stop <= claim.clause.start for each in self.beside(claim))
        credits = () if is_spent else credits_in(passage, claim.sentence, self._evidence)
        is_credited = any(credit.speakers for credit in credits)
        is_striking = figure.dimension == "percent" and len(claim.keys) > 1
        is_striking = is_striking or (figure.values[0] >= 10**6 and passage.counts(figure))
        return not (is_credited or is_striking or (_is_a_rate(figure) and movement_of(passage, figure)))

    def is_worked_out(self, claim: Claim, *, with_points: bool = False) -> bool:
        """From the figures of its sentence and the two before it and, if asked, from the points that those use."""
        figure = claim.figure
        # A share of something that nobody has mentioned is news, whatever it happens to equal.
        is_known = claim.noun & self._evidence.vocabulary or all(map(is_general, claim.noun))
        is_news = claim.passage.counts(figure) and not is_known
        if not isinstance(figure, Amount) or (is_news and figure.dimension == "percent"):
            return False
        operands = [each for each in claim.recent_figures if each is not figure][:_OPERANDS]
        if with_points:
            quotes = {fact.quote for fact in self._facts[claim]}
            if any(gives(each, claim) for quote in quotes for each in self._sums(quote)):
                return True
            operands += [fact.figure for fact in self._facts_in_use(claim)[:_OPERANDS]]
            # Any point may serve for a figure that is too exact to fit by chance.
            others, is_exact = (
                (each.figure for each in self._facts[claim][: _OPERANDS * 2]),
                significant_digits(figure) > 2,
            )
            operands += [each for each in others if is_exact or isinstance(each, Date) or is_the_rest(figure, each)]
        return is_worked_example(figure, operands)

    def _around(self, claim: Claim) -> list[TracedFigure]:
        traces = (each for place in claim.recent_sentences for each in self._given.get(place, ()))
        return [each for each in traces if each.claim is not claim]

    def _followed(self, claim: Claim) -> dict[DossierQuote, None]:
        return dict.fromkeys(each.fact.quote for each in self._around(claim) if each.fact)

    def _facts_in_use(self, claim: Claim) -> list[Fact]:
        """All those of the points that the piece has just drawn on, or that the claim shares words with."""
        retold = (fact.quote for fact in self._facts[claim] if len(claim.keys & fact.quote.all_keys) > 1)
        return [fact for quote in self._followed(claim) | dict.fromkeys(retold) for fact in quote.facts]

    def _sums_about(self, claim: Claim) -> Iterator[Sum]:
        """Those of the points that the claim shares words with, or whose figures the piece has just given."""
        followed = self._followed(claim)
        for quote in followed | dict.fromkeys(fact.quote for fact in self._facts[claim]):
            for each in self._sums(quote):
                if quote in followed or claim.keys & each.operands[0].sentence_keys - quote.own_keys:
                    yield each
