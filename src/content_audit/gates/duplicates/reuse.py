"""Decides from the text alone whether a piece copies, rewrites or follows a published one.

A word is copied when it lies in five words in a row that the other piece has too. benchmarks/duplicates.py measures
the thresholds, and docs/figures.md has its results.
"""

from collections.abc import Callable
from functools import cached_property, partial, reduce
from operator import or_

from content_audit.core.rules import Rule
from content_audit.gates.duplicates import rules
from content_audit.gates.duplicates.boilerplate import LONGEST_FORM_WORDS, Boilerplate
from content_audit.gates.duplicates.candidates import Subject
from content_audit.gates.duplicates.fingerprints import Fingerprints
from content_audit.gates.duplicates.matches import Match, SharedPassage
from content_audit.gates.duplicates.overlap import Overlap
from content_audit.gates.duplicates.series import Series
from content_audit.gates.duplicates.word_mask import WordMask

_CLOSEST_BY_TERMS = 4
_LEAST_WORDS = 15
_LEAST_PASSAGE_WORDS = 50
_LEAST_SIMILARITY = 0.35
_LEAST_STOP_WORDS = 0.4
_SHORT_WORD_LETTERS = 4
_NOTICE_WORDS = 150
_EXCERPT_WORDS = 400
_LOOSE, _CLOSE = 0.3, 0.4
"""How alike two sentences are when one follows the other, and when it rewrites it."""


def reuse_matches(subject: Subject, series: Series) -> list[Match]:
    if len(subject.wording) < _LEAST_WORDS:
        return []
    around = Boilerplate(subject, series)
    paths = dict.fromkeys(subject.by_phrases + subject.by_terms[:_CLOSEST_BY_TERMS])
    pairs = [_Pair(around, around.overlap(path)) for path in paths]
    matches = [match for pair in pairs if (match := pair.judged(pairs))]
    whole = any(match.state == "DUPLICATE" and match.values["share"] == 100 for match in matches)
    # A full copy of one post shares with other posts whatever that one does, which tells nobody anything.
    return [match for match in matches if not whole or match.state == "DUPLICATE"]


