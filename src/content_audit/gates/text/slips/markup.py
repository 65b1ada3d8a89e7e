"""Markup that did not take effect. The parser consumes what is well formed, so these marks are left in the prose."""

import re
from collections.abc import Iterator

from content_audit.core.messages import tr
from content_audit.core.result import Finding
from content_audit.formats.document import GAP, Block, Document
from content_audit.gates.text.joined_prose import JoinedProse
from content_audit.gates.text.slips import rules
from content_audit.site.addresses import is_partial
from content_audit.text.cues import present

_MARKDOWN = ("paragraph", "item", "cell", "heading")
_ADDRESS = r"(?:https?://|www\.|mailto:)[^\s()\[\]]+"
_TARGET = rf"(?:{_ADDRESS}|(?:\.{{0,2}}/|#)[\w./#-]+)"
_TEXT = r"[^\[\]()\n]{1,200}"
# In the source, around the bracket in the middle. Each has the text and the address of the link that was meant.
_MISWRITTEN = (
    rf"(?<![\w\])])\(({_TEXT})\)(?:\(({_ADDRESS}|/[\w-]+/[\w./#-]*)\)|\[({_TARGET})\])",
    rf"(?<![\w\]])\[({_TEXT})\](?:\[({_ADDRESS})[\])]|\(({_ADDRESS})\])",
)
_LINK_MARKS = ("](", ")(" + GAP, ")(/", ")[", "][", "] (" + GAP, f"{GAP}({GAP}")
_MOST_MARKS = 300
"""More of them are a listing that is not marked as code."""
_CITATION = r" ?\[(?:cite_start|cite_end|cite: ?\d[\d, -]*|web:\d+|attached_file:\d+)\]"


def markup_slips(passages: JoinedProse, document: Document) -> Iterator[Finding]:
    for block, at in _left_in_prose(passages, _LINK_MARKS, document):
        if finding := _link(block, at, document):
            yield finding
    if "[" in passages.text:
        yield from _unclosed_texts(passages)
    seen = None
    for block, at in _left_in_prose(passages, ("**", "`", "\0##"), document):
        if block is not seen and (finding := _emphasis(block, at)):
            seen = block
            yield finding
    for block, at in _left_in_prose(passages, ("* ",), document):
        offset = block.offset(at)
        if block.kind == "item" and re.compile(r"\)\* \[").match(block.source.text, offset - 1):
            where, fix = block.source.locate(offset, offset + 1), tr("Start the next item on a line of its own.")
            yield rules.MALFORMED_EMPHASIS.at(where, block.text[:at], mark="*", fix=fix)
    if present(("[cite", "[web:", "[attached_file:"), passages.text):
        for found in re.finditer(_CITATION, passages.text):
            mark, is_exact = found[0].strip(), passages.is_verbatim(*found.span())
            start = found.start() + (found[0] == " [cite_start]")
            where = passages.locate(start, found.end())
            yield rules.TRACKING_MARK.at(where, mark, mark=mark, replacement="" if is_exact else None)


def _unclosed_texts(passages: JoinedProse) -> Iterator[Finding]:
    """`[text(https://…)`, with no `]` before the address or after it."""
    for found in re.finditer(rf"\[[^\[\]()\0{GAP}]{{1,200}}\({GAP}(?![^\[\0]*\])", passages.text):
        block, at = passages.block_at(found.start())
        written = re.compile(rf"(?<!\\)\[({_TEXT}?) ?\(({_ADDRESS})\)").match(block.source.text, block.offset(at))
        if written and block.kind in _MARKDOWN:
            where, link = block.source.locate(*written.span()), f"[{written[1]}]({written[2]})"
            yield rules.MALFORMED_LINK.at(where, link, problem=tr("its brackets are wrong"), replacement=link)


def _left_in_prose(passages: JoinedProse, marks: tuple[str, ...], document: Document) -> Iterator[tuple[Block, int]]:
    """Where the writer typed one of the marks in Markdown, with no backslash or entity to say that it is meant."""
    places = []
    for mark in present(marks, passages.text):
        at = -len(mark)
        while (at := passages.text.find(mark, at + len(mark))) >= 0:
            places.append(at + mark.startswith("\0"))
    text = document.source.text
    for block, at in map(passages.block_at, sorted(places)[:_MOST_MARKS]):
        offset = block.offset(at)
        is_typed = (
            block.kind in _MARKDOWN
            and text[offset] == block.text[at].replace(GAP, "`")
            and text[offset - 1 : offset] != "\\"
        )
        if is_typed and not any(each.kind == "html" and each.start <= offset < each.end for each in document.markup):
            yield block, at


