"""Secrets and personal numbers are masked when a file is read, so that nothing later can repeat them.

A mask is as long as what it hides, so every offset, line and column still holds.
"""

import re
from string import ascii_lowercase

from content_audit.text.decoding import decode
from content_audit.text.embedded import without_embedded
from content_audit.text.private.numbers import personal_numbers
from content_audit.text.private.secrets import secrets
from content_audit.text.source import Hidden, Source


def decode_masked(path: str, data: bytes) -> Source:
    """For every file whose text a report, an index or a model may get."""
    return masked(decode(path, data))


def masked(source: Source) -> Source:
    text = source.text
    written = without_embedded(text)  # By chance, enough base64 holds something that looks like a key.
    found = sorted([*secrets(written), *personal_numbers(written)], key=lambda each: (each.start, -each.end))
    if not found:
        return source
    places: list[Hidden] = []
    for place in found:
        if not places or place.start >= places[-1].end:
            places.append(place)
    places = sorted([*places, *_other_copies(text, places)], key=lambda each: each.start)
    parts, position = [], 0
    names: dict[str, int] = {}
    for place in places:
        value = text[place.start : place.end]
        parts += [text[position : place.start], _mask(text, place, names.setdefault(value, len(names)))]
        position = place.end
    return Source(source.path, "".join(parts) + text[position:], source.encoding, text, tuple(places))


def hidden(text: str) -> str:
    """For text that did not come from `decode_masked`, such as a program's output."""
    return masked(Source("", text)).text


def _other_copies(text: str, places: list[Hidden]) -> list[Hidden]:
    """Some are known by the words before them, and may be written again without those."""
    taken, copies = bytearray(len(text)), []
    for place in places:
        taken[place.start : place.end] = b"\1" * (place.end - place.start)
    for value, place in {text[place.start : place.end]: place for place in places}.items():
        start = 0
        while (start := text.find(value, start)) >= 0:
            end = start + len(value)
            if 1 not in taken[start:end]:
                taken[start:end] = b"\1" * len(value)
                copies.append(place._replace(start=start, end=end))
            start = end
    return copies


def _mask(text: str, place: Hidden, number: int) -> str:
    """It ends in a tag of its own, so that `Source.revealed` can tell two masks apart."""
    value = text[place.start : place.end]
    if value.isdigit() and re.search(r'(?:=|":) *$', text[max(0, place.start - 4) : place.start]):
        return str(number).rjust(len(value), "9")  # In TOML and JSON it must stay a number.
    tag = ascii_lowercase[number % 26]
    while number := number // 26:
        tag += ascii_lowercase[number % 26]
    # A key's lines may be inside a quotation, a list or a string, whose marks and escapes stay.
    body = re.sub(r"(\\[rn/])|[\w+/=~.-]", lambda found: found[1] or "•", value)
    return body[: -len(tag)] + tag
