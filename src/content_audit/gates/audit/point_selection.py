"""Which points a run asks about, and who is to answer them."""

from typing import NamedTuple

from content_audit.core.config.audit import RULES
from content_audit.core.config.root import Config
from content_audit.core.messages import tr
from content_audit.gates.base import AuditRequest, Job, RunContext
from content_audit.repo.paths import glob_matcher
from content_audit.site.checklist import WHOLE_ASPECT, Checklist, Point
from content_audit.site.piece import Piece


class SizedImage(NamedTuple):
    """An image, and how wide the viewer sees it."""

    path: str
    width: int
    is_thumbnail: bool = False


def points_asked(checklist: Checklist, profile: str, request: AuditRequest) -> tuple[Point, ...]:
    """The profile's points, unless flags or an aspect choose others: then those, together."""
    required = checklist.required(profile)
    chosen = list(request.points)
    if request.group:
        chosen += [point.id for point in checklist.group(request.group)]
    if request.aspect in WHOLE_ASPECT:
        chosen += [point.id for point in required]
    elif request.aspect:
        chosen += checklist.aspect(request.aspect).points
    return checklist.ordered(chosen) if chosen else required


def generator_of(job: Job, run_context: RunContext) -> str:
    """The name of the model to ask, or `rules`."""
    return RULES if asks_no_model(job, run_context) else run_context.request.generator or job.config.audit.generator


def images_of(piece: Piece, config: Config) -> list[SizedImage]:
    """Those that the image council is set to score."""
    council, media = config.council.image, piece.media
    if not council.members:
        return []
    thumbnail = media.manifest.thumbnail if media else None
    others = {piece.path, piece.dossier and piece.dossier.path, *(media.files if media else ())}
    inline = filter(glob_matcher(council.inline), sorted(piece.files.keys() - others)) if council.inline else ()
    thumbnails = [SizedImage(thumbnail, council.thumbnail_width, is_thumbnail=True)] if thumbnail else []
    return thumbnails + [SizedImage(path, council.inline_width) for path in inline]


def images_asked(job: Job, run_context: RunContext) -> list[SizedImage]:
    """Of some points only, the thumbnail if one of them is about it."""
    images = images_of(job.piece, job.config)
    if images and chooses_points(run_context.request):
        wanted = any(
            point.needs == "thumbnail" for point in points_asked(job.checklist, job.profile, run_context.request)
        )
        return [image for image in images if wanted and image.is_thumbnail]
    return images


def asks_no_model(job: Job, run_context: RunContext) -> bool:
    return run_context.offline or run_context.commit or job.piece.meta.draft or run_context.request.generator == RULES


def has_broken_video(job: Job) -> bool:
    """The piece then gets no verdict, and its next video changes the brief: an answer now would be paid for nothing."""
    return "media" in job.outcomes and job.outcomes["media"].error is not None


def needs_media(job: Job, request: AuditRequest) -> bool:
    """False for an aspect that can be judged whatever the state of the video."""
    points = points_asked(job.checklist, job.profile, request)
    is_whole = request.aspect in (None, *WHOLE_ASPECT)
    return is_whole or any(point.needs in ("thumbnail", "frames", "measurement") for point in points)


def chooses_points(request: AuditRequest) -> bool:
    return bool(request.points or request.group or request.aspect not in (None, *WHOLE_ASPECT))


def narrowing(job: Job, run_context: RunContext) -> str | None:
    request, configured = run_context.request, job.config.audit.generator
    ways = []
    if chooses_points(request):
        chosen = ", ".join(filter(None, (request.aspect, request.group, *request.points)))
        ways.append(tr("only some points were audited ({chosen})", chosen=chosen))
    if request.material is not None:
        ways.append(tr("trial material was audited"))
    replaced = generator_of(job, run_context) != configured or request.endpoint is not None
    if configured != RULES and replaced and not job.piece.meta.draft:
        ways.append(tr("the configured auditor, `{configured}`, was not asked", configured=configured))
    if asks_no_model(job, run_context) and images_asked(job, run_context) and not job.piece.meta.draft:
        ways.append(tr("the image council was not asked"))
    return "; ".join(ways) or None
