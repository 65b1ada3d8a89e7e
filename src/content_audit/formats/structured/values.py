"""Values with their places, and the forgiving step from them to a record."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import Builder, Json, KeyPath, RecordError, choices_of, dotted
from content_audit.text.source import Source

R = TypeVar("R")

MAX_DEPTH = 100

_NEAR_THE_TOP = 4096
_BOOLEANS = dict.fromkeys(("true", "yes", "on", "y", "sí", "si", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "n", "0"), False
)


class Place(NamedTuple):
    """Source offsets of a key, and of its value's text without the quotes."""

    key: int
    start: int
    end: int
    quote: str = ""
    """`"` when backslash escapes apply, `''` when a quote is doubled, and nothing when the text is literal."""


class Structured:
    def __init__(
        self,
        source: Source,
        data: Any,
        places: Callable[[], Mapping[KeyPath, Place]],
        repeated: Sequence[tuple[KeyPath, int]] = (),
    ) -> None:
        """`places` is called only when one is needed."""
        self.source = source
        self.data = data
        self.repeated = repeated
        """Each key that was given again, with the offset of the repeat. The last value is the one kept."""
        self._find_places = places

    @cached_property
    def places(self) -> Mapping[KeyPath, Place]:
        return self._find_places()

    def place_of(self, keys: KeyPath) -> Place:
        """Of a key or list item, in whatever case it was written, or of the nearest one above it."""
        if place := self.places.get(keys):
            return place
        spelled = self._as_written(keys)
        found = (self.places.get(spelled[:length]) for length in range(len(spelled), -1, -1))
        return next(filter(None, found), Place(0, 0, 0))

    def line_of(self, keys: KeyPath) -> int:
        offset = self.place_of(keys).key
        # For front matter, counting is cheaper than indexing the lines of the whole file.
        return self.source.text.count("\n", 0, offset) + 1 if offset < _NEAR_THE_TOP else self.source.line_of(offset)

    def spelling(self, keys: KeyPath, value: object) -> str:
        """A scalar as text, the way it was written: `1.10` is not `1.1`."""
        if isinstance(value, str):
            return value
        place = self.places.get(keys)
        return self.source.text[place.start : place.end] if place else str(value)

    def build(self, record: type[R], keys: KeyPath = (), *, ignore_unknown: bool = False) -> R:
        """The record for the whole file, or for the value at `keys`.

        Takes keys in any case, an empty value for an absent one, one value for a list, and a number for text.
        """
        value = self.data
        for key in keys:
            value = value[key]
        try:
            return _ForgivingBuilder(self, ignore_unknown).build(record, value, keys)
        except RecordError as error:
            cause = error.cause
            if keys:
                cause = f"`{dotted(keys)}.{cause[1:]}" if error.keys else f"`{dotted(keys)}`: {cause}"
            raise self.error((*keys, *error.keys), cause, error.fix) from None

    def error(self, keys: KeyPath, cause: str, fix: str = "") -> AuditError:
        fix = fix or tr("Correct the value on that line.")
        return AuditError(cause, fix=fix, path=self.source.path, line=self.line_of(keys))

    def refuse_newer(self, known: int) -> None:
        """Call it before the keys are judged, so that a newer file says "upgrade" and not "unknown key"."""
        version = self.data.get("version") if isinstance(self.data, dict) else None
        if isinstance(version, int) and version > known:
            cause = tr("this release cannot read version {version}", version=version)
            raise self.error(("version",), cause, tr("Upgrade content-audit."))

    def repeat_error(self, keys: KeyPath, offset: int) -> AuditError:
        return AuditError(
            tr("the key `{keys}` is repeated", keys=dotted(keys)),
            fix=tr("Keep one of the two."),
            path=self.source.path,
            line=self.source.line_of(offset),
        )

    def _as_written(self, keys: KeyPath) -> KeyPath:
        value, spelled = self.data, []
        for key in keys:
            if isinstance(value, dict):
                if key not in value:
                    key = next((name for name in value if plain_key(name) == key), key)
                value = value.get(key)
            else:
                value = value[key] if isinstance(value, list) and key in range(len(value)) else None  # type: ignore[index]
            spelled.append(key)
        return tuple(spelled)


class _ForgivingBuilder(Builder):
    """For what people type."""

    takes_one_for_a_list = True

    def __init__(self, file: Structured, ignore_unknown: bool) -> None:
        super().__init__(ignore_unknown)
        self._file = file

    def scalar(self, kinds: tuple[Any, ...], value: Any, keys: KeyPath) -> Any:
        if isinstance(value, dict | list | None):
            return value
        choices = choices_of(kinds)
        if isinstance(value, str) and value not in choices and value.strip().lower() in choices:
            return value.strip().lower()
        if bool in kinds and (truth := as_boolean(value)) is not None:
            return truth
        return self._file.spelling(keys, value) if str in kinds else value

    def fields(self, hints: Json, table: Json, keys: KeyPath) -> Iterator[tuple[str, str]]:
        given = set()
        for key, value in table.items():
            name = plain_key(key) if key not in hints and plain_key(key) in hints else key
            if name in given:
                raise self._file.repeat_error((*keys, name), self._file.place_of((*keys, key)).key)
            if value is not None or hints.get(name, Any) is Any:
                given.add(name)
                yield name, key


@lru_cache(maxsize=1024)
def plain_key(key: str) -> str:
    """`Título` gives `titulo`, and `Confirmed-By` gives `confirmed_by`."""
    if not key.isascii():
        key = "".join(char for char in unicodedata.normalize("NFKD", key) if unicodedata.category(char) not in "MnCf")
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def merged(below: Any, above: Any) -> Any:
    """Tables are merged key by key. Any other value replaces the one below it."""
    if isinstance(below, dict) and isinstance(above, dict):
        return below | {key: merged(below.get(key), value) for key, value in above.items()}
    return above


def as_boolean(value: object) -> bool | None:
    return _BOOLEANS.get(str(value).strip().lower())


def too_deep(source: Source, offset: int) -> AuditError:
    return AuditError(
        tr("values are nested more than {max_depth} deep", max_depth=MAX_DEPTH),
        fix=tr("Flatten the structure."),
        path=source.path,
        line=source.line_of(offset),
    )


def syntax_error(source: Source, offset: int, language: str, problem: str, fix: str) -> AuditError:
    line = source.line_of(offset)
    written = source.text[source.offset_of(line, 1) : source.offset_of(line + 1, 1)]
    if written.startswith(("<<<<<<< ", "=======", ">>>>>>> ")) or "\n<<<<<<< " in source.text[: offset + 9]:
        fix = tr("Finish resolving the merge conflict.")
    elif language != "YAML" and any(quote in written for quote in "“”‘’"):
        fix = tr('Use straight quotes (") around values.')
    elif "\\" in written and '"' in written:
        fix = tr("Between double quotes, write each backslash twice. In a path, use `/`.")
    cause = tr("invalid {language}: {problem}", language=language, problem=problem)
    return AuditError(cause, fix=fix, path=source.path, line=line)
