"""Every message is written in English and Spanish, side by side; the configuration picks one."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, NamedTuple

Language = Literal["en", "es"]

# A new thread starts in English: give it `contextvars.copy_context().run`. A forked process inherits it.
_language: ContextVar[Language] = ContextVar("language", default="en")


def language() -> Language:
    return _language.get()


def set_language(chosen: Language) -> None:
    """For the rest of the enclosing `speaking` block, which each command and each call of the API opens."""
    _language.set(chosen)


@contextmanager
def speaking(chosen: Language) -> Iterator[None]:
    token = _language.set(chosen)
    try:
        yield
    finally:
        _language.reset(token)


def known_language(written: object) -> Language:
    """For a setting that has not been validated: English unless it names a language."""
    return "es" if written == "es" else "en"


def tr(en: str, es: str) -> str:
    """The message in the current language. Never call it at import time: use `Text` there."""
    return es if language() == "es" else en


class Text(NamedTuple):
    """A message declared before the language is known. `str()` picks it."""

    en: str
    es: str

    def __str__(self) -> str:
        return tr(self.en, self.es)


def did_you_mean(word: str, known: "list[str] | tuple[str, ...]") -> str:
    """A suggestion of the nearest known word, or "" when none is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(word.lower(), known, n=1)
    return tr(f"Did you mean `{nearest[0]}`?", f"¿Querías decir `{nearest[0]}`?") if nearest else ""
