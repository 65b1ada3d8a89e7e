"""The `topics` file: a Markdown list of what is covered and what is available."""

import re
from itertools import groupby
from typing import NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.formats.document import GAP, Block
from content_audit.formats.read_document import read_document
from content_audit.gates.duplicates.matches import PassageSide
from content_audit.site.policy import Policy
from content_audit.text.decoding import decode
from content_audit.text.folding import fold

_DONE = (
    r"covered|published|written|done|completed?|closed|used|posted|"
    r"(?:cubiert|publicad|escrit|hech|tratad|cerrad|usad|completad|terminad)[oa]s?"
)
_PENDING = (
    rf"(?:not|no|sin|por)\b.{{0,12}}\b(?:{_DONE}|cubrir|publicar|escribir|hacer|tratar)|"
    r"available|pending|ideas|backlog|to.?do|to (?:write|cover)|planned|upcoming|uncovered|unpublished|open|next|"
    r"disponibles?|pendientes?|proxim[oa]s|libres|propuest[oa]s"
)
_PLACEHOLDER = (
    r"\W*(?:none|nothing|empty|n/a|tbd|ninguno|nada|vacio|no (?:hay|quedan?)(?: temas)?)?"
    r"(?: (?:yet|left|pending|pendientes?|aun|todavia|por ahora))?\W*"
)
_TICKED = r"\s*(?:[-*+]|\d+[.)])\s+(?:\[[xX]\]|~~|✅)"


class Topic(NamedTuple):
    side: PassageSide
    line: str
    """As written, with its links and code."""


class Topics(NamedTuple):
    covered: list[Topic]
    available: list[Topic]


def read_topics(path: str, policy: Policy) -> Topics:
    data = _from_outside(path, policy) if policy.is_outside(path) else policy.read(path)
    # In Markdown only LF ends a line, and a dash before a no-break space starts no item.
    text = decode(path, data).text.replace("\r", "\n").replace("\xa0", " ")
    document = read_document(path, text.encode())
    if document.problem:
        raise document.problem
    topics, lines = Topics([], []), [*document.source.text.split("\n"), ""]
    sections: dict[int, list[Topic] | None] = {}
    recognised = False
    for number, group in groupby(document.blocks, key=lambda block: block.locate().line):
        first, *rest = group
        line = lines[number - 1]
        if level := _heading_level(first, line):
            sections = {above: listed for above, listed in sections.items() if above < level}
            sections[level] = _list_under(first.text, topics, next(reversed(sections.values()), None))
            recognised |= sections[level] is not None
        elif first.kind == "item" or (first.kind == "cell" and not re.fullmatch(r"[\s|:]*-[\s|:-]*", lines[number])):
            text = " | ".join(block.text for block in (first, *rest))
            listed = _list_of(line, topics, next(reversed(sections.values()), None))
            recognised |= listed is not None
            if listed is not None and (GAP in text or not re.fullmatch(_PLACEHOLDER, fold(text))):
                shown = line.strip(" -*+|") if GAP in text else text
                listed.append(Topic(PassageSide(first.locate(), shown), line))
    if not recognised:
        raise _no_headings(path)
    return topics


def _from_outside(path: str, policy: Policy) -> bytes:
    try:
        return policy.place_of(path).read_bytes()
    except OSError as error:
        cause = tr("the list of topics `{path}` cannot be read: {cause}", path=path, cause=error.strerror)
        fix = tr("Write its path from the configuration's folder, or from your home folder with `~/`.")
        raise policy.error(("duplicates", "topics"), cause, fix) from None


def _heading_level(block: Block, line: str) -> int:
    """A short line of its own, such as `**Covered**` or `Pendientes:`, works as the lowest heading."""
    is_label = block.kind == "paragraph" and len(block.text.split()) <= 5 and line.rstrip().endswith((":", "**"))
    return block.level if block.kind == "heading" else 7 * is_label


def _list_under(heading: str, topics: Topics, inherited: list[Topic] | None) -> list[Topic] | None:
    # The first telling word decides: "Ideas already covered" is the exception, so `already` is looked for first.
    found = re.search(rf"\b(?:(?P<pending>{_PENDING})|{_DONE})\b", fold(heading))
    if not found or (inherited is not None and found.end() - found.start() < len(heading) / 3):
        return inherited
    is_done = not found["pending"] or re.search(rf"\b(?:already|ya) (?:{_DONE})\b", fold(heading))
    return topics.covered if is_done else topics.available


def _list_of(line: str, topics: Topics, section: list[Topic] | None) -> list[Topic] | None:
    if re.match(_TICKED, line):
        return topics.covered
    return topics.available if section is None and re.match(r"\s*[-*+]\s+\[ \]", line) else section


def _no_headings(path: str) -> AuditError:
    return AuditError(
        tr("the list of topics has no heading that I know"),
        fix=tr("List the topics under `## Covered` and `## Available`."),
        path=path,
    )
