"""Finding a cue costs far less than compiling a pattern, or than trying it at every place of a long text."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

_REACH = 120
_RAREST_FIRST = "ZQXJKVY!zqj_=[]FGHUWBDELMNOPx():RCSAIT987654321k0-,vy/.\ufffcwbfg\0\nmpudhclrsnioate "
"""A guess, which changes only the speed. A character that is not here counts as rarer still."""


def present(cues: tuple[str, ...], text: str) -> list[str]:
    """Those that the text has. One character is found many times faster than two, so each cue's rarest goes first."""
    return [cue for rarest, cue in _with_rarest(cues) if rarest in text and cue in text]


@cache
def _with_rarest(cues: tuple[str, ...]) -> list[tuple[str, str]]:
    return [(min(cue, key=_RAREST_FIRST.find), cue) for cue in cues]


def matches_near(pattern: str, text: str, cues: Iterable[str], sought_in: str | None = None) -> Iterator[re.Match[str]]:
    """The matches that lie near a cue, in order. `sought_in` is another form of `text`, with the same offsets."""
    sought_in, windows = text if sought_in is None else sought_in, []
    for cue in cues:
        end = 0
        while (start := sought_in.find(cue, end)) >= 0:
            end = start + len(cue)
            windows.append((max(0, start - _REACH), end + _REACH))
    compiled, position = re.compile(pattern) if windows else None, 0
    for start, end in sorted(windows):
        while compiled and (found := compiled.search(text, max(start, position), end)):
            # The window may have cut it short.
            whole = compiled.match(text, found.start())
            position = max(found.start() + 1, whole.end() if whole else 0)
            if whole:
                yield whole
