"""Comments addressed to a gate, and the part of the piece that each one covers."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from content_audit.formats.document import Block, Comment, Directive
from content_audit.text.source import Source


def read_directives(
    source: Source, comments: Sequence[Comment], blocks: Sequence[Block], groups: Sequence[tuple[int, int]]
) -> Iterator[Directive]:
    """A comment that shares a line with prose covers that line. Alone, it covers the next block.

    When a list, a table, a quotation or code starts there, that is the block.
    """
    addressed = [comment for comment in comments if comment.text[:6].lower() == "audit-"]
    if not addressed:
        return
    spans = sorted(block.span() for block in blocks)
    group_spans = sorted(groups, key=lambda span: (span[0], -span[1]))
    prose_lines = {source.line_of(offset) for block in blocks for offset in _line_offsets(block)}
    for comment in addressed:
        head, reason = [*re.split(r":(?:\s|$)|(?<=[a-z]):|\s(?:--|—)\s", comment.text, maxsplit=1), ""][:2]
        verb, argument = [*head[6:].split(maxsplit=1), "", ""][:2]
        if prose_lines & {source.line_of(comment.start), source.line_of(comment.end - 1)}:
            covered = source.text.rfind("\n", 0, comment.start) + 1, _line_end(source.text, comment.end)
        else:
            covered = comment.end, _end_of_next_block(comment.end, spans, group_spans, source.text)
        where = source.locate(comment.start, comment.end)
        yield Directive(verb.lower(), argument.strip(), " ".join(reason.split()), where, *covered)


def _line_offsets(block: Block) -> Iterator[int]:
    """An offset on each line where the block has text: a run may go on over line breaks."""
    text = block.source.text
    for start, end, offset in zip(block.starts, [*block.starts[1:], len(block.text)], block.offsets, strict=True):
        if block.text[start:end].strip():
            yield from (offset + line.start() for line in re.finditer(r"[^\n]+", text[offset : offset + end - start]))


def _end_of_next_block(position: int, spans: list[tuple[int, int]], groups: list[tuple[int, int]], text: str) -> int:
    following = [
        ordered[index]
        for ordered in (groups, spans)
        if (index := bisect_left(ordered, position, key=lambda span: span[0])) < len(ordered)
    ]
    if not following:
        return position
    # A paragraph may open with a tag, and a tag holds its attributes' prose: of the two, the longer counts.
    first_line_end = _line_end(text, min(following)[0])
    return _line_end(text, max(end for start, end in following if start <= first_line_end) - 1)


def _line_end(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end
