"""`@dataclass(frozen=True)` for the classes that every commit imports.

`dataclass` compiles six methods anew for each class, which would be a sixth of a commit. These classes share theirs.
"""

from collections.abc import Callable
from dataclasses import MISSING, FrozenInstanceError, dataclass, field, fields, is_dataclass, make_dataclass
from inspect import Signature, signature
from typing import Any, NoReturn, TypeVar, dataclass_transform

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(record: type[_T]) -> type[_T]:
    own_doc, record.__doc__ = record.__doc__, "-"  # With none, `dataclass` takes time to make one up.
    # One that extends a frozen class must be declared frozen too.
    made: Any = dataclass(init=False, eq=False, repr=False, frozen=is_dataclass(record))(record)
    made.__doc__ = own_doc
    made.__dataclass_params__.frozen = made.__dataclass_params__.init = True
    compared = [each.name for each in fields(made) if each.compare]

    def values(self: object) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in compared)

    made.__init__ = _init_for(made)
    made.__signature__ = _SignatureOnUse(made)
    made.__setattr__ = made.__delattr__ = _refuse
    made.__eq__ = lambda self, other: values(self) == values(other) if type(other) is type(self) else NotImplemented
    made.__hash__ = lambda self: hash(values(self))
    made.__repr__ = _repr
    return record


def _init_for(record: Any) -> Callable[..., None]:
    defaults = {each.name: each.default for each in fields(record)}
    factories = {each.name: each.default_factory for each in fields(record) if each.default_factory is not MISSING}
    required = {name for name, default in defaults.items() if default is MISSING} - factories.keys()
    has_checks = hasattr(record, "__post_init__")

    def init(self: Any, /, *ordered: object, **named: object) -> None:
        given = dict(zip(defaults, ordered, strict=False), **named) if ordered else named
        own = vars(self)
        own |= defaults
        own |= given
        if len(own) > len(defaults) or len(given) < len(ordered) + len(named) or not required <= given.keys():
            record.__signature__.bind(*ordered, **named)  # Raises the TypeError that says what is wrong.
        for name in factories.keys() - given.keys() if factories else ():
            own[name] = factories[name]()
        if has_checks:
            self.__post_init__()

    return init


class _SignatureOnUse:
    """The signature that `dataclass` would have given the class."""

    def __init__(self, record: Any) -> None:
        self._record = record

    def __get__(self, instance: object, owner: type) -> Signature | None:
        if owner.__init__ is not self._record.__init__:  # type: ignore[misc]
            return None
        copies = (
            (each.name, each.type, field(default=each.default, default_factory=each.default_factory))
            for each in fields(self._record)
        )
        return signature(make_dataclass(owner.__name__, copies))


def _refuse(self: object, name: str, *value: object) -> NoReturn:
    raise FrozenInstanceError(f"cannot change field {name!r}")


def _repr(self: Any) -> str:
    shown = ", ".join(f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({shown})"
