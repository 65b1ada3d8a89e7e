"""A piece's prose as one text, so that each rule searches once."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import filterfalse

from content_audit.core.result import Location
from content_audit.formats.document import Block
from content_audit.text.folding import BREAK, Folded, fold, has_look_alikes

# Bytes are split several times faster than text. A word that touches a digit, a slash or the like stays joined to it.
_SPACED = bytes(32 if chr(byte) in '\0!"(),.:;?[]*' else byte for byte in range(256)).lower()
_ONLY_LETTERS = bytes(byte if bytes([byte]).isalpha() else 32 for byte in range(256))


class JoinedProse:
    """Blocks are kept apart by `BREAK`, except a transcript's cues: speech runs on from one to the next."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = blocks
        self.starts: list[int] = []
        parts, start, previous = [], 1, None
        for block in blocks:
            kind, text = block.kind, block.text
            parts.append(" " if kind == previous == "cue" else BREAK)
            parts.append(text)
            self.starts.append(start)
            start += len(text) + 1
            previous = kind
        self.text = "".join(parts)

    @cached_property
    def folded(self) -> Folded:
        return Folded(self.text)

    @cached_property
    def encoded(self) -> bytes:
        return self.text.encode("utf-8", "replace")

    @cached_property
    def words(self) -> list[bytes]:
        """In UTF-8, with ASCII in lower case."""
        return self.encoded.translate(_SPACED).split()

    @cached_property
    def distinct_words(self) -> set[bytes]:
        return set(self.words)

    @cached_property
    def unusual_words(self) -> str:
        """Those with anything but ASCII letters, folded and in no order."""
        return self.folded.text if self._has_look_alikes else fold(self._not_plain)

    def may_have(self, phrase: str) -> bool:
        """False if `folded` surely lacks it as whole words. Most pieces are then neither folded nor searched."""
        for word in _letter_runs_of_phrase(phrase):
            if word not in self.distinct_words and word not in self._other_letter_runs:
                return self._has_look_alikes
        return True

    @cached_property
    def _has_look_alikes(self) -> bool:
        return has_look_alikes(self._not_plain)

    @cached_property
    def _not_plain(self) -> str:
        words = filterfalse(bytes.isalpha, self.distinct_words)
        return b" ".join(words).decode()

    @cached_property
    def _other_letter_runs(self) -> set[bytes]:
        return _letter_runs(self.unusual_words)

    def block_at(self, offset: int) -> tuple[Block, int]:
        """The block that holds an offset of `text`, and the offset within it."""
        index = bisect_right(self.starts, offset) - 1
        return self.blocks[index], offset - self.starts[index]

    def locate(self, start: int, end: int) -> Location:
        (first, begin), (last, stop) = self.block_at(start), self.block_at(end - 1)
        if first is last:
            return first.locate(begin, stop + 1)
        tail = last.locate(stop, stop + 1)
        return first.locate(begin)._replace(end_line=tail.end_line, end_column=tail.end_column)

    def is_verbatim(self, start: int, end: int) -> bool:
        """Whether the source holds just these words there, with no markup that a replacement would break."""
        block, begin = self.block_at(start)
        offset = block.offset(begin)
        return block.source.text[offset : offset + end - start] == self.text[start:end]


def _letter_runs(folded: str) -> set[bytes]:
    return set(folded.encode("ascii", "replace").translate(_ONLY_LETTERS).split())


@cache
def _letter_runs_of_phrase(phrase: str) -> set[bytes]:
    return _letter_runs(fold(phrase))
