"""The configuration's banned and discouraged words."""

from collections.abc import Iterator

from content_audit.core.config.text import TextConfig, WordRule
from content_audit.core.messages import tr
from content_audit.core.result import Finding
from content_audit.core.rules import Rule
from content_audit.gates.text import rules
from content_audit.gates.text.joined_prose import JoinedProse
from content_audit.text.folding import fold
from content_audit.text.patterns import Span, find_pattern, find_phrase


def unwanted_words(passages: JoinedProse, config: TextConfig) -> Iterator[Finding]:
    """One finding per occurrence, however many entries match it. The longest match speaks for the others."""
    taken = bytearray(len(passages.text))
    for rule, entries in ((rules.BANNED_WORD, config.banned), (rules.DISCOURAGED_WORD, config.discouraged)):
        matches = [(span, entry) for entry in entries for span in _find(entry, passages)]
        matches.sort(key=lambda match: (match[0][0], -match[0][1], isinstance(match[1], str)))
        for (start, end), entry in matches:
            if 0 in taken[start:end]:
                taken[start:end] = b"\1" * (end - start)
                yield _finding(rule, entry, passages, start, end)


def _find(entry: str | WordRule, passages: JoinedProse) -> list[Span]:
    if isinstance(entry, str):
        return find_phrase(entry, passages.folded) if passages.may_have(entry) else []
    spans = find_pattern(entry.pattern, passages.folded)
    # `Github` may be banned in favour of `GitHub`, although the two fold alike.
    wanted = (entry.use, _capitalized(entry.use), entry.use.upper()) if entry.use else ()
    return [span for span in spans if passages.text[slice(*span)] not in wanted]


def _finding(rule: Rule, entry: str | WordRule, passages: JoinedProse, start: int, end: int) -> Finding:
    written = passages.text[start:end]
    message, use = (None, None) if isinstance(entry, str) else (entry.message, entry.use)
    if use and fold(use) != fold(written) and written[0].isupper():
        use = use.upper() if written.isupper() and len(written) > 3 else _capitalized(use)
    # A quotation mark could end the string of front matter that holds the words.
    is_safe = use and passages.is_verbatim(start, end) and not any(mark in use for mark in "\"':#\\")
    return rule.at(
        passages.locate(start, end),
        fold(written),
        words=written,
        reason=f" {message}" if message else "",
        fix=tr('Write "{use}" instead.', use=use) if use else None,
        replacement=use if is_safe else None,
    )


def _capitalized(text: str) -> str:
    return text[:1].upper() + text[1:]
