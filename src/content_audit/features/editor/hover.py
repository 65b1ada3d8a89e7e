"""What the editor shows beside the text: a figure's dossier point, a repeat's source, and each platform's count."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lsprotocol import types

from content_audit.core.messages import tr
from content_audit.features.editor.diagnostics import related_places
from content_audit.features.editor.positions import Lines, start_of_line
from content_audit.features.editor.projects import CheckedFile
from content_audit.gates.base import Job
from content_audit.gates.duplicates import duplicates_details
from content_audit.gates.facts import facts_details
from content_audit.gates.text import platform_counts
from content_audit.reports.markdown import escape


class SourceNote(NamedTuple):
    """A stretch of the open file, and where its words come from."""

    range: types.Range
    label: str
    quote: str
    place: types.Location

    def markdown(self) -> str:
        link = f"[{escape(self.label)}](<{self.place.uri}#L{self.place.range.start.line + 1}>)"
        return f"{link}\n\n> {escape(self.quote)}" if self.quote else link


def source_notes(file: Path, checked: CheckedFile, lines: Lines) -> Iterator[SourceNote]:
    if checked.job:
        yield from _dossier_points(file, checked.job, checked.root, lines)
        yield from _repeated_passages(file, checked.job, checked.root, lines)
    for finding in checked.findings:
        if finding.gate not in ("facts", "duplicates") and checked.root / finding.path == file:
            for related, place in related_places(finding, checked.root):
                yield SourceNote(lines.range(finding), f"{related.label}: {related.path}", related.text or "", place)


def _dossier_points(file: Path, job: Job, root: Path, lines: Lines) -> Iterator[SourceNote]:
    if (dossier := job.piece.dossier) is None:
        return
    details, points = facts_details(job), {point.id: point for point in dossier.points}
    for claim in (*details.get("figures", ()), *details.get("quotations", ()), *details.get("links", ())):
        if root / claim["path"] == file and (point := points.get(claim["point"] or "")):
            line, column = claim["line"], claim["column"]
            span = types.Range(lines.position(line, column), lines.position(line, column + len(claim["text"])))
            about = ", ".join(filter(None, (point.speaker, point.date, point.url)))
            label = tr("Dossier point {id}", id=point.id) + (f" ({about})" if about else "")
            label += f": {tr('only the number was found')}" if claim["state"] == "number_only" else ""
            yield SourceNote(span, label, point.quote, start_of_line(root / dossier.path, dossier.lines[point.id]))


def _repeated_passages(file: Path, job: Job, root: Path, lines: Lines) -> Iterator[SourceNote]:
    for match in duplicates_details(job).get("matches", ()):
        for passage in match["passages"]:
            ours, theirs = passage["piece"], passage["other"]
            if ours["path"] and root / ours["path"] == file and theirs["path"]:
                span = types.Range(lines.position(ours["line"], 1), lines.position(ours["end_line"]))
                label = tr("Also in {path}, line {line}", path=theirs["path"], line=theirs["line"])
                yield SourceNote(span, label, theirs["text"], start_of_line(root / theirs["path"], theirs["line"]))


def count_hints(job: Job, lines: Lines) -> list[types.InlayHint]:
    """At the end of the line that names the platform, or that starts its text."""
    by_line: dict[int, list[str]] = {}
    for count in platform_counts(job):
        by_line.setdefault(count.line, []).append(f"{count.platform} {count.used}/{count.limit} {count.what}".strip())
    return [
        types.InlayHint(lines.position(line), " · ".join(counts), padding_left=True) for line, counts in by_line.items()
    ]
