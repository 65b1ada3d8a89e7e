"""Findings as an editor's diagnostics."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from lsprotocol import types

from content_audit.core.messages import tr
from content_audit.core.result import ERROR_RULES, Finding, Related
from content_audit.features.editor.positions import Lines, start_of_line
from content_audit.features.editor.projects import CheckedFile

_SEVERITIES = {
    "block": types.DiagnosticSeverity.Error,
    "review": types.DiagnosticSeverity.Warning,
    "advice": types.DiagnosticSeverity.Information,
}


def findings_in(file: Path, checked: CheckedFile) -> Iterator[Finding]:
    """A piece that another file keeps from being checked says so, or it would look clean."""
    is_the_piece = checked.result is not None and checked.root / checked.result.path == file
    for finding in checked.findings:
        if checked.root / finding.path == file:
            yield finding
        elif is_the_piece and (finding.severity != "advice" or finding.rule in ERROR_RULES):
            there = Related(finding.message, finding.path, finding.line)
            message = f"{finding.path}:{finding.line}: {finding.message}"
            place = {"line": 1, "column": 1, "end_line": None, "end_column": None}
            yield replace(finding, message=message, related=(there,), replacement=None, **place)  # type: ignore[arg-type]


def diagnostic(finding: Finding, lines: Lines, root: Path) -> types.Diagnostic:
    message = f"{finding.in_words}\n{finding.fix}".strip()
    return types.Diagnostic(
        lines.range(finding),
        tr("Already there before this change: {message}", message=message) if finding.inherited else message,
        types.DiagnosticSeverity.Hint if finding.inherited else _SEVERITIES[finding.severity],
        code=finding.rule,
        source="content-audit",
        related_information=[
            types.DiagnosticRelatedInformation(place, related.text or related.label)
            for related, place in related_places(finding, root)
        ]
        or None,
    )


def related_places(finding: Finding, root: Path) -> Iterator[tuple[Related, types.Location]]:
    """Those that an editor can open. An entry of a feed is no file."""
    for related in finding.related or ():
        if related.path and (root / related.path).is_file():
            yield related, start_of_line(root / related.path, related.line)
