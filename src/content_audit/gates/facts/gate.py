"""Runs the checks by code on each piece that has a dossier, and then the judge."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from content_audit.errors import AuditError
from content_audit.gates.base import Job, Outcome, Scene
from content_audit.messages import tr

if TYPE_CHECKING:
    from content_audit.gates.facts.inspection import Inspection


def check(jobs: Sequence[Job], scene: Scene) -> list[Outcome]:
    outcomes: list[Outcome] = []
    waiting: list[tuple[int, Inspection]] = []
    for place, job in enumerate(jobs):
        scene.progress("facts", place, len(jobs))
        if job.piece.dossier is None:
            outcomes.append(Outcome(coverage="skipped", reason=tr("no dossier", "sin dossier")))
            continue
        from content_audit.gates.facts.inspection import Inspection

        inspection = Inspection(job.piece, job.piece.dossier, job.config.facts)
        by_code = Outcome(tuple(inspection.findings()), details=inspection.details())
        outcomes.append(_without_judge(by_code, job, scene, inspection.reads_words))
        if outcomes[-1].coverage == "full":
            waiting.append((place, inspection))
    if waiting:
        judged = scene.models().map(
            lambda each: _with_judge(outcomes[each[0]], jobs[each[0]], each[1], scene),
            waiting,
            lambda done, total: scene.progress(tr("facts judge", "juez de facts"), done, total),
        )
        for (place, _), outcome in zip(waiting, judged, strict=True):
            outcomes[place] = outcome
    return outcomes


def _without_judge(by_code: Outcome, job: Job, scene: Scene, reads_words: bool) -> Outcome:
    """Partial when no judge will read the piece: worded claims are not verified if nobody read them."""
    narrowed = None
    if not job.config.facts.judge:
        why = tr("set `facts.judge` to have them read", "define `facts.judge` para que alguien las lea")
    elif job.piece.meta.draft:
        why = tr("no model reads a draft", "ningún modelo lee un borrador")
    elif scene.offline:
        why = tr("the judge does not run offline", "el juez no funciona sin conexión")
        narrowed = tr("`--offline` left out the facts judge", "`--offline` dejó fuera al juez de facts")
    else:
        return by_code
    reason = tr(f"worded claims were not checked: {why}", f"no se comprobaron las afirmaciones sin cifra: {why}")
    if not reads_words:
        reason += tr("; in this language, code reads only digits", "; en este idioma, el código solo lee dígitos")
    return replace(by_code, coverage="partial", reason=reason, narrowed=narrowed)


def _with_judge(by_code: Outcome, job: Job, inspection: Inspection, scene: Scene) -> Outcome:
    from content_audit.gates.facts.judge.hearing import hear

    try:
        hearing = hear(job, inspection, job.config.facts.judge or "", scene.models())
    except AuditError as error:
        return replace(by_code, error=error)
    details = (by_code.details or {}) | (hearing.details or {})
    return replace(by_code, findings=(*by_code.findings, *hearing.findings), details=details, answers=hearing.answers)
