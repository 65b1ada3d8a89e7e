"""Reads the configuration file, with those that it `extends` below it."""

import dataclasses
import re
from collections.abc import Iterator
from typing import Annotated, Any, get_args, get_origin
from urllib.parse import unquote

from content_audit.core.config.root import CONFIG_VERSION, Config, Override
from content_audit.core.config.value_types import POLICY_FILE
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import KeyPath, field_types, members
from content_audit.formats.structured import Structured, load_toml
from content_audit.formats.structured.values import merged
from content_audit.repo.paths import outside_error, resolve
from content_audit.repo.tree import Tree
from content_audit.text.decoding import decode

_ADDED_UP = (
    ("overrides",),
    *(("text", key) for key in ("banned", "discouraged", "unsuppressible")),
    *(("duplicates", key) for key in ("denylist", "strong", "generic")),
)
"""Adding one banned word must not drop the house's list. Any other list replaces the one below it."""


class _Extended(Structured):
    """Several files as one. An error names the file and line that its value came from."""

    def __init__(self, files: list[Structured]) -> None:
        self._files = files
        data: dict[str, Any] = {}
        for file in files:
            data = merged(data, _rebased(Config, file.data, file.source.path))
        for keys in _ADDED_UP:
            if len(lists := [_listed(file, keys) for file in files if _listed(file, keys)]) > 1:
                table = data if len(keys) == 1 else data[keys[0]]
                if isinstance(table, dict):
                    table[keys[-1]] = [item for items in lists for item in items]
        data["extends"] = [file.source.path for file in files[:-1]]
        super().__init__(files[-1].source, data, dict)

    def error(self, keys: KeyPath, cause: str, fix: str = "") -> AuditError:
        for start in _ADDED_UP:
            if keys[: len(start)] == start and isinstance(index := next(iter(keys[len(start) :]), None), int):
                for file in self._files:
                    if index < len(own := _listed(file, start)):
                        return file.error((*start, index, *keys[len(start) + 1 :]), cause, fix)
                    index -= len(own)
        holders = (file for depth in range(len(keys), 0, -1) for file in self._files[::-1] if _has(file, keys[:depth]))
        return next(holders, self._files[-1]).error(keys, cause, fix)


def with_extended(tree: Tree, file: Structured) -> Structured:
    return _Extended(list(dict.fromkeys(_layers(tree, file, {})))) if "extends" in file.data else file


def schema_files(tree: Tree, schema: str) -> list[str]:
    """A JSON Schema's file, and those that its `$ref`s lead to."""
    found = [schema]
    for path in found:
        if tree.contains(path) and tree.exists(path):
            text = decode(path, tree.read(path)).text
            names = re.findall(r"""\$ref["']?\s*:\s*["']?([^"'#:\s,}]++)(?!:)""", text)
            found += sorted({resolve(unquote(name), path) for name in names}.difference(found))
    return found


def names_a_file(kind: Any) -> bool:
    arguments = get_args(kind)
    return POLICY_FILE in arguments if get_origin(kind) is Annotated else any(map(names_a_file, arguments))


def _layers(tree: Tree, file: Structured, read: dict[str, Structured | None]) -> Iterator[Structured]:
    """Lowest first. In `read`, a file is None while those below it are being read."""
    own, named = file.source.path, file.data.get("extends", [])
    read[own] = None
    for name in named if isinstance(named, list) else [named]:
        if not isinstance(name, str) or "://" in name:
            raise file.error(("extends",), tr("`extends` takes the paths of files in this repository"))
        if not tree.contains(path := resolve(name, own)):
            raise outside_error(name, own, file.line_of(("extends",)))
        if not tree.exists(path):
            fix = tr("Write the path from the configuration's folder, and commit the file with the configuration.")
            raise file.error(("extends",), tr("names `{name}`, which is not there", name=name), fix)
        if path not in read:
            lower = load_toml(decode(path, tree.read(path)))
            lower.refuse_newer(CONFIG_VERSION)
            yield from _layers(tree, lower, read)
        elif read[path] is None:
            circle = tr("`extends` leads back to `{name}`", name=name)
            raise file.error(("extends",), circle, tr("Take it out of one of the two files."))
    read[own] = file
    yield file


def _rebased(kind: Any, value: Any, named_in: str) -> Any:
    """A file's name is written from the file that holds it, and used from the root."""
    if isinstance(value, str):
        return resolve(value, named_in) if names_a_file(kind) and ("." in value or "/" in value) else value
    if isinstance(value, list):
        return [_rebased(_inner(kind), item, named_in) for item in value]
    if not isinstance(value, dict):
        return value
    record: Any = next((member for member in members(kind) if dataclasses.is_dataclass(member)), None)
    kinds = field_types(Config if record is Override else record) if record else dict.fromkeys(value, _inner(kind))
    return {key: _rebased(kinds.get(key), item, named_in) for key, item in value.items()}


def _inner(kind: Any) -> Any:
    """The type of a list's items, or of a table's values."""
    for member in members(kind):
        if get_origin(member) in (tuple, dict):
            return get_args(member)[get_origin(member) is dict]
    return None


def _listed(file: Structured, keys: KeyPath) -> list[Any]:
    value = _rebased(Config, file.data, file.source.path)
    for key in keys:
        value = value.get(key) if isinstance(value, dict) else None
    return value if isinstance(value, list) else [value] if value else []


def _has(file: Structured, keys: KeyPath) -> bool:
    return keys in file.places
