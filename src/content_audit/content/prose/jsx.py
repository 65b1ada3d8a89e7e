"""Where a piece of JavaScript or a tag ends. MDX needs no more than that to find its prose."""

from collections.abc import Callable

from content_audit.content.prose.scanning import compiled

EndFinder = Callable[[str, int], int | None]

_SCRIPT = (
    r"(?s)[{}]|\"(?:[^\"\\\n]++|\\.)*+\"|(?<!\w)'(?:[^'\\\n]++|\\.)*+'|`(?:[^`\\]++|\\.)*+`"
    r"|/\*.*?(?:\*/|\Z)|(?<![:\w])//[^\n]*+"
)
_TAG_START = r"</?(?:[A-Za-z][\w.-]*+(?::[A-Za-z][\w.-]*+)?(?=[\s/>])|(?=>))"
_ATTRIBUTES = r"(?:[^<>{=]++|=\s*+(?:\"[^\"]*+\"|'[^']*+')?)*+"


def expression_end(text: str, start: int) -> int | None:
    """Just past the brace that closes the one at `start`."""
    depth = 0
    for token in compiled(_SCRIPT).finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if depth == 0:
            return token.end()
    return None


def statement_end(text: str, start: int) -> int | None:
    """An import or export runs to the first blank line outside its brackets."""
    depth = 0
    for token in compiled(rf"{_SCRIPT}|[()\[\]]|\n[ \t]*\n").finditer(text, start):
        depth += (token[0] in ("{", "(", "[")) - (token[0] in ("}", ")", "]"))
        if depth <= 0 and token[0][0] == "\n":
            return token.start()
    return len(text) if depth <= 0 else None


def is_tag(text: str, start: int) -> bool:
    return bool(compiled(_TAG_START).match(text, start))


def tag_end(text: str, start: int) -> int | None:
    position: int | None = start + 1
    while position and (attributes := compiled(_ATTRIBUTES).match(text, position)):
        position = attributes.end()
        if not text.startswith("{", position):
            return position + 1 if text.startswith(">", position) else None
        position = expression_end(text, position)
    return None
