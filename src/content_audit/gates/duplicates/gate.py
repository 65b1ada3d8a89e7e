"""Compares each piece with everything that is published."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import Location
from content_audit.gates.base import Job, NearPiece, Outcome, RunContext, guarded
from content_audit.gates.duplicates.candidates import Subject
from content_audit.gates.duplicates.corpus import Corpus, consult
from content_audit.gates.duplicates.details import DuplicatesDetails
from content_audit.gates.duplicates.matches import show, strongest_first
from content_audit.gates.duplicates.metadata import IndexedText
from content_audit.gates.duplicates.name_clashes import unknown_references
from content_audit.gates.duplicates.signals import find_matches, with_meaning
from content_audit.site.piece import Piece


def check(jobs: Sequence[Job], run_context: RunContext) -> list[Outcome]:
    groups = defaultdict(list)
    for number, job in enumerate(jobs):
        groups[job.config.duplicates.also].append(number)
    outcomes: dict[int, Outcome] = {}
    for also, numbers in groups.items():
        group = [jobs[number] for number in numbers]
        try:
            judged = consult(run_context, also, partial(_judge_all, group), [job.piece for job in group])
        except AuditError as error:
            judged = [Outcome(error=error)] * len(group)
        outcomes.update(zip(numbers, judged, strict=True))
    return [outcomes[number] for number in range(len(jobs))]


def _judge_all(jobs: Sequence[Job], corpus: Corpus) -> list[Outcome]:
    label, outcomes = tr("Comparing with published pieces"), []
    for done, job in enumerate(jobs, 1):
        outcomes.append(guarded(partial(_judge, corpus=corpus), job))
        corpus.run_context.progress(label, done, len(jobs))
    return outcomes


def _judge(job: Job, corpus: Corpus) -> Outcome:
    if corpus.run_context.site.links_to_a_piece(job.piece.path):
        return Outcome()
    subject, config, run_context = (
        _subject(job.piece, job.piece.path, corpus),
        job.config.duplicates,
        corpus.run_context,
    )
    matches = find_matches(subject, config)
    narrowed = _semantic_left_out(run_context) if config.semantic and run_context.offline else None
    error = None
    if config.semantic and not narrowed:
        try:
            matches = with_meaning(matches, subject, config)
        except AuditError as failure:
            error = failure
    if any(match.state != "NEW" for match in matches):
        from content_audit.gates.duplicates.excuses import excused

        matches = strongest_first(excused(matches, subject, job))
    shown = [show(match, Location(subject.path), corpus) for match in matches]
    causes = [match for _, match in shown if match["state"] != "NEW"]
    reason = "; ".join(filter(None, (corpus.not_compared, narrowed)))
    return Outcome(
        (*(finding for finding, _ in shown), *unknown_references(subject, job.piece.document)),
        coverage="partial" if reason else "full",
        reason=reason or None,
        narrowed=narrowed,
        error=error,
        details=DuplicatesDetails(matches=causes) if causes else None,
        editions=subject.relatives.editions,
        nearest_pieces=partial(_nearest_pieces, job, run_context),
    )


def _nearest_pieces(job: Job, run_context: RunContext) -> list[NearPiece]:
    from content_audit.gates.duplicates.nearest import nearest_pieces

    config = job.config.duplicates

    def find(corpus: Corpus) -> list[NearPiece]:
        return nearest_pieces(_subject(job.piece, job.piece.path, corpus), config)

    return consult(run_context, (), find, [job.piece])


def _semantic_left_out(run_context: RunContext) -> str:
    if run_context.commit:
        return tr("meaning is not compared on a commit")
    return tr("meaning is not compared under `--offline`")


def _subject(piece: Piece, path: str, corpus: Corpus) -> Subject:
    body = piece.document.source.text[piece.document.body_start :]
    return Subject(
        path, IndexedText(piece.meta, piece.own_blocks, is_front_matter=not (body.strip() or piece.media)), corpus
    )
