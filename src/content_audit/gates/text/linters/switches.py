"""Comments such as `<!-- vale off -->` configure a linter, so in a pull request only the base's count."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from itertools import accumulate

# Any comment, even in code, since each linter has its own idea of what a switch looks like.
_COMMENT = re.compile(r"(?:<!(?!DOCTYPE|\[CDATA)-*+|<\?|\{\s*+/\*)\s*+(?=([^<>{}]{0,300}))([\w&#;]++)")
"""The first group is what it says, and the second its first word."""
_TURNS_BACK_ON = re.compile(r"(?i)\b(?:on|yes|enable|restore|end)\b")
_MANY_LINES = 2000


def with_switches_of(base: str, text: str, names: Sequence[str]) -> tuple[str, list[tuple[int, int]]]:
    """The text with each comment that the base lacks made meaningless, and where the switches among them are.

    A switch whose closing partner is gone goes too, or it would reach further than it did.
    """
    if not (comments := list(_COMMENT.finditer(text))):
        return text, []
    moved_to = _kept_offsets(base, text)
    now = {comment.start(): comment[1] for comment in comments}
    kept: list[int] = []
    open_switches: list[int] = []
    for old in _COMMENT.finditer(base):
        start = moved_to(old.start())
        is_kept = start is not None and now.get(start) == old[1]
        if start is not None and is_kept:
            kept.append(start)
        if not _is_switch(old, names):
            continue
        if _TURNS_BACK_ON.search(old[1]):
            kept = kept if is_kept else [offset for offset in kept if offset not in open_switches]
            open_switches = open_switches[:-1]
        elif start is not None and is_kept:
            open_switches.append(start)
    characters, ignored = list(text), []
    for comment in comments:
        if comment.start() not in kept:
            characters[comment.start(2) : comment.end(2)] = "x" * len(comment[2])
            if _is_switch(comment, names) and not _TURNS_BACK_ON.search(comment[1]):
                ignored.append((comment.start(1), comment.start(1) + len(comment[1].rstrip("-*/ "))))
    return "".join(characters), ignored


def _is_switch(comment: re.Match[str], names: Sequence[str]) -> bool:
    return comment[2].lower().startswith(tuple(names))


def _kept_offsets(base: str, text: str) -> Callable[[int], int | None]:
    """From an offset in the base to the same place in the text, if its line is as it was and has not moved."""
    old, new = base.split("\n"), text.split("\n")
    old_starts, new_starts = ([0, *accumulate(len(line) + 1 for line in lines)] for lines in (old, new))
    matches = SequenceMatcher(None, old, new, autojunk=len(new) > _MANY_LINES).get_matching_blocks()
    lines = {first + n: second + n for first, second, size in matches for n in range(size)}

    def moved_to(offset: int) -> int | None:
        line = bisect_right(old_starts, offset) - 1
        return new_starts[lines[line]] + offset - old_starts[line] if line in lines else None

    return moved_to
