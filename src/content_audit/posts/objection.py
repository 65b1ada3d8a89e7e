"""One reason why a piece may not go out as asked."""

from typing import NamedTuple

from content_audit.core.result import Location


class Objection(NamedTuple):
    rule: str
    message: str
    where: Location | None = None
    key: str = ""
    """The words of the piece that it is about."""
