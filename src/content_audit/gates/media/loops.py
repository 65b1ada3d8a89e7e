"""Finds where a transcript says the same words many times in a row."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from content_audit.formats.transcript import Cue, Transcript

_LEAST_TIMES = 5
_LEAST_WORDS = 16
_LEAST_SECONDS = 60
"""With fewer words than `_LEAST_WORDS`. People do say "no" six times, but not for a minute."""
_LONGEST_PHRASE = 60
_PUNCTUATION = ".,;:!?¿¡…\"'“”«»-。、"


class Loop(NamedTuple):
    first: Cue
    last: Cue
    words: str
    times: int


def find_loops(transcript: Transcript) -> Iterator[Loop]:
    """However the words are cut into cues. Songs, which captions mark with a note, repeat themselves on purpose."""
    said = [(word, cue) for cue in transcript.cues for word in cue.text.split()]
    position = 0
    for period, run in groupby(_distances([word.lower().strip(_PUNCTUATION) for word, _ in said])):
        length = len(list(run))
        start, end = position - period, position + length + 2
        position += length
        if not 0 < period <= _LONGEST_PHRASE or (times := (end - start) // period) < _LEAST_TIMES:
            continue
        first, last = said[start][1], said[end - 1][1]
        is_sung = any(note in transcript.source.text[first.offset : last.offset] for note in "♪♫")
        if not is_sung and (end - start >= _LEAST_WORDS or last.end_s - first.start_s >= _LEAST_SECONDS):
            yield Loop(first, last, " ".join(word for word, _ in said[start : start + period]), times)


def _distances(words: Sequence[str]) -> Iterator[int]:
    """For each three words in a row, how far back they last stood, or 0. Along a loop that is its phrase's length."""
    last_seen: dict[tuple[str, str, str], int] = {}
    for index, three in enumerate(zip(words, words[1:], words[2:], strict=False)):
        yield index - last_seen.get(three, index)
        last_seen[three] = index
