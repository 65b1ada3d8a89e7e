"""Bytes to text, from the three encodings that editors save: UTF-8, UTF-16 and Windows-1252.

No library does this well enough for a commit: charset-normalizer misreads Spanish in Windows-1252, and importing ftfy
takes longer than the rest of the commit.
"""

import re

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.text.source import Source

MAX_BYTES = 16 * 2**20
GUESSED_ENCODING = "windows-1252"
"""The `Source.encoding` of a file that is not Unicode throughout."""

# A byte order mark, or the zero that comes with each of the first two characters.
_UTF_16 = re.compile(rb"(?P<le>\xff\xfe|(?:[^\0]\0){2})|(?P<be>\xfe\xff|(?:\0[^\0]){2})")


def decode(path: str, data: bytes, limit: int = MAX_BYTES) -> Source:
    """Raises `AuditError` only for what cannot be text, or is over the size limit."""
    if len(data) > limit:
        raise too_large(path, limit)
    encoding = _encoding(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise _not_text(path, data[: error.start].decode(encoding)) from None
        # Whatever is valid UTF-8 stays so: one pasted byte must not garble every other accent.
        text = re.sub("[\udc80-\udcff]+", _as_windows_1252, data.decode("utf-8", "surrogateescape"))
        encoding = GUESSED_ENCODING
    if "\0" in text:
        raise _not_text(path, text.partition("\0")[0])
    # A file that is converted twice ends its lines in CR CR LF, and DOS editors end the file with Ctrl-Z.
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    return Source(path, text.lstrip("\ufeff").removesuffix("\x1a"), encoding)


def ascii_compatible(data: bytes) -> bytes:
    """For a search of the bytes, which is much cheaper than reading them: UTF-16 becomes UTF-8."""
    encoding = _encoding(data)
    return data if encoding == "utf-8" else data.decode(encoding, "replace").encode()


def too_large(path: str, limit: int) -> AuditError:
    size = f"{limit // 2**20} MiB"
    return AuditError(
        tr("the file is over the limit of {size}", size=size),
        fix=tr("Split it, or move embedded images and data to files of their own."),
        path=path,
    )


def _encoding(data: bytes) -> str:
    return f"utf-16-{found.lastgroup}" if (found := _UTF_16.match(data)) else "utf-8"


def _as_windows_1252(stray: re.Match[str]) -> str:
    return stray[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")


def _not_text(path: str, readable: str) -> AuditError:
    return AuditError(
        tr("the file is not text, or its encoding is damaged"),
        fix=tr("Save it as plain text in UTF-8."),
        path=path,
        line=readable.count("\n") + 1,
    )
