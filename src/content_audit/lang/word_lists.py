"""Reads the word lists in `lang/CODE/`.

The list `hedges.fillers` is what follows `[fillers]` in `hedges.txt`. Commas and line ends part its entries. In a
table, each line starts with `key =`, and a key may repeat. A line that starts with `#` is a comment.
Without a `language`, each function joins every language's entries, since a piece may mix them.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import TypeVar

K = TypeVar("K")

_FOLDER = Path(__file__).parent
_LANGUAGES = sorted(each.name for each in _FOLDER.iterdir() if each.name[0].isalpha() and not each.suffix)


def words(name: str, language: str | None = None) -> frozenset[str]:
    return frozenset(_entries(",".join(_lines(name, language))))


def any_of(name: str) -> str:
    """A pattern that matches one entry, the longest first."""
    return f"(?:{'|'.join(map(re.escape, sorted(words(name), key=lambda entry: (-len(entry), entry))))})"


def table(name: str, key: Callable[[str], K], language: str | None = None) -> dict[K, list[str]]:
    """Each key, as `key` reads it, with its entries."""
    found: dict[K, list[str]] = {}
    for line in _lines(name, language):
        written, _, entries = line.partition(" = ")
        found.setdefault(key(written), []).extend(_entries(entries))
    return found


def numbers(name: str, language: str | None = None) -> dict[str, int]:
    """A table whose keys are whole numbers, turned round: each entry with its number."""
    return {entry: number for number, entries in table(name, int, language).items() for entry in entries}


def _entries(text: str) -> Iterator[str]:
    return filter(None, map(str.strip, text.split(",")))


def _lines(name: str, language: str | None) -> list[str]:
    file, _, section = name.partition(".")
    by_language = {code: _sections(code, file).get(section) for code in _LANGUAGES}
    if not any(by_language.values()):
        raise LookupError(f"no language has the word list {name}")
    return [line for code, lines in by_language.items() if language in (None, code) for line in lines or ()]


@cache
def _sections(language: str, file: str) -> dict[str, list[str]]:
    path = _FOLDER / language / f"{file}.txt"
    sections: dict[str, list[str]] = {}
    lines = sections[""] = []
    for line in map(str.strip, path.read_text("utf-8-sig").splitlines()) if path.exists() else ():
        if line.startswith("["):
            lines = sections.setdefault(line.strip("[]"), [])
        elif line and not line.startswith("#"):
            lines.append(line)
    return sections
