"""YAML from the parser's events: no tags are run, no dates are guessed, and aliases cannot multiply unchecked."""

import re
from functools import partial
from typing import Any, NamedTuple

import yaml
from frontmatter import YAMLHandler

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import KeyPath
from content_audit.formats.structured.values import MAX_DEPTH, Place, Structured, syntax_error, too_deep
from content_audit.text.source import Source

MAX_ALIASED_VALUES = 100_000

# libyaml, where PyYAML has it: a site's first commit reads the front matter of every post.
_Parser = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_WORDS = {"": None, "~": None} | {
    spelled: value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spelled in (word, word.title(), word.upper())
}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,17})(\.[0-9]+)?")
_QUOTES = {'"': '"', "'": "''"}


def read_yaml(source: Source, start: int, end: int | None) -> Structured:
    text = source.text[start:end].replace("\r", "\n")
    if "\xa0" in text:
        # Word processors and Option-Space put no-break spaces where YAML needs plain ones.
        text = re.sub(r"(?m)^[ \xa0-]*+(?:[\w.-]++[ \xa0]*+:[ \xa0]++)?", _plain_spaces, text)
    try:
        loaded: Structured = YAMLHandler().load(text, Loader=partial(_Loader, source, start))
    except yaml.MarkedYAMLError as error:
        raise _explain(error, source, start, text) from None
    except yaml.reader.ReaderError as error:
        offset = start + max(0, text.find(chr(error.character)))
        problem = tr("a control character") + f" (U+{error.character:04X})"
        raise syntax_error(source, offset, "YAML", problem, tr("Delete it.")) from None
    return loaded


def _plain_scalar(text: str) -> Any:
    """What a value with no quotes means."""
    if number := _NUMBER.fullmatch(text):
        return float(text) if number[1] else int(text)
    return _WORDS.get(text, text)


def _plain_spaces(found: re.Match[str]) -> str:
    return found[0].replace("\xa0", " ")


class _Anchor(NamedTuple):
    value: Any
    place: Place
    size: int
    height: int


