"""Checks one piece's media."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from content_audit.core.config.media import MediaConfig
from content_audit.core.messages import tr
from content_audit.gates.base import AuditImage, Job, Outcome, RunContext
from content_audit.gates.media.describe import details_of
from content_audit.gates.media.limits import over_limit, past_the_end
from content_audit.gates.media.measurement_source import MeasurementSource, gather
from content_audit.gates.media.record import check_record
from content_audit.gates.media.technical import control
from content_audit.gates.media.thumbnails import Thumbnail, check_thumbnail
from content_audit.gates.media.timeline import GAP, Timed, timeline_of
from content_audit.site.media import Media

_MOST_OF_A_KIND = 20


def judge(job: Job, media: Media, run_context: RunContext) -> Outcome:
    manifest, config = media.manifest, job.config.media
    evidence = gather(job, media, run_context)
    timeline = timeline_of(manifest, evidence)
    thumbnail = check_thumbnail(job, media, run_context) if manifest.thumbnail else Thumbnail()
    broken = over_limit(job, media, timeline)
    if GAP in broken and GAP not in timeline.numbers:
        timeline = timeline.with_known_gap()

    found = [timed for findings in broken.values() for timed in findings]
    found += past_the_end(manifest, timeline.duration_s)
    found += _as_configured(_technical(job, media, evidence, thumbnail), config)
    found += check_record(job, media, evidence, commit=run_context.commit)

    @cache
    def audit_images() -> list[AuditImage]:
        from content_audit.gates.media.auditor_images import audit_images_of

        readable = thumbnail.facts is not None
        return audit_images_of(media, job.site.tree, timeline, thumbnail=readable, trust_records=config.trust_records)

    missing = [why for why in (_no_video(job, media), evidence.missing, thumbnail.missing, _no_words(media)) if why]
    details = details_of(media, evidence, timeline, thumbnail.facts)
    details["over_limit"] = {name: [timed.finding.id for timed in findings] for name, findings in broken.items()}
    details["stretches"] = [{"finding": each.id, "start_s": each.time_s, "end_s": end} for each, end in found if end]
    return Outcome(
        tuple(timed.finding for timed in found),
        coverage="partial" if missing else "full",
        reason=" ".join(missing) or None,
        narrowed=evidence.narrowed,
        details=details,
        over_limit=details["over_limit"],
        measurements={name: number.value for name, number in timeline.numbers.items()},
        audit_images=audit_images,
    )


def _technical(job: Job, media: Media, evidence: MeasurementSource, thumbnail: Thumbnail) -> Iterator[Timed]:
    if evidence.footage:
        yield from control(job, media, evidence.footage)
    if media.transcript:
        from content_audit.gates.media.transcripts import check_timing

        yield from check_timing(media.transcript, evidence.footage, job.config.media)
    yield from map(Timed, thumbnail.findings)


def _as_configured(found: Iterable[Timed], config: MediaConfig) -> Iterator[Timed]:
    """What blocks is all listed. Of much advice of one kind, the last one shown counts the rest."""
    kept = [timed for timed in found if timed.finding.rule not in config.ignore]
    total, seen = Counter(timed.finding.rule for timed in kept), Counter[str]()
    for finding, end in kept:
        seen[finding.rule] += 1
        rest = total[finding.rule] - _MOST_OF_A_KIND
        if finding.rule in config.enforce:
            yield Timed(replace(finding, severity="block"), end)
        elif seen[finding.rule] == _MOST_OF_A_KIND and rest:
            more = tr(" {rest} more like it follow.", rest=rest)
            yield Timed(replace(finding, message=finding.message + more), end)
        elif seen[finding.rule] <= _MOST_OF_A_KIND or finding.severity != "advice":
            yield Timed(finding, end)


def _no_video(job: Job, media: Media) -> str | None:
    if media.manifest.video or not (job.checklist.is_video(job.profile) or media.manifest.novelty is not None):
        return None
    return tr("No video was measured: add `video:` to `{path}`.", path=media.path)


def _no_words(media: Media) -> str | None:
    path = media.manifest.transcript
    if not path or (media.transcript and media.transcript.cues):
        return None
    if media.transcript:
        return tr("The transcript `{path}` has no words: export it again.", path=path)
    return tr(
        "The transcript `{path}` is not here, so its words were not checked: add it to git, outside LFS.", path=path
    )
