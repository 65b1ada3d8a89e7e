"""A parenthesis with no partner."""

import re
from collections.abc import Iterator

from content_audit.core.result import Finding
from content_audit.formats.document import Block
from content_audit.gates.text.joined_prose import JoinedProse
from content_audit.gates.text.slips import rules

_ALL_BUT_MARKS = bytes(byte for byte in range(256) if byte not in b"()\0")
_PROSE = ("title", "description", "heading", "paragraph", "item")
# What stands before a mark that needs no partner: a face, a list's label, or a quotation mark around it.
_FACE_OR_LABEL = r"""(?:[:;=][-'’^o]?\)?|(?:^|\s)(?:\w\.?|[\d.]{1,4}|[ivx]{1,4}|\d+[a-zº°ª]|[8BxX]-))$"""
_INTERVAL = r"\[[^\s\]]+, ?[^\s\]]+\)|\([^\s)]+, ?[^\s)]+\]"
_REACH = 6
"""An aside may run over so many paragraphs or items."""


def unpaired_brackets(passages: JoinedProse) -> Iterator[Finding]:
    text = passages.text
    marks = passages.encoded.translate(None, _ALL_BUT_MARKS).replace(b"()", b"").replace(b"()", b"")
    if not marks.strip(b"\0"):
        return
    # A transcript's cues run on, so they count as one block.
    blocks = [block for block, start in zip(passages.blocks, passages.starts, strict=True) if text[start - 1] == "\0"]
    opened: list[tuple[int, Block, int]] = []
    alone = []
    for number, (block, left) in enumerate(zip(blocks, marks.split(b"\0")[1:], strict=False)):
        for at in _unpaired(block) if left else ():
            if block.text[at] == "(":
                opened.append((number, block, at))
            elif opened and number - opened[-1][0] <= _REACH:
                opened.pop()
            else:
                alone.append((number, block, at))
    # One finding is enough for a block.
    for block, at in {number: (block, at) for number, block, at in alone + opened}.values():
        key = block.text[max(0, at - 20) : at + 20]
        yield rules.UNPAIRED_BRACKET.at(block.locate(at, at + 1), key, mark=block.text[at])


def _unpaired(block: Block) -> list[int]:
    text, opened, closed = block.text, [], []
    if block.kind not in _PROSE or block.quoted or text.endswith(("…", "...")):
        return []
    # Square brackets pair with parentheses in an interval, and in what is left of a malformed link.
    if text.count("[") != text.count("]") or re.search(_INTERVAL, text):
        return []
    for at in (found.start() for found in re.finditer("[()]", text)):
        if text[at] == "(":
            opened.append(at)
        elif opened:
            opened.pop()
        else:
            closed.append(at)
    return [at for at in closed + opened if not _is_meant(block, at)]


def _is_meant(block: Block, at: int) -> bool:
    before, mark, after = block.text[max(0, at - 6) : at], block.text[at], block.text[at + 1 : at + 2]
    offset = block.offset(at)
    if block.source.text[offset : offset + 1] != mark or block.source.text[offset - 1 : offset] == "\\":
        return True
    if before.endswith(("]", *"\"'“‘«")) and (before[-1] == "]" or after in tuple("\"'”’»")):
        return True
    if mark == ")":
        return bool(re.search(_FACE_OR_LABEL, before))
    return bool(re.search(r"[:;=][-'’]?$", before)) or after in (":", ";")
