"""The checks that the policy must ask for. Each takes the pieces of a run together, and is imported only then."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from content_audit.core.messages import tr
from content_audit.core.result import Finding
from content_audit.gates.base import Job, Outcome, RunContext, each
from content_audit.gates.text.request_rules import UNKNOWN_WORD
from content_audit.gates.text.slips.rules import MISSPELLING

if TYPE_CHECKING:
    from content_audit.gates.text.schema import Schema


def requested(jobs: Sequence[Job], context: RunContext) -> dict[str, Outcome]:
    """By each piece's path, what they found and how much of it ran."""
    parts = {job.piece.path: _coverage_of_prose(job) for job in jobs}
    for judged, outcomes in _checks(jobs, context):
        for job, outcome in zip(judged, outcomes, strict=True):
            parts[job.piece.path].append(outcome)
    return {path: _joined(outcomes) for path, outcomes in parts.items()}


def without_repeated_words(findings: list[Finding]) -> list[Finding]:
    """A misspelling is an unknown word too, and its own finding says more."""
    slips = {(each.path, each.line, each.column) for each in findings if each.rule == MISSPELLING.id}
    return [f for f in findings if f.rule != UNKNOWN_WORD.id or (f.path, f.line, f.column) not in slips]


def _checks(jobs: Sequence[Job], context: RunContext) -> Iterator[tuple[Sequence[Job], list[Outcome]]]:
    for name, linter in context.site.policy.config.linters.items():
        from content_audit.gates.text.linters.lint import lint

        yield jobs, lint(name, linter, jobs, context)
    if with_schema := [job for job in jobs if job.config.text.schema]:
        schemas: dict[str, Schema] = {}
        yield with_schema, each(with_schema, lambda job: _against_schema(job, schemas))
    if with_spelling := [job for job in jobs if job.config.text.spelling]:
        from content_audit.gates.text.spelling import Speller

        yield with_spelling, each(with_spelling, Speller(context.previous() or context.site).judge)
    if with_phrases := [job for job in jobs if job.config.text.stock_phrases]:
        from content_audit.gates.text.stock_phrases import stock_phrases

        yield with_phrases, [Outcome(tuple(stock_phrases(job))) for job in with_phrases]
    if with_links := [job for job in jobs if job.config.text.outside_links]:
        from content_audit.gates.text.outside_links import check_links

        yield with_links, check_links(with_links, context)


def _against_schema(job: Job, schemas: "dict[str, Schema]") -> Outcome:
    from content_audit.gates.text.schema import Schema

    if (name := job.config.text.schema or "") not in schemas:
        schemas[name] = Schema(name, job.site.policy)
    return Outcome(tuple(schemas[name].findings(job.piece.document)))


def _coverage_of_prose(job: Job) -> list[Outcome]:
    """It still meets `require`: a page that is only a layout could otherwise never be merged."""
    return [] if job.piece.blocks else [Outcome(coverage="partial", reason=tr("no prose was read in it"), excused=True)]


def _joined(parts: Sequence[Outcome]) -> Outcome:
    if not parts:
        return Outcome()
    partial = [part for part in parts if part.coverage != "full"]
    linters = [linter for part in parts for linter in (part.details or {}).get("linters", ())]
    return Outcome(
        tuple(finding for part in parts for finding in part.findings),
        "partial" if partial else "full",
        "; ".join(part.reason or "" for part in partial) or None,
        excused=bool(partial) and all(part.excused for part in partial),
        narrowed="; ".join(part.narrowed for part in parts if part.narrowed) or None,
        error=next((part.error for part in parts if part.error), None),
        details={"linters": linters} if linters else None,
    )
