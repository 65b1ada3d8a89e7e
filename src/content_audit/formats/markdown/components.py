"""Directives and components: MyST's, Quarto's, Pandoc's and Nuxt's, with their options and attributes."""

import re

from content_audit.core.errors import AuditError
from content_audit.formats.document import GAP, Markup
from content_audit.formats.markdown import tags
from content_audit.formats.markdown.blocks import NOTHING
from content_audit.formats.markdown.scanning import Canvas, compiled
from content_audit.formats.markdown.value_prose import prose_values
from content_audit.formats.shown_strings import is_prose, reads_as_language
from content_audit.formats.structured import load_yaml

DIRECTIVE = r" ?\{([A-Za-z][\w:-]*+)\}"
BRACES = r"\{(?:[^{}\"'\n]++|\"[^\"]{0,2000}+\"|'[^']{0,2000}+'|['\"])*+\}"
"""Attributes, whose quoted values may hold braces and line breaks."""

_PROSE_DIRECTIVES = frozenset(
    "note tip hint important warning caution danger attention error seealso admonition figure table list-table "  # noqa: SIM905
    "dropdown toggle card grid grid-item grid-item-card tab-set tab-item margin sidebar topic epigraph pull-quote "
    "glossary div container versionadded versionchanged deprecated".split()
)
_CODE_DIRECTIVE = (
    r"(?i).*(?:code|literal|math|include|toctree|example|test|plot|exec|output).*|auto.*|raw|mermaid|graphviz|dot|uml"
    r"|r|python|julia|bash|sh|sql|js|ojs|css|tex|latex|stan|bibliography"
)
_ROLES_THAT_SHOW_WORDS = ("abbr", "term", "sub", "sup", "u", "underline", "del", "strike", "sc", "smallcaps", "dfn")
_OPTION = r"\n[ \t>]*+:([\w-]++):(?:[ \t]++(.*+))?(?=\n|\Z)"
_YAML_OPTIONS = r"\n[ \t]*+(?:---|```ya?ml \[props\])[ \t]*+(\n(?:.*+\n){0,400}?)[ \t]*+(?:---|```)[ \t]*+(?=\n|\Z)"
_CELL_OPTION = r"(?m)^[ \t]*+(?:#|//|%%)\|(?: ?([\w.-]++):(?= |$))?[ \t]*+(?:- |[|>][-+]?$)?[\"']?(.*?)[\"']?$"
_BEFORE_ATTRIBUTES = r"(?:(?<![\w:])(:[a-z][a-z\d-]*+)|(?<![\w\]!\\]))(?:(\[)(?:[^\[\]\\]|\\.)*+\])?\Z"


def holds_prose(name: str, body: str) -> bool:
    """Of a directive. Extensions add their own, so one that is not known is judged by its body."""
    if name in _PROSE_DIRECTIVES:
        return True
    return not is_code(name) and reads_as_language(body)


def is_code(name: str) -> bool:
    return bool(compiled(_CODE_DIRECTIVE).fullmatch(name))


def read_directive_head(canvas: Canvas, directive: re.Match[str]) -> int:
    """Reads its argument and its options, and gives the offset at which its body starts."""
    text, name = canvas.text, directive[1]
    end = canvas.line_end(directive.end())
    argument = text[directive.end() : end]
    is_title = name in _PROSE_DIRECTIVES and name not in ("figure", "grid", "div", "container")
    if is_title or (not is_code(name) and is_prose(name, argument, canvas.found.choices)):
        tags.add_markdown(argument, canvas.base + directive.end(), canvas.found)
    while option := compiled(_OPTION).match(text, end):
        if option[2] and is_prose(f"{name}.{option[1]}", option[2], canvas.found.choices):
            tags.add_markdown(option[2], canvas.base + option.start(2), canvas.found)
        end = option.end()
    return read_yaml_options(canvas, name, end)


def read_yaml_options(canvas: Canvas, name: str, position: int) -> int:
    """The offset after the YAML that follows a component's first line. Anything else stays to be read as prose."""
    if not (options := compiled(_YAML_OPTIONS).match(canvas.text, position)):
        return position
    found = canvas.found
    try:
        loaded = load_yaml(found.source, canvas.base + options.start(1), canvas.base + options.end(1), repeats=True)
    except AuditError:
        return position
    if not isinstance(loaded.data, dict):
        return position
    found.nested.extend(prose_values(loaded, (), name, loaded.data, found.choices))
    return options.end()


def read_cell_options(canvas: Canvas, start: int, end: int) -> None:
    """The captions and alt text of a code cell in Quarto or R Markdown, from after its opening fence."""
    text, found, name = canvas.text, canvas.found, ""
    tags.read_strings(text[start : canvas.line_end(start)], canvas.base + start, found, "cell")
    for option in compiled(_CELL_OPTION).finditer(text, start, end):
        name = option[1] or name
        if name != "label" and is_prose(f"cell.{name}", option[2], found.choices):
            tags.add_markdown(option[2], canvas.base + option.start(2), found)


def read_role(canvas: Canvas, start: int) -> int | None:
    """MyST's {ref}`the words <a-target>`. Most roles hold only a target."""
    if not (role := compiled(r"\{([A-Za-z][\w:-]*+)\}`([^`\n]++)`(?!`)").match(canvas.text, start)):
        return None
    target = compiled(r" ?<[^<>]*+>\Z").search(role[2])
    if not (target or role[1] in _ROLES_THAT_SHOW_WORDS):
        canvas.found.markup.append(Markup("code_span", canvas.base + start, canvas.base + role.end()))
        return canvas.mask(start, role.end(), GAP)
    canvas.mask(start, role.start(2), NOTHING)
    return canvas.mask(role.start(2) + target.start() if target else role.end(2), role.end(), NOTHING)


def read_attribute_list(canvas: Canvas, start: int, end: int) -> int:
    """With what it belongs to: Pandoc's `[a span]{.class}`, or Nuxt's `:name[a label]{key="value"}`."""
    text, name, inline = canvas.text, "", NOTHING
    if not text[start - 1].isspace() and (
        owner := compiled(_BEFORE_ATTRIBUTES).search(text, max(0, start - 200), start)
    ):
        name = (owner[1] or "")[1:]
        if owner[2] and (name or text[start + 1] != ":"):
            canvas.mask(owner.start(), owner.end(2), NOTHING)
            canvas.mask(start - 1, start, NOTHING)
        elif name:
            canvas.mask(owner.start(), start, inline := GAP)
    tags.read_strings(text[start:end], canvas.base + start, canvas.found, name)
    return canvas.hide(start, end, inline)
