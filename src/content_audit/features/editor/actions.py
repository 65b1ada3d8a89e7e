"""Quick fixes and suppressions, as code actions."""

from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from content_audit.core.messages import tr
from content_audit.core.result import ERROR_RULES, Finding
from content_audit.engine.fixes import has_one_right_answer
from content_audit.features.editor.diagnostics import diagnostic
from content_audit.features.editor.positions import Lines, touches
from content_audit.features.editor.projects import CheckedFile
from content_audit.gates.base import Job

_QUICK_FIX, _FIX_ALL = types.CodeActionKind.QuickFix, types.CodeActionKind.SourceFixAll
_NOT_SUPPRESSED = (*ERROR_RULES, "invalid-suppression", "unused-suppression")


def code_actions(
    asked: types.CodeActionParams, file: Path, checked: CheckedFile, lines: Lines
) -> Iterator[types.CodeAction]:
    def action(title: str, kind: types.CodeActionKind, *edits: types.TextEdit) -> types.CodeAction:
        return types.CodeAction(title, kind, edit=types.WorkspaceEdit({asked.text_document.uri: list(edits)}))

    def is_wanted(kind: str) -> bool:
        return not asked.context.only or any(
            f"{kind}.".startswith(f"{only}.") for only in map(_name, asked.context.only)
        )

    findings = [finding for finding in checked.findings if checked.root / finding.path == file]
    for finding in findings if is_wanted(_QUICK_FIX.value) else ():
        if not touches(lines.range(finding), asked.range):
            continue
        offered = []
        if finding.replacement is not None:
            offered.append(action(_title(finding), _QUICK_FIX, _fix(finding, lines)))
            offered[0].is_preferred = True
        if checked.job and (comment := _suppression(finding, checked.job, lines)):
            title = tr("Allow `{rule}` here, and type the reason", rule=finding.rule)
            offered.append(action(title, _QUICK_FIX, comment))
        if checked.job and (comment := _suppression_in_file(finding, checked.job, lines)):
            title = tr("Allow `{rule}` in the whole file, and type the reason", rule=finding.rule)
            offered.append(action(title, _QUICK_FIX, comment))
        for one in offered:
            one.diagnostics = [diagnostic(finding, lines, checked.root)]
            yield one
    if is_wanted(_FIX_ALL.value) and (fixes := _every_fix(findings, lines)):
        yield action(tr("Apply every exact fix ({count})", count=len(fixes)), _FIX_ALL, *fixes)


def _name(kind: types.CodeActionKind | str) -> str:
    return kind.value if isinstance(kind, types.CodeActionKind) else kind


def _title(finding: Finding) -> str:
    if words := " ".join((finding.replacement or "").split()):
        return tr("Replace with “{words}”", words=words)
    return tr("Remove it (`{rule}`)", rule=finding.rule)


def _fix(finding: Finding, lines: Lines) -> types.TextEdit:
    return types.TextEdit(lines.range(finding), (finding.replacement or "").replace("\n", lines.ending))


def _every_fix(findings: list[Finding], lines: Lines) -> list[types.TextEdit]:
    """Edits may not overlap."""
    edits: list[types.TextEdit] = []
    for edit in sorted((_fix(f, lines) for f in findings if has_one_right_answer(f)), key=lambda e: e.range.start):
        if not edits or edits[-1].range.end <= edit.range.start:
            edits.append(edit)
    return edits


def _suppression(finding: Finding, job: Job, lines: Lines) -> types.TextEdit | None:
    """The comment has no reason yet, so it allows nothing until the writer gives one."""
    document = job.piece.document
    if not (comment := _comment("audit-allow", finding, job)):
        return None
    offset = document.source.offset_of(finding.line, finding.column)
    if offset < document.body_start:
        return None
    code = (markup for markup in document.markup if markup.kind == "code_block" and markup.start <= offset < markup.end)
    if block := next(code, None):
        line = document.source.line_of(block.start)
        text = lines.lines[line - 1]
        indent = text[: len(text) - len(text.lstrip(" \t>"))] if block.language is not None else ""
        return _insertion(lines.position(line, 1), f"{indent}{comment}{lines.ending}")
    # Before the spaces or the backslash of a hard line break, and inside a table's last cell.
    end = len(lines.lines[finding.line - 1].rstrip().removesuffix("\\").removesuffix("|").rstrip())
    return _insertion(lines.position(finding.line, end + 1), f" {comment}")


def _suppression_in_file(finding: Finding, job: Job, lines: Lines) -> types.TextEdit | None:
    """Offered only for advice: what stops a piece deserves a reason each time."""
    if finding.severity != "advice" or not (comment := _comment("audit-allow-file", finding, job)):
        return None
    end = lines.position(len(lines.lines), len(lines.lines[-1]) + 1)
    return _insertion(end, f"{lines.ending * (1 + bool(lines.lines[-1]))}{comment}{lines.ending}")


def _comment(verb: str, finding: Finding, job: Job) -> str | None:
    refused = (*_NOT_SUPPRESSED, *job.config.text.unsuppressible)
    if finding.gate != "text" or finding.path != job.piece.path or finding.rule in refused:
        return None
    words = f"{verb} {finding.rule}: "
    return f"{{/* {words} */}}" if job.piece.path.lower().endswith(".mdx") else f"<!-- {words} -->"


def _insertion(position: types.Position, text: str) -> types.TextEdit:
    return types.TextEdit(types.Range(position, position), text)
