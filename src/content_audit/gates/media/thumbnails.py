"""The thumbnail: its format, size, shape and weight, and a near copy of a published one."""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from content_audit.core.cache import Cache, content_key
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import Finding, Related
from content_audit.gates.base import Job, RunContext
from content_audit.gates.media import rules
from content_audit.gates.media.images import ImageFacts, examine, near_copy
from content_audit.gates.media.targets import expected_of, has_aspect
from content_audit.repo import paths
from content_audit.repo.tree import lfs_oid
from content_audit.site.addresses import identity_of
from content_audit.site.manifest import read_manifest
from content_audit.site.media import Media
from content_audit.site.site import MANIFEST_ENDINGS, Site

_INDEX = "thumbnails"
_OPENED_IN_A_COMMIT = 4
_PLATFORM_FORMATS = ("JPEG", "PNG")
_NOT_OPENED = (".svg", ".heic", ".heif", ".pdf", ".psd", ".jxl")


class Thumbnail(NamedTuple):
    findings: tuple[Finding, ...] = ()
    facts: ImageFacts | None = None
    missing: str | None = None


class _Index:
    """Each manifest's thumbnail and each picture's facts, by content id, so that a commit opens only what is new."""

    def __init__(self, site: Site, cache: Cache, budget: float) -> None:
        self._site, self._cache, self._budget = site, cache, budget
        self._key = content_key(str(site.tree.root))
        stored = cache.get(_INDEX, self._key)
        self._stored: dict[str, Any] = stored if isinstance(stored, dict) else {}
        self._used: dict[str, Any] = {}
        self.put_off = self.pointers = 0

    def thumbnail_of(self, manifest: str, content_id: str) -> str | None:
        key = f"{content_id} {manifest}"
        named = self._stored.get(key)
        if key not in self._stored:
            with suppress(AuditError):  # It is reported when its own piece is checked.
                named = read_manifest(manifest, self._site.tree.read(manifest)).thumbnail
        self._used[key] = named
        return named if isinstance(named, str) else None

    def facts(self, path: str, content_id: str) -> ImageFacts | None:
        if content_id in self._used or content_id in self._stored:
            known = self._used.setdefault(content_id, self._stored.get(content_id))
            return (
                ImageFacts(*known)
                if isinstance(known, list | ImageFacts) and len(known) == len(ImageFacts._fields)
                else None
            )
        if self._budget <= 0:
            self.put_off += 1
            return None
        # A pointer shares its content id with the picture that another checkout has, so it is not remembered.
        if lfs_oid(data := self._site.tree.read(path)):
            self.pointers += 1
            return None
        self._budget -= 1
        facts = examine(data)
        self._used[content_id] = facts
        return facts

    def save(self) -> None:
        if not self._used.keys() <= self._stored.keys():
            outgrown = len(self._stored) > 2 * len(self._used) + 100
            self._cache.put(_INDEX, self._key, self._used if outgrown else self._stored | self._used)


def check_thumbnail(job: Job, media: Media, run_context: RunContext) -> Thumbnail:
    path, tree = media.manifest.thumbnail or "", job.site.tree
    if path not in media.files:
        return Thumbnail(missing=tr("The thumbnail `{path}` is not here: add it to git.", path=path))
    index = _Index(job.site, run_context.cache, _OPENED_IN_A_COMMIT if run_context.commit else math.inf)
    facts = index.facts(path, tree.content_ids([path])[path])
    if facts is None:
        return _unopened(media, path, tree.read(path))
    findings = list(_shape(job, media, facts))
    if "thumbnail-copy" not in job.config.media.ignore:
        findings += _copies(job, media, facts, index)
    index.save()
    return Thumbnail(tuple(findings), facts, _not_compared(index))


def _not_compared(index: _Index) -> str | None:
    if not (count := index.put_off + index.pointers):
        return None
    command = "content-audit check" if index.put_off else "git lfs pull"
    return tr("Published thumbnails that were not compared: {count}. Run `{command}`.", count=count, command=command)


def _unopened(media: Media, path: str, data: bytes) -> Thumbnail:
    where, sha256 = media.manifest.where("thumbnail"), media.files[path]
    if lfs_oid(data):
        return Thumbnail(
            missing=tr("The thumbnail `{path}` is only a Git LFS pointer here: run `git lfs pull`.", path=path)
        )
    if path.lower().endswith(_NOT_OPENED):
        finding = rules.THUMBNAIL_FORMAT.at(where, sha256, format=path.rpartition(".")[2].upper())
        return Thumbnail((finding,), missing=tr("The thumbnail's format is not read."))
    return Thumbnail((rules.THUMBNAIL_UNREADABLE.at(where, sha256, path=path),))


def _shape(job: Job, media: Media, facts: ImageFacts) -> Iterator[Finding]:
    config, aspects = job.config.media, expected_of(job).thumbnail_aspects
    where, sha256 = media.manifest.where("thumbnail"), media.files[media.manifest.thumbnail or ""]
    size = f"{facts.width}×{facts.height}"
    if facts.format not in _PLATFORM_FORMATS:
        yield rules.THUMBNAIL_FORMAT.at(where, sha256, format=facts.format)
    if facts.width < config.min_thumbnail_width:
        yield rules.THUMBNAIL_SIZE.at(where, sha256, size=size, least=config.min_thumbnail_width)
    if not has_aspect(facts.width, facts.height, aspects):
        yield rules.THUMBNAIL_ASPECT.at(where, sha256, size=size, aspects=", ".join(aspects))
    if (megabytes := facts.bytes / 2**20) > config.max_thumbnail_mb:
        yield rules.THUMBNAIL_WEIGHT.at(where, sha256, weight=f"{megabytes:.2f}", limit=f"{config.max_thumbnail_mb:g}")


def _copies(job: Job, media: Media, facts: ImageFacts, index: _Index) -> Iterator[Finding]:
    site, tree = job.site, job.site.tree
    manifests = {path for path in tree.tracked() if path.endswith(MANIFEST_ENDINGS)} | site.mentions.manifests
    manifests -= {media.path, job.base and job.base.media and job.base.media.path}
    named = {manifest: index.thumbnail_of(manifest, at) for manifest, at in tree.content_ids(sorted(manifests)).items()}
    ids = tree.content_ids(filter(None, named.values()))
    for manifest, thumbnail in sorted(named.items()):
        theirs = index.facts(thumbnail, ids[thumbnail]) if thumbnail and thumbnail in ids else None
        if theirs and near_copy(facts.views, theirs.views) and (owner := _rival(job, manifest)):
            yield rules.THUMBNAIL_COPY.at(
                media.manifest.where("thumbnail"),
                f"{media.files[media.manifest.thumbnail or '']} {owner}",
                related=(Related(tr("published thumbnail"), thumbnail),),
                thumbnail=thumbnail,
                piece=owner,
            )
            return


def _rival(job: Job, manifest: str) -> str | None:
    """The published piece that has this manifest, unless it may share a thumbnail with the job's."""
    site, piece = job.site, job.piece
    stem = manifest.rpartition(".media.")[0]
    owners = {stem + suffix for suffix in paths.PIECE_SUFFIXES} | site.mentions.pieces_that_may_name([manifest])
    for owner in sorted(owners & site.published.keys() - {piece.path}):
        meta = site.document(owner).meta
        if not meta.draft and not identity_of(piece.path, piece.meta).translates(identity_of(owner, meta)):
            return owner
    return None
