"""A piece's prose as one text, so that each rule searches once."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property

from content_audit.core.result import Location
from content_audit.formats.document import Block
from content_audit.text.folding import BREAK, Folded


class JoinedProse:
    """Blocks are kept apart by `BREAK`, except a transcript's cues: speech runs on from one to the next."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = blocks
        self.starts: list[int] = []
        parts, length, previous = [], 0, None
        for block in blocks:
            parts += [" " if block.kind == previous == "cue" else BREAK, block.text]
            self.starts.append(length + 1)
            length += len(block.text) + 1
            previous = block.kind
        self.text = "".join(parts)

    @cached_property
    def folded(self) -> Folded:
        return Folded(self.text)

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
