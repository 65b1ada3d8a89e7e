"""The cuts and replacements that the author has made twice, as `discouraged` entries to accept."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from content_audit.core.cache import content_key
from content_audit.core.config.patterns import check_phrase
from content_audit.core.config.text import TextConfig
from content_audit.features.voice.pairing import Words, prose_of
from content_audit.formats.document import GAP, Document
from content_audit.text.folding import BREAK, Folded, fold
from content_audit.text.language import ANY_FUNCTION_WORD
from content_audit.text.patterns import find_pattern, find_phrase

_TIMES = 2
_LONGEST_PHRASE = 12
_KEPT_PER_REMOVED = 2
"""A function word that is kept more often than this, such as "the", is not one that the author dislikes."""
_PIECES_SAMPLED = 50


@dataclass(frozen=True)
class SentenceEdit:
    """A sentence of a first draft, and what it became."""

    id: str
    piece: str
    before: str
    after: str
    """Empty when it was cut."""


@dataclass(frozen=True)
class Proposal:
    id: str
    phrase: str
    use: str | None
    """None for a cut."""
    times: int
    pairs: tuple[SentenceEdit, ...]

    @property
    def entry(self) -> str | dict[str, str]:
        """As `text.discouraged` takes it. Only a pattern can carry its replacement."""
        if self.use is None:
            return self.phrase
        return {"pattern": re.sub(r"[\\.^$*+?{}\[\]|()]", r"\\\g<0>", self.phrase), "use": self.use}


def short_id(kind: str, *texts: str) -> str:
    """Stays the same as history grows, so that nobody accepts something other than what they read."""
    return content_key(kind, *map(fold, texts))[:8]


def proposals_from(
    changes: Sequence[SentenceEdit], final: Callable[[str], Document], rules: TextConfig
) -> list[Proposal]:
    """The most frequent first, and one for each phrase."""
    seen: dict[tuple[str, str], list[tuple[str, str, SentenceEdit]]] = {}
    for change in changes:
        for phrase, use in _edits(change):
            seen.setdefault((fold(phrase), fold(use)), []).append((phrase, use, change))
    prose = cache(lambda path: Folded(BREAK.join(prose_of(final(path)))))
    removed = Counter(phrase for (phrase, _), cases in seen.items() for _ in cases)
    latest = list(dict.fromkeys(change.piece for change in changes))[-_PIECES_SAMPLED:]
    found: dict[str, Proposal] = {}
    for (key, _), cases in sorted(seen.items(), key=lambda item: (-len(item[1]), item[0])):
        if len(cases) < _TIMES or key in found or _is_listed(key, rules):
            continue
        phrases, uses, pairs = zip(*cases, strict=True)
        sample = {*latest, *(pair.piece for pair in pairs)} if ANY_FUNCTION_WORD.issuperset(key.split()) else ()
        kept = sum(len(find_phrase(key, prose(path))) for path in sample)
        if kept <= _KEPT_PER_REMOVED * removed[key]:
            # Lower case sorts last, and is how a word is written when it opens no sentence.
            phrase, use = max(phrases), max(uses)
            shown = tuple(dict.fromkeys(pairs))
            found[key] = Proposal(short_id("proposal", phrase, use), phrase, use or None, len(cases), shown)
    return list(found.values())


def _edits(change: SentenceEdit) -> Iterator[tuple[str, str]]:
    before, after = Words.of(change.before), Words.of(change.after)
    for tag, first, stop, new_first, new_stop in before.aligned_with(after).get_opcodes():
        phrase, use = before.written(first, stop), after.written(new_first, new_stop)
        is_short = max(stop - first, new_stop - new_first) <= _LONGEST_PHRASE
        if tag in ("delete", "replace") and is_short and _is_wording(phrase, use) and not _moved(phrase, change):
            yield phrase, use


def _is_wording(phrase: str, use: str) -> bool:
    """A changed figure is a matter of fact, and a phrase with code or a link in it can never match."""
    try:
        check_phrase(phrase)
    except ValueError:
        return False
    return not re.search(rf"\d|{GAP}", phrase + use)


def _moved(phrase: str, change: SentenceEdit) -> bool:
    return len(find_phrase(phrase, Folded(change.after))) >= len(find_phrase(phrase, Folded(change.before)))


def _is_listed(phrase: str, rules: TextConfig) -> bool:
    text = Folded(phrase)
    entries = (*rules.banned, *rules.discouraged)
    return any(find_phrase(one, text) if isinstance(one, str) else find_pattern(one.pattern, text) for one in entries)
