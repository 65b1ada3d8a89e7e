"""`measure`: measure a piece's video, record the result and export timeline markers."""

import argparse
import re
from fractions import Fraction
from pathlib import Path

from content_audit.cli.common import add_format, emit, print_json, progress_line
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.core.result import SCHEMA_VERSION, PieceResult
from content_audit.core.storage import write_atomically
from content_audit.engine.measure import measure
from content_audit.engine.selection import named_piece
from content_audit.engine.workspace import Workspace
from content_audit.gates.media import DURATION, GAP, media_details
from content_audit.reports.labels import SEVERITY_NAMES, plain
from content_audit.reports.markers import edl, fcpxml, markers_of, reel_of
from content_audit.site.measurement_record import Footage
from content_audit.text.timecode import clock

_MARKER_FORMATS = (".edl", ".fcpxml")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("piece", metavar="PIECE", help="a path, an id or an alias")
    add_format(parser, ("text", "json"))
    record = parser.add_mutually_exclusive_group()
    record.add_argument("--no-record", action="store_true", help="do not write the record beside the manifest")
    record.add_argument("--frames", action="store_true", help="keep small frames in the record, for the auditor in CI")
    parser.add_argument(
        "--markers",
        type=_marker_file,
        action="append",
        default=[],
        metavar="FILE",
        help="write the timed findings as timeline markers: FILE.edl (Resolve) or FILE.fcpxml; may be repeated",
    )
    parser.add_argument(
        "--start-timecode",
        type=_first_second,
        default="01:00:00:00",
        metavar="HH:MM:SS:00",
        help="where the editor's timeline starts (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> int:
    workspace = Workspace.open()
    path = named_piece(workspace, arguments.piece)
    with progress_line() as progress:
        piece, _, footage, record = measure(
            workspace,
            path,
            every_gate=bool(arguments.markers),
            record=not arguments.no_record,
            frames=arguments.frames,
            progress=progress,
        )
    written = [_write_markers(file, piece, footage, arguments.start_timecode) for file in arguments.markers]
    if arguments.format == "json":
        print_json(_as_json(piece, record))
    else:
        notes = [tr("Recorded in {record}: commit it.", record=record)] if record else []
        lines = [path, *_as_text(piece, footage), *notes, *written]
        emit("".join(plain(line) + "\n" for line in lines))
    return 0


def _as_json(piece: PieceResult, record: str | None) -> Json:
    report = piece.gates["media"]
    measured = media_details(piece)
    details = {key: value for key, value in measured.items() if key not in ("summary", "over_limit")}
    numbers = {name: number["value"] for name, number in measured["measurements"].items()}
    return {
        "schema_version": SCHEMA_VERSION,
        "path": piece.path,
        **dict.fromkeys((DURATION, GAP)),
        **numbers,
        **details,
        "record": record,
        "status": report.status,
        "reason": report.reason,
        "findings": [finding for finding in piece.findings if finding.gate == "media"],
    }


def _as_text(piece: PieceResult, footage: Footage | None) -> list[str]:
    report = piece.gates["media"]
    details = media_details(piece)
    lines = list(details["summary"])
    if picture := footage and footage.picture:
        rate = f"{float(Fraction(picture.frame_rate)):.5g}"
        lines.append(tr("picture") + f": {picture.width}×{picture.height}, {rate} fps")
    if (sound := footage and footage.sound) and sound.loudness_lufs is not None:
        lines.append(tr("sound") + f": {sound.loudness_lufs:g} LUFS, {sound.true_peak_dbtp} dBTP")
    if visuals := details.get("timeline", {}).get("new_visuals"):
        spans = ("–".join(dict.fromkeys((clock(span["start_s"]), clock(span["end_s"])))) for span in visuals)
        lines.append(tr("new visuals") + ": " + ", ".join(spans))
    findings = [found for found in piece.findings if found.gate == "media"]
    lines += [f"{SEVERITY_NAMES[found.severity]} [{found.rule}] {found.message}" for found in findings]
    if report.reason and not any(report.reason in found.message for found in findings):
        lines.append(report.reason)
    return [f"  {line}" for line in lines if line]


def _write_markers(file: Path, piece: PieceResult, footage: Footage | None, first_second: int) -> str:
    markers, reel = markers_of(piece), reel_of(piece, footage, first_second)
    try:
        write_atomically(file, (edl if file.suffix.lower() == ".edl" else fcpxml)(markers, reel).encode())
    except OSError as error:
        raise AuditError(
            tr("cannot be written: {cause}", cause=error.strerror),
            fix=tr("Choose another place for `--markers`."),
            path=str(file),
        ) from None
    rate = f"{float(reel.rate):.5g} fps"
    return tr("Markers in {file}: {count}, at {rate}.", file=file, count=len(markers), rate=rate)


def _marker_file(value: str) -> Path:
    if Path(value).suffix.lower() not in _MARKER_FORMATS:
        raise argparse.ArgumentTypeError(f"`{value}` ends in neither {' nor '.join(_MARKER_FORMATS)}")
    return Path(value)


def _first_second(value: str) -> int:
    found = re.fullmatch(r"([01]?\d|2[0-3]):([0-5]\d):([0-5]\d)(?::00)?", value)
    if not found:
        raise argparse.ArgumentTypeError(f"`{value}` is not a whole second of timecode, such as 00:00:00:00")
    return int(found[1]) * 3600 + int(found[2]) * 60 + int(found[3])
