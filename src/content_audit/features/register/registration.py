"""The files that some flags ask for. Nothing is written until all of them have been read back as a piece."""

import itertools
import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.engine.selection import from_root
from content_audit.engine.trial_material import existing_file
from content_audit.engine.workspace import Workspace
from content_audit.features.register.novelty import read_novelty
from content_audit.features.register.piece_path import PiecePaths, checked_name
from content_audit.formats.document_editing import with_body, with_title
from content_audit.formats.front_matter_editing import Front
from content_audit.formats.read_document import read_document
from content_audit.formats.saving import editable, overwrite, saved_as
from content_audit.formats.structured.editing import Editor
from content_audit.formats.transcript import read_transcript
from content_audit.repo import paths
from content_audit.repo.tree import file_digest
from content_audit.site.addresses import identity_of, normal_name
from content_audit.site.checklist import load_checklist
from content_audit.site.manifest import read_manifest
from content_audit.site.piece import Piece
from content_audit.site.site import MANIFEST_ENDINGS
from content_audit.text.decoding import decode


@dataclass(frozen=True)
class RegisterRequest:
    """Whatever is None or empty stays as it is. Files are named from the current folder."""

    name: str
    """An id or an alias, or the piece's path."""
    aliases: tuple[str, ...] = ()
    profile: str | None = None
    title: str | None = None
    text: Path | None = None
    thumbnail: Path | None = None
    transcript: Path | None = None
    video: Path | None = None
    novelty: Path | None = None
    context: tuple[Path, ...] = ()
    replace_body: bool = False


