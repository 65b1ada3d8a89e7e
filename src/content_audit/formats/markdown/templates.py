"""The tags, variables and comments of Hugo, Liquid, Tera, Jinja and Nunjucks."""

import re

from content_audit.formats.document import GAP, Link
from content_audit.formats.markdown import tags
from content_audit.formats.markdown.blocks import NOTHING
from content_audit.formats.markdown.scanning import BLANK_LINE, Canvas, compiled

_CODE_TAGS = frozenset(
    "highlight codeblock code sourcecode prism mermaid katex math latex plantuml chart goat "  # noqa: SIM905
    "javascript stylesheet schema".split()
)
_KEYWORDS = frozenset(
    "and or not in is if else with range block contains as of new void typeof instanceof await async".split()  # noqa: SIM905
)
_CONDITIONS = ("if", "elsif", "elif", "unless", "case", "when")
"""Their strings are compared, not shown."""
_COMMENT_ENDS = {"{{": r"\*/ ?-?\}\}", "{#": r"-?#\}", "{%": r"%\}", "{:": r"\{:/(?:comment)?\}"}
_PAGE = r"\W+(?:(?:rel)?ref\s+\"|(?:link|post_url)\s+(?=[^\s]+\s*-?%\}))([^\s\"{}=%]+)[\s\"%]"


def read_comment(canvas: Canvas, start: int) -> int | None:
    """Kramdown's and MDX's comments are written in braces too."""
    opener = compiled(r"\{\{-? ?/\*|\{ ?/\*|\{#[\s-]|\{% ?#|\{::comment\}").match(canvas.text, start)
    return canvas.comment_from(opener, _COMMENT_ENDS.get(opener[0][:2], r"\*/\s?\}")) if opener else None


def read_variable(canvas: Canvas, start: int) -> int | None:
    text = canvas.text
    if holds_words(text, start) or not (closer := canvas.closer(r"\}\}", start, BLANK_LINE)):
        return None
    is_site_root = compiled(r"\{\{ ?site\.(?:base)?url ?\}\}/").match(text, start)
    called = compiled(r"\{\{[\s-]*+(\w++)\(").match(text, start)
    tags.read_attributes(
        text[start : closer.end()], canvas.base + start, canvas.found, called[1] if called else "", is_image=False
    )
    return canvas.mask(start, closer.end(), NOTHING if is_site_root else GAP)


def holds_words(text: str, start: int) -> bool:
    """Whether the braces at `start` open a phrase. No expression starts with two names in a row."""
    words = compiled(r"\{\{?\s*+[¿¡]?([^\W\d_]++)\s++([^\W\d_]++)(?![=(]|\.\w)").match(text, start)
    return bool(words and _KEYWORDS.isdisjoint(words.groups()))


def read_tag(canvas: Canvas, opener: re.Match[str]) -> int | None:
    text, start, is_hugo = canvas.text, opener.start(), opener[0] != "{%"
    if not (
        closer := canvas.closer(r"[>%]\}\}" if is_hugo else r"%\}", opener.end(), BLANK_LINE, re.escape(opener[0]))
    ):
        return None
    end = closer.end()
    named = compiled(r"[\s-]*+([\w-]*)").match(text, opener.end())
    name = named[1] if named else ""
    if name == "comment" or name in _CODE_TAGS:
        opening = rf"\{{\{{[<%]\s*{name}\b" if is_hugo else rf"\{{%-?\s*{name}\b"
        closing = rf"\{{\{{[<%]\s*/\s*{name}\s*[>%]\}}\}}" if is_hugo else rf"\{{%-?\s*end(?:{name})?\s*-?%\}}"
        if last := canvas.closer(closing, end, opening):
            return (
                canvas.comment(start, end, *last.span()) if name == "comment" else canvas.hide(start, last.end(), GAP)
            )
    if name in ("raw", "endraw"):
        if name == "raw" and (last := canvas.next(r"\{%-?\s*endraw", end)):
            canvas.raw_until = last.start()
        on_fence = text.startswith(("```", "~~~"), end) or text.endswith(("```", "~~~"), 0, start)
        return canvas.hide(start, end, "\n" if on_fence else NOTHING)
    if name in ("ref", "relref", "link", "post_url") and (page := compiled(_PAGE).match(text, start, end)):
        canvas.found.links.append(Link("wikilink", page[1], canvas.base + start, canvas.base + end))
    _read_arguments(canvas, start, end, name)
    # What is indented straight below a tag is its content, not code.
    if canvas.fills_line(start, end) and compiled(r"[ \t]*\n(?: {4}| *\t)").match(text, end):
        canvas.nesting.append(end)
    return canvas.hide(start, end, GAP)


def _read_arguments(canvas: Canvas, start: int, end: int, name: str) -> None:
    if name not in _CONDITIONS:
        arguments, is_image = canvas.text[start:end], name in ("figure", "img")
        tags.read_attributes(arguments, canvas.base + start, canvas.found, name, is_image=is_image)
