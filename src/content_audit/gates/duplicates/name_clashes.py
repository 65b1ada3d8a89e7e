"""Clashes of slug and title, and references to pieces that do not exist."""

import re
from collections.abc import Iterator
from functools import partial

from content_audit.core.result import Finding, Location
from content_audit.core.rules import Rule
from content_audit.formats.document import Document
from content_audit.gates.duplicates import rules
from content_audit.gates.duplicates.candidates import Subject
from content_audit.gates.duplicates.matches import Match, PassageSide, SharedPassage
from content_audit.gates.duplicates.metadata import IndexedText, last_name, title_mark
from content_audit.site.addresses import file_slug, slug_of


def slug_matches(subject: Subject) -> Iterator[Match]:
    corpus, slug = subject.corpus, subject.identity.address.slug
    site = corpus.run_context.site
    is_served = site.tree.contains(subject.path)
    url = site.generator_of(subject.path).url(subject.path, subject.text.meta) if is_served else None
    names = {slug, last_name(subject.card.address or "")} - {""}
    for path in sorted({path for name in names for path in corpus.named_like(name)} - corpus.outside - {subject.path}):
        if rule := _clash(subject, url, path):
            rule = rules.SAME_PAGE if subject.relatives.is_same_page(path) else rule
            yield Match(rule, path, 1, {"words": slug}, partial(_both, subject, path, "slug"))


def _clash(subject: Subject, url: str | None, path: str) -> Rule | None:
    """From the index alone: a weekly issue has hundreds of namesakes."""
    corpus, site = subject.corpus, subject.corpus.run_context.site
    mine, theirs = subject.identity.address, corpus.identity(path).address
    generator = site.generator_of(subject.path)
    if mine.language != theirs.language or generator is not site.generator_of(path):
        return None
    if url and (other_url := generator.url(path, corpus.card(path).meta)):
        return rules.SAME_SLUG if url.rstrip("/") == other_url.rstrip("/") else None
    if mine != theirs:
        return None
    # Nothing says whether this site puts the dates of its files in their addresses.
    dates = {found[0] for each in (subject.path, path) if (found := re.match(r"\d{4}-\d\d-\d\d", file_slug(each)))}
    return rules.SAME_SLUG._replace(severity="review") if len(dates) == 2 else rules.SAME_SLUG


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
