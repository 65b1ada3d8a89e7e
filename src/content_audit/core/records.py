"""Plain data to frozen dataclasses and back, for configuration, manifests and stored formats.

Pydantic is the judge of what is valid, but importing it would double the time of a commit. So data that
already has exactly the right types is built here, and only the rest goes to pydantic to be coerced or refused.
"""

import dataclasses
import types
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from content_audit.core.errors import AuditError
from content_audit.core.messages import Text, did_you_mean, tr

R = TypeVar("R")
KeyPath = tuple[str | int, ...]
Json = dict[str, Any]
_SCALARS, _LISTS = (str, int, float, types.NoneType), (list, tuple)


class RecordError(AuditError):
    """`keys` leads to the wrong value, so that the caller can find its line."""

    def __init__(self, keys: KeyPath, cause: str, fix: str = "") -> None:
        super().__init__(f"`{dotted(keys)}`: {cause}" if keys else cause, fix=fix)
        self.keys = keys
        self.problem = cause


class FieldError(ValueError):
    """For a `__post_init__` that knows which of its values is wrong."""

    def __init__(self, keys: KeyPath, message: str) -> None:
        super().__init__(message)
        self.keys = keys


def build(record: type[R], data: object, *, ignore_unknown: bool = False) -> R:
    """Fields may be scalars, literals, records, `tuple[X, ...]`, `dict[str, X]`, `Any` and unions of those.

    A `ValueError` from `__post_init__` becomes a `RecordError`. Stored formats pass `ignore_unknown`.
    """
    return Builder(ignore_unknown).build(record, data)


def to_json(value: Any) -> Any:
    """The inverse of `build`. Leaves out fields that are None by default and None now."""
    if isinstance(value, _SCALARS):
        return value
    if isinstance(value, _LISTS):
        return [to_json(item) for item in value]
    if (fields := _kept_when_none(value.__class__)) is None:
        return {key: to_json(item) for key, item in value.items()}
    return {
        name: item if isinstance(item, _SCALARS) else to_json(item)
        for name, is_kept in fields
        if (item := getattr(value, name)) is not None or is_kept
    }


@cache
def _kept_when_none(record: Any) -> list[tuple[str, bool]] | None:
    """None for a mapping."""
    if issubclass(record, Mapping):
        return None
    return [(field.name, field.default is not None) for field in dataclasses.fields(record)]


def dotted(keys: KeyPath) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys).lstrip(".")


@cache
def field_types(record: Any) -> dict[str, Any]:
    hints = get_type_hints(record, include_extras=True)
    return {field.name: hints[field.name] for field in dataclasses.fields(record)}


@cache
def members(kind: Any) -> tuple[Any, ...]:
    """The types of a union, or the one type, without annotations."""
    origin = get_origin(kind)
    if origin is Annotated:
        return members(get_args(kind)[0])
    if origin in (Union, types.UnionType):
        return tuple(member for choice in get_args(kind) for member in members(choice))
    return (kind,)


def choices_of(kinds: tuple[Any, ...]) -> list[Any]:
    return [choice for kind in kinds if get_origin(kind) is Literal for choice in get_args(kind)]


class Builder:
    """Builds one record in one pass over its data. What does not fit stays plain data, for pydantic to judge.

    A subclass forgives more by changing `scalar`, `fields` and `takes_one_for_a_list`.
    """

    takes_one_for_a_list = False

    def __init__(self, ignore_unknown: bool) -> None:
        self._ignore_unknown = ignore_unknown
        self._misfits = 0

    def build(self, record: type[R], data: object, keys: KeyPath = ()) -> R:
        fitted = self._fit(record, data, keys)
        return _validate(record, fitted, self._ignore_unknown) if self._misfits else cast(R, fitted)

    def scalar(self, kinds: tuple[Any, ...], value: Any, keys: KeyPath) -> Any:
        """What to take for a value whose type is none of `kinds`."""
        return value

    def fields(self, hints: Json, table: Json, keys: KeyPath) -> Iterable[tuple[str, str]]:
        """The name of each field that the table gives, with its key there."""
        return zip(table, table, strict=True)

    def _fit(self, kind: Any, value: Any, keys: KeyPath) -> Any:
        kinds = members(kind)
        if type(value) in kinds or Any in kinds:
            return value
        for member in kinds:
            origin, arguments = get_origin(member), get_args(member)
            if type(value) is dict and origin is dict:
                names, items = members(arguments[0]), arguments[1]
                return {self._exact(names, key): self._fit(items, item, (*keys, key)) for key, item in value.items()}
            if type(value) is dict and dataclasses.is_dataclass(member):
                return self._record(member, value, keys)
            if origin is tuple and arguments[1:] == (...,):
                if type(value) is list:
                    return tuple(self._fit(arguments[0], item, (*keys, n)) for n, item in enumerate(value))
                if self.takes_one_for_a_list and value is not None and {*kinds} <= {member, types.NoneType}:
                    return (self._fit(arguments[0], value, keys),)
        if float in kinds and type(value) is int:
            return float(value)
        return self._exact(kinds, self.scalar(kinds, value, keys))

    def _exact(self, kinds: tuple[Any, ...], value: Any) -> Any:
        if type(value) not in kinds:
            self._misfits += not any(type(value) is type(choice) and value == choice for choice in choices_of(kinds))
        return value

    def _record(self, record: Any, table: Json, keys: KeyPath) -> Any:
        hints, misfits = field_types(record), self._misfits
        values = {
            name: self._fit(hints.get(name, Any), table[key], (*keys, key))
            for name, key in self.fields(hints, table, keys)
            if name in hints or not self._ignore_unknown
        }
        if self._misfits == misfits:
            # An unknown or missing key is a TypeError, and `__post_init__` raises ValueError.
            with suppress(TypeError, ValueError):
                return record(**values)
        self._misfits += 1
        return values


