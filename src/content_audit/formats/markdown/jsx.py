"""Where a piece of JavaScript or a tag ends. MDX needs no more than that to find its prose."""

from collections.abc import Callable, Iterator

from content_audit.formats.markdown.scanning import compiled

EndFinder = Callable[[str, int], int | None]

_SCRIPT = (
    r"(?s)[{}]|\"(?:[^\"\\\n]++|\\.)*+\"|(?<!\w)'(?:[^'\\\n]++|\\.)*+'|`(?:[^`\\]++|\\.)*+`"
    r"|/\*.*?(?:\*/|\Z)|(?<![:\w])//[^\n]*+"
)
_TAG_START = r"</?(?:[A-Za-z][\w.-]*+(?::[A-Za-z][\w.-]*+)?(?=[\s/>])|(?=>))"
_ATTRIBUTES = r"(?:[^<>{=]++|=\s*+(?:\"[^\"]*+\"|'[^']*+')?)*+"
_NAME = r"[\w$]++"
_IMPORT = (
    rf"import\s*+(?:(?:type )?(?:{_NAME}\s*+,?\s*+)?(?:\*\s*+as\s++{_NAME}|\{{[^{{}}]{{0,2000}}+\}})?\s*+from\s*+)?"
    r"['\"][^'\"\n]++['\"](?= *+(?:[;/\n]|with|assert|\Z)).*"
)
_EXPORT = (
    rf"export\s+(?:(?:const|let|var)\s+(?:{_NAME}\s*[=:]|[{{\[])|(?:default\s+)?(?:(?:async\s+)?function\b|class\s+[A-Z])"
    r"|default\s+[\w$.]*+ ?(?:[;({\[<=\n]|\Z)|[{*])"
)
_CODE_PARENTS = ("{", "code", "pre", "style", "script")


def is_module(text: str, start: int) -> bool:
    return bool(compiled(_IMPORT if text[start] == "i" else _EXPORT).match(text, start))


def expression_end(text: str, start: int) -> int | None:
    """Just past the brace that closes the one at `start`."""
    depth = 0
    for token in compiled(_SCRIPT).finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if depth == 0:
            return token.end()
    return None


def statement_end(text: str, start: int) -> int | None:
    """An import ends with its line, unless more code follows. That runs to the first blank line outside brackets."""
    line = compiled(_IMPORT).match(text, start) if text[start] == "i" else None
    if line and not compiled(r"\n\s*(?:/[/*]|const |let )").match(text, line.end()):
        return line.end()
    depth = 0
    for token in compiled(rf"{_SCRIPT}|[()\[\]]|\n[ \t]*\n").finditer(text, start):
        depth += (token[0] in ("{", "(", "[")) - (token[0] in ("}", ")", "]"))
        if depth <= 0 and token[0][0] == "\n":
            return token.start()
    return len(text) if depth <= 0 else None


def strings(script: str, name: str) -> Iterator[tuple[str, int, int]]:
    """The strings in a value called `name`, each with its dotted key. Those of a function are its own affair."""
    names, key, calls = [name], "", 0
    for token in compiled(rf"(?s)(?<![\w$-])[\"']?([\w$-]++)[\"']?\s*+:|[\[\](),]|=>|{_SCRIPT[4:]}").finditer(script):
        mark, is_string = token[0], token[0][0] in "\"'`"
        if token[1] and compiled(r"[{,]\s*+\Z").search(script, max(0, token.start() - 80), token.start()):
            key = f".{token[1]}"
        elif mark in ("{", "["):
            names.append(names[-1][-200:] + key)
            key = ""
        elif mark in ("}", "]") and len(names) > 1:
            names.pop()
        elif mark in ("(", ")"):
            calls += 1 if mark == "(" else -1
        elif mark == "=>":
            return
        elif mark == ",":
            key = ""
        elif is_string and not (calls or token[1]):
            yield names[-1] + key, token.start() + 1, token.end() - 1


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


def children(text: str, position: int, end: int) -> Iterator[tuple[int, int]]:
    """The stretches of text inside the elements of an expression."""
    parents = ["{"]
    while parents and (
        token := compiled(f"{_SCRIPT}|<" if parents[-1] == "{" else "[{}<]").search(text, position, end)
    ):
        if parents[-1] not in _CODE_PARENTS:
            yield position, token.start()
        position = token.end()
        if token[0] == "{":
            parents.append("{")
        elif token[0] == "}":
            parents.pop()
        elif token[0] == "<" and (tag := compiled(_TAG_START).match(text, token.start())):
            position = tag_end(text, token.start()) or end
            if tag[0].startswith("</"):
                parents.pop()
            elif text[position - 2] != "/":
                parents.append(tag[0][1:])
