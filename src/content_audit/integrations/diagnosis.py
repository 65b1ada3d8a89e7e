"""One line of `doctor`."""

from typing import Literal, NamedTuple


class Diagnosis(NamedTuple):
    status: Literal["ok", "warning", "failed", "skipped"]
    message: str
    fix: str = ""