def _validate(record: type[R], data: object, lenient: bool) -> R:
    from pydantic import ValidationError

    try:
        return cast(R, adapter(cast(Any, record), lenient).validate_python([data])[0])
    except ValidationError as error:
        # A union fails once per member; the deepest failure is the member that the author meant.
        problems = [(_keys_in(data, found["loc"][1:], found["type"]), found) for found in error.errors()]
        keys, problem = max(problems, key=lambda pair: (pair[1]["type"] in _UNKNOWN_KEY, len(pair[0])))
        keys += getattr(problem.get("ctx", {}).get("error"), "keys", ())
        raise _explain(record, keys, problem["type"], problem["msg"]) from None


@cache
def adapter(record: type, lenient: bool = False, *, documented: bool = False) -> Any:
    """Pydantic's validator for a list of `record`: a bare dataclass would not take the configuration."""
    from pydantic import ConfigDict, TypeAdapter

    config = ConfigDict(
        extra="ignore" if lenient else "forbid", coerce_numbers_to_str=True, use_attribute_docstrings=documented
    )
    return TypeAdapter(list[record], config=config)  # type: ignore[valid-type]


def _keys_in(data: Any, location: KeyPath, problem: str) -> KeyPath:
    """Pydantic's location without the names of union members."""
    keys: list[str | int] = []
    for key in location:
        in_list = isinstance(data, list | tuple) and isinstance(key, int) and key < len(data)
        if in_list or (isinstance(data, dict) and key in data):
            keys.append(key)
            data = data[key]
    return (*keys, location[-1]) if problem == "missing" and location else tuple(keys)


_UNKNOWN_KEY = ("unexpected_keyword_argument", "extra_forbidden")
_EXPECTED = {
    "bool": Text("true or false"),
    "dataclass": Text("a table of keys and values"),
    "dict": Text("a table of keys and values"),
    "float": Text("a number"),
    "int": Text("a whole number"),
    "string": Text("text"),
    "tuple": Text("a list"),
}


def _explain(record: type, keys: KeyPath, problem: str, message: str) -> RecordError:
    if problem in _UNKNOWN_KEY:
        return RecordError(keys, tr("unknown key"), _what_was_meant(record, keys))
    if problem == "missing":
        return RecordError(keys, tr("this key is required"))
    if problem == "literal_error":
        choices = message.removeprefix("Input should be ").replace(" or ", tr(" or "))
        return RecordError(keys, tr("must be {choices}", choices=choices))
    if expected := _EXPECTED.get(problem.split("_")[0]):
        return RecordError(keys, tr("must be {expected}", expected=expected))
    return RecordError(keys, message.removeprefix("Value error, "))


def _what_was_meant(record: type, keys: KeyPath) -> str:
    """The key may be right, and only in the wrong table: TOML gives a key to the last table above it."""
    name, known, top = str(keys[-1]), _known_keys(record, keys[:-1]), _known_keys(record, ())
    if name in top:
        return tr("`{name}` belongs at the top, outside `{table}`.", name=name, table=keys[0])
    if tables := [table for table in top if name in _known_keys(record, (table,))]:
        return tr("`{name}` belongs under {tables}.", name=name, tables=tr(" or ").join(f"`{t}`" for t in tables))
    return did_you_mean(name, known) or tr("Known keys: {known}.", known=", ".join(known))


def _known_keys(kind: Any, keys: KeyPath) -> list[str]:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, types.UnionType, Annotated):
        return [key for member in arguments for key in _known_keys(member, keys)]
    if origin in (tuple, dict) and keys:
        return _known_keys(arguments[origin is dict], keys[1:])
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return _known_keys(field_types(kind).get(str(keys[0])), keys[1:]) if keys else list(field_types(kind))
    return []
