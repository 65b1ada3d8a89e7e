"""What a video's header says about it."""

import json
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.gates.media.decode.programs import INPUT_LIMITS, Video, output_of, unreadable
from content_audit.text.timecode import parse_clock

_DEADLINE_S = 60
_USUAL_RATE = Fraction(25)


class Header(NamedTuple):
    declared_s: float | None
    """None for a file that was written as a stream."""
    picture: int | None = None
    """The index of that stream."""
    sound: int | None = None
    width: int = 0
    height: int = 0
    frame_rate: Fraction = _USUAL_RATE


def probe(video: Video, deadline_s: float | None = None) -> Header:
    limits = [part for name, value in INPUT_LIMITS.items() for part in (f"-{name}", value)]
    command = ["ffprobe", "-v", "level+error", *limits, "-show_streams", "-show_format", "-of", "json", video.url]
    found = json.loads(output_of(command, video, deadline_s or _DEADLINE_S).decode("utf-8", "replace"), strict=False)
    # Cover art is a video stream too.
    streams = [stream for stream in found.get("streams", ()) if not stream.get("disposition", {}).get("attached_pic")]
    picture, sound = (_main(streams, kind) for kind in ("video", "audio"))
    if not (sound or picture) or (picture and not picture.get("width")):
        raise unreadable(video, tr("it holds no picture"))
    header = Header(_declared(found["format"], picture, sound) or None, sound=sound.get("index"))
    if not picture:
        return header
    width, height = _displayed(picture)
    rates = (_ratio(picture.get(key)) for key in ("r_frame_rate", "avg_frame_rate"))
    rate = next((rate for rate in rates if rate and 1 <= rate <= 240), _USUAL_RATE)
    return header._replace(picture=picture["index"], width=width, height=height, frame_rate=rate)


def _main(streams: list[Json], kind: str) -> Json:
    """The one that a player picks."""
    of_kind = [stream for stream in streams if stream.get("codec_type") == kind]
    return max(of_kind, key=lambda stream: stream.get("disposition", {}).get("default", 0), default={})


def _declared(container: Json, picture: Json, sound: Json) -> float:
    """The length of the two tracks that are decoded, since subtitles or a dub may outlast them. 0 when unknown."""
    kind, whole = container.get("format_name", ""), parse_clock(container.get("duration")) or 0
    tracks = [track for track in (picture, sound) if track]
    if kind.startswith("matroska"):
        # It gives the time at which a track ends, and its clock need not start at zero.
        ends = (parse_clock(track.get("tags", {}).get("DURATION")) or whole for track in tracks)
        return max(0, min(max(ends), whole) - (parse_clock(container.get("start_time")) or 0))
    declared = max(parse_clock(track.get("duration")) or whole for track in tracks)
    if picture and kind == "avi":
        # ffprobe gives an AVI the length that fits its size, but the header's count of frames stays.
        return max(declared, float(int(picture.get("nb_frames", 0)) * (_ratio(picture["time_base"]) or 0)))
    return declared


def _displayed(picture: Json) -> tuple[int, int]:
    width = max(1, round(picture["width"] * (_ratio(picture.get("sample_aspect_ratio")) or 1)))
    turns = (abs(int(data.get("rotation", 0))) % 180 for data in picture.get("side_data_list", ()))
    return (picture["height"], width) if 90 in turns else (width, picture["height"])


def _ratio(written: str | None) -> Fraction | None:
    with suppress(ValueError, ZeroDivisionError):
        return Fraction((written or "").replace(":", "/"))
    return None
