"""TOML as values that remember where they were written."""

import re
from typing import Any

import tomli  # Unlike tomllib, it is compiled, and reads the TOML 1.1 that generators have begun to take.

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.formats.structured.places import STRINGS_AND_COMMENTS, Walk
from content_audit.formats.structured.values import MAX_DEPTH, Structured, syntax_error, too_deep
from content_audit.text.source import Source

_DEEP_KEY = rf"""(?m)(?:^|[{{,])[\[ \t]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){{{MAX_DEPTH}}}"""


def read_toml(source: Source, start: int, end: int | None) -> Structured:
    text = source.text[start:end].replace("\r", "\n")
    if "\xa0" in text:
        # Outside strings, a no-break space is a space that a word processor changed.
        text = re.sub(f"({STRINGS_AND_COMMENTS})|\xa0", lambda found: found[1] or " ", text, flags=re.DOTALL)
    # The parser takes quadratic time over a key with very many dots.
    if text.count(".") > MAX_DEPTH and (key := re.search(_DEEP_KEY, text)):
        raise too_deep(source, start + key.end())
    try:
        data = _plain(tomli.loads(text), 0)
    except RecursionError:
        raise too_deep(source, start) from None
    except ValueError as error:
        raise _explain(str(error), source, start, text) from None
    return Structured(source, data, lambda: Walk(text, start, "=").toml().places)


def _plain(value: Any, depth: int) -> Any:
    if depth > MAX_DEPTH:
        raise RecursionError
    if isinstance(value, dict):
        return {key: _plain(item, depth + 1) for key, item in value.items()}
    if isinstance(value, list):
        return [_plain(item, depth + 1) for item in value]
    return value if isinstance(value, str | int | float) else value.isoformat()


def _explain(message: str, source: Source, start: int, text: str) -> AuditError:
    problem, _, place = message.partition(" (at ")
    lines = text.rstrip().split("\n")
    line = min(int(found[0]), len(lines)) if (found := re.search(r"\d+", place)) else len(lines)
    fix = tr('Write `key = "text"` or `key = ["one", "two"]`, and close every quote and bracket.')
    if problem.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        problem = tr("a key or a table is repeated")
        is_a_table = lines[line - 1].lstrip().startswith("[")
        fix = tr("Move its keys under the first table of that name.") if is_a_table else tr("Keep one of the two.")
    offset = start + sum(len(before) + 1 for before in lines[: line - 1])
    return syntax_error(source, offset, "TOML", problem[:1].lower() + problem[1:], fix)