class _Loader:
    """A loader as PyYAML calls it, which gives the values with their places and their repeated keys."""

    def __init__(self, source: Source, base: int, text: str) -> None:
        self._places: dict[KeyPath, Place] = {}
        self._repeated: list[tuple[KeyPath, int]] = []
        self._source, self._text, self._base = source, text, base
        parser: Any = _Parser(text)
        self._next, self.dispose = parser.get_event, parser.dispose
        self._anchors: dict[str, _Anchor] = {}
        self._values = self._aliased = self._deepest = 0

    def get_single_data(self) -> Structured:
        data = None
        while type(event := self._next()) is not yaml.StreamEndEvent:
            if type(event) is yaml.DocumentStartEvent:
                value = self._value(self._next(), (), self._offset(event), fresh=data is None)
                if data is not None and value is not None:
                    problem = tr("a second document starts here")
                    raise self._error(event, problem, tr("Remove this `---`."))
                data = value if data is None else data
        places = self._places
        return Structured(self._source, {} if data is None else data, lambda: places, self._repeated)

    def _value(self, event: Any, keys: KeyPath, key_offset: int, fresh: bool = True) -> Any:
        kind, before, deepest_before = type(event), self._values, self._deepest
        self._deepest = len(keys) if event.anchor and kind is not yaml.AliasEvent else max(self._deepest, len(keys))
        self._values += 1
        if kind is yaml.AliasEvent:
            value, place = self._alias(event, len(keys))
            self._places[keys] = place._replace(key=key_offset)
            return value
        if kind is yaml.ScalarEvent:
            value = event.value if event.style or event.tag else _plain_scalar(event.value)
            place = self._scalar_place(event, key_offset)
        elif len(keys) >= MAX_DEPTH:
            raise too_deep(self._source, self._offset(event))
        else:
            value = self._table(keys) if kind is yaml.MappingStartEvent else self._list(keys)
            place = Place(key_offset, self._offset(event), self._offset(event))
        if fresh:
            self._places[keys] = place
        if event.anchor:
            self._anchors[event.anchor] = _Anchor(value, place, self._values - before, self._deepest - len(keys))
            self._deepest = max(self._deepest, deepest_before)
        return value

    def _list(self, keys: KeyPath) -> list[Any]:
        items: list[Any] = []
        while type(event := self._next()) is not yaml.SequenceEndEvent:
            items.append(self._value(event, (*keys, len(items)), self._offset(event)))
        return items

    def _table(self, keys: KeyPath) -> dict[str, Any]:
        table: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        while type(event := self._next()) is not yaml.MappingEndEvent:
            offset = self._offset(event)
            # A template's `{{ value }}` parses as a table whose key is a table.
            key = event.value if type(event) is yaml.ScalarEvent else str(self._value(event, (*keys, ""), offset))
            value = self._value(self._next(), (*keys, key), offset)
            if key == "<<":
                for other in value if isinstance(value, list) else [value]:
                    merged = (other if isinstance(other, dict) else {}) | merged
                continue
            if key in table:
                self._repeated.append(((*keys, key), offset))
            table[key] = value
        return merged | table if merged else table

    def _alias(self, event: Any, depth: int) -> tuple[Any, Place]:
        if event.anchor not in self._anchors:
            raise self._error(event, tr("`*{anchor}` names no anchor", anchor=event.anchor))
        value, place, size, height = self._anchors[event.anchor]
        self._deepest = max(self._deepest, depth + height)
        if depth + height > MAX_DEPTH:
            raise too_deep(self._source, self._offset(event))
        self._values += size
        self._aliased += size
        if self._aliased > MAX_ALIASED_VALUES:
            limit = MAX_ALIASED_VALUES
            problem = tr("aliases expand to over {limit} values", limit=limit)
            raise self._error(event, problem, tr("Use fewer nested aliases."))
        return value, place

    def _scalar_place(self, event: Any, key_offset: int) -> Place:
        start, end = event.start_mark.index, event.end_mark.index
        if (event.anchor or event.tag) and (properties := re.match(r"(?a)(?:[&!]\S*\s*)+", self._text[start:end])):
            start += properties.end()
        if event.style in _QUOTES:
            start, end = start + 1, end - 1
        elif event.style:
            start = self._text.find("\n", start, end) + 1 or end
        return Place(key_offset, self._base + start, self._base + end, _QUOTES.get(event.style, ""))

    def _offset(self, event: Any) -> int:
        return self._base + int(event.start_mark.index)

    def _error(self, event: Any, problem: str, fix: str = "") -> AuditError:
        return syntax_error(self._source, self._offset(event), "YAML", problem, fix or _quote_it())


def _explain(error: yaml.MarkedYAMLError, source: Source, base: int, text: str) -> AuditError:
    problem = error.problem or ""
    if "nesting depth" in problem:
        return too_deep(source, base + (error.problem_mark.index if error.problem_mark else 0))
    # A quote or a bracket that is never closed shows only at the end, far from its cause.
    unclosed = any(word in (error.context or "") for word in ("quoted", "flow", "simple key"))
    mark = error.context_mark if unclosed and "escape" not in problem else error.problem_mark
    index = min(mark.index if mark else 0, len(text.rstrip()))
    line = text[text.rfind("\n", 0, index) + 1 :].partition("\n")[0]
    fix = _quote_it()
    if "\t" in line[: len(line) - len(line.lstrip())]:
        problem = tr("a tab in the indentation")
        fix = tr("Indent with spaces.")
    elif "mapping values" in problem:
        problem = tr("a colon in a value with no quotes")
    return syntax_error(source, base + index, "YAML", problem, fix)


def _quote_it() -> str:
    return tr('Put the whole value between quotes, as in `title: "Part two: the return"`, and check the indentation.')
