"""Checks a topic before it is written: closed, covered or published. Only labels are compared."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from content_audit.core.config.duplicates import DuplicatesConfig
from content_audit.core.result import Location
from content_audit.formats.document import FrontMatter
from content_audit.gates.base import RunContext
from content_audit.gates.duplicates import rules
from content_audit.gates.duplicates.answers import DuplicatesAnswer
from content_audit.gates.duplicates.candidates import Subject
from content_audit.gates.duplicates.corpus import Corpus, consult
from content_audit.gates.duplicates.labels import LabelIndex, terms_of
from content_audit.gates.duplicates.matches import Match, PassageSide, SharedPassage, show, strongest_first
from content_audit.gates.duplicates.metadata import IndexedText
from content_audit.gates.duplicates.name_clashes import key_side
from content_audit.gates.duplicates.signals import listed_matches
from content_audit.gates.duplicates.topics import Topic, Topics, read_topics
from content_audit.site.addresses import file_slug, normal_name

_NOWHERE = ""
_COVERED, _CLOSE = 0.8, 0.6
_MOST_MATCHES = 5
_RUNNER_UP = 0.15
_PARTS = r"\s[-–—→]\s|[:|()\[\]`]|->|\.mdx?\b"


class ProposedTopic(NamedTuple):
    topic: str = ""
    slug: str | None = None
    tags: tuple[str, ...] = ()

    @property
    def side(self) -> PassageSide:
        return PassageSide(Location(_NOWHERE), self.topic or self.slug or ", ".join(self.tags))


def judge_proposal(proposal: ProposedTopic, run_context: RunContext) -> DuplicatesAnswer:
    policy = run_context.site.policy
    config = policy.config.duplicates
    listed = read_topics(config.topics, policy) if config.topics else None

    def compare(corpus: Corpus) -> DuplicatesAnswer:
        matches, available = [], None
        if listed and config.topics:
            pending = [topic for topic in listed.available if not _is_published(topic, corpus)]
            matches = list(_from_list(proposal, listed._replace(available=pending), config.topics))
            available = [topic.side.text for topic in pending]
        if not any(match.state == "DUPLICATE" for match in matches):
            matches += _from_corpus(proposal, corpus, config)
        shown = [show(match, proposal.side.where, corpus)[1] for match in strongest_first(matches)]
        return DuplicatesAnswer(None, shown, corpus.not_compared, available=available)

    return consult(run_context, config.also, compare)


def _is_published(topic: Topic, corpus: Corpus) -> bool:
    """Nobody ticks the list off. A draft, here or in `also`, is not published yet."""
    # What follows a dash or stands in brackets is a note, unless it numbers a sequel.
    subject, *notes = re.split(r"\s[-–—→]\s|[|(]|->", topic.side.text)
    is_sequel = any(re.search(r"(?<![\d/-])\d\d?(?![\d/-])", note) for note in notes)
    paths = corpus.once(LabelIndex, None).saying(terms_of(topic.side.text if is_sequel else subject))
    texts = (corpus.text(path) for path in paths if path not in corpus.outside)
    return any(text and not text.meta.draft for text in texts)


def _from_list(proposal: ProposedTopic, topics: Topics, path: str) -> Iterator[Match]:
    offered = max((_likeness(proposal, topic) for topic in topics.available), default=0)
    covered = sorted(((_likeness(proposal, topic), topic) for topic in topics.covered), key=lambda pair: -pair[0])
    for likeness, topic in covered[:_MOST_MATCHES]:
        # "Backups, part 2" on the list of available topics is not "Backups" again.
        if likeness >= _CLOSE and likeness >= offered:
            rule = rules.COVERED_TOPIC if likeness >= _COVERED else rules.SIMILAR_TOPIC
            passages = [SharedPassage(proposal.side, topic.side)].copy
            yield Match(rule, path, likeness, {"words": topic.side.text}, passages, {"topic": likeness})
    if not topics.available:
        yield Match(rules.NO_TOPIC_LEFT, path, 0, {}, list)


def _likeness(proposal: ProposedTopic, topic: Topic) -> float:
    """An entry may carry a slug, a date or a note besides the topic, so each of its parts is tried too."""
    parts = [part.strip() for part in re.split(_PARTS, topic.line) + re.split(_PARTS, topic.side.text)]
    names = {normal_name(part).strip("-").rpartition("/")[2] for part in parts}
    if proposal.slug and normal_name(proposal.slug) in names:
        return 1
    ours, whole = terms_of(proposal.topic or proposal.slug or ""), terms_of(topic.side.text)
    likeness = len(ours & whole) / len(ours) * _CLOSE if ours else 0
    for theirs in (whole, *map(terms_of, parts)):
        if shared := len(ours & theirs):
            contained = shared == len(theirs) >= 3 or shared == len(ours) >= 3
            likeness = max(likeness, 2 * shared / (len(ours) + len(theirs)), _COVERED * contained)
    return likeness


def _from_corpus(proposal: ProposedTopic, corpus: Corpus, config: DuplicatesConfig) -> list[Match]:
    subject = Subject(
        _NOWHERE, IndexedText(FrontMatter(proposal.topic, slug=proposal.slug, tags=proposal.tags), ()), corpus
    )
    matches = list(_taken(proposal, corpus)) if proposal.slug else []
    matches += listed_matches(subject, config, lambda _: False, {match.path for match in matches})
    matched = {match.path for match in matches}
    return matches + [match for match in _close(proposal, corpus) if match.path not in matched][:_MOST_MATCHES]


def _taken(proposal: ProposedTopic, corpus: Corpus) -> Iterator[Match]:
    """The folder of a piece that is not written yet is unknown, unless the slug says it: `blog/my-post`."""
    wanted = normal_name(proposal.slug or "")
    for path in sorted({*corpus.named(wanted), *corpus.named(wanted.rpartition("/")[2])}):
        address = corpus.identity(path).address
        if normal_name(f"root/{address.folder}/{address.slug}").endswith(f"/{wanted}"):
            yield Match(rules.SAME_SLUG, path, 1, {"words": wanted}, partial(_label, proposal, corpus, path, "slug"))


def _label(proposal: ProposedTopic, corpus: Corpus, path: str, key: str) -> list[SharedPassage]:
    other = corpus.text(path)
    return [SharedPassage(proposal.side, key_side(path, other, key))] if other else []


def _close(proposal: ProposedTopic, corpus: Corpus) -> list[Match]:
    topic = terms_of(proposal.topic) or terms_of(proposal.slug or "", *(() if proposal.slug else proposal.tags))
    matches = [
        Match(
            rules.SIMILAR_TOPIC,
            near.path,
            (2 * near.found + near.central) / 3,
            {"words": corpus.card(near.path).title or file_slug(near.path)},
            partial(_label, proposal, corpus, near.path, "title"),
            {"topic": near.found},
        )
        for near in corpus.once(LabelIndex, None).near(topic, terms_of(*proposal.tags) - topic)
    ]
    best = max((match.strength for match in matches), default=0)
    return strongest_first([match for match in matches if match.strength >= best - _RUNNER_UP])
