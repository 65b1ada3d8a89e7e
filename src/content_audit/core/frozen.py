"""`@dataclass(frozen=True)` for the classes that every commit imports.

`dataclass` compiles `__eq__`, `__hash__` and `__repr__` anew for each class, which came to a twentieth of a commit.
"""

from dataclasses import dataclass, field, fields
from typing import Any, TypeVar, dataclass_transform

_T = TypeVar("_T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(record: type[_T]) -> type[_T]:
    own_doc, record.__doc__ = record.__doc__, "-"  # With none, `dataclass` takes time to make one up.
    made: Any = dataclass(frozen=True, eq=False, repr=False)(record)
    made.__doc__ = own_doc
    compared = [each.name for each in fields(made) if each.compare]

    def values(self: object) -> tuple[object, ...]:
        return tuple(getattr(self, name) for name in compared)

    made.__eq__ = lambda self, other: values(self) == values(other) if type(other) is type(self) else NotImplemented
    made.__hash__ = lambda self: hash(values(self))
    made.__repr__ = _repr
    return record


def _repr(self: Any) -> str:
    shown = ", ".join(f"{each.name}={getattr(self, each.name)!r}" for each in fields(self) if each.repr)
    return f"{type(self).__qualname__}({shown})"
