"""One reason why a piece may not go out as asked."""

from typing import NamedTuple


class Objection(NamedTuple):
    rule: str
    message: str
