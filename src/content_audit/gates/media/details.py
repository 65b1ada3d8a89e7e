"""The shape of the media gate's details in an informe."""

from typing import TypedDict, cast

from content_audit.core.records import Json
from content_audit.core.result import PieceResult
from content_audit.gates.base import Job, details_in


class Stretch(TypedDict):
    finding: str
    start_s: float | None
    end_s: float


class MediaDetails(TypedDict, total=False):
    measurements: dict[str, Json]
    summary: list[str]
    video: Json
    timeline: Json
    thumbnail: Json
    transcript: Json
    over_limit: dict[str, list[str]]
    """By measurement: the ids of the findings that report it."""
    stretches: list[Stretch]


def media_details(source: PieceResult | Job) -> MediaDetails:
    return cast(MediaDetails, details_in(source, "media"))