def _link(block: Block, at: int, document: Document) -> Finding | None:
    source, offset = block.source, block.offset(at)
    text, after = source.text, block.text[at:]
    line_start = text.rfind("\n", 0, offset) + 1
    brackets = tr("its brackets are wrong")
    for pattern in _MISWRITTEN:
        for found in re.compile(pattern).finditer(text, max(line_start, offset - 202), offset + 2000):
            if found.end(1) == offset:
                link = f"[{found[1]}]({found[2] or found[3]})"
                return rules.MALFORMED_LINK.at(source.locate(*found.span()), link, problem=brackets, replacement=link)
    rest = text[offset : offset + 300].partition("\n")[0]
    where, key = source.locate(offset, offset + 2), rest[:60]
    if after.startswith(GAP):
        # The closing bracket went into the code, or was left out.
        is_open = "[" in block.text[:at].rpartition("]")[2] and "]" not in after and re.search(rf"`\({_ADDRESS}", rest)
        return rules.MALFORMED_LINK.at(where, key, problem=brackets) if is_open else None
    if re.compile(rf"\]\s+\({_ADDRESS}\)").match(text, offset):
        return rules.MALFORMED_LINK.at(where, key, problem=tr("there is a space between `]` and `(`"))
    if re.match(r"\]\([^()]*(?:\{[{%]|<%|\$\{)", rest) or rest.startswith("]\\"):
        return None
    if re.match(rf"\]\(https?:// |\]\(\W?{_TARGET}|\)[\[(]{_ADDRESS}|\]\[{_ADDRESS}", rest):
        has_space = re.match(r"\]\([^()\s]+ [^()]*\)", rest) and "[" in block.text[:at]
        return rules.MALFORMED_LINK.at(where, key, problem=tr("its address has a space") if has_space else brackets)
    opening = re.search(r"(?<![\w\]\\])\[[^\[\]]{3,}$", block.text[max(0, at - 200) : at])
    if opening and re.match(r"\]\(\w+(?: [^()]+)\)", after):
        return rules.MALFORMED_LINK.at(where, key, problem=tr("it has words where its address should be"))
    if (
        opening
        and (label := re.match(r"\]\[([^\[\]]*)\](?![\[(])", after))
        and _is_undefined(opening[0], label[1], text)
        and not is_partial(document.path)
    ):
        return rules.MALFORMED_LINK.at(
            where,
            key,
            problem=tr("nothing defines `[{label}]`", label=label[1] or opening[0][1:]),
            fix=tr("Add a line such as `[label]: https://example.com`."),
        )
    return None


def _is_undefined(opening: str, label: str, text: str) -> bool:
    """`[video][fr]` is a pair of tags, and some sites include their definitions or make them."""
    has_own_definitions = re.search(r"(?m)^ {0,3}\[[^\]^]+\]: ", text)
    is_defined = f"[{label or opening[1:]}]:".lower() in text.lower()
    is_included = re.search(r"\{%-? *include|\}\}\]: ", text) or "--8<--" in text or "." in label
    is_a_link = " " in opening or bool(has_own_definitions and not re.fullmatch(r"[^\W\d]{1,5}", label))
    return is_a_link and not (is_defined or is_included or GAP in label)


def _is_meant(mark: str, text: str, at: int) -> bool:
    before, after = text[at - 1 : at], text[at + len(mark) : at + len(mark) + 1]
    if mark == "**":
        # A row of stars, a glob, Python's `**kwargs`, a power, a censored word or a note's sign.
        is_alone = text.count("**") == 1 and (before.isalnum() == after.isalnum() or at == 0)
        return is_alone or before in ("*", "/") or bool(re.match(r"\*{3}|\*\*(?:/|kw|args|\.\w)", text[at:]))
    # An apostrophe, an old-fashioned opening quote, or the character itself.
    is_an_apostrophe = before.isalpha() and re.match(r"`(?:s|t|re|ll|ve|d|m)\b", text[at:])
    return bool(is_an_apostrophe or before + after in ("()", '""') or re.match(r"`+[^`']{1,40}'(?!\w)", text[at:]))


def _is_sound_in_its_row(cell: Block, offset: int) -> bool:
    """A cell may show the character itself, and many generators let code hold the `|` that ends a cell elsewhere."""
    text = cell.source.text
    row = text[text.rfind("\n", 0, offset) + 1 : offset] + text[offset : offset + 2000].partition("\n")[0]
    return not cell.text.strip("` ") or row.count("`") % 2 == 0


def _emphasis(block: Block, at: int) -> Finding | None:
    source, offset, text = block.source, block.offset(at), block.text
    if text[at] == "#":
        if block.kind != "paragraph" or not (marks := re.match(r"#{2,6}(?=[^\W\d_])", text)):
            return None
        where = source.locate(offset, offset + marks.end())
        fix = tr("Put a space after it.")
        return rules.MALFORMED_EMPHASIS.at(where, text[:60], mark=marks[0], fix=fix, replacement=f"{marks[0]} ")
    mark = "**" if text[at] == "*" else "`"
    if _is_meant(mark, text, at) or (block.kind == "cell" and mark == "`" and _is_sound_in_its_row(block, offset)):
        return None
    where, replacement = source.locate(offset, offset + len(mark)), None
    spaced = re.compile(r"\*\*( ?)(\w[^*\n]{0,200}?)( ?)\*\*").match(source.text, offset)
    if spaced and text.count("**") == 2 and bool(spaced[1]) != bool(spaced[3]) and not text[at - 1 : at].strip():
        follows = source.text[spaced.end() : spaced.end() + 1]
        where = source.locate(*spaced.span())
        replacement = f"**{spaced[2]}**" + (spaced[3] if follows.isalnum() else "")
    return rules.MALFORMED_EMPHASIS.at(where, text[max(0, at - 20) : at + 20], mark=mark, replacement=replacement)
