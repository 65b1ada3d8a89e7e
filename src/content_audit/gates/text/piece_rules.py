"""Runs the default rules on one piece: leftovers, private data, conflict marks and slips."""

from collections.abc import Iterator

from content_audit.core.result import Finding
from content_audit.gates.base import Job
from content_audit.gates.text.conflicts import conflict_marks
from content_audit.gates.text.joined_prose import JoinedProse
from content_audit.gates.text.leftovers import leftovers
from content_audit.gates.text.private import private_data, sources_of
from content_audit.gates.text.slips.brackets import unpaired_brackets
from content_audit.gates.text.slips.dates import date_slips
from content_audit.gates.text.slips.doubled import doubled_words
from content_audit.gates.text.slips.link_texts import mismatched_links
from content_audit.gates.text.slips.markup import markup_slips
from content_audit.gates.text.slips.misspellings import misspellings
from content_audit.gates.text.slips.neighbours import Neighbours
from content_audit.gates.text.slips.structure import structure_slips
from content_audit.gates.text.slips.targets import target_slips
from content_audit.gates.text.slips.words import PieceWords


def piece_findings(job: Job, passages: JoinedProse, neighbours: Neighbours) -> Iterator[Finding]:
    document = job.piece.document
    yield from leftovers(passages, document)
    yield from private_data(job.piece)
    for source in sources_of(job.piece):
        yield from conflict_marks(source, document)
    if (words := PieceWords(passages, document)).have_a_dictionary():
        yield from doubled_words(words)
        yield from misspellings(words, job.config.text.known_words, neighbours)
    yield from markup_slips(passages, document)
    yield from unpaired_brackets(passages)
    yield from target_slips(document)
    yield from mismatched_links(document)
    yield from structure_slips(document, neighbours)
    yield from date_slips(passages, document)
