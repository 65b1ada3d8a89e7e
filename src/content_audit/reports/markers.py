"""Timed findings as timeline markers: an EDL for DaVinci Resolve, and FCPXML for Final Cut Pro."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple
from xml.etree import ElementTree

from content_audit.core.result import SEVERITIES, PieceResult, Severity
from content_audit.gates.media import media_details
from content_audit.reports.labels import plain
from content_audit.site.measurement_record import Footage

_COLOURS: dict[Severity, str] = {"block": "Red", "review": "Yellow", "advice": "Blue"}


class Marker(NamedTuple):
    start_s: float
    end_s: float
    severity: Severity
    name: str
    note: str


class Reel(NamedTuple):
    """The timeline that the markers are for."""

    title: str
    first_second: int
    """Of its timecode: editors often start at 01:00:00:00."""
    duration_s: float
    rate: Fraction = Fraction(25)
    width: int = 1920
    height: int = 1080

    def frame(self, second: float) -> int:
        return round(second * self.rate)

    @property
    def first_frame(self) -> int:
        # Non-drop timecode counts 30 frames to a second even at 29.97.
        return self.first_second * round(self.rate)


def reel_of(piece: PieceResult, footage: Footage | None, first_second: int) -> Reel:
    reel = Reel(piece.title or piece.path, first_second, duration_s=footage.duration_s if footage else 0)
    if picture := footage and footage.picture:
        return reel._replace(rate=Fraction(picture.frame_rate), width=picture.width, height=picture.height)
    return reel


def markers_of(piece: PieceResult) -> list[Marker]:
    stretches = media_details(piece).get("stretches", ())
    ends = {(stretch["finding"], stretch["start_s"]): stretch["end_s"] for stretch in stretches}
    return sorted(
        Marker(at, ends.get((found.id, at), at), found.severity, found.rule, _one_line(f"{found.in_words} {found.fix}"))
        for found in piece.findings
        if (at := found.time_s) is not None
    )


def edl(markers: Sequence[Marker], reel: Reel) -> str:
    """Resolve keeps one marker to a frame, so those that share one are joined."""
    by_frame: dict[int, list[Marker]] = {}
    for marker in markers:
        by_frame.setdefault(reel.frame(marker.start_s), []).append(marker)
    lines = [f"TITLE: {_one_line(reel.title)}", "FCM: NON-DROP FRAME", ""]
    for number, (frame, joined) in enumerate(sorted(by_frame.items()), 1):
        times = f"{_timecode(frame, reel)} {_timecode(frame + 1, reel)}"
        colour = _COLOURS[min((marker.severity for marker in joined), key=SEVERITIES.index)]
        name = ", ".join(dict.fromkeys(marker.name for marker in joined))
        note = " ".join(marker.note for marker in joined).replace("|", "/")
        length = max(1, *(reel.frame(marker.end_s) - frame for marker in joined))
        lines += [
            f"{number:03}  001      V     C        {times} {times}  ",
            f"{note} |C:ResolveColor{colour} |M:{name} |D:{length}",
            "",
        ]
    return "\r\n".join(lines) + "\r\n"


def fcpxml(markers: Sequence[Marker], reel: Reel) -> str:
    """One gap as long as the video carries the markers. What blocks or needs a review is a to-do."""

    def time(frames: int) -> str:
        return f"{frames * reel.rate.denominator}/{reel.rate.numerator}s"

    def add(parent: ElementTree.Element, tag: str, **attributes: object) -> ElementTree.Element:
        return ElementTree.SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})

    last_s = max([reel.duration_s, *(marker.end_s + 1 for marker in markers if marker.end_s >= reel.duration_s)])
    title, start, length = _one_line(reel.title), time(reel.first_frame), time(max(1, math.ceil(last_s * reel.rate)))
    root = ElementTree.Element("fcpxml", version="1.9")
    add(add(root, "resources"), "format", id="r1", frameDuration=time(1), width=reel.width, height=reel.height)
    project = add(add(add(root, "library"), "event", name="content-audit"), "project", name=title)
    sequence = add(project, "sequence", format="r1", duration=length, tcStart=start, tcFormat="NDF")
    gap = add(add(sequence, "spine"), "gap", name=title, offset=start, start=start, duration=length)
    for marker in markers:
        first = reel.frame(marker.start_s)
        frames = max(1, reel.frame(marker.end_s) - first)
        to_do = {} if marker.severity == "advice" else {"completed": 0}
        add(
            gap,
            "marker",
            start=time(reel.first_frame + first),
            duration=time(frames),
            value=marker.name,
            note=marker.note,
            **to_do,
        )
    ElementTree.indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE fcpxml>\n{ElementTree.tostring(root, "unicode")}\n'


def _timecode(frame: int, reel: Reel) -> str:
    seconds, frames = divmod(reel.first_frame + frame, round(reel.rate))
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}:{frames:02}"


def _one_line(text: str) -> str:
    return "".join(char for char in plain(" ".join(text.split())) if char.isprintable())