class Registration:
    def __init__(self, workspace: Workspace, wanted: RegisterRequest) -> None:
        self._workspace, self._wanted = workspace, wanted
        self._tree, self._places = workspace.site.tree, PiecePaths(workspace)
        self._id = None if paths.is_markdown(wanted.name) else checked_name(wanted.name)
        self.files: dict[str, bytes] = {}
        """What would change, by path from the root. The piece comes last, after all that it names."""
        self.before: dict[str, bytes | None] = {}
        self.notes: list[str] = []
        self.path = self._locate()
        original, text = self._starting_text()
        document, title = read_document(self.path, text.encode()), self._title()
        front = Front(document if title is None else with_title(document, title))
        self._name(front)
        self._add_context(front)
        self._fill_manifest(front)
        self._put(self.path, saved_as(self.path, original, front.text))
        self.site = workspace.site.with_files(self.files)
        self.piece = self.site.piece(self.path)
        self._check_profile(self.piece)

    def save(self) -> None:
        root = self._workspace.root
        for path, before in self.before.items():
            if ((root / path).read_bytes() if (root / path).exists() else None) != before:
                cause = tr("changed meanwhile, so nothing was written")
                raise AuditError(cause, fix=tr("Run the command again."), path=path)
        for path, data in self.files.items():
            overwrite(root / path, data)

    def _locate(self) -> str:
        wanted = self._wanted
        if found := self._places.existing(wanted.name):
            return found
        source = wanted.text and from_root(self._workspace, str(wanted.text))
        # A copy of a file that is a piece already would only be its duplicate.
        if self._id and source and self._tree.exists(source) and self._workspace.site.is_piece(source):
            return source
        suffix = wanted.text.suffix.lower() if wanted.text and paths.is_markdown(wanted.text.name) else None
        return self._places.for_new(self._id or wanted.name, wanted.profile, suffix)

    def _starting_text(self) -> tuple[bytes, str]:
        """The bytes whose encoding and line ends the piece keeps, and its text before any key is set."""
        file, original = self._wanted.text, self._read(self.path)
        if file is None:
            return original or b"", editable(self.path, original or b"")
        data = existing_file(file).read_bytes()
        given = read_document(str(file), editable(str(file), data).encode())
        if given.problem:
            raise given.problem
        if not (original or b"").strip():
            return b"", given.source.written
        current = read_document(self.path, editable(self.path, original or b"").encode())
        old, new = (document.source.written[document.body_start :] for document in (current, given))
        if current.problem or old.strip() == new.strip():
            return original or b"", current.source.written
        if old.strip() and not self._wanted.replace_body:
            raise AuditError(
                tr("it already has a body, and `{file}` differs", file=file),
                fix=tr("Edit the piece itself, or add --replace to put that text in place of its body."),
                path=self.path,
            )
        return original or b"", with_body(current, new).source.written

    def _title(self) -> str | None:
        title = self._wanted.title
        if title is not None and not title.strip():
            raise AuditError(tr("the title is empty"))
        return title and " ".join(title.split())

    def _name(self, front: Front) -> None:
        known = set(identity_of(self.path, front.meta).names) if self._tree.exists(self.path) else set()
        known |= set(map(normal_name, front.meta.audit.aliases))
        aliases = [checked_name(alias) for alias in self._wanted.aliases]
        if self._id and normal_name(self._id) not in known:
            known.add(normal_name(front.meta.audit.id or self._id))
            if front.meta.audit.id:
                aliases.insert(0, self._id)
            else:
                front.set("id", self._id)
        for alias in aliases:
            if normal_name(alias) in known:
                continue
            if others := self._places.called(alias) - {self.path}:
                raise AuditError(
                    tr("`{alias}` already names {other}", alias=alias, other=min(others)),
                    fix=tr("Choose another alias."),
                )
            known.add(normal_name(alias))
            front.add("aliases", alias)
        if self._wanted.profile is not None:
            front.set("profile", self._wanted.profile)

    def _add_context(self, front: Front) -> None:
        listed = {paths.resolve(name, self.path): name for name in front.meta.audit.context}
        given = set()
        for file in self._wanted.context:
            decode(str(file), existing_file(file).read_bytes())
            # A Markdown copy would be a page of the site, and a piece again once nothing named it.
            stem = paths.beside(self.path, f".{file.stem}")
            suffix = ".txt" if paths.is_markdown(file.name) else file.suffix.lower()
            path = self._bring(file, stem, suffix)
            if path == self.path:
                raise AuditError(tr("a piece cannot be its own context"))
            if path not in listed:
                is_copy = re.compile(rf"{re.escape(stem)}(-\d+)?{re.escape(suffix)}").fullmatch
                older = next((old for old in listed if is_copy(old) and is_copy(path) and old not in given), "")
                listed[path] = self._relative(path, self.path)
                front.add("context", listed[path], instead_of=listed.pop(older, None))
            given.add(path)
            if self._workspace.site.is_piece(path):
                self.notes.append(tr("{path} is context now, so it is no longer checked as a piece.", path=path))

    def _fill_manifest(self, front: Front) -> None:
        wanted, named = self._wanted, front.meta.audit.media
        if not (wanted.video or wanted.thumbnail or wanted.transcript or wanted.novelty):
            return
        usual = [paths.beside(self.path, ending) for ending in MANIFEST_ENDINGS]
        path = paths.resolve(named, self.path) if named else next(filter(self._tree.exists, usual), usual[0])
        if not self._tree.contains(path):
            raise paths.outside_error(named or path, self.path)
        original = self._read(path) or b""
        old, editor = read_manifest(path, original), Editor(path, editable(path, original))
        if wanted.video:
            video = from_root(self._workspace, str(existing_file(wanted.video)))
            far = self._workspace.frame.to_top(video) is None
            editor.set(("video",), wanted.video.resolve().as_posix() if far else self._relative(video, path))
        if wanted.transcript:
            read_transcript(str(wanted.transcript), existing_file(wanted.transcript).read_bytes())
        for key, file in (("thumbnail", wanted.thumbnail), ("transcript", wanted.transcript)):
            if file:
                brought = self._bring(file, paths.beside(self.path, ""), file.suffix.lower())
                editor.set((key,), self._relative(brought, path))
        if wanted.novelty:
            editor.set(("novelty",), read_novelty(str(wanted.novelty), existing_file(wanted.novelty).read_bytes()))
        self._put(path, data := saved_as(path, original, editor.text))
        stale = old.marks or (old.novelty is not None and not wanted.novelty)
        if stale and old.video not in (None, read_manifest(path, data).video):
            self.notes.append(
                tr(
                    "The video is another one, and {path} keeps its `novelty` or `marks`: check that they still hold.",
                    path=path,
                )
            )

    def _bring(self, file: Path, stem: str, suffix: str) -> str:
        """The file's path if a commit can carry it. Otherwise that of a copy, numbered past any different file."""
        path = from_root(self._workspace, str(existing_file(file)))
        if self._tree.contains(path) and (path.startswith("../") or path in self._not_ignored):
            return path
        data = file.read_bytes()
        for number in itertools.count(1):
            path = f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}"
            there = self.files.get(path, self._read(path))
            if there is not None and file_digest(there) == file_digest(data):
                break
            if there is None and not os.path.lexists(self._workspace.root / path):
                self._put(path, data)
                break
        return path

    @cached_property
    def _not_ignored(self) -> set[str]:
        return set(self._tree.paths())

    def _read(self, path: str) -> bytes | None:
        return self._tree.read(path) if self._tree.exists(path) else None

    def _put(self, path: str, data: bytes) -> None:
        if (before := self._read(path)) != data:
            self.files[path], self.before[path] = data, before

    def _check_profile(self, piece: Piece) -> None:
        policy, chosen = self.site.policy, self._wanted.profile
        checklist = load_checklist(policy.config_for(self.path).audit.checklist, policy)
        if chosen is not None:
            checklist.profile(chosen)
        profile = policy.profile_for(self.path, piece.meta.audit.profile)
        videos = " | ".join(name for name in checklist.profiles if checklist.is_video(name))
        if chosen not in (None, profile):
            self.notes.append(
                tr(
                    "An override sets the profile `{profile}` for this path, and beats `{chosen}`.",
                    profile=profile,
                    chosen=chosen,
                )
            )
        elif self._wanted.video and videos and chosen is None and not checklist.is_video(profile):
            self.notes.append(
                tr(
                    "Its profile is `{profile}`. To audit it as a video, add --type {videos}.",
                    profile=profile,
                    videos=videos,
                )
            )

    def _relative(self, path: str, named_in: str) -> str:
        root = self._workspace.root
        return Path(os.path.relpath(root / path, (root / named_in).parent)).as_posix()
