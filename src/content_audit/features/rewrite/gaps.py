"""The places where a rewrite says that it lacks a fact."""

import re
from collections.abc import Iterator
from dataclasses import replace

from content_audit.core.result import Finding
from content_audit.formats.document import Document
from content_audit.gates.audit import MISSING_FACT
from content_audit.gates.base import Job
from content_audit.text.folding import fold

MARK = re.compile(r"\[ ?faltan? datos?\b[\s:,.–—-]*([^][]*)\]", re.IGNORECASE)
_AROUND = 80


def questions_in(document: Document) -> Iterator[Finding]:
    """A mark with no question of its own is shown with the words around it."""
    for block in document.blocks:
        for found in MARK.finditer(block.text):
            around = block.text[max(0, found.start() - _AROUND) : found.end() + _AROUND]
            question = found[1].strip() or f"«{around}»"
            yield MISSING_FACT.at(block.locate(*found.span()), fold(question), question=question)


def without_gap_findings(job: Job) -> Job:
    """These gates object to a mark and to the words in it. A rewrite must not be asked to fill it."""
    for gate in ("text", "facts"):
        outcome = job.outcomes[gate]
        kept = (found for found in outcome.findings if not _is_in_a_mark(found, job.piece.document))
        job = job.with_outcome(gate, replace(outcome, findings=tuple(kept)))
    return job


def _is_in_a_mark(finding: Finding, document: Document) -> bool:
    if finding.path != document.path:
        return False
    start = document.source.offset_of(finding.line, finding.column)
    marks = (block.span(*found.span()) for block in document.blocks for found in MARK.finditer(block.text))
    return any(first <= start < last for first, last in marks)
