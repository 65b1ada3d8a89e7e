"""JSON as values that remember where they were written."""

import re
from typing import Any

from frontmatter import JSONHandler

from content_audit.core.messages import tr
from content_audit.formats.structured.places import Walk
from content_audit.formats.structured.values import MAX_DEPTH, Structured, syntax_error, too_deep
from content_audit.text.source import Source

_SURROGATES = r"(?i)\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w|(\\ud[89a-f]\w\w)"


def read_json(source: Source, start: int, end: int | None) -> Structured:
    text = source.text[start:end]
    if "\\ud" in text or "\\uD" in text:
        # Half of a surrogate pair is no character, and could not be written to any report.
        text = re.sub(_SURROGATES, lambda found: "\\ufffd" if found[1] else found[0], text)
    repeats = []

    def table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        built = dict(pairs)
        if len(built) < len(pairs):
            repeats.append(built)
        return built

    try:
        data = JSONHandler().load(text, object_pairs_hook=table, strict=False)
        _refuse_depth(data)
        repeated = Walk(text, start, ":").json().repeated if repeats else []
    except RecursionError:
        raise too_deep(source, start) from None
    except ValueError as error:
        problem = str(getattr(error, "msg", error))
        fix = tr("Put keys and text between double quotes, with a comma between values and none after the last.")
        offset = start + getattr(error, "pos", 0)
        raise syntax_error(source, offset, "JSON", problem[:1].lower() + problem[1:], fix) from None
    return Structured(source, data, lambda: Walk(text, start, ":").json().places, repeated)


def _refuse_depth(data: Any) -> None:
    level = [data]
    for _ in range(MAX_DEPTH + 1):
        nested = (value.values() if type(value) is dict else value for value in level if type(value) in (dict, list))
        if not (level := [item for items in nested for item in items]):
            return
    raise RecursionError
