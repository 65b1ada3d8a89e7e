"""A match with a published text, and how it is shown: as a finding, and as JSON with both sides' passages."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from content_audit.core.messages import tr
from content_audit.core.result import SEVERITIES, Finding, Location, Related
from content_audit.core.rules import Rule
from content_audit.formats.document import Block
from content_audit.gates.duplicates import rules
from content_audit.gates.duplicates.corpus import Corpus
from content_audit.gates.duplicates.details import MatchEntry, SideEntry
from content_audit.site.addresses import identity_of, normal_name

STATES = {"block": "DUPLICATE", "review": "REVIEW", "advice": "NEW"}
_RELATED_CHARACTERS = 240


class PassageSide(NamedTuple):
    where: Location
    text: str

    @classmethod
    def of(cls, block: Block, start: int = 0, end: int | None = None) -> "PassageSide":
        return cls(block.locate(start, end), block.text[start:end])

    def to_json(self) -> SideEntry:
        where = self.where
        return {
            "path": where.path or None,
            "line": where.line,
            "end_line": where.end_line or where.line,
            "text": self.text,
        }


class SharedPassage(NamedTuple):
    ours: PassageSide
    theirs: PassageSide


class Match(NamedTuple):
    rule: Rule
    path: str
    """The other piece, or the file of the policy that closes the topic."""
    strength: float
    values: Mapping[str, object]
    """For the rule's message."""
    passages: Callable[[], Sequence[SharedPassage]]
    """The most telling first. Finding them means reading the other piece."""
    scores: Mapping[str, float] | None = None
    reused_words: int = 0
    key: str = ""
    """Tells two faults of one rule and one other piece apart."""
    judged_as: Rule | None = None
    """What the match means for these two pieces, where that is not what `rule` usually means."""

    @property
    def effective_rule(self) -> Rule:
        return self.judged_as or self.rule

    @property
    def is_about_text(self) -> bool:
        return self.rule in rules.ABOUT_TEXT

    @property
    def state(self) -> str:
        return STATES[self.effective_rule.severity]


def strongest_first(matches: Sequence[Match]) -> list[Match]:
    return sorted(matches, key=lambda m: (SEVERITIES.index(m.effective_rule.severity), -round(m.strength, 6), m.path))


def show(match: Match, top: Location, corpus: Corpus | None = None) -> tuple[Finding, MatchEntry]:
    passages = match.passages()
    card = corpus.card(match.path) if corpus and match.path in corpus.keys else None
    slug = corpus.identity(match.path).address.slug if corpus and card else match.path
    values: dict[str, Any] = {
        "other": match.path,
        "name": normal_name(card.id) if card and card.id else slug,
        **match.values,
    }
    values["cause"] = str(match.rule.message).format(**values)
    label = tr("published") if card else tr("listed")
    related = [Related(label, p.theirs.where.path, p.theirs.where.line, _short(p.theirs.text)) for p in passages[:1]]
    if not related or related[0].path != match.path:
        related.insert(0, Related(label, match.path))
    where = passages[0].ours.where if passages else top
    # By its slug at the base, so that moving or renaming the other piece does not make an old fault new.
    base = corpus.run_context.base_of(match.path) if corpus and card and match.path not in corpus.outside else None
    known_as = identity_of(base.path, base.meta).address.slug if base else slug
    finding = match.effective_rule.at(
        where, f"{known_as}\0{match.key}", related=tuple(related), amount=match.reused_words or None, **values
    )
    return finding, {
        "path": match.path,
        "title": card.title if card else None,
        "signal": match.rule.id,
        "state": match.state,
        "strength": round(match.strength, 3),
        "message": finding.message,
        "fix": finding.fix,
        "scores": {name: round(score, 3) for name, score in (match.scores or {}).items()},
        "passages": [{"piece": passage.ours.to_json(), "other": passage.theirs.to_json()} for passage in passages],
    }


def _short(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _RELATED_CHARACTERS else text[:_RELATED_CHARACTERS].rpartition(" ")[0] + " …"
