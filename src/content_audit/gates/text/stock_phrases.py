"""The bundled lists of phrases that fill space."""

from collections.abc import Iterator

from content_audit.core.result import Finding
from content_audit.gates.base import Job
from content_audit.gates.text.joined_prose import JoinedProse
from content_audit.gates.text.request_rules import STOCK_PHRASE
from content_audit.lang import word_lists
from content_audit.text.folding import fold
from content_audit.text.patterns import find_phrase, without_overlaps

_OPENING_QUOTES = '"“«‘'


def stock_phrases(job: Job) -> Iterator[Finding]:
    """Not in a quotation or a transcript: those words are someone else's, or were already said."""
    prose = JoinedProse([block for block in job.piece.blocks if not block.quoted and block.kind != "cue"])
    phrases = word_lists.words("stock_phrases").difference(map(fold, job.config.text.known_words))
    for start, end in without_overlaps([span for phrase in phrases for span in find_phrase(phrase, prose.folded)]):
        if prose.text[start - 1] not in _OPENING_QUOTES:
            words = prose.text[start:end]
            yield STOCK_PHRASE.at(prose.locate(start, end), fold(words), words=words)
