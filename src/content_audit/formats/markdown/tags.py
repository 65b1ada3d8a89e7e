"""HTML and JSX tags, and the attributes of tags and shortcodes that readers see."""

import re
from collections.abc import Iterator
from functools import lru_cache

from content_audit.formats.document import GAP, Block, Link
from content_audit.formats.markdown import jsx
from content_audit.formats.markdown.blocks import NOTHING, edited, tidy
from content_audit.formats.markdown.scanning import Found, compiled
from content_audit.formats.shown_strings import is_prose

_WITHIN_A_WORD = frozenset(
    "a abbr b bdi bdo big cite del dfn em font i ins mark q s small span strike strong u wbr".split()  # noqa: SIM905
)
_BETWEEN_BLOCKS = frozenset(
    "address article aside blockquote caption center dd details div dl dt figcaption figure footer form "  # noqa: SIM905
    "h1 h2 h3 h4 h5 h6 header hr li main nav ol option p section summary table tbody td tfoot th thead tr ul".split()
)
_WORDLESS = r"""(?: (?:class|style|id|align|href)=(?:"[^"<>]*+"|'[^'<>]*+'))*+>"""
_BLOCK_TAG = rf"\s*+</?(?:{'|'.join(sorted(_BETWEEN_BLOCKS))}){_WORDLESS}"
_INLINE_TAG = rf"\s*+</?(?:a|b|i|em|span|strong){_WORDLESS}"
LAYOUT = rf"(?:{_INLINE_TAG}){{0,3}}+(?:{_BLOCK_TAG}(?:{_INLINE_TAG})*+)++"
"""A run of tags that ends a block and shows no words. Most of the HTML in a piece is this."""
_WORDLESS_TAGS = rf"(?:\s*+</?\w++{_WORDLESS})++"
_IMAGES = ("img", "image", "picture", "figure")
_ATTRIBUTE = (
    r"(?i)(?<![\w:.-])([\w:.-]++)\s*=\s*\{?"
    r"(?:\"((?:[^\"\\]++|\\.)*+)\"|'([^']*+)'|`([^`]*+)`|(?<!\{)([^\s\"'{>]++))"
)

_VALUE = (
    r"(?:(?<![\w:.@-])([\w:.@-]*\w)(?:\s*+=\s*+|: ++))?"
    r"(?:\"((?:[^\"\\]++|\\.)*+)\"|(?<!\w)'([^']*+)'|`([^`]*+)`|(?(1)(?:(?P<script>\{)|(?<==)([^\s\"'{}>]++))|(?!)))"
)


def tag_name(tag: str) -> str:
    found = compiled(r"</?([\w.:-]*)").match(tag)
    return found[1] if found else ""


def read_tag(tag: str, offset: int, found: Found) -> None:
    if "=" in tag:
        name = tag_name(tag)
        read_attributes(tag, offset, found, name, is_image=name.lower() in _IMAGES)


@lru_cache(maxsize=1024)
def stand_in(tag: str) -> str:
    """What a tag leaves in the prose: nothing, a space, a gap, or a line break that ends the block."""
    name = tag_name(tag).lower()
    if name in _WITHIN_A_WORD:
        return NOTHING
    if name in _BETWEEN_BLOCKS:
        return "\n"
    return GAP if name == "img" or (tag.endswith("/>") and name != "br") else " "


def read_attributes(tag: str, offset: int, found: Found, name: str = "", *, is_image: bool) -> None:
    """`href` and an image's `src` are links, and the strings that read as language are prose."""
    if "=" in tag and (is_image or "href" in tag.lower()):
        for attribute in compiled(_ATTRIBUTE).finditer(tag):
            key, group = attribute[1].lower(), attribute.lastindex or 0
            if key == "href" or (key == "src" and is_image):
                target, (start, end) = attribute[group].replace(NOTHING, ""), attribute.span(group)
                found.links.append(Link("link" if key == "href" else "image", target, offset + start, offset + end))
    read_strings(tag, offset, found, name)


def read_strings(tag: str, offset: int, found: Found, name: str) -> None:
    """The values in a tag called `name`. One with no key of its own goes by that name."""
    if "\n" in tag:
        found.groups.append((offset, offset + len(tag)))
    if tag.endswith(">") and not found.choices.prose and compiled(_WORDLESS_TAGS).fullmatch(tag):
        return
    position = 0
    while value := compiled(_VALUE).search(tag, position):
        group, position = value.lastindex or 0, value.end()
        key = f"{name}.{value[1].lstrip(':').replace('.', '-')}" if value[1] else name
        start, text = value.start(group), value[group]
        if value["script"]:
            position = jsx.expression_end(tag, start) or len(tag)
            read_script(tag[start:position], offset + start, found, key)
        elif (value[1] or "").startswith(":") or text.startswith(("[{", '{"')):  # Vue's bound values, and JSON.
            read_script(text, offset + start, found, key)
        elif is_prose(key, text, found.choices):
            add_label(text, offset + start, found)


def read_script(script: str, offset: int, found: Found, name: str) -> None:
    """What a JavaScript value shows: the text of its elements or, with none, its strings."""
    if script.startswith("{") and "<" in script and (children := list(jsx.children(script, 0, len(script)))):
        for start, end in children:
            add_label(script[start:end], offset + start, found)
        return
    for key, start, end in jsx.strings(script, name):
        if is_prose(key, script[start:end], found.choices):
            add_label(script[start:end], offset + start, found)


def read_drawing(svg: str, offset: int, found: Found) -> None:
    """The captions of an inline SVG. The numbers on an axis are no prose."""
    for text in compiled(r"<(text|title|desc|foreignObject)\b[^<>]*+(?<!/)>((?:[^<]++|<(?!/?\1\b))*+)").finditer(svg):
        if is_prose("svg", text[2], found.choices):
            add_label(text[2], offset + text.start(2), found)


def add_markdown(text: str, offset: int, found: Found) -> None:
    stripped = text.lstrip()
    found.nested.append(Block("alt", stripped, found.source, [0], [offset + len(text) - len(stripped)]))


def add_label(text: str, offset: int, found: Found) -> None:
    """Words that readers see although they stand inside markup."""
    block = Block("alt", text, found.source, [0], [offset])
    if compiled(r"[&<{\]`\\]").search(text):
        block = edited(block, _inner_markup(text))
    if tidied := tidy(block, found.links):
        found.blocks.append(tidied)


def _inner_markup(text: str) -> Iterator[tuple[int, int, str]]:
    from html import unescape

    pattern = r"&#?\w{1,32};|\\[n\"']|</?[a-zA-Z][^<>]*>|\{\{[^{}]*\}\}|\$\{[^{}]*\}|\]\([^()]*\)|`[^`]+`"
    for markup in re.finditer(pattern, text):
        if markup[0][0] == "\\":
            yield *markup.span(), markup[0][1].replace("n", " ")
        else:
            yield *markup.span(), unescape(markup[0]) if markup[0][0] == "&" else GAP
