"""Bytes to text, however an editor saved them."""

import codecs
import re

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.text.source import Source

MAX_BYTES = 16 * 2**20
GUESSED_ENCODING = "windows-1252"
"""The `Source.encoding` of a file that is not Unicode throughout."""

# UTF-32 comes first: its little-endian mark starts with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_PROBE_BYTES = 4096


def decode(path: str, data: bytes) -> Source:
    """Raises `AuditError` only for what cannot be text, or is over the size limit."""
    if len(data) > MAX_BYTES:
        raise too_large(path, MAX_BYTES)
    encoding = _wide_encoding(data) or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise _not_text(path, data[: error.start].decode(encoding)) from None
        text, encoding = _decode_legacy(data), GUESSED_ENCODING
    if "\0" in text:
        raise _not_text(path, text.partition("\0")[0])
    # A file that is converted twice ends its lines in CR CR LF, and DOS editors end the file with Ctrl-Z.
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    return Source(path, text.lstrip("\ufeff").removesuffix("\x1a"), encoding)


def ascii_compatible(data: bytes) -> bytes:
    """For a search of the bytes, which is much cheaper than reading them: UTF-16 and UTF-32 become UTF-8."""
    encoding = _wide_encoding(data)
    return data.decode(encoding, "replace").encode() if encoding else data


def too_large(path: str, limit: int) -> AuditError:
    size = f"{limit // 2**20} MiB"
    return AuditError(
        tr(f"the file is over the limit of {size}", f"el archivo supera el límite de {size}"),
        fix=tr(
            "Split it, or move embedded images and data to files of their own.",
            "Divídelo, o lleva las imágenes y los datos incrustados a archivos propios.",
        ),
        path=path,
    )


def _wide_encoding(data: bytes) -> str | None:
    if marked := next((name for mark, name in _MARKS if data.startswith(mark)), None):
        return marked
    probe = data[:_PROBE_BYTES]
    if b"\0" not in probe:
        return None
    # Without a mark, UTF-16 shows in the zero that comes with each ASCII character, always on one side.
    even, odd = probe[::2].count(0), probe[1::2].count(0)
    if max(even, odd) * 4 < len(probe) or min(even, odd) * 10 > max(even, odd):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _decode_legacy(data: bytes) -> str:
    """Whatever is valid UTF-8 stays so: one pasted byte must not garble every other accent."""
    return re.sub("[\udc80-\udcff]+", _as_windows_1252, data.decode("utf-8", "surrogateescape"))


def _as_windows_1252(stray: re.Match[str]) -> str:
    return stray[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")


def _not_text(path: str, readable: str) -> AuditError:
    return AuditError(
        tr("the file is not text, or its encoding is damaged", "el archivo no es texto, o su codificación está dañada"),
        fix=tr("Save it as plain text in UTF-8.", "Guárdalo como texto sin formato en UTF-8."),
        path=path,
        line=readable.count("\n") + 1,
    )
