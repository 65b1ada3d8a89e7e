"""Links whose text nearly says what their address says, as when a line is copied and only half of it is updated."""

import re
from collections.abc import Iterator

from content_audit.core.result import Finding
from content_audit.formats.document import Document
from content_audit.gates.text.slips import rules

_NAME = re.compile(r"[\w@.-]+/[\w./-]+")
_SHORTEST_NAME = 8
_NUMBERED = re.compile(r"(?:([a-z]{3,}) #?|(v| |^)(?=\d+\.\d+\.)|^(#))(\d+(?:\.\d+)*)$")


def mismatched_links(document: Document) -> Iterator[Finding]:
    source = document.source
    for link in document.links:
        end = source.text.rfind("](", link.start, link.end)
        if end < 0 or link.kind != "link":
            continue
        text = source.text[link.start + 1 : end].strip("`*_")
        if text[-1:].isdigit():
            other = _other_number(text[-40:].lower(), link.target.lower())
        else:
            other = _other_name(text.lower(), link.target.lower()) if "/" in text else None
        if other:
            yield rules.MISMATCHED_LINK.at(source.locate(link.start, link.end), link.target, text=text, other=other)


def _other_number(text: str, target: str) -> str | None:
    """Such as "Part 4" that leads to `part-3`, "v2.4.1" to `v2.3.1`, or "#512" to `pull/521`."""
    written = text.rpartition(" ")[2].lstrip("#v")
    if (written.isdecimal() and target.endswith(f"/{written}")) or written in re.findall(r"\d+(?:\.\d+)*", target):
        return None
    if not (found := _NUMBERED.search(text)):
        return None
    word, _, sign, number = found.groups()
    if "." in number:
        major = number.partition(".")[0]
        is_there = number in target or number.replace(".", "") in re.sub(r"[-_]", "", target)
        pattern = "(?!)" if is_there or word else rf"(?<![\d.])v?{major}\.\d+\.\d+(?=/?$|\.html$)"
    elif re.search(rf"(?<!\d)0*{number}(?!\d)", target):
        return None
    else:
        pattern = (
            rf"(?:pull|issues)/\d{{{len(number)}}}$"
            if sign
            else rf"\b{word}[-_]\d{{1,{len(number) + 1}}}(?=/?$|\.html$)"
        )
    other = re.search(pattern, target)
    return other[0] if other else None


def _other_name(text: str, target: str) -> str | None:
    """A repository or a path, with one letter changed or two swapped."""
    if len(text) < _SHORTEST_NAME or text in target or not _NAME.fullmatch(text):
        return None
    for start in (found.end() for found in re.finditer("/", target)):
        other = target[start : start + len(text)]
        differing = [pair for pair in zip(text, other, strict=False) if pair[0] != pair[1]]
        is_a_slip = len(differing) == 1 or (len(differing) <= 3 and sorted(text) == sorted(other))
        if is_a_slip and len(other) == len(text) and all(a.isalpha() and b.isalpha() for a, b in differing):
            return other
    return None
