"""Matches that are not the piece's own doing. They become advice."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from content_audit.gates.base import Job
from content_audit.gates.duplicates import rules
from content_audit.gates.duplicates.candidates import Subject
from content_audit.gates.duplicates.corpus import Corpus, consult
from content_audit.gates.duplicates.matches import Match
from content_audit.gates.duplicates.metadata import IndexedText
from content_audit.gates.duplicates.numbered_names import label
from content_audit.gates.duplicates.overlap import Overlap
from content_audit.gates.duplicates.relatives import Relatives
from content_audit.gates.duplicates.siblings import are_reference_pages, are_siblings, is_overview_of
from content_audit.gates.duplicates.signals import find_matches

_NEW_REUSE_WORDS = 40
_RETOUCHED_SHARE = 0.05
_LEAST_NOTE_WORDS = 100
_SIBLINGS_SHARE = 0.3


def excused(matches: list[Match], subject: Subject, job: Job) -> list[Match]:
    matches = [_as_original_does(_as_own_note(match, subject), subject) for match in matches]
    matches = [_as_a_manual_does(match, subject) for match in matches]
    return _since_the_base(matches, subject, job) if job.base else matches


def _as_own_note(match: Match, subject: Subject) -> Match:
    """A note in `also` that was never published as something else is what the piece was written from."""
    corpus, path = subject.corpus, match.path
    is_note = path in corpus.outside and "#" not in path and subject.path not in corpus.outside
    if not (is_note and match.is_about_text and subject.card.title and (note := corpus.text(path))):
        return match
    # A short text with no title is more likely a social post that was sent.
    is_untitled = not corpus.card(path).title and len(note.wording) >= _LEAST_NOTE_WORDS
    has_working_title = not note.meta.title and label(corpus.card(path).title).agrees_with(label(subject.card.title))
    return match._replace(judged_as=rules.OWN_NOTE) if note.meta.draft or is_untitled or has_working_title else match


def _as_a_manual_does(match: Match, subject: Subject) -> Match:
    ours, theirs, corpus = subject.path, match.path, subject.corpus
    if (
        match.state == "NEW"
        or not match.is_about_text
        or match.judged_as is rules.FOLLOW_UP
        or theirs in corpus.outside
    ):
        return match
    is_a_passage = match.rule is rules.COPIED_PASSAGE
    if is_a_passage and (is_overview_of(ours, theirs) or is_overview_of(theirs, ours)):
        return match._replace(judged_as=rules.OVERVIEW_TEXT)
    if not ((other := corpus.text(theirs)) and other.body and subject.text.body):
        return match
    # A rewrite may use other names for one subject, so pages that only prose tells apart must share their very words.
    is_copied = is_a_passage or (match.scores or {}).get("copied", 0) >= _SIBLINGS_SHARE
    pair = ours, subject.text, theirs, other
    is_meant = are_reference_pages(*pair) or (is_copied and are_siblings(*pair))
    return match._replace(judged_as=rules.SIBLING_PAGE) if is_meant else match


def _as_original_does(match: Match, subject: Subject) -> Match:
    """Two pages that are alike are alike in each new language and version, which nobody can mend there."""
    if match.state == "NEW" or not match.is_about_text or not match.scores:
        return match
    for original, other in _originals(subject, match.path):
        if len(Overlap(original, other).copied) >= (match.scores.get("copied", 0) / 2 - 0.05) * len(original.wording):
            return match._replace(judged_as=rules.AS_THE_ORIGINAL, values={**match.values, "original": original.path})
    return match


def _originals(subject: Subject, path: str) -> Iterator[tuple[Subject, str]]:
    """The same two pages in one other language or version, where the base had both and did not have these two."""
    corpus = subject.corpus
    base_of, site = corpus.run_context.base_of, corpus.run_context.site
    if base_of(subject.path) and base_of(path):
        return

    def edition(path: str) -> object:
        return corpus.identity(path).address.language, site.generator_of(path).version_of(path)

    theirs = Relatives.of(corpus, path).editions
    for original in subject.relatives.editions:
        for other in theirs:
            is_pair = other != original and edition(other) == edition(original)
            if is_pair and base_of(other) and (base := base_of(original)):
                yield Subject(original, IndexedText(base.meta, base.own_blocks), corpus), other


def _since_the_base(matches: list[Match], subject: Subject, job: Job) -> list[Match]:
    """Reuse that has grown is a fault of its own, so it is not inherited. What another piece took is not this one's."""
    assert job.base
    text, config, corpus = IndexedText(job.base.meta, job.base.own_blocks), job.config.duplicates, subject.corpus
    earlier = find_matches(Subject(job.piece.path, text, corpus), config)
    before = {(match.rule, match.path): match.reused_words for match in earlier}
    if job.base.path == job.piece.path and _is_retouched(text, subject.text):
        matches = [_as_it_was(match, earlier) for match in matches]
    judged, unchanged = [], []
    for match in matches:
        words = before.get((match.rule, match.path))
        if words is not None and match.reused_words > words + _NEW_REUSE_WORDS:
            match = match._replace(key="grown")
        elif words is not None and match.state != "NEW" and match.path in corpus.keys:
            unchanged.append(match)
        judged.append(match)
    if job.base.path != job.piece.path:
        return judged
    taken = _new_in_this_change(unchanged, text, corpus, job)
    older = [match for match in unchanged if match.path in taken]
    return [match._replace(judged_as=rules.OLDER_PIECE) if match in older else match for match in judged]


def _is_retouched(before: IndexedText, after: IndexedText) -> bool:
    """The same piece under the same names, with a few words mended."""
    if before.card()._replace(headings=(), values=None) != after.card()._replace(headings=(), values=None):
        return False
    old, new = Counter(before.wording.words), Counter(after.wording.words)
    return max((new - old).total(), (old - new).total()) <= min(_NEW_REUSE_WORDS, _RETOUCHED_SHARE * new.total())


def _as_it_was(match: Match, earlier: list[Match]) -> Match:
    """A typo fix may tip a piece over a threshold, which is no reason to stop it."""
    if match.state == "NEW" or not match.is_about_text or match.rule is rules.SIMILAR_MEANING:
        return match
    old = next((each for each in earlier if each.path == match.path and each.is_about_text), None)
    if old is None:
        return match._replace(judged_as=rules.OLD_LIKENESS)
    if old.rule is match.rule:
        return match
    return match._replace(rule=old.rule, values=old.values, judged_as=old.judged_as)


def _new_in_this_change(matches: list[Match], text: IndexedText, corpus: Corpus, job: Job) -> set[str]:
    """The other pieces that the change adds or edits, and that this one did not match at the base."""
    run_context, ids = corpus.run_context, corpus.run_context.site.published
    bases = {match.path: run_context.base_of(match.path) for match in matches if match.path in ids}
    changed = {path: base for path, base in bases.items() if not base or base.content_id != ids[path]}
    if not changed or (previous := run_context.previous()) is None:
        return set()

    def old_debts(past: Corpus) -> set[str]:
        found = find_matches(Subject(job.piece.path, text, past), job.config.duplicates)
        return {match.path for match in found if match.state != "NEW"}

    debts = consult(replace(run_context, site=previous), (), old_debts)
    return {path for path, base in changed.items() if (base.path if base else path) not in debts}
