"""Edited text back into a user's file, saved the way that it was."""

import re
import stat
from difflib import SequenceMatcher
from pathlib import Path

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.storage import write_atomically
from content_audit.text.decoding import GUESSED_ENCODING, decode

_LINE = re.compile(r"[^\r\n]*(?:\r{0,2}\n|\r)|[^\r\n]+")


def editable(path: str, data: bytes) -> str:
    """The text with LF for every line end, a lone CR included."""
    return decode(path, data).text.replace("\r", "\n")


def saved_as(path: str, original: bytes, text: str) -> bytes:
    """`text` is an edit of `editable`. The lines that it keeps keep their bytes, and the others follow their lead."""
    encoding = decode(path, original).encoding
    legacy = encoding == GUESSED_ENCODING
    codec = "utf-8" if legacy else encoding
    raw = original.decode(codec, "surrogateescape")
    marks = raw[: len(raw) - len(raw.lstrip("\ufeff"))]
    saved = _LINE.findall(raw[len(marks) :].removesuffix("\x1a"))
    line_end = max(("\n", "\r\n", "\r"), key=lambda end: sum(line[len(line.rstrip("\r\n")) :] == end for line in saved))
    old, new = _LINE.findall(editable(path, original)), _LINE.findall(text)
    parts = [marks.encode(codec)]
    for change, old_start, old_end, start, end in SequenceMatcher(None, old, new).get_opcodes():
        if change == "equal":
            parts.append("".join(saved[old_start:old_end]).encode(codec, "surrogateescape"))
        else:
            parts.append(_encoded(path, "".join(new[start:end]).replace("\n", line_end), encoding))
    return b"".join(parts)


def overwrite(file: Path, data: bytes) -> None:
    """Whole or not at all. A link stays a link, and the file keeps its permissions."""
    file = file.resolve()
    mode = stat.S_IMODE(file.stat().st_mode) if file.exists() else None
    write_atomically(file, data)
    if mode is not None:
        file.chmod(mode)


def _encoded(path: str, text: str, encoding: str) -> bytes:
    try:
        return text.encode(encoding)
    except UnicodeEncodeError as error:
        character = ascii(text[error.start]) if encoding != GUESSED_ENCODING else f"`{text[error.start]}`"
        raise AuditError(
            tr("{character} cannot be written in {encoding}", character=character, encoding=encoding),
            fix=tr("Save the file as UTF-8, or leave that out."),
            path=path,
        ) from None
