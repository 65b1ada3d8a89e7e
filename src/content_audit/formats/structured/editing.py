"""Sets one value in a YAML, TOML or JSON text, and leaves its comments, order and spelling alone.

Loading and dumping would lose those, so only the new entry is dumped, and spliced in where the parser says.
"""

import copy
import json
import textwrap
from collections.abc import Callable
from typing import Any, Literal

import yaml
from frontmatter.default_handlers import JSONHandler, YAMLHandler

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import KeyPath, dotted
from content_audit.formats.structured import Structured, load_json, load_toml, load_yaml
from content_audit.formats.structured.values import plain_key
from content_audit.text.source import Source

Syntax = Literal["yaml", "toml", "json"]

_NO_FOLDING = 2**30


class Editor:
    """Keys are given in lower case, and match however they were written. An index one past a list's end appends."""

    def __init__(self, path: str, text: str, syntax: Syntax = "yaml") -> None:
        self.text = text
        self._path = path
        self._syntax = syntax

    def get(self, *keys: str | int) -> Any:
        found, value = _descend(self._load(self.text).data, keys)
        return value if len(found) == len(keys) else None

    def set(self, keys: KeyPath, value: Any) -> None:
        """Reads the result back, and raises `AuditError` unless that value is all that changed."""
        before = self._load(self.text).data
        found, old = _descend(before, keys)
        if len(found) == len(keys) and old == value:
            return
        # The first key that is missing, or the one that has no value yet, takes all that lies below it.
        depth = len(found) if old is None or len(found) == len(keys) else len(found) + 1
        place, nested = (*found, *keys[len(found) : depth]), value
        for key in reversed(keys[depth:]):
            nested = {key: nested}
        try:
            edited = _SPLICERS[self._syntax](self.text, place, nested)
            # A table in place of a text, such as a title for each language, holds more than the new value does.
            is_table = isinstance(old, dict) and len(found) == len(keys)
            exact = not is_table and self._load(edited).data == _assigned(copy.deepcopy(before), place, nested)
        except (AuditError, LookupError, TypeError, ValueError, yaml.YAMLError):
            exact = False
        if not exact:
            raise self._refusal(keys, value)
        self.text = edited

    def _load(self, text: str) -> Structured:
        source = Source(self._path, text)
        if self._syntax == "toml":
            return load_toml(source)
        return (load_json if self._syntax == "json" else load_yaml)(source, repeats=True)

    def _refusal(self, keys: KeyPath, value: Any) -> AuditError:
        name, written = dotted(keys), _as_json(value)
        return AuditError(
            tr("`{name}` cannot be set without changing something else", name=name),
            fix=tr("Set it to {written} by hand.", written=written),
            path=self._path,
        )


def _descend(value: Any, keys: KeyPath) -> tuple[KeyPath, Any]:
    """As many of the keys as are there, as they were written, and the value that they lead to."""
    found: list[str | int] = []
    for key in keys:
        known = range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
        written = next((name for name in known if key in (name, plain_key(str(name)))), None)
        if written is None:
            break
        found.append(written)
        value = value[written]
    return tuple(found), value


def _assigned(data: Any, keys: KeyPath, value: Any) -> Any:
    parent = data
    for key in keys[:-1]:
        parent = parent[key]
    if isinstance(parent, list) and keys[-1] == len(parent):
        parent.append(value)
    else:
        parent[keys[-1]] = value
    return data


def _in_toml(text: str, keys: KeyPath, value: Any) -> str:
    import tomlkit

    try:
        return tomlkit.dumps(_assigned(tomlkit.parse(text), keys, value))
    except tomlkit.exceptions.TOMLKitError as error:
        raise ValueError(str(error)) from error


def _in_json(text: str, keys: KeyPath, value: Any) -> str:
    places = load_json(Source("", text), repeats=True).places
    place = places.get(keys) or places[keys[:-1]]
    start = place.start - len(place.quote)
    end = json.JSONDecoder(strict=False).raw_decode(text, start)[1]
    if keys in places:
        return text[:start] + _as_json(value) + text[end:]
    inside = text[start + 1 : end - 1].rstrip()
    gap = inside[: len(inside) - len(inside.lstrip())] or " " * bool(inside)
    at = start + 1 + len(inside)
    return f"{text[:at]}{',' * bool(inside)}{gap}{_flow_entry(keys[-1], value)}{text[at:]}"


