"""Collects one piece's matches from every duplicates rule."""

import re
from collections.abc import Callable
from itertools import islice

from content_audit.core.config.duplicates import DuplicatesConfig
from content_audit.core.errors import AuditError
from content_audit.core.extras import how_to_install
from content_audit.core.messages import tr
from content_audit.gates.duplicates import rules
from content_audit.gates.duplicates.candidates import Subject
from content_audit.gates.duplicates.matches import Match, strongest_first
from content_audit.gates.duplicates.name_clashes import slug_matches, title_matches
from content_audit.gates.duplicates.reuse import reuse_matches
from content_audit.gates.duplicates.series import Series
from content_audit.repo.paths import glob_matcher

_FOLLOW_UP_RULES = (rules.COPIED_PIECE, rules.REWRITTEN_PIECE, rules.STRONG_KEYWORDS)


def find_matches(subject: Subject, config: DuplicatesConfig) -> list[Match]:
    series = Series(subject, config.series)
    matches = [*reuse_matches(subject, series), *slug_matches(subject)]
    matches += listed_matches(subject, config, series.has, {match.path for match in matches})
    matched = {match.path for match in matches}
    matches += islice((m for m in title_matches(subject) if m.path not in matched and not series.has(m.path)), 1)
    return _one_for_a_series(strongest_first([_as_meant(match, subject, series) for match in matches]))


def can_embed() -> bool:
    """Whether the `semantic` extra is installed."""
    from importlib.util import find_spec

    return all(map(find_spec, ("huggingface_hub", "safetensors", "tokenizers")))


def with_meaning(matches: list[Match], subject: Subject, config: DuplicatesConfig) -> list[Match]:
    """Adds the pairs that only the embeddings see."""
    if not can_embed():
        raise AuditError(
            tr("`duplicates.semantic` needs the `semantic` extra"),
            fix=how_to_install("semantic") + " " + tr("In the Action, set `semantic: true`."),
        )
    from content_audit.gates.duplicates.semantic import meaning_matches

    series, matched = Series(subject, config.series), {match.path for match in matches if match.state != "NEW"}
    return strongest_first(matches + meaning_matches(subject, config, lambda path: path in matched or series.has(path)))


def listed_matches(
    subject: Subject, config: DuplicatesConfig, in_series: Callable[[str], bool], matched: set[str]
) -> list[Match]:
    """By the site's lists of patterns. A series shares its headings, and so its keywords."""
    if not (config.denylist or config.strong or config.generic):
        return []
    from content_audit.gates.duplicates.keywords import closed_topics, keyword_matches

    strong = keyword_matches(subject, rules.STRONG_KEYWORDS, config.strong, in_series)
    stronger = matched | {match.path for match in strong}
    generic = keyword_matches(subject, rules.GENERIC_KEYWORDS, config.generic, in_series)
    return [*closed_topics(subject, config), *strong, *(match for match in generic if match.path not in stronger)]


def _as_meant(match: Match, subject: Subject, series: Series) -> Match:
    if match.rule not in _FOLLOW_UP_RULES or match.judged_as:
        return match
    mine, theirs = subject.identity, subject.corpus.identity(match.path)
    if theirs.answers_to(mine.continues) or mine.answers_to(theirs.continues):
        return match._replace(judged_as=rules.FOLLOW_UP)
    if series.is_lone_pair(match.path):
        values = {**match.values, "glob": _glob_for(subject.path, match.path)}
        return match._replace(judged_as=rules.POSSIBLE_SERIES, values=values)
    return match


def _glob_for(path: str, other: str) -> str:
    """One that takes both and, where their names allow, later episodes: `events/*-repair.md`."""
    glob = re.sub(r"\d+(?:[-._]\d+)*", "*", path)
    return glob if glob_matcher((glob,))(other) else f"{{{path},{other}}}"


def _one_for_a_series(matches: list[Match]) -> list[Match]:
    """An episode shares its text with many others, and naming the nearest says it all."""
    episodes = [match for match in matches if match.judged_as in (rules.REPEATED_EPISODE, rules.SERIES_TEXT)]
    return [match for match in matches if not any(match is episode for episode in episodes[1:])]
