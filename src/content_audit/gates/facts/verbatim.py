"""Whether some words are in a text as they stand, whatever their case, accents and punctuation."""

import re
from collections.abc import Iterable, Sequence

from content_audit.formats.document import GAP
from content_audit.text.figures import Tokens

_CUT = re.compile(rf"\[[^\[\]]*\]|\((?:\.\.\.|…)\)|\.\.\.|…|{GAP}")


def is_wordlike(token: str) -> bool:
    return token[-1:].isalnum() or token in ("%", "$", "€", "£")


def wordlike(tokens: Iterable[str]) -> list[str]:
    return list(filter(is_wordlike, tokens))


def parts_of(quotation: str) -> list[list[str]]:
    """The words between its cuts: `…`, `[…]` and whatever an editor put in square brackets."""
    return [words for part in _CUT.split(quotation) if (words := wordlike(Tokens(part).words))]


def find_parts(words: Sequence[str], parts: Sequence[Sequence[str]]) -> range | None:
    """The stretch of `words` that has each part in order."""
    # No token has a line break, though a number may have a space.
    text, position, first = "\n" + "\n".join(words) + "\n", 0, None
    for part in parts:
        wanted = "\n" + "\n".join(part) + "\n"
        if (position := text.find(wanted, position)) < 0:
            return None
        first = position if first is None else first
        position += len(wanted) - 1
    return None if first is None else range(text.count("\n", 0, first), text.count("\n", 0, position))
