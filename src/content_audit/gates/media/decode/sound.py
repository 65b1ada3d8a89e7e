"""Loudness, true peak and silences: the audio filters, and reading what they log."""

import math
import re

from content_audit.site.measurement_record import Sound, Span

_SILENT_DB = -50
_SHORTEST_SILENCE_S = 1
_CLICK_S = 0.1
_GATE_LUFS = -70
# ITU-R BS.1770 finds the true peak at 192 kHz with 12 taps a phase. Done so, it costs half of ebur128's own.
_PEAK_RATE = 192_000
FILTERS = (
    # A track that starts late or drops out has no samples there, and a player fills them with silence.
    "aresample=async=1:first_pts=0,"
    f"ebur128=framelog=verbose,silencedetect=noise={_SILENT_DB}dB:duration={_SHORTEST_SILENCE_S},"
    f"aresample={_PEAK_RATE}:filter_size=12:osf=fltp:tsf=fltp,"
    "astats=measure_perchannel=none:measure_overall=Peak_level+Number_of_samples"
)

# Anchored, because the log also repeats the file's own title and comments.
_READING = re.compile(
    r"(?:\[(?:Parsed_)?(?:silencedetect|astats)\w* @ \w+\] \[info\] |(?:\[info\])? +(?=I: +\S+ LUFS$))"
    r"(silence_start|silence_end|Peak level dB|Number of samples|I): +(-?(?:inf|[\d.]+(?:e[-+]\d+)?))"
)


class SoundLog:
    def __init__(self) -> None:
        self.heard_s = 0.0
        self._loudness = self._peak = -math.inf
        self._silences: list[Span] = []
        self._silent_since: float | None = None

    def read(self, line: str) -> None:
        if not (found := _READING.match(line.rstrip())):
            return
        name, value = found[1], float(found[2])
        if name == "I":
            self._loudness = value
        elif name == "Peak level dB":
            self._peak = max(self._peak, value)
        elif name == "Number of samples":
            self.heard_s += value / _PEAK_RATE
        elif name == "silence_start":
            self._start_silence(max(0.0, value))
        else:
            self._end_silence(value)

    def result(self, duration_s: float) -> Sound:
        self._end_silence(self.heard_s)
        if duration_s - self.heard_s >= _SHORTEST_SILENCE_S:  # The picture goes on after the track has ended.
            self._start_silence(self.heard_s)
            self._end_silence(duration_s)
        return Sound(
            self._loudness if self._loudness > _GATE_LUFS else None,
            round(self._peak, 1) if math.isfinite(self._peak) else None,
            tuple(self._silences),
        )

    def _start_silence(self, at: float) -> None:
        clicked = self._silences and at - self._silences[-1].end_s < _CLICK_S
        self._silent_since = self._silences.pop().start_s if clicked else at

    def _end_silence(self, at: float) -> None:
        if self._silent_since is not None and at > self._silent_since:
            self._silences.append(Span(round(self._silent_since, 2), round(at, 2)))
        self._silent_since = None
