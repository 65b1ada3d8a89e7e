"""Refuses patterns that can never match, since they would pass every piece in silence."""

import re
import unicodedata
import warnings
from typing import Any

from content_audit.core.messages import Text, tr

_NOT_PROSE = (
    r"https?:/|\bwww\\?\.\w",
    Text("URLs are not prose, and are not searched"),
)
_PHRASE_FAULTS = (
    _NOT_PROSE,
    (
        r"\x08|\\[bdsw]|\(\?|\w\.[*+]|\w\|\w|\w\[\w+\]|\w{3}\*$|^\^\w|\w\(\w+\)\?",
        Text("plain text is taken literally. For a regular expression, write `{pattern = '…'}`"),
    ),
    (
        r"^(`|\*\*|~~).+\1$",
        Text("Markdown's marks are not part of the prose"),
    ),
)
# These are sought once classes and escaped punctuation have been reduced to a neutral character.
_PATTERN_FAULTS = (
    (
        r"\x08",
        Text("between double quotes, `\\b` is a backspace. Put the pattern between single quotes"),
    ),
    (
        r"^[^|(]*(?:\n|\\n)(?![?*{])[^|]*$",
        Text("in prose, a line break is a space"),
    ),
    (
        r"^[^|]*(?:\w(?<!\\\w)(?:\^|\\A)|(?:\$|\\Z)\w(?![?*{]))[^|]*$",
        Text("it has text before `^` or after `$`. For the signs themselves, write `\\^` and `\\$`"),
    ),
    (
        r"^[^|]*(?:\w(?<!\\\w)\\b\w(?![?*{])|\(\?!\)|\(\*F(?:AIL)?\)|\(\?!(\w+)\)\1)[^|]*$",
        Text("it contradicts itself"),
    ),
)


def check_phrase(phrase: str) -> None:
    """Raises `ValueError` for a literal word or phrase that no prose can hold."""
    _refuse_blank(phrase)
    _refuse_faults(phrase, phrase, _PHRASE_FAULTS)


def check_pattern(pattern: str) -> None:
    """Raises `ValueError` for a regular expression that does not compile, matches nothing, or needs no text."""
    _refuse_blank(pattern)
    if pattern.replace(" ", "").isalnum():
        return
    if _compile(pattern).fullmatch("") and not pattern.startswith("(?!"):
        raise ValueError(tr("`{pattern}` matches an empty text", pattern=pattern))
    if re.search(r"\[\^\\(?:s\\S|S\\s|w\\W|W\\w|d\\D|D\\d)\]", pattern):
        raise _never(pattern, _PATTERN_FAULTS[-1][1])
    _refuse_faults(pattern, re.sub(r"\\\W|\[\^?\]?(?:\\.|[^\]\\])*\]", "-", pattern), _PATTERN_FAULTS)
    if "|" not in pattern and "(?<!" not in pattern and "(?!" not in pattern:
        _refuse_faults(pattern, pattern, (_NOT_PROSE,))


def _refuse_blank(text: str) -> None:
    if all(unicodedata.category(char)[0] in "ZM" or unicodedata.category(char) in ("Cc", "Cf") for char in text):
        raise _never(text, Text("it has no visible character"))


def _refuse_faults(written: str, examined: str, faults: tuple[tuple[str, Text], ...]) -> None:
    if written.replace(" ", "").isalnum():
        return
    for fault, reason in faults:
        if re.search(fault, examined):
            raise _never(written, reason)


def _never(text: str, reason: Text) -> ValueError:
    shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text).replace("\\x08", "\\b")
    return ValueError(tr('"{shown}" can never match: {reason}', shown=shown, reason=reason))


def _compile(pattern: str) -> Any:
    try:
        with warnings.catch_warnings(action="error"):
            return re.compile(pattern)
    except (re.error, Warning, OverflowError, RecursionError):
        import regex

    try:
        return regex.compile(pattern)
    except (regex.error, OverflowError, RecursionError) as error:
        raise ValueError(
            tr("`{pattern}` is not a valid regular expression: {error}", pattern=pattern, error=error)
        ) from None
