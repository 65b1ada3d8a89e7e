"""The header of Pelican and MultiMarkdown: `Key: value` lines with no fence, up to the first blank line."""

import re

from content_audit.core.records import KeyPath
from content_audit.formats.structured.values import Place, Structured
from content_audit.text.source import Source

_ENTRY = r"[ ]{0,3}+([\w-]++)[ \xa0]*+:(?!//)[^\S\n]*+(.*+(?:\n(?: {4}|\t)[^\S\n]*+\S.*+)*+)(?:\n|\Z)"


def read_header(source: Source) -> tuple[Structured, int] | None:
    """The values, and where the body starts. Without a `Title`, such lines are sentences with a colon."""
    text, data, repeated = source.text.replace("\r", "\n"), {}, []
    places: dict[KeyPath, Place] = {}
    position = len(text) - len(text.lstrip("\n"))
    while entry := re.compile(_ENTRY).match(text, position):
        key, value = entry[1].lower(), entry[2].rstrip()  # As Pelican reads them.
        if key in data:
            repeated.append(((key,), entry.start(1)))
        data[key] = " ".join(value.split()) or None
        places[key,] = Place(entry.start(1), entry.start(2), entry.start(2) + len(value))
        position = entry.end()
    return (Structured(source, data, lambda: places, repeated), position) if "title" in data else None
