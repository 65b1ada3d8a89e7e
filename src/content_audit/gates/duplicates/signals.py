"""Collects one piece's matches from every duplicates rule."""

from collections.abc import Callable
from itertools import islice

from content_audit.core.config.duplicates import DuplicatesConfig
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.gates.duplicates import rules
from content_audit.gates.duplicates.candidates import Subject
from content_audit.gates.duplicates.matches import Match, strongest_first
from content_audit.gates.duplicates.name_clashes import slug_matches, title_matches
from content_audit.gates.duplicates.reuse import reuse_matches
from content_audit.repo.paths import glob_matcher

_FOLLOW_UP_RULES = (rules.COPIED_PIECE, rules.REWRITTEN_PIECE, rules.STRONG_KEYWORDS)


def find_matches(subject: Subject, config: DuplicatesConfig) -> list[Match]:
    in_series = series_of(subject.path, config)
    matches = [*reuse_matches(subject, in_series), *slug_matches(subject)]
    matches += listed_matches(subject, config, in_series, {match.path for match in matches})
    matched = {match.path for match in matches}
    matches += islice((m for m in title_matches(subject) if m.path not in matched and not in_series(m.path)), 1)
    return strongest_first([_as_declared(match, subject) for match in matches])


def with_meaning(matches: list[Match], subject: Subject, config: DuplicatesConfig) -> list[Match]:
    """Adds the pairs that only the embeddings see."""
    from importlib.util import find_spec

    if not find_spec("sentence_transformers"):
        raise AuditError(
            tr("`duplicates.semantic` needs the `semantic` extra"),
            fix=tr(
                'In a clone of content-audit, run `pip install ".[semantic]"`. In the Action, set `semantic: true`.'
            ),
        )
    from content_audit.gates.duplicates.semantic import meaning_matches

    in_series, matched = series_of(subject.path, config), {match.path for match in matches if match.state != "NEW"}
    return strongest_first(matches + meaning_matches(subject, config, lambda path: path in matched or in_series(path)))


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


def series_of(path: str, config: DuplicatesConfig) -> Callable[[str], bool]:
    """Tells whether another path is in one series with this one. Each glob is a series of its own."""
    fellow = glob_matcher(tuple(glob for glob in config.series if glob_matcher((glob,))(path)))
    return lambda other: bool(fellow(other))


def _as_declared(match: Match, subject: Subject) -> Match:
    if match.rule not in _FOLLOW_UP_RULES:
        return match
    mine, theirs = subject.identity, subject.corpus.identity(match.path)
    return match._replace(follow_up=theirs.answers_to(mine.continues) or mine.answers_to(theirs.continues))
