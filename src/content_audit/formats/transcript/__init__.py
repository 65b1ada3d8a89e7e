"""SRT, WebVTT, SBV and Whisper JSON as timed cues, and as prose that keeps its offsets and its seconds."""

import re
from typing import NamedTuple

from content_audit.formats.document import Block
from content_audit.formats.transcript.cues import Cue, sentences, unrolled
from content_audit.formats.transcript.subtitles import read_subtitles
from content_audit.text.private import decode_masked
from content_audit.text.source import Source

__all__ = ["SUFFIXES", "Cue", "Transcript", "read_transcript"]

SUFFIXES = (".srt", ".vtt", ".sbv", ".json")


class Transcript(NamedTuple):
    source: Source
    cues: tuple[Cue, ...]
    """In the file's order, each with only the words that it adds."""
    blocks: tuple[Block, ...]
    """Sentences, joined across cues. `block.locate(start, end).time_s` is when those words are said."""
    automatic: bool
    """Rolling captions or a recogniser's segments, whose timing nobody chose for readers."""

    def said_between(self, start_s: float, end_s: float) -> str:
        return " ".join(cue.text for cue in self.cues if cue.start_s <= end_s and cue.end_s > start_s)


def read_transcript(path: str, data: bytes) -> Transcript:
    """The content decides the format. Raises `AuditError`, with the line, rather than lose a word."""
    source = decode_masked(path, data)
    if re.match(r"\s*(\{\s*[\"}]|\[\s*[{\]])", source.text):
        from content_audit.formats.transcript.whisper import read_whisper

        cues, automatic = read_whisper(source), True
    else:
        cues, automatic = unrolled(read_subtitles(source))
    spoken = tuple(cue for cue in cues if cue.runs)
    return Transcript(source, spoken, tuple(sentences(spoken, source)), automatic)
