"""Applies findings' exact replacements to a file, and keeps every other byte."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from content_audit.core.result import Finding
from content_audit.text.decoding import GUESSED_ENCODING
from content_audit.text.private import decode_masked
from content_audit.text.source import Source

# What decoding turns into fewer characters.
_LONGER_LINE_END = re.compile(r"\r{1,2}\n")


class FixEdit(NamedTuple):
    """`start` and `end` are offsets in `Source.text`."""

    start: int
    end: int
    text: str
    finding: Finding


def edits_for(source: Source, findings: Iterable[Finding]) -> list[FixEdit]:
    """In order. Of two that touch the same text, only the first is here: check again, and the other may remain."""
    wanted = [
        FixEdit(source.offset_of(f.line, f.column), source.offset_of(f.end_line, f.end_column), f.replacement, f)
        for f in findings
        if f.path == source.path and f.replacement is not None and f.end_line and f.end_column
    ]
    edits: list[FixEdit] = []
    for edit in sorted(wanted, key=lambda edit: edit[:2]):
        if not edits or edit.start >= edits[-1].end:
            edits.append(edit._replace(text=source.revealed(edit.text)))
    return edits


def apply_fixes(path: str, data: bytes, findings: Iterable[Finding]) -> tuple[bytes, list[FixEdit]]:
    """`findings` must come from exactly these bytes. A replacement that the file's encoding lacks is left out."""
    source = decode_masked(path, data)
    codec = "utf-8" if source.encoding == GUESSED_ENCODING else source.encoding
    # A byte that is not UTF-8 is one character here, as it is in `source`.
    raw = data.decode(codec, "surrogateescape")
    marks = len(raw) - len(raw.lstrip("\ufeff"))
    ends = list(_LONGER_LINE_END.finditer(raw))

    def in_raw(offset: int) -> int:
        offset += marks
        for end in ends:
            if end.start() >= offset:
                break
            offset += len(end[0]) - 1
        return offset

    parts, applied, position = [], [], 0
    for edit in edits_for(source, findings):
        try:
            new = edit.text.replace("\n", ends[0][0] if ends else "\n").encode(source.encoding)
        except UnicodeEncodeError:
            continue
        parts += [raw[position : in_raw(edit.start)].encode(codec, "surrogateescape"), new]
        position = in_raw(edit.end)
        applied.append(edit)
    return b"".join([*parts, raw[position:].encode(codec, "surrogateescape")]), applied
