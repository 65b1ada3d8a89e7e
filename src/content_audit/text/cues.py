"""Finding a cue costs far less than compiling a pattern, or than trying it at every place of a long text."""

import re
from collections.abc import Iterable, Iterator

_REACH = 120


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
