"""The marks that git leaves in a file whose merge was not finished."""

import re
from collections.abc import Iterator

from content_audit.core.result import Finding
from content_audit.formats.document import Document
from content_audit.gates.text import rules
from content_audit.text.cues import present
from content_audit.text.source import Source

# A formatter turns the last mark into nested quotations, and may escape the first.
_MARK = r"(?m)^(?:(?:\\?<){7}(?: \S.*)?|>{7} \S.*|(?:> ){7}(?:[0-9a-f]{7,40}\b.*|[\w./-]+))$"
_COMMIT = r"[0-9a-f]{40}"
_ABOUT_MERGING = r"(?i)conflict|merg|fusi[oó]n|\bgit\b|rebas|konflikt|conflit|конфликт|冲突|衝突|競合|コンフリクト|충돌"


def conflict_marks(source: Source, document: Document) -> Iterator[Finding]:
    """One finding for each conflict, or for a last mark that was left on its own."""
    text, is_open = source.text, False
    if not present(("<<<<<<<", ">>>>>>>", "> > > > > > > ", "\\<\\<\\<"), text):
        return
    for found in re.finditer(_MARK, text):
        opens = found[0][0] != ">"
        if (opens or not is_open) and not (source is document.source and _is_example(found, document)):
            yield rules.CONFLICT_MARKS.at(source.locate(*found.span()), found[0])
        is_open = opens


def _is_example(found: re.Match[str], document: Document) -> bool:
    """Git also writes its marks into code blocks. They are an example there when the piece speaks of merging."""
    text, at = found.string, found.start()
    in_code = any(each.start <= at < each.end for each in document.markup if each.kind in ("code_block", "code_span"))
    opened = re.findall(r"(?i)<(/?)(?:pre|code)\b|\{[{%][<%-]? *(/|end)?(?:highlight|code|raw)", text[:at])
    if not (in_code or (opened and not any(opened[-1]))):
        return False
    is_from_a_merge = re.search(rf"(?m)^>{{7}} {_COMMIT}$", text[at:])
    return not is_from_a_merge or any(re.search(_ABOUT_MERGING, block.text) for block in document.blocks)
