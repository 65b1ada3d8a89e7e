"""The shape of the text gate's details in an informe."""

from typing import TypedDict, cast

from content_audit.core.result import PieceResult
from content_audit.gates.base import Job, details_in


class Suppression(TypedDict):
    rule: str
    path: str
    line: int
    reason: str
    count: int


class LinterUsed(TypedDict):
    name: str
    version: str | None


class TextDetails(TypedDict, total=False):
    suppressions: list[Suppression]
    linters: list[LinterUsed]


def text_details(source: PieceResult | Job) -> TextDetails:
    return cast(TextDetails, details_in(source, "text"))
