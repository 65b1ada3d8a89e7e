"""A piece's words, for the rules about them, and whether they are in a language with a dictionary."""

import re
from collections.abc import Iterator
from functools import cached_property

from content_audit.formats.document import Block, Document
from content_audit.gates.text.joined_prose import JoinedProse
from content_audit.lang.dictionary import dictionary
from content_audit.site.addresses import language_of
from content_audit.text.language import FUNCTION_WORDS

_TELLING = {
    own: {word.encode() for word in FUNCTION_WORDS[own] - FUNCTION_WORDS[other]}
    for own, other in (("en", "es"), ("es", "en"))
}
_IN_A_PIECE, _IN_A_FEW_WORDS, _IN_A_BLOCK = 0.8, 0.5, 0.66
"""The share of the words that the dictionary must know."""
_SAMPLE_CHARACTERS, _FEW_WORDS, _ENOUGH_WORDS = 300, 20, 6
_JOINED_BEFORE = r"[\w/@#$&=+<\\~%\ufffc.]$|\w[.:'’]$|\W-$"
_JOINED_AFTER = r"[\w/@=>(\\\ufffc*]|[.:][^\s\0]|['’][^s\W]"


class PieceWords:
    def __init__(self, passages: JoinedProse, document: Document) -> None:
        self.passages, self.document = passages, document
        self.in_order, self.distinct = passages.words, passages.distinct_words
        self.language = max(_TELLING, key=lambda code: len(_TELLING[code] & self.distinct))
        self.dictionary = dictionary(self.language)

    def have_a_dictionary(self) -> bool:
        """Portuguese, for one, is full of Spanish words with one letter changed."""
        declared = language_of(self.document.path, self.document.meta)
        if declared and declared.partition("-")[0] not in _TELLING:
            return False
        sample = _plain(self.passages.text[:_SAMPLE_CHARACTERS])
        return self._are_known(sample, _IN_A_PIECE if len(sample) > _FEW_WORDS else _IN_A_FEW_WORDS)

    def is_in_language(self, block: Block, apart_from: str) -> bool:
        """Names say nothing, but a title may have no word in lower case."""
        text = block.text[: 2 * _SAMPLE_CHARACTERS]
        words = _plain(text)
        if len(words) <= _ENOUGH_WORDS:
            words = re.findall(r"\b[^\W\d_]+\b", text.lower())
        is_a_phrase = len(words) <= _ENOUGH_WORDS and any(word.encode() in _TELLING[self.language] for word in words)
        share = _IN_A_FEW_WORDS if is_a_phrase else _IN_A_BLOCK
        return self._are_known([word for word in words if word != apart_from], share)

    def _are_known(self, words: list[str], share: float) -> bool:
        return sum(map(self.dictionary.knows, words)) >= len(words) * share

    @cached_property
    def lowered(self) -> str:
        """With the same offsets."""
        return self.passages.text.replace("İ", "i").lower()

    def places(self, words: str) -> Iterator[int]:
        """Where they stand on their own: not in a path, a handle or a file's name, nor between quotation marks."""
        text, start = self.lowered, -1
        while (start := text.find(words, start + 1)) >= 0:
            end = start + len(words)
            before, after = text[max(0, start - 2) : start], text[end : end + 7]
            is_cited = re.match(r" ?[\[(]sic\b", after) or (before[-1] in "\"“«‘'" and re.match("[\"”»’']", after))
            if not (is_cited or re.search(_JOINED_BEFORE, before) or re.match(_JOINED_AFTER, after)):
                yield start

    def is_only_a_space(self, offset: int) -> bool:
        """No link or emphasis starts or ends at this space."""
        block, at = self.passages.block_at(offset)
        return block.source.text[block.offset(at - 1) + 1 : block.offset(at + 1)].isspace()


def opens_a_sentence(block: Block, at: int) -> bool:
    return not block.text[:at].rstrip(" ¿¡") or block.text[:at].endswith((". ", "? ", "! "))


def _plain(text: str) -> list[str]:
    return [word for word in text.split() if word.islower() and word.isalpha()]
