"""The single decode: samples of the picture go to the detectors, while ffmpeg's filters listen to the sound."""

import re
from collections.abc import Callable, Iterator
from typing import IO

import ffmpeg
import numpy as np

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.gates.media.decode import sound
from content_audit.gates.media.decode.probe import Header, probe
from content_audit.gates.media.decode.programs import INPUT_LIMITS, Video, running, unreadable
from content_audit.gates.media.novelty.detector import Detector
from content_audit.gates.media.novelty.pixels import RATE, sample_size
from content_audit.gates.media.novelty.sample import Sample
from content_audit.gates.media.novelty.stillness import Stillness
from content_audit.site.measurement_record import Footage, PictureFacts
from content_audit.text.timecode import clock

_CUT_SHORT = re.compile(r"\[[^\]]* @ \w+\] \[\w+\] (?:stream \d+, offset \w+: partial file|File ended prematurely)")
_GUESSED_LENGTH = re.compile(r"\[(?:in#\d+/)?mp3 @ \w+\] \[warning\] Estimating duration from bitrate")
_DECODING_ERROR = re.compile(r"\[(?!null|rawvideo|out#)[^\]]* @ \w+\] \[error\] ")
_SLACK_S = 1.5
_UNKNOWN_LENGTH_S = 3 * 3600
_SHARP_ENOUGH = 540
"""From this many lines on, a sample averages away what the deblocking filter would have smoothed."""


class _Log:
    def __init__(self) -> None:
        self.sound = sound.SoundLog()
        self.errors = 0
        self.cut_short = self.guessed_length = False

    def __call__(self, line: str) -> None:
        self.sound.read(line)
        self.cut_short = self.cut_short or bool(_CUT_SHORT.match(line))
        self.guessed_length = self.guessed_length or bool(_GUESSED_LENGTH.match(line))
        self.errors += bool(_DECODING_ERROR.match(line))


def measure(video: Video, deadline_s: float | None, progress: Callable[[int, int], None]) -> Footage:
    """`progress` gets the seconds done and their total. Raises `AuditError` for a file that is not a whole video."""
    header = probe(video, deadline_s)
    total = round(header.declared_s or 0)
    detector, stillness, log, count = None, Stillness(), _Log(), 0
    with running(command(video, header), video, deadline_s or 120 + 5 * (total or _UNKNOWN_LENGTH_S), log) as output:
        for count, sample in enumerate(samples(output, header), 1):
            detector = detector or Detector(sample)
            detector.add(sample)
            stillness.add(sample)
            progress(min(count // RATE, total), total)
    declared = None if log.guessed_length else header.declared_s
    duration = _duration(video, declared, max(count / RATE, log.sound.heard_s), log.cut_short)
    if header.picture is not None and not count:
        raise unreadable(video, tr("no frame could be decoded"))
    progress(total, total)
    picture = None
    if detector:
        rate = f"{header.frame_rate.numerator}/{header.frame_rate.denominator}"
        picture = PictureFacts(
            header.width, header.height, rate, detector.finish(duration), *stillness.finish(duration)
        )
    return Footage(duration, picture, None if header.sound is None else log.sound.result(duration), log.errors)


def command(video: Video, header: Header) -> list[str]:
    shortcuts = {"skip_loop_filter": "all"} if min(header.width, header.height) >= _SHARP_ENOUGH else {}
    # Rebuilding the graph when the picture changes size would start its clock again.
    source = ffmpeg.input(video.url, **INPUT_LIMITS, **shortcuts, **{"reinit_filter:v": 0})
    outputs = []
    if header.picture is not None:
        sampled = source[str(header.picture)].filter("fps", RATE, start_time=0, round="up")
        small = sampled.filter("scale", *sample_size(header.width, header.height), flags="area", out_range="tv")
        outputs.append(small.output("pipe:1", format="rawvideo", pix_fmt="yuv444p"))
    if header.sound is not None:
        outputs.append(source[str(header.sound)].output("-", format="null", af=sound.FILTERS, acodec="pcm_f32le"))
    options = ("-hide_banner", "-nostdin", "-nostats", "-v", "repeat+level+info")
    one_thread = ("-filter_threads", "1", "-filter_complex_threads", "1")
    return list(ffmpeg.merge_outputs(*outputs).compile(["ffmpeg", *options, *one_thread]))


def samples(output: IO[bytes], header: Header) -> Iterator[Sample]:
    (width, height), sample = sample_size(header.width, header.height), None
    while len(data := output.read(3 * width * height)) == 3 * width * height:
        sample = Sample(np.frombuffer(data, np.uint8).reshape(3, height, width).astype(np.int16), sample)
        yield sample


def _duration(video: Video, declared_s: float | None, decoded_s: float, cut_short: bool) -> float:
    """A file cut in half still declares its whole length, and ffmpeg decodes what is left without failing."""
    declared = declared_s or decoded_s
    if cut_short or decoded_s < declared - _SLACK_S or not decoded_s:
        raise AuditError(
            tr(
                "the video is cut short: it declares {declared} and breaks off at {decoded}",
                declared=clock(declared),
                decoded=clock(decoded_s),
            ),
            fix=tr("Export, copy or download it again, and wait until that has finished."),
            path=video.path,
        )
    # A header that claims too little must not hide the rest of the video.
    return round(decoded_s if decoded_s > declared + _SLACK_S else declared, 3)
