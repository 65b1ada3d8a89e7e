"""A piece's media: its manifest, and what each checkout can know of the files that it names."""

from __future__ import annotations

import time
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from content_audit.core.cache import Cache, content_key
from content_audit.core.errors import AuditError
from content_audit.formats.document import Block
from content_audit.repo.git_trees import GitTree
from content_audit.repo.paths import outside_error
from content_audit.repo.tree import Tree, disk_digest, file_digest, lfs_oid, unreadable_error
from content_audit.site.manifest import Manifest, read_manifest

if TYPE_CHECKING:
    from content_audit.formats.transcript import Transcript
    from content_audit.site.measurement_record import Recording

_HASHES = "file-hashes"
_POINTER_BYTES = 1024
_SETTLED_NS = 2 * 10**9
"""FAT keeps times to two seconds: a file written more recently could change again and keep its time."""


class Media(NamedTuple):
    manifest: Manifest
    files: Mapping[str, str]
    """The SHA-256 of the manifest, of what it names and of the measurement record, by path from the root."""
    video_sha256: str | None = None
    """Of the video or its LFS pointer. None when this checkout has neither, whatever the record says."""
    transcript: Transcript | None = None
    recording: Recording | None = None
    """As it is stored: it may be about another video."""
    recording_problem: AuditError | None = None

    @property
    def path(self) -> str:
        return self.manifest.path

    @property
    def blocks(self) -> tuple[Block, ...]:
        return self.transcript.blocks if self.transcript else ()


def read_media(manifest_path: str, tree: Tree, cache: Cache | None = None) -> Media:
    """Raises `AuditError` for a broken manifest or transcript. A file that is not there is only left out."""
    data = tree.read(manifest_path)
    manifest, cache = read_manifest(manifest_path, data), cache or Cache()
    for key, path in (("thumbnail", manifest.thumbnail), ("transcript", manifest.transcript)):
        if path and not tree.contains(path):
            raise outside_error(path, manifest_path, manifest.where(key).line)
    files = {manifest_path: file_digest(data)}
    for path in (manifest.thumbnail, manifest.transcript, manifest.video and manifest.record):
        if path and tree.contains(path) and tree.exists(path):
            files[path] = remembered_sha256(path, tree, cache)
    recording, problem = _recording(manifest, tree) if manifest.record in files else (None, None)
    video = _video_sha256(manifest.video, tree, cache) if manifest.video else None
    if manifest.video and video:
        files[manifest.video] = video
    elif manifest.video and recording and recording.is_of(manifest.video, None):
        files[manifest.video] = recording.video_sha256
    return Media(manifest, files, video, transcript_of(manifest, tree), recording, problem)


def transcript_of(manifest: Manifest, tree: Tree) -> Transcript | None:
    """None when the manifest names none, or this checkout lacks it."""
    path = manifest.transcript
    if not path or not tree.contains(path) or not tree.exists(path) or lfs_oid(data := tree.read(path)):
        return None
    from content_audit.formats.transcript import read_transcript

    return read_transcript(path, data)


def real_file(path: str, tree: Tree) -> Path | None:
    """The disk's copy of this tree's version of a file, unless that is only an LFS pointer."""
    file = _on_disk(path, tree)
    try:
        return (
            None if file is None or (0 < file.stat().st_size < _POINTER_BYTES and lfs_oid(file.read_bytes())) else file
        )
    except OSError as error:
        raise unreadable_error(path, error) from None


def disk_sha256(path: str, file: Path, cache: Cache) -> str:
    """Reads the file only when its size, times or inode have changed, as git does."""
    try:
        key = content_key(str(file), repr(before := file_state(file)))
        if isinstance(known := cache.get(_HASHES, key), str):
            return known
        settled = time.time_ns() - before[1] > _SETTLED_NS
        # The kernel's files claim to be empty, and some never end.
        digest = disk_digest(file) if before[0] else file_digest(b"")
        if settled and file_state(file) == before:
            cache.put(_HASHES, key, digest)
    except OSError as error:
        raise unreadable_error(path, error) from None
    return digest


def file_state(file: Path) -> tuple[int, int, int, int]:
    # A copy can keep the size and the time of writing, but not the time of the inode's last change.
    status = file.stat()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def _on_disk(path: str, tree: Tree) -> Path | None:
    # An untracked video says nothing about a commit: the base must not inherit the faults of today's file.
    if isinstance(tree, GitTree) and tree.commit and not tree.exists(path):
        return None
    try:
        return tree.on_disk(path)
    except OSError:
        return None


def _video_sha256(path: str, tree: Tree, cache: Cache) -> str | None:
    if tree.contains(path) and tree.exists(path):
        return remembered_sha256(path, tree, cache)
    file = _on_disk(path, tree)
    return disk_sha256(path, file, cache) if file else None


def remembered_sha256(path: str, tree: Tree, cache: Cache) -> str:
    if isinstance(tree, GitTree):
        return _remembered(cache, content_key(tree.content_ids([path])[path]), partial(tree.sha256, path))
    file = tree.on_disk(path)
    return disk_sha256(path, file, cache) if file else tree.sha256(path)


def _remembered(cache: Cache, key: str, compute: Callable[[], str]) -> str:
    if not isinstance(digest := cache.get(_HASHES, key), str):
        cache.put(_HASHES, key, digest := compute())
    return digest


def _recording(manifest: Manifest, tree: Tree) -> tuple[Recording | None, AuditError | None]:
    """A damaged record is no error, or `measure` could not open the piece to replace it."""
    from content_audit.site.measurement_record import read_recording

    try:
        return read_recording(manifest.record, tree.read(manifest.record)), None
    except AuditError as problem:
        return None, problem
