"""One line of `doctor`."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr

_NAMED = 3


class Diagnosis(NamedTuple):
    status: Literal["ok", "warning", "failed", "skipped"]
    message: str
    fix: str = ""

    @classmethod
    def of(cls, error: AuditError) -> "Diagnosis":
        return cls("failed", str(error), error.fix)


def some(names: Sequence[str]) -> str:
    more = len(names) - _NAMED
    return ", ".join(names[:_NAMED]) + (tr(" and {more} more", more=more) if more > 0 else "")
