"""Runs the gates on an editor's open files, and keeps each site loaded from one edit to the next."""

import gc
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.errors import AuditError
from content_audit.core.messages import Language, language, set_language, speaking
from content_audit.core.result import Finding, PieceResult
from content_audit.engine.run import examine
from content_audit.engine.selection import from_root, named_pieces
from content_audit.engine.unsaved import as_commit
from content_audit.engine.verdict import unreadable
from content_audit.engine.workspace import Workspace
from content_audit.gates.base import Job
from content_audit.repo.disk_state import DiskWatch
from content_audit.repo.disk_trees import FolderTree
from content_audit.repo.git import Git
from content_audit.repo.tree import Overlay
from content_audit.site.dossier import read_dossier
from content_audit.site.manifest import read_manifest
from content_audit.site.policy import Policy
from content_audit.site.site import DOSSIER_ENDINGS, MANIFEST_ENDINGS

Buffers = Mapping[Path, str]
"""The text of each open file."""


class CheckedFile(NamedTuple):
    """A piece's result; or that of the configuration, or of a dossier or manifest that no piece names."""

    root: Path
    language: Language
    result: PieceResult | None = None
    job: Job | None = None

    @property
    def findings(self) -> tuple[Finding, ...]:
        return self.result.findings if self.result else ()


class Project:
    """One site, as it was on the disk when it was last loaded."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._watch = DiskWatch(folder, Git.find(folder))
        self._workspace: Workspace | None = None
        self._pieces_naming: dict[Path, list[str]] = {}

    @property
    def pause_s(self) -> float:
        return self._watch.pause_s

    def reload_if_changed(self) -> bool:
        if changed := self._watch.changed():
            self._workspace, self._pieces_naming = None, {}
            gc.collect()  # The command makes collections rare, and the old site holds its index open.
        return changed

    def check(self, file: Path, buffers: Buffers) -> dict[Path, CheckedFile]:
        """By piece, since one dossier may serve several."""
        with speaking("en"):
            try:
                return self._check(file, buffers)
            except AuditError as error:
                path = file.relative_to(self.folder).as_posix()
                matters = file.name == CONFIG_NAME or Policy.looks_like_content(path)
                return {file: CheckedFile(self.folder, language(), unreadable(path, error))} if matters else {}

    def _check(self, file: Path, buffers: Buffers) -> dict[Path, CheckedFile]:
        if file.name == CONFIG_NAME:
            Policy.load(Overlay(FolderTree(self.folder), {CONFIG_NAME: _bytes(buffers[file])}), set_language)
            return {file: CheckedFile(self.folder, language())}
        disk = self._workspace = self._workspace or Workspace.open(self.folder)
        with speaking(disk.policy.config.language):
            unsaved = {from_root(disk, str(other)): text for other, text in buffers.items()}
            # Its dossier counts as it is on the screen. Other pieces count as they are saved.
            beside = {path: _bytes(text) for path, text in unsaved.items() if _may_belong_to_a_piece(path, disk)}
            checked = {}
            for piece in self._pieces_of(file, disk):
                own = {piece: _bytes(unsaved[piece])} if piece in unsaved else {}
                examined = examine(as_commit(disk, beside | own), [piece])
                (result,), job = examined.decide().result.pieces, next(iter(examined.jobs), None)
                checked[disk.root / piece] = CheckedFile(disk.root, language(), result, job)
            return checked or {file: _on_its_own(from_root(disk, str(file)), buffers[file], disk)}

    def _pieces_of(self, file: Path, disk: Workspace) -> list[str]:
        if disk.site.is_piece(path := from_root(disk, str(file))):
            return [path]
        if file not in self._pieces_naming:
            self._pieces_naming[file] = []
            with suppress(AuditError):  # It belongs to no piece.
                self._pieces_naming[file] = named_pieces(disk, [str(file)]) if disk.site.tree.exists(path) else []
        return self._pieces_naming[file]


class Projects:
    def __init__(self) -> None:
        self._by_folder: dict[Path, Project] = {}

    @property
    def pause_s(self) -> float | None:
        """How long to wait before looking at the disk again. None when there is nothing to look at."""
        return max((project.pause_s for project in self._by_folder.values()), default=None)

    def of(self, file: Path) -> Project | None:
        """None for a stray note, with neither a configuration nor a repository above it."""
        folder = next((place for place in file.parents if _starts_a_site(place, file)), None)
        if folder and folder not in self._by_folder:
            self._by_folder[folder] = Project(folder)
        return self._by_folder[folder] if folder else None

    def reload_changed(self, buffers: Buffers) -> bool:
        """Forgets the sites with no open file."""
        before = set(self._by_folder)
        self._by_folder = {project.folder: project for project in filter(None, map(self.of, buffers))}
        changed = [project.reload_if_changed() for project in self._by_folder.values()]
        return any(changed) or before != set(self._by_folder)


def _starts_a_site(folder: Path, file: Path) -> bool:
    return folder / CONFIG_NAME == file or (folder / CONFIG_NAME).is_file() or (folder / ".git").exists()


def _may_belong_to_a_piece(path: str, disk: Workspace) -> bool:
    return path != CONFIG_NAME and disk.site.tree.contains(path) and not disk.site.is_piece(path)


def _on_its_own(path: str, text: str, disk: Workspace) -> CheckedFile:
    try:
        if path.endswith(DOSSIER_ENDINGS):
            read_dossier(path, _bytes(text))
        elif path.endswith(MANIFEST_ENDINGS):
            read_manifest(path, _bytes(text))
    except AuditError as error:
        return CheckedFile(disk.root, language(), unreadable(path, error))
    return CheckedFile(disk.root, language())


def _bytes(text: str) -> bytes:
    return text.encode("utf-8", "replace")
