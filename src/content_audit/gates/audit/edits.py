"""How one version of a piece differs from an earlier one."""

from collections import Counter
from difflib import SequenceMatcher
from functools import cached_property

from content_audit.gates.audit.audit_text import AuditText, LocatedQuote
from content_audit.gates.audit.parts import ENDING_BLOCKS, OPENING_BLOCKS, running_text
from content_audit.site.checklist import Part
from content_audit.text.words import words_of

_LETTERS_PER_WORD = 12
"""A longer run, such as an address or a script with no spaces, counts as several words."""
_SMALL_SHARE = 10


class Edit:
    def __init__(self, before: AuditText, after: AuditText, small_words: int) -> None:
        self.before = before
        self.after = after
        self._old, self._new = _tokens(before), _tokens(after)
        old, new = Counter(self._old), Counter(self._new)
        self.removed, self.added = (old - new).total(), (new - old).total()
        self.limit = min(small_words, max(1, len(self._old) // _SMALL_SHARE))

    @cached_property
    def words(self) -> int:
        """Added, removed, replaced or moved. Past the limit, only a lower bound."""
        at_least = max(self.removed, self.added)
        if at_least > self.limit or self._old == self._new:
            return at_least
        changes = SequenceMatcher(None, self._old, self._new, autojunk=False).get_opcodes()
        return sum(max(i2 - i1, j2 - j1) for tag, i1, i2, j1, j2 in changes if tag != "equal")

    @property
    def is_small(self) -> bool:
        return self.words <= self.limit

    @property
    def doubles(self) -> bool:
        return self.added > len(self._old)

    @property
    def keeps_title(self) -> bool:
        return words_of(self.before.document.title) == words_of(self.after.document.title)

    def keeps(self, quote: LocatedQuote) -> bool:
        """Its sentences were there before, and as many times: a new copy of an old sentence is new text."""
        return all(self.before.sentences[text] >= max(1, self.after.sentences[text]) for text in quote.sentences)

    def keeps_part(self, part: Part) -> bool:
        old, new = _prose(self.before), _prose(self.after)
        if part == "ending":
            return old[-ENDING_BLOCKS:] == new[-ENDING_BLOCKS:]
        size = {"title": 0, "packaging": 1}.get(part, OPENING_BLOCKS)
        return size == 0 or (bool(old) and old[:size] == new[: min(size, len(old))])


def _tokens(material: AuditText) -> list[str]:
    meta = material.document.meta
    words = " ".join((meta.title, meta.description, material.body, *(cue.text for cue in material.cues))).split()
    return [word[at : at + _LETTERS_PER_WORD] for word in words for at in range(0, len(word), _LETTERS_PER_WORD)]


def _prose(material: AuditText) -> list[list[str]]:
    return [words_of(block.text) for block in running_text((*material.document.blocks, *material.cues))]
