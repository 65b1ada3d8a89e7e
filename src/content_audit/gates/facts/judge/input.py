"""What the judge is asked about: the piece by sections, and where in them a claim's words are."""

from collections.abc import Sequence

from content_audit.gates.facts.code_checks import CodeChecks
from content_audit.gates.facts.judge.answer import COMMISSION, UNSOURCED, ClaimVerdict
from content_audit.gates.facts.reading.evidence import DossierQuote
from content_audit.gates.facts.reading.passages import Extract, Passage
from content_audit.gates.facts.sections import sections_of
from content_audit.gates.facts.tracing.attribution import names_the_source
from content_audit.gates.facts.tracing.traced_figure import TracedFigure
from content_audit.gates.facts.verbatim import is_wordlike, parts_of
from content_audit.text.quotations import QuotationFinder

_DOUBTS = ("missing", "minor", "changed", "unattributed")


class JudgeInput:
    def __init__(self, code_checks: CodeChecks, commission: str = "") -> None:
        self.commission = commission
        self.code_checks = code_checks
        self.evidence = code_checks.evidence
        self.sections = {section.id: section for section in sections_of(code_checks.piece)}
        by_block = {id(passage.block): passage for passage in code_checks.passages}
        self._passages = {
            section.id: [by_block[id(block)] for block in section.blocks if id(block) in by_block]
            for section in self.sections.values()
        }
        self._homes = {passage: section for section, passages in self._passages.items() for passage in passages}
        # A contradiction is no doubt, and under `facts.strict` there are none.
        doubted = (each for each in code_checks.figures if each.fault in _DOUBTS and not each.is_contradiction)
        doubted = (each for each in doubted if not (code_checks.config.strict or code_checks.mark_of(each)))
        self.doubts = {f"d{number}": trace for number, trace in enumerate(doubted, 1)}

    def section_of(self, trace: TracedFigure) -> str:
        return self._homes[trace.claim.passage]

    def attributes(self, section: str, words: str, quote: DossierQuote) -> bool:
        """Whether the section has those words, and they name the point's speaker or stand for it."""
        return any(names_the_source(*extract, quote.speaker, self.evidence) for extract in self.find(section, words))

    def is_commissioned(self, ruling: ClaimVerdict) -> bool:
        return bool(self.commission) and (ruling.state, ruling.point) == (UNSOURCED, COMMISSION)

    def find(self, section: str, text: str) -> list[Extract]:
        """Where a section has those words, accents, case, punctuation and marked cuts aside. Empty when it does not.

        What was cut counts as part of the claim, so that a cut cannot hide a figure from the locks.
        """
        passages = self._passages.get(section, ())
        places = [(each, index) for each in passages for index in each.whole if is_wordlike(each.tokens.word(index))]
        found = QuotationFinder([passage.tokens.word(index) for passage, index in places]).in_order(parts_of(text))
        taken: dict[Passage, list[int]] = {}
        for passage, index in places[found.start : found.stop] if found else ():
            taken.setdefault(passage, []).append(index)
        return [Extract(passage, range(indexes[0], indexes[-1] + 1)) for passage, indexes in taken.items()]

    def figures_of(self, section: str) -> list[TracedFigure]:
        return self.figures_in([Extract(passage, passage.whole) for passage in self._passages[section]])

    def figures_in(self, extracts: Sequence[Extract]) -> list[TracedFigure]:
        stretches = dict(extracts)
        return [
            trace
            for trace in self.code_checks.figures
            if (stretch := stretches.get(trace.claim.passage))
            and trace.claim.figure.first < stretch.stop
            and stretch.start < trace.claim.figure.stop
        ]
