"""SRT, WebVTT and SBV: a line of times, then the words. Read here because no library keeps offsets."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.formats.transcript.cues import Cue, OffsetRun, single_spaced, with_whole_words
from content_audit.text.source import Source

_TIME = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[.,](\d{1,6})|:(\d{3}))?"
_TIMES = re.compile(rf"\s*{_TIME}(?:\s*(?:-+>|[–—]>|→)\s*|,){_TIME}(?:\s+(?:\w+:\S+\s*)*)?")
_MEANT_AS_TIMES = re.compile(r"\s*-?\d+:\d+\S*\s*--?>|\s*\S+\s*-->\s*\d+:|\s*\d+:\d\d:\d\d[.,]\d+\W*(?:\d+:|$)")
_NOT_A_CUE = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")
_SOUNDS = "music|música|applause|aplausos|laughter|laughs|risas|inaudible|silence|silencio|blank_audio|__"
_MARKUP = re.compile(
    rf"<(?P<time>\d[\d:.]+)>|<v(?:\.[^\s>]*)?\s+(?P<speaker>[^<>]*)>|(?P<entity>&#?\w{{2,8}};)"
    rf"|(?P<space><br\s*/?>|\\N|\\h|\[br\]|\[\s*(?:{_SOUNDS})\s*\]|[♪♫]|^\s*(?:>>|&gt;&gt;|[-–](?=\s)))"
    r"|</?(?:[ibuscv]|lang|ruby|rt|font|span)(?:[\s.][^<>]*)?>|\{\\[^{}]*\}|\{/?[ibu]\}",
    re.IGNORECASE,
)


class _Line(NamedTuple):
    text: str
    offset: int


def read_subtitles(source: Source) -> list[Cue]:
    lines = list(_lines(source.text))
    webvtt = source.text.lstrip().startswith("WEBVTT")
    timed = [(index, times) for index, line in enumerate(lines) if (times := _times(line, source))]
    ends = [_cue_begins(lines, index, webvtt) for index, _ in timed] + [len(lines)]
    _refuse_untimed(lines[: ends[0]], source, webvtt)
    cues = [
        _cue(times, lines[index].offset, _payload(lines[index + 1 : end], webvtt))
        for (index, times), end in zip(timed, ends[1:], strict=True)
    ]
    return with_whole_words(cues, [lines[min(index + 1, len(lines) - 1)].text[:1] for index, _ in timed])


def _lines(text: str) -> Iterator[_Line]:
    offset = 0
    for line in text.replace("\r", "\n").split("\n"):
        # Files that were joined carry a byte order mark in the middle.
        yield _Line(line.replace("\ufeff", " "), offset)
        offset += len(line) + 1


def _times(line: _Line, source: Source) -> tuple[float, float] | None:
    if ":" not in line.text:
        return None
    if found := _TIMES.fullmatch(line.text):
        return _seconds(found.groups()[:5]), _seconds(found.groups()[5:])
    if _MEANT_AS_TIMES.match(line.text):
        raise _error(source, line, tr("the times of this cue cannot be read"))
    return None


def _seconds(parts: Sequence[str | None]) -> float:
    hours, minutes, seconds, fraction, milliseconds = parts
    return round(
        int(hours or 0) * 3600 + int(minutes or 0) * 60 + float(f"{seconds}.{fraction or milliseconds or 0}"), 3
    )


def _cue_begins(lines: Sequence[_Line], times_at: int, webvtt: bool) -> int:
    """The line above the times belongs to the cue when it is its number or, in WebVTT, its name."""
    if times_at == 0:
        return 0
    above = lines[times_at - 1].text.strip()
    named = webvtt and times_at > 1 and not lines[times_at - 2].text
    return times_at - 1 if named or above.isdecimal() else times_at


def _payload(lines: Sequence[_Line], webvtt: bool) -> Iterator[_Line]:
    """Words after a blank line still count: a forgiving player shows them."""
    after_blank = in_note = False
    for line in lines:
        if not line.text.strip():
            after_blank, in_note = True, False
            continue
        in_note = in_note or (webvtt and after_blank and bool(_NOT_A_CUE.match(line.text)))
        after_blank = False
        if not in_note:
            yield line


def _refuse_untimed(lines: Sequence[_Line], source: Source, webvtt: bool) -> None:
    if webvtt:
        header = next(index for index, line in enumerate(lines) if line.text.strip())
        lines = lines[next((at for at in range(header, len(lines)) if not lines[at].text.strip()), len(lines)) :]
    if stray := next(_payload(lines, webvtt), None):
        raise _error(source, stray, tr("these words have no times"))


def _cue(times: tuple[float, float], offset: int, lines: Iterator[_Line]) -> Cue:
    runs, speaker, now = [], None, times[0]
    for line in lines:
        done = 0
        for found in _MARKUP.finditer(line.text):
            runs.append(OffsetRun(line.text[done : found.start()], line.offset + done, now))
            done = found.end()
            if found["time"] and (stamp := re.fullmatch(_TIME, found["time"])):
                now = _seconds(stamp.groups())
            elif found["entity"] or found["space"]:
                runs.append(OffsetRun(" " if found["space"] else _unescape(found[0]), line.offset + found.start(), now))
            speaker = found["speaker"] or speaker
        runs += OffsetRun(line.text[done:], line.offset + done, now), OffsetRun(" ", line.offset + len(line.text), now)
    return Cue(*times, offset, single_spaced(runs), speaker)


def _unescape(entity: str) -> str:
    from html import unescape

    return unescape(entity)


def _error(source: Source, line: _Line, cause: str) -> AuditError:
    fix = tr("A transcript is SRT, WebVTT, SBV or Whisper JSON. Each cue starts with a line like ")
    return AuditError(
        cause, fix=fix + "`00:00:01,000 --> 00:00:04,000`.", path=source.path, line=source.line_of(line.offset)
    )
