"""The site's own lists: closed topics, and strong and generic keywords. They are sought in a piece's labels."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from content_audit.core.cache import content_key
from content_audit.core.config.duplicates import DuplicatesConfig
from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.result import Location
from content_audit.core.rules import Rule
from content_audit.gates.duplicates import rules
from content_audit.gates.duplicates.candidates import Subject
from content_audit.gates.duplicates.corpus import Corpus
from content_audit.gates.duplicates.matches import Match, PassageSide, SharedPassage
from content_audit.gates.duplicates.metadata import IndexedMeta, IndexedText
from content_audit.site.addresses import file_slug
from content_audit.text.folding import BREAK, Folded
from content_audit.text.patterns import find_pattern

_SHARED = 3
_MOST_MATCHES = 5


def closed_topics(subject: Subject, config: DuplicatesConfig) -> Iterator[Match]:
    for pattern, (words, side) in _found(subject.path, subject.text, config.denylist).items():
        passage = SharedPassage(side, PassageSide(_listed_at(pattern, subject.corpus), pattern))
        yield Match(rules.CLOSED_TOPIC, CONFIG_NAME, 1, {"words": words}, [passage].copy, key=pattern)


def _listed_at(pattern: str, corpus: Corpus) -> Location:
    lines = corpus.run_context.site.policy.read(CONFIG_NAME).decode("utf-8", "replace").split("\n")
    start = next((number for number, line in enumerate(lines) if "denylist" in line), 0)
    return Location(CONFIG_NAME, next((n for n in range(start, len(lines)) if pattern in lines[n]), start) + 1)


def keyword_matches(subject: Subject, rule: Rule, listed: Sequence[str], skip: Callable[[str], bool]) -> list[Match]:
    patterns = tuple(dict.fromkeys(listed))
    ours = _found(subject.path, subject.text, patterns)
    # Two patterns that match the same words, such as `agent` and `agents?`, are one keyword.
    if len({words.lower() for words, _ in ours.values()}) < _SHARED:
        return []
    wanted = sum(1 << patterns.index(pattern) for pattern in ours)
    counts = ((path, (found & wanted)) for path, found in subject.corpus.once(_published_hits, patterns).items())
    matches = []
    for path, found in sorted(
        (c for c in counts if c[1].bit_count() >= _SHARED), key=lambda c: (-c[1].bit_count(), c[0])
    ):
        shared = {ours[p][0].lower(): p for number, p in enumerate(patterns) if found >> number & 1}
        if len(shared) >= _SHARED and subject.is_other(path) and not skip(path):
            passages = partial(_passages, subject, path, {pattern: ours[pattern][1] for pattern in shared.values()})
            values = {"words": ", ".join(f"`{words}`" for words in shared)}
            matches.append(Match(rule, path, len(shared) / len(patterns), values, passages, {"keywords": len(shared)}))
            if len(matches) == _MOST_MATCHES:
                break
    return matches


def _passages(subject: Subject, path: str, ours: dict[str, PassageSide]) -> list[SharedPassage]:
    other = subject.corpus.text(path)
    theirs = _found(path, other, list(ours)) if other else {}
    return [SharedPassage(ours[pattern], side) for pattern, (_, side) in theirs.items()]


def _published_hits(corpus: Corpus, patterns: tuple[str, ...]) -> dict[str, int]:
    """One bit for each pattern that a piece has, for the pieces that have enough."""

    def search(name: str) -> int:
        path = name.partition(" ")[2]
        labels = Folded(BREAK.join(_labels(path, corpus.card(path))))
        return sum(1 << number for number, pattern in enumerate(patterns) if find_pattern(pattern, labels))

    names = (f"{key} {path}" for path, key in corpus.keys.items())
    table = content_key(str(corpus.run_context.site.tree.root), *patterns)
    hits = corpus.run_context.cache.table("keywords", table, names, lambda new: {name: search(name) for name in new})
    return {name.partition(" ")[2]: found for name, found in hits.items() if found.bit_count() >= _SHARED}


def _labels(path: str, card: IndexedMeta) -> list[str]:
    return [card.title, card.description, *card.headings, *_spaced(card.slug or file_slug(path), *card.tags)]


def _spaced(*names: str) -> list[str]:
    """`vector-db` is also `vector db`."""
    return list(dict.fromkeys(form for name in names for form in (name, name.replace("-", " ").replace("_", " "))))


def _found(path: str, text: IndexedText, patterns: Sequence[str]) -> dict[str, tuple[str, PassageSide]]:
    """For each pattern that is in the labels, the first words that it matches and the label that has them."""
    if not patterns:
        return {}
    meta, found = text.meta, {}
    blocks = [block for block in text.blocks if block.kind in ("title", "description", "heading")]
    places = [(Folded(block.text), block.locate) for block in blocks]
    plain = {"title": [meta.title], "slug": _spaced(meta.slug or file_slug(path)), "tags": _spaced(*meta.tags)}
    for key, labels in plain.items():
        places += [(Folded(label), partial(_line, path, meta.lines.get(key, 1))) for label in labels]
    for pattern in patterns:
        for label, locate in places:
            if spans := find_pattern(pattern, label):
                found[pattern] = label.original[slice(*spans[0])], PassageSide(locate(*spans[0]), label.original)
                break
    return found


def _line(path: str, line: int, start: int = 0, end: int | None = None) -> Location:
    return Location(path, line)
