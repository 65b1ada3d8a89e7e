"""Proper names, as far as capital letters show them."""

from typing import NamedTuple

from content_audit.lang import word_lists
from content_audit.text.figures.dates import MONTHS
from content_audit.text.figures.tokens import Tokens, word_set
from content_audit.text.language import ANY_FUNCTION_WORD

_NOT_NAMES = frozenset(MONTHS) | word_lists.words("names.not_names")
_DONE_BY_SOMEONE = word_lists.words("names.done_by_someone")
_NOBODY_IN_PARTICULAR = word_lists.words("names.nobody_in_particular")
_LINKS = word_lists.words("names.links") | word_set("& -")
_OPENERS = word_set(". ! ? ¡ ¿ : \" “ « ( ' — - … | \ufffc")


class Name(NamedTuple):
    first: int
    stop: int
    sure: bool
    """False for one word that opens a sentence, where any word has a capital, unless it says or does something."""

    @property
    def stretch(self) -> range:
        return range(self.first, self.stop)


def find_names(tokens: Tokens) -> list[Name]:
    names, index = [], 0
    while index < len(tokens):
        if not _is_part(tokens, index):
            index += 1
            continue
        stop = index + 1
        while following := _next_part(tokens, stop):
            stop = following + 1
        opens = index == 0 or tokens.word(index - 1) in _OPENERS or not tokens.word(index - 1).isascii()
        written = tokens.written(index)
        marked = written[1:] != written[1:].lower() or tokens.words[stop : stop + 2] == ["'", "s"]
        # "Yesterday Acme said": the word that opens the sentence stands apart from the name that may follow it.
        stop = index + 1 if opens and not marked else stop
        acts = tokens.word(stop) in _DONE_BY_SOMEONE and tokens.word(index) not in _NOBODY_IN_PARTICULAR
        names.append(Name(index, stop, marked or acts or not opens))
        index = stop
    return names


def _next_part(tokens: Tokens, index: int) -> int | None:
    if _is_part(tokens, index):
        return index
    return index + 1 if tokens.word(index) in _LINKS and _is_part(tokens, index + 1) else None


def _is_part(tokens: Tokens, index: int) -> bool:
    word = tokens.word(index)
    if len(word) < 2 or not tokens.is_capitalised(index) or word in _NOT_NAMES:
        return False
    return word not in ANY_FUNCTION_WORD and not (tokens.glued(index) and tokens.is_digits(index - 1))
