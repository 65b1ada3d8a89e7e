"""The prose among structured values: front matter, and the YAML options of a component."""

from collections.abc import Iterator
from typing import Any

from content_audit.core.config.reading import ReadingConfig
from content_audit.core.records import KeyPath
from content_audit.formats.document import Block
from content_audit.formats.markdown.blocks import scalar_block
from content_audit.formats.shown_strings import is_prose
from content_audit.formats.structured import Structured


def prose_values(loaded: Structured, keys: KeyPath, name: str, value: Any, choices: ReadingConfig) -> Iterator[Block]:
    """Each string at or below `keys` that is prose, with its Markdown still in it."""
    if isinstance(value, str):
        # A value that YAML merged in from elsewhere has no place of its own, and is read where it was written.
        if is_prose(name, value, choices) and (place := loaded.places.get(keys)):
            yield scalar_block("alt", value, loaded.source, place)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from prose_values(loaded, (*keys, key), f"{name}.{key}", item, choices)
    elif isinstance(value, list):
        for index, item in enumerate(value):
            yield from prose_values(loaded, (*keys, index), name, item, choices)
