"""The words of a quotation, as the facts gate compares them with a source's."""

import re
from collections.abc import Iterable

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
