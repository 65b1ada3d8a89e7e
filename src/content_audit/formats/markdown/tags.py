"""HTML and JSX tags, and the attributes of tags and shortcodes that readers see."""

import re
from collections.abc import Iterator
from functools import lru_cache

from content_audit.formats.document import GAP, Block, Link
from content_audit.formats.markdown.blocks import NOTHING, edited, tidy
from content_audit.formats.markdown.scanning import Found, compiled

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
_IMAGES = ("img", "image", "picture", "figure")
_LABELS = ("alt", "title", "caption")
_MAYBE_LABELS = frozenset(
    "label aria-label description summary subtitle heading text content message quote placeholder".split()  # noqa: SIM905
)
"""These hold words for readers on one site and a name for the template on another."""
_ATTRIBUTE = (
    r"(?i)(?<![\w:.-])([\w:.-]++)\s*=\s*\{?"
    r"(?:\"((?:[^\"\\]++|\\.)*+)\"|'([^']*+)'|`([^`]*+)`|(?<!\{)([^\s\"'{>]++))"
)


def tag_name(tag: str) -> str:
    found = compiled(r"</?([\w.:-]*)").match(tag)
    return found[1] if found else ""


def read_tag(tag: str, offset: int, found: Found) -> None:
    if "=" in tag:
        read_attributes(tag, offset, found, is_image=tag_name(tag).lower() in _IMAGES)


@lru_cache(maxsize=1024)
def stand_in(tag: str) -> str:
    """What a tag leaves in the prose: nothing, a space, a gap, or a line break that ends the block."""
    name = tag_name(tag).lower()
    if name in _WITHIN_A_WORD:
        return NOTHING
    if name in _BETWEEN_BLOCKS:
        return "\n"
    return GAP if name == "img" or (tag.endswith("/>") and name != "br") else " "


def read_attributes(tag: str, offset: int, found: Found, *, is_image: bool) -> None:
    """Alt text, titles and captions are prose, and `href` and an image's `src` are links."""
    if "=" not in tag:
        return
    for attribute in compiled(_ATTRIBUTE).finditer(tag):
        name, group = attribute[1].lower(), attribute.lastindex or 0
        value, start = attribute[group], offset + attribute.start(group)
        if name == "href" or (name == "src" and is_image):
            target = value.replace(NOTHING, "")
            found.links.append(Link("link" if name == "href" else "image", target, start, start + len(value)))
        elif name in _LABELS or (name in _MAYBE_LABELS and (" " in value or value[:1].isupper())):
            add_label(value, start, found)


def add_label(text: str, offset: int, found: Found) -> None:
    """Words that readers see although they stand inside markup."""
    block = Block("alt", text, found.source, [0], [offset])
    if compiled(r"[&<{\]]").search(text):
        block = edited(block, _inner_markup(text))
    if tidied := tidy(block, found.links):
        found.blocks.append(tidied)


def _inner_markup(text: str) -> Iterator[tuple[int, int, str]]:
    from html import unescape

    for markup in re.finditer(r"&#?\w{1,32};|</?[a-zA-Z][^<>]*>|\{\{[^{}]*\}\}|\]\([^()]*\)", text):
        yield *markup.span(), unescape(markup[0]) if markup[0][0] == "&" else GAP
