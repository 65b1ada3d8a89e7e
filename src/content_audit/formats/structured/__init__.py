"""YAML, TOML and JSON as plain values that remember where they were written.

Each loader imports its parser when it is called. `start` and `end` bound the part of the source to read.
A repeated key is an error, unless the caller asks for `repeats` and judges `Structured.repeated` itself.
"""

from content_audit.formats.structured.values import Place, Structured
from content_audit.text.source import Source

__all__ = ["Place", "Structured", "load_json", "load_toml", "load_yaml"]


def load_yaml(source: Source, start: int = 0, end: int | None = None, *, repeats: bool = False) -> Structured:
    """Only `true` and `false` are booleans; dates, `0:30` and `007` stay text. An empty file is an empty table."""
    from content_audit.formats.structured.yaml_values import read_yaml

    return _checked(read_yaml(source, start, end), repeats)


def load_toml(source: Source, start: int = 0, end: int | None = None) -> Structured:
    """Dates and times come back as ISO text."""
    from content_audit.formats.structured.toml_values import read_toml

    return read_toml(source, start, end)


def load_json(source: Source, start: int = 0, end: int | None = None, *, repeats: bool = False) -> Structured:
    from content_audit.formats.structured.json_values import read_json

    return _checked(read_json(source, start, end), repeats)


def _checked(loaded: Structured, repeats: bool) -> Structured:
    if loaded.repeated and not repeats:
        raise loaded.repeat_error(*loaded.repeated[0])
    return loaded
