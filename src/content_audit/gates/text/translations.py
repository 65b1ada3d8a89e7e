"""Pairs the paragraphs of a piece with those of its translation, to compare their figures."""

import re
from collections.abc import Iterator, Sequence

from content_audit.core.errors import AuditError
from content_audit.core.result import Finding
from content_audit.formats.document import Block, Document, FrontMatter
from content_audit.gates.base import Job
from content_audit.gates.text import rules
from content_audit.gates.text.slips.neighbours import Neighbours
from content_audit.site.addresses import identity_of, language_of

_LANGUAGES = ("en", "es")
_LEAST_IN_STEP = 3
"""Blocks of the same shape in a row, before they are taken for translations of one another."""
_MOST_BLOCKS = 1000
_SAMPLE = 3000
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")


def differing_figures(job: Job, neighbours: Neighbours) -> Iterator[Finding]:
    mine = job.piece.document
    if job.config.setting_of(rules.TRANSLATED_FIGURE.id) == "off" or not _may_be_read(mine.path, mine):
        return
    for theirs in _translations(job, neighbours):
        pairs = [pair for pair in _in_step(mine.blocks, theirs.blocks) if _have_other_digits(*pair)]
        if not pairs:
            continue
        from content_audit.gates.text.translated_figures import compare

        locales = _locale(mine), _locale(theirs)
        if {locale[:2] for locale in locales} == set(_LANGUAGES):
            yield from (finding for pair in pairs for finding in compare(*pair, *locales))


def _may_be_read(path: str, document: Document) -> bool:
    return (language_of(path, document.meta) or "en")[:2] in _LANGUAGES


def _translations(job: Job, neighbours: Neighbours) -> Iterator[Document]:
    site, mine = job.site, job.piece.document
    for path in _editions(job, neighbours):
        if path == mine.path or (language_of(path, FrontMatter()) or "en")[:2] not in _LANGUAGES:
            continue
        try:
            theirs = site.document(path)
        except AuditError:
            continue
        is_shown = not (theirs.problem or theirs.meta.draft or theirs.meta.audit.confidential)
        if (
            is_shown
            and _may_be_read(path, theirs)
            and identity_of(mine.path, mine.meta).translates(identity_of(path, theirs.meta))
        ):
            yield theirs


def _editions(job: Job, neighbours: Neighbours) -> Sequence[str]:
    """The duplicates gate knows them by their front matter too. Without it, there are only the files' names."""
    if (known := job.outcomes.get("duplicates")) and known.coverage != "skipped":
        return known.editions
    return neighbours.namesakes(job.piece.path)


def _locale(document: Document) -> str:
    from content_audit.text.language import guess_locale

    sample = " ".join(block.text for block in document.blocks)[:_SAMPLE]
    return guess_locale(sample, language_of(document.path, document.meta))


def _in_step(mine: Sequence[Block], theirs: Sequence[Block]) -> Iterator[tuple[Block, Block]]:
    """A translation keeps the order and shape of the blocks. Where it adds or drops some, the rest still pair off."""
    shapes = [[_shape(block) for block in blocks] for blocks in (mine, theirs)]
    if [shape[:2] for shape in shapes[0]] == [shape[:2] for shape in shapes[1]]:
        yield from zip(mine, theirs, strict=True)
    elif max(len(mine), len(theirs)) <= _MOST_BLOCKS:
        from difflib import SequenceMatcher

        for first, second, size in SequenceMatcher(None, shapes[0], shapes[1], autojunk=False).get_matching_blocks():
            if size >= _LEAST_IN_STEP:
                pairs = zip(mine[first : first + size], theirs[second : second + size], strict=True)
                # A table's cells all have one shape, so they pair off just as well with a row missing.
                yield from (pair for pair in pairs if pair[0].kind != "cell" and pair[0].text.count(" ") > 1)


def _shape(block: Block) -> tuple[str, int, int]:
    return block.kind, block.level, len(_NUMBER.findall(block.text))


def _have_other_digits(mine: Block, theirs: Block) -> bool:
    """Cheap, since reading figures in earnest is not. `billion` is the one word whose look-alike means otherwise."""
    if not 0.5 <= len(mine.text) / len(theirs.text) <= 2:
        return False
    own, other = (sorted(_NUMBER.findall(block.text)) for block in (mine, theirs))
    return bool(own and other) and (own != other or "billion" in mine.text + theirs.text)
