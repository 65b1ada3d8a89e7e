"""Whisper's JSON, as openai-whisper, WhisperX, whisper.cpp and the transformers pipeline write it."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.formats.structured import load_json
from content_audit.formats.transcript.cues import Cue, OffsetRun, single_spaced, with_whole_words
from content_audit.text.source import Source
from content_audit.text.timecode import parse_clock

_LISTS = ("segments", "transcription", "chunks")
_TEXT = re.compile(r'"text"\s*:\s*"((?:[^"\\]++|\\.)*+)"', re.DOTALL)
_WORD_OR_ESCAPE = re.compile(r"(\\u[dD][89abAB]\w\w\\u\w{4}|\\u\w{4}|\\.)|[^\\\s]+|\s+", re.DOTALL)


def read_whisper(source: Source) -> list[Cue]:
    loaded = load_json(source, repeats=True)
    key = next((key for key in _LISTS if key in loaded.data), None) if isinstance(loaded.data, dict) else None
    segments = loaded.data[key] if key else loaded.data
    if not isinstance(segments, list):
        raise _error(source, 1, tr("the JSON has no list of `segments`"))
    # Finding each segment's text directly is many times faster than placing every value of every token.
    begins = key and re.search(rf'"{key}"\s*:', source.text)
    written = _TEXT.finditer(source.text, begins.end() if begins else 0)
    cues = []
    for index, segment in enumerate(segments):
        times = _times(segment) if isinstance(segment, dict) else None
        found = times and next((text for text in written if _decoded(text[1]) == segment.get("text")), None)
        if not times or not found:
            cause = tr("this segment needs `text`, and seconds in `start` and `end`")
            raise _error(source, loaded.line_of((key, index) if key else (index,)), cause)
        runs = _runs(found, times[0], _word_times(segment))
        speaker = segment.get("speaker")
        cues.append(Cue(*times, found.start(), single_spaced(runs), speaker if isinstance(speaker, str) else None))
    # The other programs cut at words, unless they are asked for one token at a time.
    is_cut_anywhere = key == "transcription" or all(" " not in cue.text for cue in cues)
    return with_whole_words(cues, [segment["text"][:1] for segment in segments]) if is_cut_anywhere else cues


def _times(segment: dict[str, Any]) -> tuple[float, float] | None:
    match segment:
        case {"start": start, "end": end} | {"timestamps": {"from": start, "to": end}} | {"timestamp": [start, end]}:
            first, last = parse_clock(start), parse_clock(start if end is None else end)
            return None if first is None or last is None else (first, last)
    return None


def _word_times(segment: dict[str, Any]) -> list[tuple[int, float]]:
    """Where each timed word is in the segment's text. That text rules: it is what a person corrects."""
    marks, done, words = [], 0, segment.get("words")
    for word in words if isinstance(words, list) else ():
        match word:
            case {"word": str(text), "start": start} | {"text": str(text), "start": start}:
                at, second = segment["text"].find(text.strip(), done), parse_clock(start)
                if at >= 0 and second is not None:
                    marks.append((at, second))
                    done = at + len(text.strip())
    return marks


def _runs(written: re.Match[str], start_s: float, marks: Sequence[tuple[int, float]]) -> Iterator[OffsetRun]:
    if not marks and "\\" not in written[1]:
        yield OffsetRun(written[1], written.start(1), start_s)
        return
    index = 0
    for part in _WORD_OR_ESCAPE.finditer(written[1]):
        text = _decoded(part[0])
        mark = bisect_right(marks, index, key=lambda mark: mark[0])
        yield OffsetRun(
            text.encode("utf-8", "replace").decode(),
            written.start(1) + part.start(),
            marks[mark - 1][1] if mark else start_s,
        )
        index += len(text)


def _decoded(written: str) -> str:
    return str(json.loads(f'"{written}"', strict=False)) if "\\" in written else written


def _error(source: Source, line: int, cause: str) -> AuditError:
    fix = tr("Export the transcript with its times: Whisper's JSON, SRT, WebVTT or SBV.")
    return AuditError(cause, fix=fix, path=source.path, line=line)
