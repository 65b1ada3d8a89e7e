"""Names that the piece uses and the dossier does not."""

from collections.abc import Iterator, Sequence

from content_audit.gates.facts.reading.evidence import DossierEvidence
from content_audit.gates.facts.reading.passages import Extract, Passage
from content_audit.gates.facts.reading.prose import Prose
from content_audit.gates.facts.reading.speakers import Speaker
from content_audit.gates.facts.reading.word_keys import is_listed


def unknown_names(passages: Sequence[Passage], evidence: DossierEvidence) -> Iterator[Extract]:
    """The first use of each."""
    seen: set[str] = set()
    for passage in passages:
        for stretch in () if passage.is_title_case else names_outside(passage, passage.whole, evidence.vocabulary):
            if not seen.issuperset(words := passage.words(stretch)):
                seen.update(words)
                yield Extract(passage, stretch)


def names_outside(
    prose: Prose, stretch: range, vocabulary: frozenset[str], speakers: Sequence[Speaker] = ()
) -> Iterator[range]:
    """A word that opens a sentence counts as a name only when it is one of the speakers'."""
    for name in prose.names_in(stretch):
        parts = [index for index in range(name.first, min(name.stop, stretch.stop)) if prose.key(index)]
        # In "Hospital Torrelumbre" the second word is the name.
        distinctive = [index for index in parts if not is_listed(prose.key(index))] or parts
        held = (prose.tokens.word(index) in vocabulary or prose.key(index) in vocabulary for index in distinctive)
        if not all(held) and (name.sure or any(speaker.is_at(prose, name.first) for speaker in speakers)):
            yield name.stretch
