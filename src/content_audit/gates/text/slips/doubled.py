"""A word, or two, written twice in a row."""

from collections.abc import Iterator
from functools import cache
from itertools import compress, count, islice
from operator import eq

from content_audit.core.result import Finding
from content_audit.gates.text.slips import rules
from content_audit.gates.text.slips.words import PieceWords, opens_a_sentence
from content_audit.lang import word_lists
from content_audit.text.folding import fold
from content_audit.text.language import FUNCTION_WORDS

_ALSO_NAMES = ("a", "will", "may")


def doubled_words(words: PieceWords) -> Iterator[Finding]:
    every = words.in_order
    doubled = set(compress(every, map(eq, every, islice(every, 1, None))))
    # One word of any pair stands at an even place.
    even = every[::2]
    echoes = compress(count(0, 2), map(eq, even, islice(even, 1, None)))
    for at in echoes:
        if at and every[at - 1] == every[at + 1]:
            doubled.add(b" ".join(every[at - 1 : at + 1]))
        if every[at + 3 : at + 4] == [every[at + 1]]:
            doubled.add(b" ".join(every[at : at + 2]))
    for phrase in sorted(each.decode() for each in doubled):
        if phrase.replace(" ", "").isalpha() and _may_be_a_slip(phrase, words):
            yield from _occurrences(phrase, words)


@cache
def _on_purpose() -> frozenset[str]:
    return word_lists.words("slips.doubled_on_purpose")


def _may_be_a_slip(phrase: str, words: PieceWords) -> bool:
    parts, grammar = fold(phrase).split(), FUNCTION_WORDS[words.language]
    on_purpose = _on_purpose()
    if len(parts) > 1:
        if parts[0] in ("and", "y"):  # "And on and on", "y más y más".
            return parts[1] in word_lists.words("slips.never_doubled", words.language)
        return len(set(parts)) > 1 and bool(grammar.intersection(parts) - on_purpose)
    is_a_word = parts[0] in grammar or (len(phrase) > 3 and words.dictionary.is_common(phrase))
    return is_a_word and parts[0] not in on_purpose


def _is_an_idiom(parts: list[str], before: str, language: str) -> bool:
    """Such as "from time to time" or "side by side", followed by its own middle word. Not "we need to need to"."""
    grammar, previous = FUNCTION_WORDS[language], fold(before[-20:]).split()[-1:]
    is_joined = parts[-1] in word_lists.words("slips.between_twins", language) and parts[0] not in grammar
    return is_joined and not (grammar - {"from", "de"}).intersection(previous)


def _occurrences(phrase: str, words: PieceWords) -> Iterator[Finding]:
    passages, text, parts = words.passages, words.lowered, phrase.split()
    is_grammar = FUNCTION_WORDS[words.language].issuperset(fold(phrase).split())
    for start in words.places(f"{phrase} {phrase}"):
        middle, end = start + len(phrase), start + 2 * len(phrase) + 1
        (block, at), first = passages.block_at(start), passages.text[start:middle]
        # "Blah blah blah", "over and over and over", "poco a poco a poco".
        goes_on = text.startswith("-", end) or text.endswith(("-", f" {parts[-1]} "), 0, start)
        goes_on = goes_on or text[end : end + 40].partition("\0")[0].replace(".", " ").split()[:1] == parts[:1]
        goes_on = goes_on or _is_an_idiom(parts, block.text[:at], words.language)
        is_a_name = not first.islower() and (phrase in _ALSO_NAMES or not (is_grammar and opens_a_sentence(block, at)))
        if goes_on or is_a_name or block.kind == "cue" or not passages.text[middle:end].islower():
            continue
        if ((is_grammar and len(phrase) > 1) or words.is_only_a_space(middle)) and words.is_in_language(block, phrase):
            is_certain = phrase in word_lists.words("slips.never_doubled", words.language)
            replacement = first if is_certain and words.is_only_a_space(middle) else None
            yield rules.DOUBLED_WORD.at(passages.locate(start, end), phrase, word=phrase, replacement=replacement)
