"""What the judge is asked about: the piece by sections, and where in them a claim's words are."""

from collections.abc import Sequence

from content_audit.gates.facts.code_checks import CodeChecks
from content_audit.gates.facts.reading.passages import Extract, Passage
from content_audit.gates.facts.sections import sections_of
from content_audit.gates.facts.tracing.trace import TracedFigure
from content_audit.gates.facts.verbatim import is_wordlike, parts_of
from content_audit.text.quotations import QuotationFinder


class JudgeInput:
    def __init__(self, code_checks: CodeChecks) -> None:
        self.code_checks = code_checks
        self.evidence = code_checks.evidence
        self.sections = {section.id: section for section in sections_of(code_checks.piece)}
        by_block = {id(passage.block): passage for passage in code_checks.passages}
        self._passages = {
            section.id: [by_block[id(block)] for block in section.blocks if id(block) in by_block]
            for section in self.sections.values()
        }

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

    def needs_a_point(self, trace: TracedFigure) -> bool:
        return trace.is_firm and not self.code_checks.mark_of(trace)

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
