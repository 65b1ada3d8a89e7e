"""A transcript's timing: order, overlap, reading speed, loops, and its fit to the video."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from content_audit.core.config.media import MediaConfig
from content_audit.core.messages import tr
from content_audit.core.rules import Rule
from content_audit.formats.transcript import Cue, Transcript
from content_audit.gates.media import rules
from content_audit.gates.media.loops import Loop, find_loops
from content_audit.gates.media.timeline import Timed, gaps_between
from content_audit.site.measurement_record import Footage, Sound, Span
from content_audit.text.timecode import clock

_OVERLAP_S = 0.05
_SHORTEST_TO_READ = 15
_OVERRUN_S = 2
_EDITORS_START_S = 3600
_UNSAID_S = 30
_UNSAID_SHARE = 0.25
_MANY_OVERLAPS = 5
_LONG_LOOP_S = 120


def check_timing(transcript: Transcript, footage: Footage | None, config: MediaConfig) -> Iterator[Timed]:
    cues = transcript.cues
    pairs = list(pairwise(cues))
    misplaced = [cue for cue in cues if cue.end_s < cue.start_s]
    misplaced += [cue for before, cue in pairs if cue.start_s < before.start_s and cue.end_s >= cue.start_s]
    yield from (_at(rules.CUE_ORDER, transcript, cue) for cue in misplaced)
    overlaps = [
        (cue, before.end_s - cue.start_s)
        for before, cue in pairs
        if before.start_s <= cue.start_s < before.end_s - _OVERLAP_S and cue.speaker == before.speaker
    ]
    # Automatic captions keep two lines on screen, so nearly every cue overlaps the next.
    if len(overlaps) < max(_MANY_OVERLAPS, 0.7 * len(pairs)):
        yield from (_at(rules.CUE_OVERLAP, transcript, cue, seconds=f"{round(by, 2):g}") for cue, by in overlaps)
    yield from (_looping(transcript, loop) for loop in find_loops(transcript))
    if not transcript.automatic:
        yield from _too_fast(transcript, config.max_reading_speed)
    if footage and cues:
        yield from _fit(transcript, footage)


def _looping(transcript: Transcript, loop: Loop) -> Timed:
    start_s, end_s = loop.first.start_s, max(loop.first.start_s, loop.last.end_s)
    rule = rules.TRANSCRIPT_LOOP
    rule = rule._replace(severity="review") if end_s - start_s >= _LONG_LOOP_S else rule
    values = {"start": clock(start_s), "end": clock(end_s), "words": loop.words, "times": loop.times}
    return Timed(_at(rule, transcript, loop.first, **values).finding, end_s)


def _too_fast(transcript: Transcript, limit: float) -> Iterator[Timed]:
    for cue in transcript.cues:
        length, shown = len(cue.text), cue.end_s - cue.start_s
        if length >= _SHORTEST_TO_READ and shown >= 0 and length > limit * shown:
            yield _at(
                rules.CUE_TOO_FAST, transcript, cue, length=length, seconds=f"{round(shown, 2):g}", limit=f"{limit:g}"
            )


def _fit(transcript: Transcript, footage: Footage) -> Iterator[Timed]:
    last, duration = max(transcript.cues, key=lambda cue: cue.end_s), footage.duration_s
    if last.end_s > duration + _OVERRUN_S:
        late = next(cue for cue in transcript.cues if cue.end_s > duration + _OVERRUN_S)
        problem = tr(
            "it runs to {end}, and the video ends at {duration}", end=clock(last.end_s), duration=clock(duration)
        )
        if transcript.cues[0].start_s >= _EDITORS_START_S > duration:
            problem += tr(
                "; its times seem to count from 01:00:00, as an editor's timeline does, and should count from zero"
            )
        yield _at(rules.TRANSCRIPT_FIT, transcript, late, problem=problem)
    elif footage.sound:
        yield from _left_out(transcript, footage.sound, duration)


def _left_out(transcript: Transcript, sound: Sound, duration_s: float) -> Iterator[Timed]:
    """A long stretch of sound with no cue, be it at the start, in the middle or at the end."""
    said = (Span(cue.start_s, max(cue.start_s, cue.end_s)) for cue in transcript.cues)
    for gap in gaps_between(said, duration_s):
        if gap.length <= (allowed := max(_UNSAID_S, _UNSAID_SHARE * duration_s)):
            continue
        silent = sum(max(0.0, min(span.end_s, gap.end_s) - max(span.start_s, gap.start_s)) for span in sound.silences)
        if gap.length - silent > allowed:
            start, end = clock(gap.start_s), clock(gap.end_s)
            problem = tr("it has no words from {start} to {end}, where the video has sound", start=start, end=end)
            nearest = min(transcript.cues, key=lambda cue: abs(cue.end_s - gap.start_s))
            yield _at(rules.TRANSCRIPT_FIT, transcript, nearest, problem=problem)


def _at(rule: Rule, transcript: Transcript, cue: Cue, **values: Any) -> Timed:
    source = transcript.source
    line_end = source.text.find("\n", cue.offset, cue.offset + 80)
    where = source.locate(cue.offset, line_end if line_end > 0 else cue.offset + 1)._replace(time_s=cue.start_s)
    return Timed(rule.at(where, cue.text, time=clock(cue.start_s), **values), max(cue.start_s, cue.end_s))
