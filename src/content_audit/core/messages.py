"""Messages in the language of the run: English in the source, any other in `lang/CODE/messages.po`."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING, Literal

from content_audit.core.catalogue import ENGLISH, LANGUAGES, catalogue

if TYPE_CHECKING:
    Language = str
else:  # Records are validated against their annotations, and the languages are known only once installed.
    Language = Literal[LANGUAGES]

# A new thread starts in English: give it `contextvars.copy_context().run`. A forked process inherits it.
_language: ContextVar[Language] = ContextVar("language", default=ENGLISH)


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
    return written if isinstance(written, str) and written in LANGUAGES else ENGLISH


def tr(message: str, /, *, context: str = "", **values: object) -> str:
    """The message in the run's language. At import time, use `Text`.

    With `values` it is a `str.format` template; with none, its braces are text. `context` tells apart two
    messages that are the same in English.
    """
    if (code := language()) != ENGLISH:
        message = catalogue(code).translate(message, context)
    return message.format_map(values) if values else message


def tr_plural(one: str, many: str, /, *, count: int, **values: object) -> str:
    """Like `tr`, in the form that the run's language uses for `count`."""
    translated = catalogue(code).plural(one, count) if (code := language()) != ENGLISH else ""
    return (translated or (one if count == 1 else many)).format(count=count, **values)


class Text:
    """A message declared before the language is known. It takes what `tr` takes, and `str()` translates it."""

    __slots__ = ("_context", "_message", "_values")

    def __init__(self, message: str, /, *, context: str = "", **values: object) -> None:
        self._message, self._context, self._values = message, context, values

    def __str__(self) -> str:
        return tr(self._message, context=self._context, **self._values)

    def __repr__(self) -> str:
        return f"Text({self.en!r})"

    @property
    def en(self) -> str:
        """For prompts and docs, which are in English whatever the run's language."""
        with speaking(ENGLISH):
            return str(self)


def language_name() -> str:
    """For a prompt, which tells the model in English which language to write in."""
    return tr("English", context="the language of this catalogue, named in English")


def did_you_mean(word: str, known: "list[str] | tuple[str, ...]") -> str:
    """A suggestion of the nearest known word, or "" when none is near."""
    from difflib import get_close_matches

    nearest = get_close_matches(word.lower(), known, n=1)
    return tr("Did you mean `{nearest}`?", nearest=nearest[0]) if nearest else ""