class _Pair:
    """The piece and one published text. In each test, what is cheap to measure comes first."""

    def __init__(self, around: Boilerplate, overlap: Overlap) -> None:
        self._around = around
        self._overlap = overlap
        self._wording = around.subject.wording
        self._words = len(self._wording)
        enough = min(_LEAST_PASSAGE_WORDS, self._words / 2)
        self._has_copy = overlap.path in around.subject.by_phrases and len(overlap.copied) >= enough

    def judged(self, pairs: "list[_Pair]") -> Match | None:
        if self._repeats_an_episode():
            return self._copy(rules.COPIED_PIECE, self._overlap.copied)._replace(judged_as=rules.REPEATED_EPISODE)
        match = self._strongest(pairs)
        is_episode = match and (self._in_series or self._is_second_notice())
        return match._replace(judged_as=rules.SERIES_TEXT) if match and is_episode else match

    def _is_second_notice(self) -> bool:
        """A short announcement that is named like the first, with its own date or version, needs no third."""
        if self._words > LONGEST_FORM_WORDS or not self._around.series.is_lone_pair(self._overlap.path):
            return False
        from content_audit.gates.duplicates.episodes import is_new_notice

        return is_new_notice(self._overlap)

    @property
    def _in_series(self) -> bool:
        return self._around.series.has(self._overlap.path)

    def _repeats_an_episode(self) -> bool:
        if self._copied_share < 0.7 or not self._in_series:
            return False
        from content_audit.gates.duplicates.episodes import adds_nothing

        return not self._around.series.are_error_pages(self._overlap.path) and adds_nothing(self._overlap)

    def _strongest(self, pairs: "list[_Pair]") -> Match | None:
        is_alike = self._overlap.reaches(_LEAST_SIMILARITY)
        if is_alike and self._is_twin():
            return self._whole_copy(self._overlap.copied)
        if self._has_copy and self._is_copy():
            return self._whole_copy(self._telling)
        is_alike = is_alike and not self._shares_only_grammar()
        if is_alike and self._is_rewrite():
            return self._sentence_match(rules.REWRITTEN_PIECE, _CLOSE)
        if self._has_copy and (self._has_passage() or self._is_stitched(pairs)):
            return self._copy(rules.COPIED_PASSAGE, self._telling)
        if is_alike and (self._follows() or self._joins_family()):
            return self._sentence_match(rules.SIMILAR_SENTENCES, _LOOSE)
        if self._is_reissue():
            return self._copy(rules.COPIED_PASSAGE, self._overlap.copied)
        return self._vocabulary() if is_alike and not self._in_series else None

    @cached_property
    def _telling(self) -> WordMask:
        """The copied words that are no template."""
        return self._overlap.copied - self._around.template

    @cached_property
    def _copied_share(self) -> float:
        return len(self._overlap.copied) / self._words

    @cached_property
    def _template_share(self) -> float:
        return len(self._around.template) / self._words

    def _leads(self, rank: int, margin: float) -> bool:
        """Whether it is nearer, by that margin, than the neighbour at that rank."""
        return self._around.fewer_reach(self._overlap.similarity - margin, rank)

    def _shares_only_grammar(self) -> bool:
        """In a language whose stop words are in no list, they are terms, and any two texts have them in common."""
        if self._wording.stop_word_share >= _LEAST_STOP_WORDS:
            return False
        chunks = (chunk for block in self._around.subject.text.body for chunk in block.text.split())
        long_words = Fingerprints.of(chunk for chunk in chunks if len(chunk) > _SHORT_WORD_LETTERS)
        return self._overlap.similarity_by(long_words.terms.keys()) < _LEAST_SIMILARITY

    def _is_twin(self) -> bool:
        if self._overlap.theirs.words == self._wording.words:
            return True
        return (
            self._overlap.similarity >= 0.6
            and self._copied_share >= 0.95
            and self._overlap.takes(0.95)
            and not self._is_form
        )

    @cached_property
    def _is_form(self) -> bool:
        """A notice that is filled in each time: nearly all template, and very short or with other figures."""
        if self._template_share < 0.6 or self._words > 400:
            return False
        return self._words < _NOTICE_WORDS or self._new_figures() >= 2

    def _new_figures(self) -> int:
        chunks = (chunk for block in self._around.subject.text.body for chunk in block.text.split())
        figures = Fingerprints.of(chunk for chunk in chunks if any(map(str.isdigit, chunk)))
        return len(figures.terms.keys() - self._overlap.theirs.terms)

    def _is_copy(self) -> bool:
        if self._copied_share < 0.6:
            return False
        copied, own = len(self._telling), self._words - len(self._around.template)
        if copied >= min(max(200, 0.6 * self._words), max(150, 0.85 * own)):
            return True
        # A note of two sentences may repeat a line of a long post, but not another note.
        return copied >= max(25, 0.7 * self._words) and (copied >= 60 or self._overlap.takes(0.5))

    def _is_reissue(self) -> bool:
        """A long text that several pieces have, and little else: a post reissued again, or an undeclared series."""
        if not self._has_copy or self._copied_share < 0.7 or self._in_series:
            return False
        return len(self._overlap.copied) > LONGEST_FORM_WORDS

    def _has_passage(self) -> bool:
        return self._could_be_passage(self._overlap.copied) and self._could_be_passage(self._telling)

    def _could_be_passage(self, copied: WordMask) -> bool:
        return (
            (self._has_long_stretch(copied) and self._has_long_stretch(copied - self._quoted))
            or len(copied) >= max(200, 0.3 * self._words)
            or (len(copied) >= 60 and self._overlap.takes(0.8))
        )

    def _has_long_stretch(self, copied: WordMask) -> bool:
        longest = max(copied.within(*stretch) for stretch in self._overlap.copied.stretches())
        return longest >= max(120, min(160, self._words / 10))

    @cached_property
    def _quoted(self) -> WordMask:
        """A block quotation tells the reader that its words are not new."""
        quoted = Fingerprints.of(block.text for block in self._around.subject.text.body if block.quoted)
        return WordMask.shared_phrases(self._wording, quoted).whole_phrases()

    def _is_stitched(self, pairs: "list[_Pair]") -> bool:
        """Half of the piece comes from published ones, a part from each."""
        enough = max(150, self._words / 2)
        sources = [pair for pair in pairs if pair._has_copy and not pair._in_series]
        if self._in_series or len(reduce(or_, (pair._overlap.copied for pair in sources))) < enough:
            return False
        parts = [pair._telling for pair in sources if len(pair._telling) >= _LEAST_PASSAGE_WORDS]
        return len(self._telling) >= _LEAST_PASSAGE_WORDS and len(reduce(or_, parts)) >= enough

    def _echoed(self, likeness: float, at_least: float) -> bool:
        """Whether that share of the piece has a counterpart there, the template aside."""
        reach = self._overlap.sentence_matches.reach
        return reach(at_least, likeness) and reach(at_least, likeness, self._around.template)

    def _is_rewrite(self) -> bool:
        return len(self._wording.sentences) >= 10 and self._leads(3, 0.35) and self._echoed(_CLOSE, 0.7)

    def _follows(self) -> bool:
        return len(self._wording.sentences) >= 6 and self._leads(3, 0.3) and self._echoed(_LOOSE, 0.45)

    def _joins_family(self) -> bool:
        """Among earlier rewrites of one post, none stands out. They give themselves away by matching both ways."""
        overlap = self._overlap
        if overlap.similarity < 0.45 or not 1 / 3 <= len(overlap.theirs) / self._words <= 3:
            return False
        is_telling = len(self._wording.sentences) >= 10 and self._template_share < 0.5
        if is_telling and overlap.sentence_matches.reach(0.6, _LOOSE, self._around.template):
            return overlap.sentence_matches.source_share(_LOOSE) >= 0.5
        # A post that has been retouched many times looks like a template, but like one that is never filled in.
        if self._in_series or self._words < 150 or overlap.similarity < 0.55 or self._is_form:
            return False
        return overlap.sentence_matches.reach(0.9, _LOOSE) and overlap.sentence_matches.source_share(_LOOSE) >= 0.7

    def _vocabulary(self) -> Match | None:
        """Related posts by one author share phrases as well as terms. A model's rewrite shares only the terms."""
        similarity, is_reworded = self._overlap.similarity, self._copied_share < 0.1
        if self._words < 100 or similarity < (0.45 if is_reworded else 0.5):
            return None
        if self._leads(3, 0.3 if is_reworded else 0.35):
            rank = 3
        elif is_reworded and self._words >= 150 and similarity >= 0.5 and self._leads(12, 0.38):
            rank = 12
        else:
            return None
        if self._template_share >= 0.2:
            return None
        usual = self._around.usual_similarity(rank)
        values = {"share": round(100 * similarity), "usual": round(100 * usual)}
        return self._match(rules.SIMILAR_VOCABULARY, similarity, values, self._sentence_matches, 0, usual=usual)

    def _whole_copy(self, shown: WordMask) -> Match:
        """Two short texts are not plainly wrong: a notice with another version or date, which may be the second of
        its kind, and an excerpt, such as an event's page with its paragraph from the newsletter."""
        is_notice = self._words < _NOTICE_WORDS and self._new_figures() > 0
        is_excerpt = self._words < _EXCERPT_WORDS and not self._overlap.takes(1 / 3)
        return self._copy(rules.COPIED_PASSAGE if is_notice or is_excerpt else rules.COPIED_PIECE, shown)

    def _copy(self, rule: Rule, shown: WordMask) -> Match:
        from content_audit.gates.duplicates.shared_passages import copied_passages

        values = {"share": round(100 * self._copied_share), "count": len(shown)}
        passages = partial(copied_passages, self._overlap, shown)
        return self._match(rule, self._copied_share, values, passages, len(shown), template=self._template_share)

    def _sentence_match(self, rule: Rule, likeness: float) -> Match:
        share = self._overlap.sentence_matches.share(likeness)
        reused = sum(
            sentence_match.ours.end - sentence_match.ours.start
            for sentence_match in self._overlap.sentence_matches.above(likeness)
        )
        return self._match(rule, share, {"share": round(100 * share)}, self._sentence_matches, reused, sentences=share)

    def _sentence_matches(self) -> list[SharedPassage]:
        from content_audit.gates.duplicates.shared_passages import echoed_passages

        return echoed_passages(self._overlap, self._around.template)

    def _match(
        self,
        rule: Rule,
        strength: float,
        values: dict[str, int],
        passages: Callable[[], list[SharedPassage]],
        reused_words: int,
        **more: float,
    ) -> Match:
        similarity = self._overlap.similarity
        scores = {"copied": self._copied_share, "vocabulary": similarity, **more}
        return Match(rule, self._overlap.path, (strength + similarity) / 2, values, passages, scores, reused_words)
