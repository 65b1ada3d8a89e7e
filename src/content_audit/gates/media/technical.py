"""Technical control: the facts of one decode, held against the configuration."""

from collections.abc import Iterable, Iterator
from typing import Any

from content_audit.core.config.media import MediaConfig
from content_audit.core.rules import Rule
from content_audit.gates.base import Job
from content_audit.gates.media import rules
from content_audit.gates.media.targets import Expected, expected_of, has_aspect
from content_audit.gates.media.timeline import Timed
from content_audit.site.measurement_record import Footage, PictureFacts, Sound, Span
from content_audit.site.media import Media
from content_audit.text.timecode import clock


class _Notes:
    """Findings about one video. Their identity holds its hash, so a new cut inherits nothing."""

    def __init__(self, media: Media) -> None:
        self._manifest = media.manifest
        self._sha256 = media.files.get(media.manifest.video or "", "")

    def whole(self, rule: Rule, **values: Any) -> Timed:
        return Timed(rule.at(self._manifest.where("video"), self._sha256, **values))

    def stretches(self, rule: Rule, spans: Iterable[Span], limit: float) -> Iterator[Timed]:
        for span in spans:
            if span.length > limit:
                finding = rule.at(
                    self._manifest.where("video", time_s=span.start_s),
                    f"{self._sha256} {span.start_s}",
                    seconds=f"{round(span.length, 1):g}",
                    start=clock(span.start_s),
                    end=clock(span.end_s),
                )
                yield Timed(finding, span.end_s)


def control(job: Job, media: Media, footage: Footage) -> Iterator[Timed]:
    notes, config, expected = _Notes(media), job.config.media, expected_of(job)
    if expected.max_duration_s and footage.duration_s > expected.max_duration_s + 0.5:
        yield notes.whole(
            rules.VIDEO_TOO_LONG, duration=clock(footage.duration_s), limit=clock(expected.max_duration_s)
        )
    if footage.decoding_errors:
        yield notes.whole(rules.VIDEO_DAMAGED, count=footage.decoding_errors)
    if footage.picture:
        yield from _picture(notes, footage.picture, config, expected)
    elif job.checklist.is_video(job.profile):
        yield notes.whole(rules.NO_PICTURE)
    yield from _sound(notes, footage.sound or Sound(), config)


def _picture(notes: _Notes, picture: PictureFacts, config: MediaConfig, expected: Expected) -> Iterator[Timed]:
    size = f"{picture.width}×{picture.height}"
    if not has_aspect(picture.width, picture.height, expected.aspects):
        yield notes.whole(rules.VIDEO_ASPECT, size=size, aspects=", ".join(expected.aspects))
    if min(picture.width, picture.height) < expected.min_resolution:
        yield notes.whole(rules.VIDEO_RESOLUTION, size=size, least=expected.min_resolution)
    yield from notes.stretches(rules.BLACK_PICTURE, picture.black, config.max_black_s)
    yield from notes.stretches(rules.FROZEN_PICTURE, picture.frozen, config.max_frozen_s)


def _sound(notes: _Notes, sound: Sound, config: MediaConfig) -> Iterator[Timed]:
    if sound.loudness_lufs is None:
        yield notes.whole(rules.NO_AUDIO)
        return
    if abs(sound.loudness_lufs - config.loudness_lufs) > config.loudness_tolerance_lu:
        yield notes.whole(
            rules.LOUDNESS,
            loudness=f"{sound.loudness_lufs:g}",
            target=f"{config.loudness_lufs:g}",
            tolerance=f"{config.loudness_tolerance_lu:g}",
            change=f"{config.loudness_lufs - sound.loudness_lufs:+.1f}",
        )
    if sound.true_peak_dbtp is not None and sound.true_peak_dbtp > config.max_true_peak_dbtp:
        yield notes.whole(rules.TRUE_PEAK, peak=f"{sound.true_peak_dbtp:g}", limit=f"{config.max_true_peak_dbtp:g}")
    yield from notes.stretches(rules.LONG_SILENCE, sound.silences, config.max_silence_s)
