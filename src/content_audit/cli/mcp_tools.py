"""The MCP server's tools. Like commands, they read arguments and call. An agent reads their docstrings."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Literal

from content_audit.cli.explain import rule_called
from content_audit.cli.history import histories_of
from content_audit.cli.output_session import Sealing, sealing
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import Finding, GateReport, RunResult, Severity, Verdict
from content_audit.engine import audit as auditing
from content_audit.engine import run as engine
from content_audit.engine.duplicates import judge_topic
from content_audit.engine.measure import MeasuredPiece, measure
from content_audit.engine.selection import from_root, select
from content_audit.engine.unsaved import as_commit
from content_audit.engine.workspace import Workspace
from content_audit.features.agent.inside_root import inside, pieces_called, refuse_outside_files
from content_audit.features.history.timeline import History
from content_audit.gates.base import AuditRequest, no_progress
from content_audit.gates.duplicates import ProposedTopic
from content_audit.release.run_folder import new_run_folder
from content_audit.reports.markers import edl, fcpxml, markers_of, reel_of
from content_audit.site.measurement_record import Footage
from content_audit.text.folding import fold

_TIMELINE_START_S = 3600


@dataclass(frozen=True)
class TopicMatch:
    path: str
    title: str | None
    message: str
    fix: str


@dataclass(frozen=True)
class TopicAnswer:
    state: str
    matches: list[TopicMatch]
    available: list[str]
    not_checked: str | None


def check_topic(topic: str, slug: str | None = None, tags: Sequence[str] = ()) -> TopicAnswer:
    """Before writing: is this topic or working title NEW, a REVIEW or a DUPLICATE of what is published?

    `available` lists the topics that the site still wants.
    """
    if not topic.strip():
        raise AuditError(tr("there is no topic to compare"))
    answer = judge_topic(Workspace.open(), ProposedTopic(topic.strip(), slug, tuple(tags)), no_progress)
    if answer.error:
        raise answer.error
    matches = [TopicMatch(match["path"], match["title"], match["message"], match["fix"]) for match in answer.matches]
    return TopicAnswer(answer.state, matches, list(answer.available or ()), answer.not_checked)


def check_text(path: str, text: str) -> RunResult:
    """Checks a piece's whole text, front matter included, as a commit of it at `path` would be. Offline.

    `path` starts from the root, and need not exist. Nothing is saved or sealed.
    """
    disk = Workspace.open()
    piece = from_root(disk, inside(disk.root, path))
    workspace = as_commit(disk, {piece: text.encode("utf-8", "replace")})
    if not workspace.site.is_piece(piece):
        raise AuditError(
            tr("a file there would not be a piece"), fix=tr("See `include` in the configuration."), path=path
        )
    refuse_outside_files(workspace.site, piece)
    return _without_details(engine.check(workspace, [piece]).result)


@dataclass(frozen=True)
class SealedRun:
    verdict: Verdict
    informe: str | None
    """The path of informe.json, beside its seal and informe.html. None when the verdict is `error`."""
    result: RunResult


def check(pieces: Sequence[str] = (), offline: bool = False) -> SealedRun:
    """Runs every gate on saved pieces, and seals the informe. Asks a model only if the site's policy names one.

    Each piece is a path from the root, a folder, an id or an alias. With none, those that differ from HEAD.
    """
    with sealing("json", new_run_folder()) as session:
        workspace = Workspace.open()
        named = [path for name in pieces for path in pieces_called(workspace, name)]
        if not (paths := list(dict.fromkeys(named)) or select(workspace)):
            raise AuditError(tr("no piece differs from HEAD"), fix=tr("Name the pieces to check."))
        for path in paths:
            refuse_outside_files(workspace.site, path)
        return _sealed(engine.check(workspace, paths, replace(_options(session), offline=offline)), workspace, session)


def audit(piece: str, aspect: str | None = None, material: str | None = None) -> SealedRun:
    """Has the policy's model audit one piece against its checklist, or one aspect of it, and seals the informe.

    `material` is tried in the piece's place, and changes no file: a title for the aspect `titulo`, an image's path
    from the root for `miniatura`, or a passage. An aspect or a trial is sealed as partial, and releases nothing.
    """
    with sealing("json", new_run_folder()) as session:
        workspace = Workspace.open()
        path = _one_piece(workspace, piece)
        if material is not None:
            material = _material(workspace.root, material)
        request = AuditRequest(every_point=True, aspect=aspect and fold(aspect), material=material)
        return _sealed(auditing.audit(workspace, path, replace(_options(session), request=request)), workspace, session)


@dataclass(frozen=True)
class AspectChoice:
    name: str
    points: list[str]
    takes: str | None


def list_aspects(piece: str) -> list[AspectChoice]:
    """The aspects that `audit` can judge in this piece, their points, and the trial material that each takes."""
    workspace = Workspace.open()
    job = engine.examine(workspace, [_one_piece(workspace, piece)], engine.Options(only=())).job
    return [AspectChoice(name, list(one.points), one.takes) for name, one in job.checklist.aspects.items()]


@dataclass(frozen=True)
class RuleExplanation:
    id: str
    gate: str
    severity: Severity
    summary: str
    why: str


def explain(rule: str) -> RuleExplanation:
    """What a finding's rule looks for, why, and the ways out."""
    Workspace.open()  # For its language.
    found = rule_called(rule)
    return RuleExplanation(found.id, found.gate, found.severity, str(found.summary), str(found.why))


def history(piece: str) -> History:
    """A piece's sealed runs, and what became of each correction."""
    workspace = Workspace.open()
    return histories_of(workspace, str(workspace.root / _one_piece(workspace, piece)))[0]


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


def _one_piece(workspace: Workspace, name: str) -> str:
    path, *others = pieces_called(workspace, name)
    if others:
        cause = tr("`{name}` names {count} pieces", name=name, count=len(others) + 1)
        raise AuditError(cause, fix=tr("Name one, such as {found}.", found=path))
    refuse_outside_files(workspace.site, path)
    return path


def _material(root: Path, material: str) -> str:
    """The engine reads it as a file if it names one, from the current folder."""
    inside(root, str(Path.cwd() / material))
    file = inside(root, material)
    return file if os.path.isfile(file) else material  # noqa: PTH113  A passage is too long a name for pathlib.


def _options(session: Sealing) -> engine.Options:
    return engine.Options(signer=session.signer, trace_folder=session.trace_folder)


def _sealed(run: engine.Run, workspace: Workspace, session: Sealing) -> SealedRun:
    written, verdict = session.deliver(run, workspace), run.result.verdict
    return SealedRun(verdict, None if verdict == "error" else str(written), _without_details(run.result))


def _without_details(result: RunResult) -> RunResult:
    """They are in the informe, and would fill an agent's context."""
    pieces = (
        replace(piece, gates={name: GateReport(gate.status, gate.reason) for name, gate in piece.gates.items()})
        for piece in result.pieces
    )
    return replace(result, pieces=tuple(pieces))


def _measured(piece: str) -> MeasuredPiece:
    workspace = Workspace.open()
    return measure(workspace, _one_piece(workspace, piece), every_gate=True, record=False)


def _in_transcript(measured: MeasuredPiece) -> list[Finding]:
    return [finding for finding in measured.result.findings if finding.path == measured.media.manifest.transcript]


def _not_measured(measured: MeasuredPiece) -> str | None:
    return measured.result.gates["media"].reason
