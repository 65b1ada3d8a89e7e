"""The rules that need no list from the configuration, run on one piece."""

from collections.abc import Iterator

from content_audit.core.result import Finding
from content_audit.gates.base import Job
from content_audit.gates.text.conflicts import conflict_marks
from content_audit.gates.text.joined_prose import JoinedProse
from content_audit.gates.text.leftovers import leftovers
from content_audit.gates.text.private import private_data, sources_of


def piece_findings(job: Job, passages: JoinedProse) -> Iterator[Finding]:
    yield from leftovers(passages)
    yield from private_data(job.piece)
    for source in sources_of(job.piece):
        yield from conflict_marks(source, job.piece.document)
