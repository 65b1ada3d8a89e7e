"""`check --fix`: which replacements are applied, and writing them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import Finding, PieceResult
from content_audit.engine.run import Options, check
from content_audit.engine.workspace import Workspace
from content_audit.formats.fixing import apply_fixes
from content_audit.formats.saving import overwrite
from content_audit.repo.tree import file_digest
from content_audit.text.private import decode_masked

_PASSES = 3
"""One fix may overlap another, or uncover it."""


class Fix(NamedTuple):
    finding: Finding
    old: str
    """What was replaced, with secrets masked."""


def has_one_right_answer(finding: Finding) -> bool:
    """A model's wording is one answer among many."""
    return finding.replacement is not None and finding.gate == "text"


def fix(
    workspace: Workspace, paths: Sequence[str], options: Options, wording: Sequence[str] = ()
) -> tuple[list[Fix], list[str]]:
    """Writes the working tree. Returns the fixes, and the files left alone because they differ from what was judged.

    `wording` names the checklist points whose wording, as a model proposed it, is applied too.
    """
    if workspace.head_commit:
        raise AuditError(tr("`--fix` writes the working tree, so it cannot be used with `--head`"))
    files: dict[str, bytes] = {}
    fixes: list[Fix] = []
    judged: list[PieceResult] = []
    if wording:
        judged += check(workspace, paths, options).result.pieces
        proposed = (f for piece in judged for f in piece.findings if f.gate == "audit" and f.point in wording)
        fixes += _apply(workspace, proposed, files)
    remaining = paths if "text" in options.only else ()
    for _ in range(_PASSES):
        pieces = check(workspace, remaining, replace(options, only=("text",), offline=True, files=files)).result.pieces
        judged += pieces
        fixable = {piece.path: list(filter(has_one_right_answer, piece.findings)) for piece in pieces}
        remaining = [path for path, findings in fixable.items() if findings]
        fixes += _apply(workspace, (finding for path in remaining for finding in fixable[path]), files)
    first_read = {path: sha256 for piece in reversed(judged) for path, sha256 in piece.files.items()}
    left = [path for path in files if not _is_as_judged(workspace, path, first_read.get(path))]
    for path in files.keys() - left:
        overwrite(workspace.root / path, files[path])
    return sorted((each for each in fixes if each.finding.path not in left), key=lambda each: each.finding.path), left


def _apply(workspace: Workspace, findings: Iterable[Finding], files: dict[str, bytes]) -> list[Fix]:
    by_file: dict[str, list[Finding]] = {}
    for finding in findings:
        by_file.setdefault(finding.path, []).append(finding)
    fixes = []
    for path, own in by_file.items():
        data = files[path] if path in files else workspace.site.tree.read(path)
        fixed, edits = apply_fixes(path, data, own)
        if edits:
            files[path], text = fixed, decode_masked(path, data).text
            fixes += [Fix(edit.finding, text[edit.start : edit.end]) for edit in edits]
    return fixes


def _is_as_judged(workspace: Workspace, path: str, sha256: str | None) -> bool:
    """The disk may differ from the index, and the writer may have saved the file during the run."""
    file = workspace.root / path
    return (
        file.is_file() and (data := file.read_bytes()) == workspace.site.tree.read(path) and file_digest(data) == sha256
    )
