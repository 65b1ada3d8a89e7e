"""The media manifest: a piece's video, thumbnail and transcript, and what a person has verified about them."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from content_audit.core.messages import tr
from content_audit.core.records import KeyPath
from content_audit.core.result import Location
from content_audit.formats.structured import Structured, load_yaml
from content_audit.repo import paths
from content_audit.text.decoding import decode
from content_audit.text.timecode import clock, parse_clock

MANIFEST_VERSION = 1
RECORD_ENDING = ".measured.json"

Mark = Literal["hook", "credential"]


@dataclass(frozen=True)
class Marks:
    hook: float | str | None = None
    """When the hook lands: seconds, or `m:ss`."""
    credential: float | str | None = None
    """When the author's standing shows."""


@dataclass(frozen=True)
class ManifestFile:
    """What `<piece>.media.yml` holds. Paths start from its folder."""

    version: int = MANIFEST_VERSION
    """The version of this file's format."""
    video: str | None = None
    """May be absent from the checkout, outside the repository, or a Git LFS pointer."""
    thumbnail: str | None = None
    transcript: str | None = None
    """SRT, WebVTT, SBV or Whisper JSON."""
    novelty: tuple[Any, ...] | None = None
    """The `[start, end]` of each new visual that a person verified. They replace detection."""
    marks: Marks = field(default_factory=Marks)


class Manifest(NamedTuple):
    """Paths are from the root, and times are seconds."""

    path: str
    video: str | None
    thumbnail: str | None
    transcript: str | None
    novelty: tuple[tuple[float, float], ...] | None
    marks: Mapping[Mark, float]
    written: Structured

    @property
    def record(self) -> str:
        """Where `measure` keeps its results: `ep2.media.yml` gives `ep2.measured.json`."""
        return posixpath.splitext(self.path)[0].removesuffix(".media") + RECORD_ENDING

    @property
    def named(self) -> list[str]:
        """Every file whose change is a change of the piece, be it there or not."""
        return [path for path in (self.video, self.thumbnail, self.transcript, self.video and self.record) if path]

    def where(self, *keys: str | int, time_s: float | None = None) -> Location:
        line = self.written.line_of(keys)
        return Location(self.path, line, time_s=time_s)


def read_manifest(path: str, data: bytes) -> Manifest:
    """Raises `AuditError`, with the line, for a manifest that is broken."""
    loaded = load_yaml(decode(path, data))
    loaded.refuse_newer(MANIFEST_VERSION)
    stored = loaded.build(ManifestFile)
    marks: dict[Mark, Any] = {"hook": stored.marks.hook, "credential": stored.marks.credential}
    return Manifest(
        path,
        video=_file(loaded, "video", stored.video),
        thumbnail=_file(loaded, "thumbnail", stored.thumbnail),
        transcript=_file(loaded, "transcript", stored.transcript),
        novelty=None if stored.novelty is None else _intervals(loaded, stored.novelty),
        marks={name: _seconds(loaded, ("marks", name), at) for name, at in marks.items() if at is not None},
        written=loaded,
    )


def _file(loaded: Structured, key: str, name: str | None) -> str | None:
    if not (name := (name or "").strip()):
        return None
    if re.match(r"[A-Za-z][\w+.-]+://", name) or "\0" in name:
        raise loaded.error(
            (key,),
            tr("`{key}` must name a local file", key=key),
            tr("Download it, and write its path from this folder. Nothing is ever fetched."),
        )
    on_a_drive = re.match(r"[A-Za-z]:[\\/]", name)
    return paths.resolve(name, "" if on_a_drive else loaded.source.path)


def _intervals(loaded: Structured, written: tuple[Any, ...]) -> tuple[tuple[float, float], ...]:
    return tuple(_interval(loaded, ("novelty", index), item) for index, item in enumerate(written))


def _interval(loaded: Structured, keys: KeyPath, written: Any) -> tuple[float, float]:
    ends = re.split(r"(?<=\S)\s*[-–]\s*", written) if isinstance(written, str) else written
    if not isinstance(ends, list) or len(ends) != 2:
        raise loaded.error(
            keys, tr("each new visual needs a start and an end"), tr('Write: novelty: [[11, 16], ["0:30", "0:35"]]')
        )
    start, end = (_seconds(loaded, keys, at) for at in ends)
    if end < start:
        raise loaded.error(
            keys,
            tr("the visual ends at {end}, before it starts at {start}", end=clock(end), start=clock(start)),
            tr("Write its start and its end, not its length."),
        )
    return start, end


def _seconds(loaded: Structured, keys: KeyPath, written: object) -> float:
    seconds = parse_clock(written)
    if seconds is None:
        raise loaded.error(
            keys,
            tr("`{written}` is not a time", written=written),
            tr('Write seconds (75) or minutes and seconds ("1:15").'),
        )
    return seconds
