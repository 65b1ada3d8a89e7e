"""Every message is written in English and Spanish, side by side; the configuration picks one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

Language = Literal["en", "es"]

# One value for the process, not a context variable, so that worker threads speak the same language.
_current: Language = "en"


def language() -> Language:
    return _current


def set_language(chosen: Language) -> None:
    global _current
    _current = chosen


@contextmanager
def speaking(chosen: Language) -> Iterator[None]:
    previous = _current
    set_language(chosen)
    try:
        yield
    finally:
        set_language(previous)


def tr(en: str, es: str) -> str:
    """The message in the current language. Never call it at import time: use `Text` there."""
    return es if _current == "es" else en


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
