"""The MCP server's tools for a video editor. An agent reads their docstrings."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import Finding
from content_audit.engine.measure import MeasuredPiece, measure
from content_audit.engine.workspace import Workspace
from content_audit.features.agent.inside_root import one_piece
from content_audit.reports.markers import edl, fcpxml, markers_of, reel_of
from content_audit.site.measurement_record import Footage

_TIMELINE_START_S = 3600


@dataclass(frozen=True)
class Pause:
    start_s: float
    end_s: float
    said_before: str | None = None
    said_after: str | None = None


@dataclass(frozen=True)
class Pauses:
    silences: list[Pause] | None
    """Where the sound is silent. None when no sound was measured."""
    pauses: list[Pause] | None
    """Where the transcript has no words. None when there is no transcript."""
    not_checked: str | None


def find_pauses(piece: str, at_least_s: float = 1.0) -> Pauses:
    """The silences in a video's sound and the pauses in its transcript, with their times in seconds.

    Silences under a second are not measured. Null means that there was no sound, or no transcript, to look at.
    """
    measured = _measured(piece)
    sound, transcript = measured.footage and measured.footage.sound, measured.media.transcript
    silences = [Pause(span.start_s, span.end_s) for span in sound.silences] if sound else None
    pauses, spoken_until = [], 0.0
    for before, after in pairwise(sorted(transcript.cues, key=lambda cue: cue.start_s) if transcript else ()):
        spoken_until = max(spoken_until, before.end_s)
        pauses.append(Pause(spoken_until, after.start_s, before.text.strip(), after.text.strip()))

    def long(found: list[Pause]) -> list[Pause]:
        return [pause for pause in found if pause.end_s - pause.start_s >= max(at_least_s, 0.001)]

    return Pauses(silences and long(silences), long(pauses) if transcript else None, _not_measured(measured))


@dataclass(frozen=True)
class TechnicalControl:
    footage: Footage | None
    findings: list[Finding]
    not_checked: str | None


def technical_control(piece: str) -> TechnicalControl:
    """Measures a piece's video: size, loudness, peaks, black and frozen pictures, and stretches with nothing new."""
    measured = _measured(piece)
    findings = [f for f in measured.result.findings if f.gate == "media" and f not in _in_transcript(measured)]
    return TechnicalControl(measured.footage, findings, _not_measured(measured))


def transcript_faults(piece: str) -> list[Finding]:
    """Every offline finding in a piece's transcript, with its line and second: timing, loops, words and figures."""
    measured = _measured(piece)
    if measured.media.transcript is None:
        raise AuditError(tr("the piece has no transcript"), path=measured.media.path)
    return _in_transcript(measured)


@dataclass(frozen=True)
class MarkerFile:
    format: str
    markers: int
    text: str
    not_checked: str | None


def timeline_markers(
    piece: str, format: Literal["edl", "fcpxml"] = "edl", start_s: int = _TIMELINE_START_S
) -> MarkerFile:
    """The timed findings as a file to import: EDL for DaVinci Resolve, FCPXML for Final Cut Pro. Save `text` as it is.

    `start_s` is where the editor's timeline starts, usually at one hour.
    """
    measured = _measured(piece)
    markers, reel = markers_of(measured.result), reel_of(measured.result, measured.footage, max(0, start_s))
    return MarkerFile(
        format, len(markers), (edl if format == "edl" else fcpxml)(markers, reel), _not_measured(measured)
    )


def _measured(piece: str) -> MeasuredPiece:
    workspace = Workspace.open()
    return measure(workspace, one_piece(workspace, piece), every_gate=True, record=False)


def _in_transcript(measured: MeasuredPiece) -> list[Finding]:
    return [finding for finding in measured.result.findings if finding.path == measured.media.manifest.transcript]


def _not_measured(measured: MeasuredPiece) -> str | None:
    return measured.result.gates["media"].reason
