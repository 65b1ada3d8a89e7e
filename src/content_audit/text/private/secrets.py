"""Finds private keys, and tokens whose form says which service issued them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from string import ascii_letters, digits
from zlib import crc32

from content_audit.text.cues import matches_near, present
from content_audit.text.source import Hidden

_SHORTEST, _LONGEST = 20, 4000
_SHORTEST_PART = 14
"""What a service issues has so many characters in a row with no slash, full stop or colon. Most addresses do not."""
_SHAPES = dict.fromkeys(ascii_letters + digits + "_-+=~!", "x") | dict.fromkeys("/.:", "/")
_SHAPE_OF = "".join(_SHAPES.get(chr(byte), " ") for byte in range(256)).encode()
_KEY = (
    r"-----BEGIN (?:[A-Z0-9]+ ){0,2}PRIVATE KEY(?: BLOCK)?-----"
    r"(?:(?:\\[rn]|[\s>#*\"',+]|//)*+(?:Version|Comment|Proc-Type|DEK-Info): [^\n\\]*+)*+"
    r"(?:\\[rn]|<br ?/?>|[\s>#*\"',+\\]|// )*+"
    r"((?:[A-Za-z0-9+/=]|\\/){40,}+(?:(?:\\[rn]|<br ?/?>|[\s>#*\"',\\])++(?:[A-Za-z0-9+/=]|\\/){16,}+)*+"
    r"(?:(?:(?:\\[rn]|[\s>#*\"',\\])++[A-Za-z0-9+/=]{1,15}+){1,2}(?=(?:\\[rn]|[\s>#*\"',\\])*+-----END))?)"
)
_CUT_SHORT = r"(?:\\[rn]|[\s>#])*[\[(<]?(?:\.\.\.|…|snip|redacted|truncated)"
_ONE_LINE_OF_A_KEY = 200
_MADE_UP = (
    r"(?i)example|ejemplo|sample|placeholder|redacted|dummy|changeme|replace|your[_-]?(?:api|key|token|secret|own|pass)"
    r"|(?:key|token|secret|clave)[_-]?(?:here|aqui)|[_-](?:fake|test|your|tu)[_-]|xxxxx|(.)\1{7}"
)
_NAMED_AWS_SECRET = r"(?i:secret.?access.?key|aws.?secret(?:.?key)?)\W{1,6}?([A-Za-z0-9+/]{40})"
_IN_ORDER = 7
# A key for a map or for Firebase is meant to be in the page.
_PUBLIC_USE = r"(?i)maps\.google|google\.com/maps|firebase|authDomain"
_NEARBY = 300


def secrets(text: str) -> Iterator[Hidden]:
    if "PRIVATE KEY" in text:
        for found in re.finditer(_KEY, text):
            is_cut = len(found[1]) < _ONE_LINE_OF_A_KEY and re.compile(_CUT_SHORT, re.I).match(text, found.end())
            if not is_cut and not _is_example(found[1][:64], is_key=True):
                yield Hidden("key", "", *found.span(1))
    if named := present(("ecret", "ECRET"), text):
        yield from _tokens(text, "AWS", _NAMED_AWS_SECRET, named)
    # Prose has few long words, so looking for each cue among those alone costs little.
    long_words = " ".join(set(_long_words(text)))
    found_cues = set(present(_cues(), long_words) if long_words else ())
    for service, cues, pattern in _formats() if found_cues else ():
        for cue in filter(found_cues.__contains__, cues):
            yield from _tokens(text, service, pattern, {word for word in long_words.split() if cue in word})


def _long_words(text: str) -> Iterator[str]:
    shape, part, end = text.encode("ascii", "replace").translate(_SHAPE_OF) + b" ", b"x" * _SHORTEST_PART, 0
    while (at := shape.find(part, end)) >= 0:
        start, end = shape.rfind(b" ", 0, at) + 1, shape.find(b" ", at)
        if _SHORTEST <= end - start < _LONGEST:
            yield text[start:end]


def _tokens(text: str, service: str, pattern: str, cues: Iterable[str]) -> Iterator[Hidden]:
    for found in matches_near(rf"(?a)(?<![A-Za-z0-9+]){pattern}(?![A-Za-z0-9])", text, cues):
        nearby = text[max(0, found.start() - _NEARBY) : found.end() + _NEARBY]
        if not _is_example(found[1]) and not (service == "Google" and re.search(_PUBLIC_USE, nearby)):
            yield Hidden("token", service, *found.span(1))


def _is_example(value: str, *, is_key: bool = False) -> bool:
    """Published in a manual, or typed by a person: what a service issues is random."""
    if f"{crc32(value.encode()):08x}" in _section("documented"):
        return True
    if is_key:  # Its header has long runs of one letter.
        return bool(re.search("(?i)example|ejemplo|xxxxxx", value)) or len(set(value)) < 12
    steps = "".join("+" if ord(b) - ord(a) == 1 else " " for a, b in pairwise(value.lower()))
    is_words = all(part.isalpha() and (part.islower() or part.isupper()) for part in re.split("[_.-]+", value))
    return (
        bool(re.search(_MADE_UP, value))
        or "+" * (_IN_ORDER - 1) in steps
        or len(set(value)) < min(8, len(value) // 2)
        or (is_words and len(re.findall("[_.-]", value)) > 1)
    )


@cache
def _formats() -> list[tuple[str, list[str], str]]:
    rows = (line.split(" | ") for line in _section("formats"))
    return [(service.strip(), cues.split(), pattern) for service, cues, pattern in rows]


@cache
def _cues() -> tuple[str, ...]:
    return tuple(cue for _, cues, _ in _formats() for cue in cues)


@cache
def _section(name: str) -> list[str]:
    lines = Path(__file__).with_name("secrets.txt").read_text("utf-8").partition(f"[{name}]\n")[2].partition("\n[")[0]
    return [line.partition("  #")[0] for line in lines.splitlines() if line and line[0] != "#"]
