"""Finds changes to a piece's own audit settings, such as its profile or waivers, which a person must review."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from content_audit.core.messages import tr
from content_audit.core.result import Finding, GateName, Location
from content_audit.engine.rules import EXAM_CHANGED
from content_audit.gates.audit import POINT_WAIVED
from content_audit.gates.base import Job
from content_audit.site.piece import Piece
from content_audit.site.policy import Policy

_MANIFEST_KEYS = ("video", "thumbnail", "transcript")


def excused_files(job: Job, was_piece: Callable[[str], bool]) -> Iterator[Finding]:
    """Files that would be pieces but for this one naming them as context."""
    piece, base = job.piece, job.base
    known_context = {source.path for source in base.context} if base else set()
    for path in (source.path for source in piece.context if source.path not in known_context):
        excused = job.site.policy.includes(path) and not job.site.is_piece(path)
        if excused and was_piece(path):
            yield _finding(
                job,
                "audit",
                "audit.context",
                path,
                tr("Naming {path} as context means that it is not checked as a piece.", path=path),
            )


def changed_settings(job: Job, base: Piece) -> Iterator[Finding]:
    """`base` is the last version that was no draft: what changes in a draft counts once it is published."""
    piece, finding = job.piece, partial(_finding, job)
    now, before = piece.meta.audit, base.meta.audit
    if (old := job.site.policy.profile_for(base.path, before.profile)) != job.profile:
        change = tr("The profile went from `{old}` to `{profile}`.", old=old, profile=job.profile)
        yield finding("audit", "audit.profile", job.profile, change)
    # The audit raises its own review for a waiver, unless the point holds anyway.
    raised = {f.line for f in job.outcomes["audit"].findings if (f.rule, f.severity) == (POINT_WAIVED.id, "review")}
    for point in (point for point in now.waive if point not in before.waive):
        if piece.document.where(key := f"audit.waive.{point}").line not in raised:
            yield finding("audit", key, "", tr("`{point}` is now waived.", point=point))
    if before.confidential and job.site.document(piece.path).meta.audit.confidential is False:
        change = tr("The piece is no longer confidential.")
        yield finding("audit", "audit.confidential", "", change)
    if base.dossier and not piece.dossier:
        yield finding("facts", "audit.dossier", "", tr("The piece lost its dossier."))
    yield from _lost_media(job, base)
    for name in sorted({*before.platforms, *before.posts} - {*now.platforms, *now.posts}):
        yield finding("text", "audit.platforms", name, tr("The piece dropped `{name}`.", name=name))


def still_holds(change: Finding, piece: Piece, policy: Policy) -> bool:
    """Whether a change that an earlier run found has not been undone."""
    options, media = piece.meta.audit, piece.media
    if change.gate == "text":
        return change.id not in _ids(f"audit.platforms:{name}" for name in (*options.platforms, *options.posts))
    return change.id in _ids(
        [
            f"audit.profile:{policy.profile_for(piece.path, options.profile)}",
            *(f"audit.waive.{point}:" for point in options.waive),
            *(() if options.confidential else ("audit.confidential:",)),
            *(() if piece.dossier else ("audit.dossier:",)),
            *(() if media else ("audit.media:",)),
            *(f"audit.media:{key}" for key in _MANIFEST_KEYS if not (media and getattr(media.manifest, key))),
        ]
    )


def _ids(keys: Iterable[str]) -> set[str]:
    return {EXAM_CHANGED.at(Location(""), key, change="").id for key in keys}


def _lost_media(job: Job, base: Piece) -> Iterator[Finding]:
    """Emptying a manifest leaves as much unchecked as deleting it."""
    before, now, finding = base.media, job.piece.media, partial(_finding, job, "media", "audit.media")
    if before and not now:
        yield finding("", tr("The piece lost its manifest."))
    for key in _MANIFEST_KEYS:
        if before and now and getattr(before.manifest, key) and not getattr(now.manifest, key):
            yield finding(key, tr("The manifest lost its `{key}`.", key=key))


def _finding(job: Job, gate: GateName, key: str, subject: str, change: str) -> Finding:
    return EXAM_CHANGED._replace(gate=gate).at(job.piece.document.where(key), f"{key}:{subject}", change=change)
