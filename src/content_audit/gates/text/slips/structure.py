"""Repeated items and paragraphs, empty sections, and a heading that repeats the title."""

import re
from collections import Counter
from collections.abc import Iterator

from content_audit.core.result import Finding
from content_audit.formats.document import Block, Document, Link
from content_audit.gates.text.slips import rules
from content_audit.gates.text.slips.neighbours import Neighbours
from content_audit.text.folding import fold

_ITEM_WORDS, _PARAGRAPH_WORDS = 3, 8
_NEIGHBOURS = 8
_LONGEST_HEADING, _CAPTION_LEVEL = 10, 5
_BULLET = re.compile(r"(\s*)(?:[-*+]|\d+[.)]) +")
_SHOW_ONE_TITLE = ("Docusaurus", "MkDocs", "VitePress", "mdBook")


def structure_slips(document: Document, neighbours: Neighbours) -> Iterator[Finding]:
    repeats = {finding.line: finding for finding in (*_links_listed_twice(document), *_repeats(document))}
    yield from repeats.values()
    yield from _empty_sections(document)
    heading = _opening_heading(document)
    if heading and fold(heading.text) == fold(document.meta.title) and _prints_the_title(document.path, neighbours):
        yield rules.REPEATED_TITLE.at(heading.locate())


def _lines_of(block: Block) -> tuple[int, int]:
    """The source offsets of the whole lines that hold the block."""
    text, (start, end) = block.source.text, block.span()
    line_end = "\n" if "\n" in text else "\r"
    stop = text.find(line_end, end)
    return text.rfind(line_end, 0, start) + 1, len(text) if stop < 0 else stop


def _repeats(document: Document) -> Iterator[Finding]:
    blocks = [block for block in document.blocks if block.kind in ("item", "paragraph")]
    counts = Counter([block.text for block in blocks])
    if len(counts) == len(blocks):
        return
    text, blocks = document.source.text, [block for block in blocks if counts[block.text] > 1 and not block.quoted]
    in_a_section = Counter([(block.section, block.text) for block in blocks])
    copies: dict[tuple[str, str, str], list[Block]] = {}
    for block in blocks:
        if in_a_section[block.section, block.text] > 1:
            lines = text[slice(*_lines_of(block))]
            bullet = _BULLET.match(lines)
            written = (bullet[1] + lines[bullet.end() :] if bullet else lines).rstrip()
            copies.setdefault((block.section, block.text, written), []).append(block)
    for (_, _, written), (first, *others) in copies.items():
        if len(others) == 1 and _is_repeated(first, others[0], written, document):
            line = document.source.line_of(first.offsets[0])
            yield rules.REPEATED_BLOCK.at(others[0].locate(), written, line=line)


def _links_listed_twice(document: Document) -> Iterator[Finding]:
    """In a list of links, the same page under the same title or nearly, also in another subsection."""
    source = document.source
    seen: dict[str, tuple[Link, set[str]]] = {}
    items = [link for link in document.links if source.text[link.start - 3 : link.start] in ("\n* ", "\n- ")]
    if len({link.target for link in items}) == len(items):
        return
    targets = Counter([link.target for link in document.links])
    for link in items:
        if targets[link.target] != 2:
            continue
        if source.text[link.end : link.end + 2].strip(".") in ("", "\n", "\n\n", "\n*", "\n-"):
            title = fold(source.text[link.start + 1 : link.end].partition("](")[0])
            words = set(re.findall(r"\w+", title))
            first, known = seen.setdefault(link.target, (link, words))
            is_alike = len(words & known) >= _ITEM_WORDS and (words <= known or known <= words)
            if first is not link and is_alike and not re.search(r"\n##? ", source.text[first.end : link.start]):
                yield rules.REPEATED_BLOCK.at(
                    source.locate(link.start, link.end), title, line=source.line_of(first.start)
                )


def _is_repeated(first: Block, second: Block, written: str, document: Document) -> bool:
    """Steps, tabs and examples say the same thing about different code, or under different parents."""
    between = document.source.text[_lines_of(first)[1] : _lines_of(second)[0]]
    words = len(first.text.split())
    if written.lstrip().startswith(("<td", "<th")):
        return False
    if first.kind == "paragraph":
        is_long = words >= (_PARAGRAPH_WORDS if between.strip() else _ITEM_WORDS)
        return is_long and not re.search(r"(?m)^(?: {4}|\s*(?:[<:{#|]|```|~~~|===))", between)
    indent = len(written) - len(written.lstrip())
    leaves_the_list = rf"(?m)^(?! {{{indent}}}(?:\s|[-*+] |\d+[.)] ))[ \t]*\S|```"
    has_children = re.compile(rf"\s*?\n {{{indent + 1},}}\S").match(document.source.text, _lines_of(second)[1])
    is_long = words >= _ITEM_WORDS or "](" in written or not between.strip()
    return is_long and not has_children and not re.search(leaves_the_list, between)


def _empty_sections(document: Document) -> Iterator[Finding]:
    blocks, text = document.blocks, document.source.text
    for index, block in enumerate(blocks):
        if not block.level:
            continue
        following = blocks[index + 1] if index + 1 < len(blocks) else None
        if following and not 0 < following.level <= block.level:
            continue
        start, end = _lines_of(block)
        stop = _lines_of(following)[0] if following else len(text)
        # A subtitle, a link or a sentence that is set as a heading introduces nothing.
        is_a_line = (index and blocks[index - 1].level) or re.search(r"\]\(|<a |[.!]\W*$", text[start:end])
        is_a_line = is_a_line or block.text.count(" ") >= _LONGEST_HEADING
        if (
            not is_a_line
            and 1 < block.level < _CAPTION_LEVEL
            and not block.quoted
            and _shows_nothing(document, end, stop)
        ):
            yield rules.EMPTY_SECTION.at(block.locate(), fold(block.text), heading=block.text)


def _shows_nothing(document: Document, start: int, end: int) -> bool:
    text = document.source.text
    comments = sorted((each for each in document.comments if start <= each.start < end), key=lambda each: each.start)
    starts, ends = [start, *(each.end for each in comments)], [*(each.start for each in comments), end]
    shown = "".join(text[first:last] for first, last in zip(starts, ends, strict=True))
    return not re.sub(r"(?m)\A\n[-=]+$|^\[[^\]^]+\]: .*", "", shown).strip()


def _opening_heading(document: Document) -> Block | None:
    first = next((block for block in document.blocks if block.offsets[0] >= document.body_start), None)
    return first if first and first.level and document.meta.title else None


def _prints_the_title(path: str, neighbours: Neighbours) -> bool:
    """Only the theme knows. Where it does not, the pieces beside this one open with such a heading too."""
    if neighbours.site.generator_of(path).name in _SHOW_ONE_TITLE:
        return False
    count, openings = neighbours.openings(path, _NEIGHBOURS)
    headings = ((_opening_heading(each), each.meta.title) for each in openings)
    alike = (each for each, title in headings if each and (each.level == 1 or fold(each.text) == fold(title)))
    return all(so_far * 4 < count for so_far, _ in enumerate(alike, 1))
