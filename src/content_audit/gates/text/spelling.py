"""Words that neither the dictionaries nor the site's other pieces have."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple

from content_audit.core.messages import tr
from content_audit.core.result import Finding
from content_audit.formats.document import Block
from content_audit.formats.read_document import read_document
from content_audit.gates.base import Job, Outcome
from content_audit.gates.text.request_rules import UNKNOWN_WORD
from content_audit.gates.text.slips.typing_slips import correction, is_derived
from content_audit.lang.dictionary import dictionary
from content_audit.site.addresses import language_of
from content_audit.site.site import Site
from content_audit.text.folding import fold
from content_audit.text.language import FUNCTION_WORDS

_LANGUAGES = ("en", "es")
# Not a part of a path, a handle, a file's name or an identifier, nor a prefix before its hyphen or what precedes n't.
_WORD = re.compile(
    r"(?<![\w/\\@#$&=<~%\ufffc])(?<!\w[.:'’])(?<![\s\ufffc][.-])(?<!--)(?![^\W\d_]{1,5}-)"
    r"[^\W\d_]{3,}+(?![\w/\\@=>(\ufffc]|[.:]\w|['’](?!s\b)\w)"
)
_JOINED_PRONOUNS = (
    r"(.+[aeií]r)(?:me|te|se|n?os|l[aeo]s?)",
    r"(.*[áéíóú](?:r|\w*[aeon]))(?:me|te|se|n?os|l[aeo]s?)",
    r"(.*[áéíóú](?:r|\w*[aeon]))(?:me|te|se|n?os)l[aeo]s?",
)
_LEAST_KNOWN = 0.75
"""The share of a text's words that a dictionary must have, or the text is in another language."""
_ENOUGH_WORDS = 8
_SHORTEST_NAME = 6
_ALIKE = 0.87


class _Unknown(NamedTuple):
    block: Block
    found: re.Match[str]
    language: str

    @property
    def word(self) -> str:
        return self.found[0].lower()


class Speller:
    def __init__(self, published: Site) -> None:
        """`published` is the site before the change, so that two new pieces cannot vouch for each other."""
        self._site = published

    def judge(self, job: Job) -> Outcome:
        piece = job.piece
        declared = (language_of(piece.path, piece.meta) or "en").partition("-")[0]
        language = _language_of(piece.blocks) if declared in _LANGUAGES else None
        if language is None:
            reason = tr("spelling was not checked: there are dictionaries only for English and Spanish")
            return Outcome(coverage="partial", reason=reason, excused=True)
        return Outcome(tuple(self._findings(job, language)))

    def _findings(self, job: Job, language: str) -> Iterator[Finding]:
        said = {word.lower() for entry in job.config.text.known_words for word in re.findall(r"\w+", entry)}
        own = set(self._by_piece.get((job.base or job.piece).path, "").split())
        for unknown in _unknown_words(job.piece.blocks, language):
            word, written = unknown.word, unknown.found[0]
            if word in said or self._uses[word] > (word in own):
                continue
            guesses = self._guesses(word, unknown.language)
            # A new name is no misspelling, unless it is nearly a word that is known.
            if written.islower() or (written.istitle() and guesses and len(word) >= _SHORTEST_NAME):
                said.add(word)
                right = " / ".join(guess if written.islower() else guess.capitalize() for guess in guesses)
                fix = tr('Write "{right}". If the word is right, add it to `text.known_words`.', right=right)
                where = unknown.block.locate(*unknown.found.span())
                yield UNKNOWN_WORD.at(where, word, word=written, fix=fix if guesses else None)

    def _guesses(self, word: str, language: str) -> Sequence[str]:
        if right := correction(word, language):
            return right.words[:3]
        swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1))
        if len(word) > _SHORTEST_NAME and (swapped := next(filter(dictionary(language).knows, swaps), None)):
            return [swapped]
        near = [term for term in self._terms.get(word[:2], ()) if not (word.startswith(term) or term.startswith(word))]
        return get_close_matches(word, near, 1, _ALIKE)

    @cached_property
    def _by_piece(self) -> dict[str, str]:
        site = self._site
        found = site.keep("unknown words", lambda: site.mentions.remembered("unknown-words", _vocabulary))
        return {path: words for path, words in found.items() if path in site.published}

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(" ".join(self._by_piece.values()).split())

    @cached_property
    def _terms(self) -> dict[str, list[str]]:
        """The words of several pieces, by their first two letters."""
        terms: dict[str, list[str]] = {}
        for word in sorted(word for word, count in self._uses.items() if count > 1):
            terms.setdefault(word[:2], []).append(word)
        return terms


def _vocabulary(path: str, data: bytes) -> str:
    blocks = read_document(path, data).blocks
    language = _language_of(blocks)
    return " ".join(sorted({unknown.word for unknown in _unknown_words(blocks, language)})) if language else ""


def _language_of(blocks: Sequence[Block]) -> str | None:
    sample = " ".join(block.text for block in blocks[:40])[:3000]
    is_latin = sum(char.isalpha() and char > "\u024f" for char in sample) * 4 <= len(sample)
    return _likeliest(_plain_words(sample), "en") if is_latin else None


def _plain_words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if word.islower()]


def _likeliest(words: Sequence[str], usual: str) -> str | None:
    """The language whose dictionary has most of them. None when neither has enough."""
    known = {code: sum(map(dictionary(code).knows, words)) for code in _LANGUAGES}
    best = max(_LANGUAGES, key=lambda code: (known[code], code == usual))
    return best if len(words) < _ENOUGH_WORDS or known[best] >= _LEAST_KNOWN * len(words) else None


def _unknown_words(blocks: Sequence[Block], usual: str) -> Iterator[_Unknown]:
    """A quotation is spelt as its author spelt it, and a paragraph may be in another language than its piece."""
    knows = dictionary(usual).knows
    for block in blocks:
        if block.quoted or all(knows(word.lower()) for word in _WORD.findall(block.text)):
            continue
        if language := _likeliest(_plain_words(block.text), usual):
            words = (found for found in _WORD.finditer(block.text) if not _is_known(found, language, usual))
            yield from (_Unknown(block, found, language) for found in words)


def _is_known(found: re.Match[str], language: str, usual: str) -> bool:
    """Spanish borrows English words freely, but "la version" has only lost its accent."""
    word = found[0].lower()
    if dictionary(language).knows(word) or (
        language == "es" and any(map(dictionary("es").knows, _spanish_stems(word)))
    ):
        return True
    if not any(dictionary(code).knows(word) for code in {usual, "en"}):
        return is_derived(word, language) and not correction(word, language)
    before = found.string[max(0, found.start() - 12) : found.start()].lower().split()[-1:]
    right = correction(word, "es") if language == "es" and FUNCTION_WORDS["es"].intersection(before) else None
    # With its last letter accented it is a verb in the past, which nobody meant: "value" is not "valué".
    return not (
        right and right.kind == "accent" and found[0].islower() and all(each[-1] not in "éíó" for each in right.words)
    )


def _spanish_stems(word: str) -> Iterator[str]:
    """No dictionary lists every verb with its pronouns joined to it, nor every superlative."""
    if superlative := re.fullmatch(r"(.{3,})ísim[oa]s?", word):
        yield from (superlative[1] + ending for ending in ("o", "e", ""))
    for pattern in _JOINED_PRONOUNS:
        if joined := re.fullmatch(pattern, word):
            yield fold(joined[1])
