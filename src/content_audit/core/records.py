"""Plain data to frozen dataclasses and back, for configuration, manifests and stored formats.

Pydantic is the judge of what is valid, but importing it would double the time of a commit. So data that
already has exactly the right types is built here, and only the rest goes to pydantic to be coerced or refused.
"""

import dataclasses
import types
from collections.abc import Mapping
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, Union, cast, get_args, get_origin, get_type_hints

from content_audit.core.errors import AuditError
from content_audit.core.messages import did_you_mean, tr

R = TypeVar("R")
KeyPath = tuple[str | int, ...]
Json = dict[str, Any]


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


class _InexactError(Exception):
    pass


def build(record: type[R], data: object, *, ignore_unknown: bool = False) -> R:
    """Fields may be scalars, literals, records, `tuple[X, ...]`, `dict[str, X]`, `Any` and unions of those.

    A `ValueError` from `__post_init__` becomes a `RecordError`. Stored formats pass `ignore_unknown`.
    """
    try:
        return cast(R, _fit(record, data, ignore_unknown))
    except (_InexactError, ValueError):
        return _validate(record, data, ignore_unknown)


def to_json(value: Any) -> Any:
    """The inverse of `build`. Leaves out fields that are None by default and None now."""
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, list | tuple):
        return [to_json(item) for item in value]
    if isinstance(value, Mapping):
        return {key: to_json(item) for key, item in value.items()}
    pairs = ((field, getattr(value, field.name)) for field in dataclasses.fields(value))
    return {field.name: to_json(item) for field, item in pairs if item is not None or field.default is not None}


def dotted(keys: KeyPath) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in keys).lstrip(".")


@cache
def field_types(record: Any) -> dict[str, Any]:
    hints = get_type_hints(record, include_extras=True)
    return {field.name: hints[field.name] for field in dataclasses.fields(record)}


def _fit(kind: Any, data: Any, lenient: bool) -> Any:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is Any or (origin is None and type(data) is kind and not dataclasses.is_dataclass(kind)):
        return data
    if kind is float and type(data) is int:
        return float(data)
    if origin is Annotated:
        return _fit(arguments[0], data, lenient)
    if origin is Literal and any(type(data) is type(value) and data == value for value in arguments):
        return data
    if origin in (Union, types.UnionType):
        return _fit_any(arguments, data, lenient)
    if origin is tuple and arguments[-1] is ... and type(data) is list:
        return tuple(_fit(arguments[0], item, lenient) for item in data)
    if origin is dict and type(data) is dict:
        return {_fit(arguments[0], key, lenient): _fit(arguments[1], item, lenient) for key, item in data.items()}
    if dataclasses.is_dataclass(kind) and type(data) is dict:
        return _fit_record(cast(type, kind), data, lenient)
    raise _InexactError


def _fit_any(kinds: tuple[Any, ...], data: Any, lenient: bool) -> Any:
    if type(data) in kinds:
        return data
    for kind in kinds:
        try:
            return _fit(kind, data, lenient)
        except _InexactError:
            continue
    raise _InexactError


def _fit_record(record: type, data: Json, lenient: bool) -> Any:
    hints = field_types(record)
    if not lenient and not data.keys() <= hints.keys():
        raise _InexactError
    values = {key: _fit(hints[key], item, lenient) for key, item in data.items() if key in hints}
    try:
        return record(**values)
    except TypeError as missing_field:
        raise _InexactError from missing_field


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
        in_list = isinstance(data, list) and isinstance(key, int) and key < len(data)
        if in_list or (isinstance(data, dict) and key in data):
            keys.append(key)
            data = data[key]
    return (*keys, location[-1]) if problem == "missing" and location else tuple(keys)


_UNKNOWN_KEY = ("unexpected_keyword_argument", "extra_forbidden")
_EXPECTED = {
    "bool": ("true or false", "true o false"),
    "dataclass": ("a table of keys and values", "una tabla de claves y valores"),
    "dict": ("a table of keys and values", "una tabla de claves y valores"),
    "float": ("a number", "un número"),
    "int": ("a whole number", "un número entero"),
    "string": ("text", "texto"),
    "tuple": ("a list", "una lista"),
}


def _explain(record: type, keys: KeyPath, problem: str, message: str) -> RecordError:
    if problem in _UNKNOWN_KEY:
        known = _known_keys(record, keys[:-1])
        listed = tr("Known keys: ", "Claves conocidas: ") + ", ".join(known) + "."
        return RecordError(keys, tr("unknown key", "clave desconocida"), did_you_mean(str(keys[-1]), known) or listed)
    if problem == "missing":
        return RecordError(keys, tr("this key is required", "falta esta clave"))
    if problem == "literal_error":
        choices = message.removeprefix("Input should be ")
        return RecordError(keys, tr(f"must be {choices}", f"debe ser {choices.replace(' or ', ' o ')}"))
    if expected := _EXPECTED.get(problem.split("_")[0]):
        return RecordError(keys, tr(f"must be {expected[0]}", f"debe ser {expected[1]}"))
    return RecordError(keys, message.removeprefix("Value error, "))


def _known_keys(kind: Any, keys: KeyPath) -> list[str]:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, types.UnionType, Annotated):
        return [key for member in arguments for key in _known_keys(member, keys)]
    if origin in (tuple, dict) and keys:
        return _known_keys(arguments[origin is dict], keys[1:])
    if isinstance(kind, type) and dataclasses.is_dataclass(kind):
        return _known_keys(field_types(kind).get(str(keys[0])), keys[1:]) if keys else list(field_types(kind))
    return []
