"""Clashes of slug and title, and references to pieces that do not exist."""

from collections.abc import Iterator
from functools import partial

from content_audit.core.result import Finding, Location
from content_audit.formats.document import Document
from content_audit.gates.duplicates import rules
from content_audit.gates.duplicates.candidates import Subject
from content_audit.gates.duplicates.matches import Match, PassageSide, SharedPassage
from content_audit.gates.duplicates.metadata import IndexedText, title_mark
from content_audit.site.addresses import slug_of


def slug_matches(subject: Subject) -> list[Match]:
    corpus, address = subject.corpus, subject.identity.address
    clashing = (path for path in corpus.named(address.slug) if corpus.identity(path).address == address)
    return [
        Match(rules.SAME_SLUG, path, 1, {"words": address.slug}, partial(_both, subject, path, "slug"))
        for path in clashing
        if path != subject.path and path not in corpus.outside
    ]


def title_matches(subject: Subject) -> Iterator[Match]:
    for path in subject.corpus.having(title_mark(subject.card.title)) if subject.card.title else ():
        if subject.is_other(path) and subject.has_title_of(path):
            yield Match(rules.SAME_TITLE, path, 0, {}, partial(_both, subject, path, "title"))


def _both(subject: Subject, path: str, key: str) -> list[SharedPassage]:
    other = subject.corpus.text(path)
    return [SharedPassage(key_side(subject.path, subject.text, key), key_side(path, other, key))] if other else []


def key_side(path: str, text: IndexedText, key: str) -> PassageSide:
    value = slug_of(path, text.meta) if key == "slug" else text.card().title
    return PassageSide(Location(path, text.meta.lines.get(key, 1)), value)


def unknown_references(subject: Subject, document: Document) -> list[Finding]:
    named = {"audit.continues": subject.card.continues, "audit.translation_of": subject.card.translation_of}
    return [
        rules.UNKNOWN_PIECE.at(document.where(key), name, name=name)
        for key, name in named.items()
        if name and not subject.corpus.named(name)
    ]