class _Locator(yaml.BaseLoader):
    def compose_node(self, parent: Any, index: Any) -> Any:
        """An alias stays where it is written, and does not stand for its anchor."""
        if not self.check_event(yaml.AliasEvent):
            return super().compose_node(parent, index)
        alias = self.get_event()  # type: ignore[no-untyped-call]
        return yaml.ScalarNode("", "", alias.start_mark, alias.end_mark)


def _in_yaml(text: str, keys: KeyPath, value: Any) -> str:
    parent: Any = yaml.compose(text.replace("\xa0", " "), _Locator)
    if parent is None:
        return _with_line(text, len(text), _block_entry(keys[-1], value))
    for key in keys[:-1]:
        parent = _children(parent)[key][1]
    children, key = _children(parent), keys[-1]
    if key in children:
        name, old = children[key]
        if name is None:
            return text[: old.start_mark.index] + _as_json(value) + text[_end_of(old, text) :]
        written = _as_json(value) if parent.flow_style else _block_entry("key", value).removeprefix("key:").lstrip(" ")
        written = written.replace("\n", "\n" + " " * name.start_mark.column)
        return f"{text[: name.end_mark.index]}:{' ' * (written[0] != chr(10))}{written}{text[_end_of(old, text) :]}"
    if parent.flow_style:
        at = _end_of([*children.values()][-1][1], text) if children else parent.end_mark.index - 1
        return f"{text[:at]}{', ' * bool(children)}{_flow_entry(key, value)}{text[at:]}"
    name, first = next(iter(children.values()))
    line = text[text.rfind("\n", 0, (name or (parent if isinstance(key, int) else first)).start_mark.index) + 1 :]
    indent = line[: len(line) - len(line.lstrip(" "))]
    return _with_line(text, _end_of(parent, text), textwrap.indent(_block_entry(key, value), indent))


def _children(node: yaml.Node) -> dict[str | int, tuple[yaml.Node | None, yaml.Node]]:
    if isinstance(node, yaml.MappingNode):
        return {str(name.value): (name, value) for name, value in node.value}
    return dict(enumerate((None, item) for item in node.value)) if isinstance(node, yaml.SequenceNode) else {}


def _end_of(node: yaml.Node, text: str) -> int:
    """The parser's own end of a block lies beyond the comments and blank lines that follow it."""
    if isinstance(node, yaml.CollectionNode) and not node.flow_style:
        return max(_end_of(part, text) for pair in _children(node).values() for part in pair if part)
    return len(text[: node.end_mark.index].rstrip("\n"))


def _with_line(text: str, after: int, line: str) -> str:
    text += "\n" if text and not text.endswith("\n") else ""
    at = text.find("\n", after) + 1 or len(text)
    return f"{text[:at]}{line}\n{text[at:]}"


class _Dumper(yaml.SafeDumper):
    """Quotes every text: generators disagree on whether `no`, `1e3` or `2026-01-01` is one."""

    def represent_mapping(self, tag: str, mapping: Any, flow_style: bool | None = None) -> yaml.MappingNode:
        node = super().represent_mapping(tag, mapping, flow_style=False)
        for name, _ in node.value:
            name.style = None
        return node

    def represent_sequence(self, tag: str, sequence: Any, flow_style: bool | None = None) -> yaml.SequenceNode:
        return super().represent_sequence(tag, sequence, not any(isinstance(item, dict) for item in sequence))

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def represent_scalar(self, tag: str, value: Any, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, '"' if tag.endswith(":str") else style)


def _block_entry(key: str | int, value: Any) -> str:
    if isinstance(key, int) and not isinstance(value, dict):
        return f"- {_as_json(value)}"
    options = {"Dumper": _Dumper, "default_flow_style": True, "sort_keys": False, "width": _NO_FOLDING}
    return str(YAMLHandler().export([value] if isinstance(key, int) else {key: value}, **options))


def _flow_entry(key: str | int, value: Any) -> str:
    return _as_json(value) if isinstance(key, int) else f"{_as_json(key)}: {_as_json(value)}"


def _as_json(value: Any) -> str:
    """On one line, where it is valid YAML too."""
    return str(JSONHandler().export(value, indent=None, ensure_ascii=False))


_SPLICERS: dict[Syntax, Callable[[str, KeyPath, Any], str]] = {"yaml": _in_yaml, "toml": _in_toml, "json": _in_json}
