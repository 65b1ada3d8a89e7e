"""What one decode of a video found, and the record that carries it to machines that lack the video."""

import json
import math
import posixpath
import re
from dataclasses import dataclass

from content_audit.core import records
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.text.decoding import decode

RECORD_VERSION = 1


@dataclass(frozen=True)
class Span:
    start_s: float
    end_s: float

    def __post_init__(self) -> None:
        if not 0 <= self.start_s <= self.end_s < math.inf:
            raise ValueError(tr("a stretch ends before it starts"))

    @property
    def length(self) -> float:
        return self.end_s - self.start_s


@dataclass(frozen=True)
class PictureFacts:
    width: int
    """As it is displayed: after rotation, in square pixels."""
    height: int
    frame_rate: str
    """A fraction, such as `30000/1001`."""
    new_visuals: tuple[Span, ...]
    """The detector's estimate."""
    black: tuple[Span, ...] = ()
    frozen: tuple[Span, ...] = ()

    def __post_init__(self) -> None:
        if min(self.width, self.height) < 1 or not re.fullmatch(r"[1-9]\d{0,9}/[1-9]\d{0,9}", self.frame_rate):
            raise ValueError(tr("no picture has this size or rate"))


@dataclass(frozen=True)
class Sound:
    loudness_lufs: float | None = None
    """Integrated, by EBU R 128. Absent when the track is silent throughout."""
    true_peak_dbtp: float | None = None
    silences: tuple[Span, ...] = ()


@dataclass(frozen=True)
class Footage:
    """Facts only: the limits are applied afresh at every check."""

    duration_s: float
    picture: PictureFacts | None = None
    sound: Sound | None = None
    decoding_errors: int = 0

    def __post_init__(self) -> None:
        if not 0 < self.duration_s < 1e7:
            raise ValueError(tr("no video has this duration"))


@dataclass(frozen=True)
class Still:
    time_s: float
    jpeg: str
    """In Base64."""

    def __post_init__(self) -> None:
        if len(self.jpeg) % 4 or not re.fullmatch(r"/9j/[A-Za-z0-9+/]+={0,2}", self.jpeg) or not 0 <= self.time_s < 1e7:
            raise ValueError(tr("a frame is not a JPEG with its second"))


@dataclass(frozen=True)
class Recording:
    """What `<piece>.measured.json` holds. `content-audit measure` writes it."""

    version: int
    """The version of this file's format."""
    video_name: str
    """The video's file name, without its folder."""
    video_sha256: str
    """The only video that these numbers are about."""
    method: int
    """The version of the way of measuring."""
    footage: Footage
    stills: tuple[Still, ...] | None = None
    """Small frames of the new visuals for the auditor, kept by `measure --frames`."""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[0-9a-f]{64}", self.video_sha256):
            raise ValueError(tr("`video_sha256` is not a SHA-256"))

    def is_of(self, video: str, sha256: str | None) -> bool:
        """By the hash. A checkout with neither the video nor its pointer has only the name to go by."""
        return self.video_sha256 == sha256 if sha256 else self.video_name == posixpath.basename(video)


def read_recording(path: str, data: bytes) -> Recording:
    """Raises `AuditError` for a record that is damaged, or from a later release."""
    try:
        stored = json.loads(decode(path, data).text)
        version = stored.get("version") if isinstance(stored, dict) else None
        if not isinstance(version, int) or version <= RECORD_VERSION:
            return records.build(Recording, stored, ignore_unknown=True)
    except (AuditError, ValueError, RecursionError, OverflowError) as error:
        raise AuditError(tr("the measurement record is damaged ({error})", error=error), path=path) from None
    raise AuditError(
        tr("the measurement record has version {version}, which needs a later content-audit", version=version),
        path=path,
    )


def recording_bytes(recording: Recording) -> bytes:
    """One stretch a line, so that a reviewer can read the difference."""
    text = json.dumps(records.to_json(recording), indent=2)
    return re.sub(r'\{\s+("start_s": \S+,)\s+("end_s": \S+)\s+\}', r"{\1 \2}", text).encode() + b"\n"
