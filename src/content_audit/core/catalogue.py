"""Finds the languages in `lang/`, and reads a gettext catalogue.

It reads the `.po` file itself, so a language needs no compiled copy, and agents' hooks need no library.
"""

import re
from collections.abc import Callable
from functools import cache, cached_property
from pathlib import Path

ENGLISH = "en"
FOLDER = Path(__file__).parent.parent / "lang"
CATALOGUE_NAME = "messages.po"
LANGUAGES = (ENGLISH, *sorted(each.name for each in FOLDER.iterdir() if (each / CATALOGUE_NAME).exists()))

# Once continued strings are joined, each keyword has one line.
_ENTRY = r'\n(#,.*\n(?:#.*\n)*)?(?:msgctxt "(.*)"\n)?msgid "(.*)"\n(?:msgid_plural .*\n)?((?:msgstr.*\n)*msgstr.*)'
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


class Catalogue:
    """An empty or fuzzy translation is no translation, as in gettext."""

    def __init__(self, text: str) -> None:
        entries = re.findall(_ENTRY, "\n" + text.replace('"\n"', ""))
        self._lines: dict[tuple[str, str], str] = {
            (_unescaped(context), _unescaped(message)): lines
            for flags, context, message, lines in entries
            if "fuzzy" not in flags or not message
        }

    def translate(self, message: str, context: str = "") -> str:
        return self._form(message, context, 0) or message

    def plural(self, one: str, count: int) -> str:
        """The form for `count`, or "" when there is none."""
        return self._form(one, "", self._plural_rule(count))

    def _form(self, message: str, context: str, number: int) -> str:
        lines = self._lines.get((context, message), "").split("\n")
        return _unescaped(lines[number].partition('"')[2].rpartition('"')[0]) if number < len(lines) else ""

    @cached_property
    def _plural_rule(self) -> Callable[[int], int]:
        from gettext import c2py

        rule = re.search(r"\bplural=([^;\n]+)", self._form("", "", 0))
        return c2py(rule[1] if rule else "n != 1")


@cache
def catalogue(language: str) -> Catalogue:
    return Catalogue((FOLDER / language / CATALOGUE_NAME).read_text("utf-8-sig"))


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda found: _ESCAPES.get(found[1], found[1]), text) if "\\" in text else text
