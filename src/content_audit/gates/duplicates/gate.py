"""Is this piece new, beside everything that is published?"""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from content_audit.content.piece import Piece
from content_audit.errors import AuditError
from content_audit.gates.base import Job, Outcome, Scene, guarded
from content_audit.gates.duplicates.card import Text
from content_audit.gates.duplicates.library import Library, consult
from content_audit.gates.duplicates.matches import Match, show
from content_audit.gates.duplicates.names import unknown_references
from content_audit.gates.duplicates.neighbours import Subject
from content_audit.gates.duplicates.signals import find_matches, with_meaning
from content_audit.messages import tr
from content_audit.result import Location

_NEW_REUSE_WORDS = 40


def check(jobs: Sequence[Job], scene: Scene) -> list[Outcome]:
    groups = defaultdict(list)
    for number, job in enumerate(jobs):
        groups[job.config.duplicates.also].append(number)
    outcomes: dict[int, Outcome] = {}
    for also, numbers in groups.items():
        group = [jobs[number] for number in numbers]
        try:
            judged = consult(scene, also, partial(_judge_all, group), [job.piece for job in group])
        except AuditError as error:
            judged = [Outcome(error=error)] * len(group)
        outcomes.update(zip(numbers, judged, strict=True))
    return [outcomes[number] for number in range(len(jobs))]


def _judge_all(jobs: Sequence[Job], library: Library) -> list[Outcome]:
    label, outcomes = tr("Comparing with published pieces", "Comparando con lo publicado"), []
    for done, job in enumerate(jobs, 1):
        outcomes.append(guarded(partial(_judge, library=library), job))
        library.scene.progress(label, done, len(jobs))
    return outcomes


def _judge(job: Job, library: Library) -> Outcome:
    subject, config, scene = _subject(job.piece, job.piece.path, library), job.config.duplicates, library.scene
    matches = _mark_growth(find_matches(subject, config), job, library)
    narrowed = _semantic_left_out(scene) if config.semantic and scene.offline else None
    error = None
    if config.semantic and not narrowed:
        try:
            matches = with_meaning(matches, subject, config)
        except AuditError as failure:
            error = failure
    shown = [show(match, Location(subject.path), library) for match in matches]
    causes = [match for _, match in shown if match["state"] != "NEW"]
    reason = "; ".join(filter(None, (library.not_compared, narrowed)))
    return Outcome(
        (*(finding for finding, _ in shown), *unknown_references(subject, job.piece.document)),
        coverage="partial" if reason else "full",
        reason=reason or None,
        narrowed=narrowed,
        error=error,
        details={"matches": causes} if causes else None,
    )


def _semantic_left_out(scene: Scene) -> str:
    if scene.commit:
        return tr("meaning is not compared on a commit", "el significado no se compara en un commit")
    return tr("meaning is not compared under `--offline`", "el significado no se compara con `--offline`")


def _subject(piece: Piece, path: str, library: Library) -> Subject:
    return Subject(path, Text(piece.meta, piece.blocks), library)


def _mark_growth(matches: list[Match], job: Job, library: Library) -> list[Match]:
    """Reuse that has grown since the base is a fault of its own, so it is not inherited."""
    if job.base is None or not any(match.reused_words for match in matches):
        return matches
    before = find_matches(_subject(job.base, job.piece.path, library), job.config.duplicates)
    allowed = {(match.rule, match.path): match.reused_words + _NEW_REUSE_WORDS for match in before}
    return [
        match._replace(key="grown") if match.reused_words > allowed.get((match.rule, match.path), 1e9) else match
        for match in matches
    ]
