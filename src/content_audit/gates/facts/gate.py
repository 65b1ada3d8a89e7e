"""Runs the checks by code on each piece that has a dossier, and then the judge."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.gates.base import Job, Outcome, RunContext

if TYPE_CHECKING:
    from content_audit.gates.facts.code_checks import CodeChecks


def check(jobs: Sequence[Job], run_context: RunContext) -> list[Outcome]:
    outcomes: list[Outcome] = []
    waiting: list[tuple[int, CodeChecks]] = []
    for place, job in enumerate(jobs):
        run_context.progress("facts", place, len(jobs))
        if job.piece.dossier is None:
            outcomes.append(Outcome(coverage="skipped", reason=tr("no dossier")))
            continue
        from content_audit.gates.facts.code_checks import CodeChecks

        code_checks = CodeChecks(job.piece, job.piece.dossier, job.config.facts)
        by_code = Outcome(
            tuple(code_checks.findings()), details=code_checks.details(), settles_points=code_checks.reads_words
        )
        outcomes.append(_without_judge(by_code, job, run_context, code_checks.reads_words))
        if outcomes[-1].coverage == "full":
            waiting.append((place, code_checks))
    if waiting:
        judged = run_context.models().map(
            lambda each: _with_judge(outcomes[each[0]], jobs[each[0]], each[1], run_context),
            waiting,
            lambda done, total: run_context.progress(tr("facts judge"), done, total),
        )
        for (place, _), outcome in zip(waiting, judged, strict=True):
            outcomes[place] = outcome
    return outcomes


def _without_judge(by_code: Outcome, job: Job, run_context: RunContext, reads_words: bool) -> Outcome:
    """Partial when no judge will read the piece: worded claims are not verified if nobody read them."""
    narrowed = None
    if not job.config.facts.judge:
        why = tr("set `facts.judge` to have them read")
    elif job.piece.meta.draft:
        why = tr("no model reads a draft")
    elif run_context.offline:
        why = tr("the judge does not run offline")
        narrowed = tr("`--offline` left out the facts judge")
    else:
        return by_code
    reason = tr("worded claims were not checked: {why}", why=why)
    if not reads_words:
        reason += tr("; in this language, code reads only digits")
    return replace(by_code, coverage="partial", reason=reason, narrowed=narrowed)


def _with_judge(by_code: Outcome, job: Job, code_checks: CodeChecks, run_context: RunContext) -> Outcome:
    from content_audit.gates.facts.judge.run import hear

    try:
        judged = hear(job, code_checks, job.config.facts.judge or "", run_context.models())
    except AuditError as error:
        return replace(by_code, error=error)
    details = {**(by_code.details or {}), **(judged.details or {})}
    return replace(by_code, findings=(*by_code.findings, *judged.findings), details=details, answers=judged.answers)
