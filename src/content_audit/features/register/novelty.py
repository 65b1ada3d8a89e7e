"""The file of `--novedades`: when each new visual starts and ends, as a list or as one pair a line."""

import re
from collections.abc import Iterator
from itertools import dropwhile
from pathlib import Path
from typing import Any

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.formats.structured import load_json, load_yaml
from content_audit.formats.structured.values import plain_key
from content_audit.text.decoding import decode
from content_audit.text.source import Source
from content_audit.text.timecode import parse_clock

_LIST_KEYS = ("novelty", "novedades")
_END_KEYS = (("start", "inicio", "desde"), ("end", "fin", "hasta"))
# In this order, so that a decimal comma is a separator only when nothing else is.
_SEPARATORS = (r"\t", ";", r"-+>|[-–—]", ",", r"\s+")


def read_novelty(name: str, data: bytes) -> list[list[float]]:
    """In seconds. Raises `AuditError`, with the line, rather than leave a visual out."""
    source = decode(name, data)
    listed = Path(name).suffix.lower() in (".json", ".yml", ".yaml") or source.text.lstrip().startswith(("[", "{"))
    intervals = []
    for line, item in _items(source) if listed else _lines(source):
        ends = _ends(item)
        if ends is None or ends[1] < ends[0]:
            cause = tr("this is not a start and a later end")
            raise AuditError(cause, fix=_how(), path=name, line=line)
        intervals.append([int(second) if second.is_integer() else second for second in ends])
    if not intervals:
        raise AuditError(tr("it lists no visuals"), fix=_how(), path=name)
    return intervals


def _items(source: Source) -> Iterator[tuple[int, Any]]:
    loaded = load_json(source) if source.path.lower().endswith(".json") else load_yaml(source)
    keys = [key for key in loaded.data if plain_key(key) in _LIST_KEYS][:1] if isinstance(loaded.data, dict) else []
    items = loaded.data[keys[0]] if keys else loaded.data
    for index, item in enumerate(items if isinstance(items, list) else ()):
        yield loaded.line_of((*keys, index)), item


def _lines(source: Source) -> Iterator[tuple[int, str]]:
    """A line with no digit is a heading or a blank."""
    for number, line in enumerate(source.text.replace("\r", "\n").split("\n"), 1):
        if re.search(r"\d", line) and not line.lstrip().startswith("#"):
            yield number, line.strip().removeprefix("- ")


def _ends(item: Any) -> list[float] | None:
    if isinstance(item, dict):
        named = {plain_key(key).removesuffix("_s"): value for key, value in item.items()}
        item = [next((named[key] for key in keys if key in named), None) for keys in _END_KEYS]
    if isinstance(item, str):
        splits = ([field.strip(' "\xa0') for field in re.split(mark, item)] for mark in _SEPARATORS)
        return next(filter(None, map(_ends, splits)), None)
    if not isinstance(item, list):
        return None
    # A label may come before or after. A third time would mean that the columns are not what they seem.
    seconds = [parse_clock(field) for field in dropwhile(lambda field: not re.search(r"\d", str(field)), item)]
    times = [second for second in seconds if second is not None]
    return times if len(times) == 2 and times == seconds[:2] else None


def _how() -> str:
    return tr("Write one visual a line, as `0:30-0:35`, or a list such as [[11, 16], [30, 35]].")
