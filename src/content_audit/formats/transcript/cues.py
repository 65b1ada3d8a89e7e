"""Cues in any format: undoing rolling captions, and joining cues into sentences."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from content_audit.core.result import Location
from content_audit.formats.document import Block
from content_audit.formats.markdown.blocks import tidy
from content_audit.text.source import Source

_SENTENCE_END = re.compile(r"(?<!\.\.)[.!?。][\"'”’»)]*$")
_FLUSH_S = 0.05
_LONG_PAUSE_S = 5.0
_BREATH_S = 0.3
_LONGEST_LINE_S = 35.0
_LONG_CHARACTERS = 300
_MOST_CHARACTERS = 1200


class OffsetRun(NamedTuple):
    """Text that advances together with the source from `offset`."""

    text: str
    offset: int
    time_s: float


class Cue(NamedTuple):
    start_s: float
    end_s: float
    offset: int
    """Where its times are written."""
    runs: tuple[OffsetRun, ...]
    speaker: str | None = None

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


class SpokenSentence(Block):
    """A block whose places know their own second, since it may span several cues."""

    runs: Sequence[OffsetRun] = ()

    def locate(self, start: int = 0, end: int | None = None) -> Location:
        where = super().locate(start, end)
        run = bisect_right(self.runs, self.offset(start), key=lambda run: run.offset)
        return where._replace(time_s=self.runs[run - 1].time_s) if run else where


def single_spaced(runs: Iterable[OffsetRun]) -> tuple[OffsetRun, ...]:
    """With one space between words and none at either end."""
    kept: list[OffsetRun] = []
    for text, offset, time_s in runs:
        if text and " ".join(text.split()) == text:
            kept.append(OffsetRun(text, offset, time_s))
            continue
        for part in re.finditer(r"(\S+(?: \S+)*)|\s+", text):
            if part[1] or (kept and kept[-1].text != " "):
                kept.append(OffsetRun(part[1] or " ", offset + part.start(), time_s))
    return tuple(kept[:-1] if kept and kept[-1].text == " " else kept)


def with_whole_words(cues: Sequence[Cue], starts: Sequence[str]) -> list[Cue]:
    """whisper.cpp cuts between tokens, and a token that starts a word starts with a space.

    `starts` has the first character of each cue as it was written.
    """
    written = [start for cue, start in zip(cues, starts, strict=True) if cue.runs]
    if written[:1] != [" "] or written.count(" ") * 3 < len(written):
        return list(cues)
    joined: list[Cue] = []
    is_apart = True
    for cue, start in zip(cues, starts, strict=True):
        if not cue.runs:
            is_apart |= start == " "
            continue
        # With a capital, or after a pause, it is more likely a line that someone corrected.
        if is_apart or start == " " or (start.isupper() and " " in cue.text) or cue.start_s - joined[-1].end_s >= 1:
            joined.append(cue)
        else:
            joined[-1] = joined[-1]._replace(end_s=cue.end_s, runs=joined[-1].runs + cue.runs)
        is_apart = False
    return joined


def unrolled(cues: Sequence[Cue]) -> tuple[list[Cue], bool]:
    """Rolling captions repeat the end of each cue in the next. Says whether these did.

    Only a file that does so throughout is undone: elsewhere a repeat is something that the speaker said twice.
    """
    spoken = [cue for cue in cues if cue.runs]
    if len(lines := _held(spoken)) * 2 < len(spoken):
        return lines, True
    repeats = [_repeated(before.text, after.text) for before, after in pairwise(spoken)]
    rolled = sum(map(_rolls, spoken, spoken[1:], repeats))
    if not rolled or rolled * 2 < len(repeats):
        return spoken, False
    return [spoken[0], *map(_without_start, spoken[1:], repeats)], True


def _held(cues: Sequence[Cue]) -> list[Cue]:
    """Captions that highlight each word as it is said write the line out once for every word. Here it stands once."""
    runs: list[list[Cue]] = []
    for cue in cues:
        last = runs[-1][-1] if runs else None
        if last and " " in cue.text and last.text == cue.text and abs(cue.start_s - last.end_s) < _BREATH_S:
            runs[-1].append(cue)
        else:
            runs.append([cue])
    lines: list[Cue] = []
    for run in runs:
        # At most a cue for each word and each pause. More, or slower, is a recogniser's loop.
        words, lasts_s = len(run[0].text.split()), run[-1].end_s - run[0].start_s
        is_held = len(run) <= 2 * words + 1 and lasts_s <= _LONGEST_LINE_S
        lines += [run[0]._replace(end_s=run[-1].end_s)] if is_held else run
    return lines


def _rolls(before: Cue, after: Cue, repeated: int) -> bool:
    if before.text == after.text:
        return after.end_s - after.start_s < _FLUSH_S
    # One word may well end a cue and start the next.
    telling = repeated == len(before.text) or " " in after.text[:repeated]
    return telling and after.start_s - before.end_s < 1


def _repeated(before: str, after: str) -> int:
    """The length of the longest run of whole words that ends one cue and starts the next."""
    first = after.partition(" ")[0]
    at = before.find(first)
    while at >= 0:
        length = len(before) - at
        if (
            before[at - 1 : at] in ("", " ")
            and after.startswith(before[at:])
            and after[length : length + 1] in ("", " ")
        ):
            return length
        at = before.find(first, at + 1)
    return 0


def _without_start(cue: Cue, length: int) -> Cue:
    kept = []
    for text, offset, time_s in cue.runs:
        if length < len(text):
            kept.append(OffsetRun(text[length:], offset + length, time_s))
        length = max(0, length - len(text))
    return cue._replace(runs=single_spaced(kept))


def sentences(cues: Sequence[Cue], source: Source) -> Iterator[Block]:
    runs: list[OffsetRun] = []
    length = 0
    for index, cue in enumerate(cues):
        runs += cue.runs
        length += len(cue.text)
        if index + 1 == len(cues) or _ends_sentence(cue, cues[index + 1], length):
            if sentence := _sentence(runs, source):
                yield sentence
            runs, length = [], 0
        else:
            runs.append(OffsetRun(" ", runs[-1].offset + len(runs[-1].text), runs[-1].time_s))


def _ends_sentence(cue: Cue, following: Cue, length: int) -> bool:
    pause = following.start_s - cue.end_s
    if _SENTENCE_END.search(cue.text[-8:]) or following.speaker not in (None, cue.speaker) or pause >= _LONG_PAUSE_S:
        return True
    # Automatic captions have no full stops.
    return length >= (_LONG_CHARACTERS if pause >= _BREATH_S else _MOST_CHARACTERS)


def _sentence(runs: Sequence[OffsetRun], source: Source) -> Block | None:
    texts, offsets, times = zip(*runs, strict=True)
    starts = [0, *accumulate(map(len, texts[:-1]))]
    block = tidy(Block("cue", "".join(texts), source, starts, list(offsets), time_s=times[0]), [])
    if block is None:
        return None
    sentence = SpokenSentence(*block)
    sentence.runs = runs
    return sentence
