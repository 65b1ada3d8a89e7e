"""For each piece that has a dossier: the checks by code, the search of its sources, and then the judge."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.gates.base import Job, Outcome, RunContext

if TYPE_CHECKING:
    from content_audit.gates.facts.code_checks import CodeChecks

# Every commit reads this, so it does without the grammar of figures.
_STATISTIC = (
    r"(?<![\w.,%/=:])(?!(?:10)?0 ?%)\d[\d.,]*\s?"
    r"(?:%(?!\w)|(?:percent|per cent|por ciento|[mb]illion|[mb]illones|(?:out of|de cada) \d+)\b)"
)
_STATISTICS_FOR_A_DOSSIER = 2


def check(jobs: Sequence[Job], run_context: RunContext) -> list[Outcome]:
    cases = {place: (job, job.piece.dossier) for place, job in enumerate(jobs) if job.piece.dossier}
    outcomes = {place: _without_dossier(job) for place, job in enumerate(jobs) if place not in cases}
    waiting: list[tuple[int, CodeChecks, Outcome]] = []
    if cases:
        from content_audit.gates.facts.code_checks import CodeChecks
        from content_audit.gates.facts.sources import check_sources

        for (place, (job, dossier)), of_sources in zip(
            cases.items(), check_sources([*cases.values()], run_context), strict=True
        ):
            run_context.progress("facts", place, len(jobs))
            code_checks = CodeChecks(job.piece, dossier, job.config.facts)
            by_code = _without_judge(job, code_checks, run_context)
            outcomes[place] = _joined(by_code, of_sources)
            if by_code.coverage == "full":
                waiting.append((place, code_checks, of_sources))
    if waiting:
        judged = run_context.models().map(
            lambda each: _with_judge(outcomes[each[0]], jobs[each[0]], *each[1:], run_context),
            waiting,
            lambda done, total: run_context.progress(tr("facts judge"), done, total),
        )
        outcomes.update(zip((place for place, _, _ in waiting), judged, strict=True))
    if commission := run_context.request.commission:
        from content_audit.gates.facts.correction import credited_to

        for place, outcome in outcomes.items():
            outcomes[place] = replace(outcome, findings=tuple(credited_to(commission, f) for f in outcome.findings))
    return [outcomes[place] for place in range(len(jobs))]


def _without_dossier(job: Job) -> Outcome:
    skipped = Outcome(coverage="skipped", reason=tr("no dossier"))
    cued = (
        block
        for block in job.piece.blocks
        if any(cue in block.text for cue in ("%", "cent", "cient", "illi", "illo", "out of", "de cada"))
    )
    found = [(block, match) for block in cued for match in re.finditer(_STATISTIC, block.text)]
    if len({match[0] for _, match in found}) < _STATISTICS_FOR_A_DOSSIER:
        return skipped
    from content_audit.gates.facts.rules import NO_DOSSIER

    block, match = found[0]
    return replace(
        skipped, findings=(NO_DOSSIER.at(block.locate(*match.span()), figure=match[0], path=job.piece.path),)
    )


def _without_judge(job: Job, code_checks: CodeChecks, run_context: RunContext) -> Outcome:
    """Partial when no judge will read the piece: worded claims are not verified if nobody read them."""
    by_code = Outcome(
        tuple(code_checks.findings()), details=code_checks.details(), settles_points=code_checks.reads_words
    )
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
    if not code_checks.reads_words:
        reason += tr("; in this language, code reads only digits")
    return replace(by_code, coverage="partial", reason=reason, narrowed=narrowed)


def _with_judge(
    unjudged: Outcome, job: Job, code_checks: CodeChecks, of_sources: Outcome, run_context: RunContext
) -> Outcome:
    from content_audit.gates.facts.judge.run import hear

    try:
        judge, commission = job.config.facts.judge or "", run_context.request.commission
        return _joined(hear(job, code_checks, judge, run_context.models(), commission), of_sources)
    except AuditError as error:
        return replace(unjudged, error=error)


def _joined(of_claims: Outcome, of_sources: Outcome) -> Outcome:
    both = (of_claims, of_sources)
    return replace(
        of_claims,
        findings=(*of_claims.findings, *of_sources.findings),
        details={**(of_claims.details or {}), **(of_sources.details or {})},
        coverage="partial" if any(each.coverage != "full" for each in both) else "full",
        reason="; ".join(each.reason for each in both if each.reason) or None,
        narrowed="; ".join(each.narrowed for each in both if each.narrowed) or None,
    )
