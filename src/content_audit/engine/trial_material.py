"""Trial material: the piece as it would be with another title, thumbnail, video or passage. Nothing is written."""

import posixpath
from pathlib import Path
from typing import NamedTuple

import yaml

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.engine.selection import from_root
from content_audit.engine.workspace import Workspace
from content_audit.formats.document import Document
from content_audit.formats.document_editing import with_body, with_title
from content_audit.formats.front_matter import read_front_matter
from content_audit.formats.read_document import read_document
from content_audit.formats.structured.values import plain_key
from content_audit.formats.transcript import SUFFIXES as TRANSCRIPT_SUFFIXES
from content_audit.gates.audit import AuditText
from content_audit.gates.base import AuditRequest, Job
from content_audit.repo.paths import beside
from content_audit.site.checklist import WHOLE_ASPECT, Aspect
from content_audit.site.piece import Piece
from content_audit.text.decoding import decode
from content_audit.text.source import Source

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif")
VIDEO_SUFFIXES = (".mp4", ".mov", ".mkv", ".webm", ".m4v", ".avi")


class Trial(NamedTuple):
    """The values for the engine's options of the same names."""

    files: dict[str, bytes]
    background: tuple[str, ...] = ()


def trial_of(job: Job, request: AuditRequest, workspace: Workspace) -> Trial:
    """What puts the request's trial material in the piece's place."""
    aspect = None if request.aspect in (None, *WHOLE_ASPECT) else job.checklist.aspect(request.aspect or "")
    if request.material is None:
        _require_material(job, aspect)
        return Trial({})
    if aspect and aspect.takes == "title":
        if not request.material.strip():
            raise AuditError(tr("the trial title is empty"))
        return Trial(_as_file(with_title(job.piece.document, request.material)))
    file = Path(request.material)
    if (aspect and aspect.takes == "image") or file.suffix.lower() in IMAGE_SUFFIXES:
        return Trial(_with_thumbnail(job, file))
    if file.suffix.lower() in VIDEO_SUFFIXES:
        video = from_root(workspace, str(existing_file(file)))
        video = video if job.site.tree.contains(video) else file.resolve().as_posix()
        return Trial(_manifest(job, video=video, novelty=None, marks=None))
    return _with_words(job, request.material, whole=aspect is None)


def text_of(material: str) -> tuple[str, bytes]:
    """The name and bytes of a file, or of words typed in place of one."""
    file = Path(material)
    try:
        is_file = file.is_file()
    except OSError:  # Too long for a name.
        is_file = False
    if not is_file and len(material.split()) > 1 and not file.suffix[1:].isalnum():
        return "", material.encode("utf-8", "replace")
    return material, existing_file(file).read_bytes()


def _require_material(job: Job, aspect: Aspect | None) -> None:
    media, command = job.piece.media, f"content-audit {job.piece.id} {aspect.name if aspect else ''}"
    if aspect and aspect.needs == "thumbnail" and not (media and media.manifest.thumbnail in media.files):
        raise AuditError(
            tr("`{aspect}` needs an image, and the piece has none", aspect=aspect.name),
            fix=tr(
                "Pass one: `{command} thumbnail.png`. Or name it under `thumbnail` in the piece's manifest.",
                command=command,
            ),
            path=job.piece.path,
        )
    if aspect and aspect.takes == "title" and not job.piece.document.title:
        raise AuditError(
            tr("`{aspect}` needs a title, and the piece has none", aspect=aspect.name),
            fix=tr('Pass one: `{command} "Your title"`.', command=command),
            path=job.piece.path,
        )
    if aspect and _lacks_words(job, aspect):
        raise AuditError(
            tr("`{aspect}` needs a text or a transcript", aspect=aspect.name),
            fix=tr(
                "Pass one: `{command} script.srt`. Or name it under `transcript` in the piece's manifest.",
                command=command,
            ),
            path=job.piece.path,
        )


def _lacks_words(job: Job, aspect: Aspect) -> bool:
    points, material = job.checklist.ordered(aspect.points), AuditText.of(job.piece)
    quoted = any(point.evidence == "quote" and point.about not in ("title", "packaging") for point in points)
    return quoted and not (material.body or material.cues)


def _with_thumbnail(job: Job, file: Path) -> dict[str, bytes]:
    name = beside(job.piece.path, f".trial{file.suffix.lower()}")
    return {name: existing_file(file).read_bytes()} | _manifest(job, thumbnail=name)


def _with_words(job: Job, material: str, *, whole: bool) -> Trial:
    """The words stand for the piece, so every gate reads them. For one aspect, the piece becomes background."""
    piece, (name, data) = job.piece, text_of(material)
    decode(name or piece.path, data)
    stale = dict.fromkeys(("video", "transcript", "novelty", "marks"))
    if (suffix := Path(name).suffix.lower()) in TRANSCRIPT_SUFFIXES:
        transcript = beside(piece.path, f".trial{suffix}")
        files = {transcript: data} | _manifest(job, **({} if whole else stale) | {"transcript": transcript})
        files |= {} if whole else _as_file(with_body(piece.document, ""))
    else:
        trial = read_document(name or piece.path, data)
        if trial.problem:
            raise trial.problem
        refuse_confidential(trial.source, piece)
        document = with_body(piece.document, trial.source.written[trial.body_start :])
        files = _as_file(with_title(document, trial.meta.title) if trial.meta.title else document)
        files |= _manifest(job, **stale) if piece.media and not whole else {}
    if whole:
        return Trial(files)
    original, background = AuditText.of(piece), beside(piece.path, ".as-it-stands.txt")
    files[background] = "\n\n".join([original.body, *(cue.text for cue in original.cues)]).encode()
    return Trial(files, (background,))


def _manifest(job: Job, **changes: str | None) -> dict[str, bytes]:
    """The piece's manifest, or a new one, with some keys set to a path from the root and others removed."""
    media = job.piece.media
    path = media.path if media else beside(job.piece.path, ".media.yml")
    kept = (
        {key: value for key, value in media.manifest.written.data.items() if plain_key(key) not in changes}
        if media
        else {}
    )
    folder = posixpath.dirname(path) or "."
    named = {key: to if Path(to).is_absolute() else posixpath.relpath(to, folder) for key, to in changes.items() if to}
    return {path: yaml.safe_dump(kept | named, allow_unicode=True, sort_keys=False).encode()}


def _as_file(document: Document) -> dict[str, bytes]:
    return {document.path: document.source.written.encode()}


def existing_file(file: Path) -> Path:
    if not file.is_file():
        raise AuditError(
            tr("no such file"), fix=tr("Give the path of the material from the current folder."), path=str(file)
        )
    return file


def refuse_confidential(material: Source, piece: Piece) -> None:
    """Material goes to whichever model the piece may go to."""
    if read_front_matter(material).meta.audit.confidential and not piece.meta.audit.confidential:
        raise AuditError(
            tr("is confidential, and the piece is not"),
            fix=tr("Set `audit.confidential` in the piece too."),
            path=material.path,
        )
