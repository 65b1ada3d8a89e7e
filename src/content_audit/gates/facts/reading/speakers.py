"""Who says a point, and how a text names them."""

from collections.abc import Sequence

from content_audit.gates.facts.reading.prose import Prose
from content_audit.gates.facts.reading.word_keys import is_listed, key_of
from content_audit.lang import word_lists
from content_audit.text.figures import Tokens
from content_audit.text.figures.tokens import Phrases, word_set
from content_audit.text.language import ANY_FUNCTION_WORD

_COMPANY_WORDS = word_set("inc ltd llc corp co gmbh sa sl plc ceo cto dr dra prof blog docs")
_BODIES = word_lists.words("facts.speakers_bodies")


class Speaker:
    """Recognised by any distinctive word of its name, by its initials or by an alias."""

    def __init__(self, name: str, aliases: Sequence[str]) -> None:
        self.name = name
        tokens = Tokens(name)
        parts = [index for index, word in enumerate(tokens.words) if word.isalnum() and word not in ANY_FUNCTION_WORD]
        named = [index for index in parts if tokens.is_capitalised(index)]
        self._needs_capital = bool(named)
        common = {
            index
            for index in parts
            if tokens.word(index) in _COMPANY_WORDS
            or any(is_listed(key_of(tokens.written(index), language)) for language in ("en", "es"))
        }
        distinctive = [index for index in named or parts if index not in common]
        self._is_common = not distinctive
        self.words = {tokens.word(index) for index in distinctive or named or parts}
        self._name_words = frozenset(self.words)
        if len(named) > 2:
            self.words.add("".join(tokens.word(index)[0] for index in named))
        # The National Safety Board is "the board", and the Instituto Orbelia is "el instituto".
        kinds = (
            f"{article} {word}" for word in tokens.words if word in _BODIES for article in ("the", "el", "la", "del")
        )
        phrases = [each.replace(",", " ") for each in (name, *aliases, *kinds)]
        self._phrases = Phrases({True: phrases})
        self.spellings = self.words.union(*(Tokens(each).words for each in phrases))
        """Every word that is part of a way to name it."""

    def includes(self, other: "Speaker") -> bool:
        """`Ada Brook, Acme` speaks for Acme, but not for `Ben Cole, Acme`."""
        return self._name_words >= other._name_words

    def is_at(self, prose: Prose, index: int) -> bool:
        tokens = prose.tokens
        by_word = tokens.word(index) in self.words and (tokens.is_capitalised(index) or not self._needs_capital)
        # "Energy" is the Energy Office only where its capital does not come from opening the sentence.
        by_word = by_word and not (self._is_common and index == prose.sentence(index).start)
        return by_word or bool(self._phrases.at(tokens, index) or self._phrases.before(tokens, index + 1))

    def is_in(self, prose: Prose, stretch: range) -> bool:
        return any(self.is_at(prose, index) for index in stretch)
