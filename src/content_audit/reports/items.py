"""Findings as a list of things to do: the gravest first, and points that share a passage or a remedy as one."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from content_audit.core.messages import Text, tr, tr_plural
from content_audit.core.result import ERROR_RULES, GATES, SEVERITIES, Finding, PieceResult, RunResult, Severity
from content_audit.gates.audit import (
    LATE_OBJECTION,
    OTHER_ERROR,
    POINT_FALSE,
    POINTS_NOT_JUDGED,
    PointEntry,
    audit_details,
)
from content_audit.reports import labels
from content_audit.reports.points import unjudged

HEADINGS = {
    "block": Text("What to change"),
    "review": Text("For a person to decide"),
    "advice": Text("Advice, which stops nothing"),
}

_LEADING = 3
_MOST_NAMED = 2
_QUOTED = r'«[^«»]*»|“[^“”]*”|"[^"]*"'
_REMARK = r"[^\W\d]{4}"
"""More than a time or an "and"."""
_LAST = 10_000


class PointFinding(NamedTuple):
    """A finding, with the checklist's point that it makes false."""

    finding: Finding
    entry: PointEntry | None
    position: int
    """The point's, in the checklist."""

    @property
    def is_a_models(self) -> bool:
        by_model = bool(self.finding.point and self.entry and self.entry.get("decided_by") == "model")
        return by_model or self.finding.rule == OTHER_ERROR.id

    @property
    def is_placed(self) -> bool:
        """A finding about the whole piece stands at the title, without being about it."""
        return not (self.finding.point and self.entry) or "line" in self.entry

    @property
    def rank(self) -> tuple[int, int]:
        """A missing verdict, the checklist's gravest points, what code or the auditor shows to be wrong, the rest."""
        if self.finding.rule in ERROR_RULES:
            return 0, 0
        if gravity := self.entry and self.entry.get("gravity"):
            return 1, gravity
        if self.entry is None and (self.finding.gate in ("duplicates", "facts", "text") or self.is_a_models):
            return 2, 0
        return 3, self.position

    @property
    def explanation(self) -> str:
        """The checklist's own sentence is added only to evidence that says nothing but a quotation or a number."""
        if not (self.finding.point and self.entry):
            return self.finding.in_words
        evidence = self.entry.get("evidence", "")
        remarks = re.search(_REMARK, re.sub(_QUOTED, " ", evidence))
        return evidence if remarks and self.is_a_models else f"{self.entry.get('reason', '')} {evidence}".strip()


@dataclass
class Item:
    piece: PieceResult
    faults: list[PointFinding]
    """The gravest first."""
    number: int = 0

    @property
    def findings(self) -> list[Finding]:
        return [fault.finding for fault in self.faults]

    @property
    def finding(self) -> Finding:
        return self.faults[0].finding

    @property
    def headline(self) -> str:
        """A model's correction says what to do. For the rest, the message says what is wrong."""
        if self.finding.rule == POINTS_NOT_JUDGED.id:
            questions = unjudged(self.piece)
            count = tr_plural("{count} point was not judged.", "{count} points were not judged.", count=len(questions))
            return " ".join([count, *questions]) if len(questions) <= _MOST_NAMED else count
        return self.finding.fix if self.faults[0].is_a_models else self.faults[0].explanation

    @property
    def reasons(self) -> list[str]:
        """A passage that opens several of them is quoted once."""
        reasons, last = list[str](), ""
        for reason in _distinct(fault.explanation for fault in self.faults if fault.is_a_models):
            quoted = re.match(_QUOTED, reason)
            opening = quoted[0] if quoted else ""
            reasons.append(f"…{reason.removeprefix(opening)}" if opening and opening == last else reason)
            last = opening
        return reasons

    @property
    def fixes(self) -> list[str]:
        """Those that the headline does not give."""
        return _distinct([self.headline, *(finding.fix for finding in self.findings)])[1:]

    @property
    def wordings(self) -> list[str]:
        return _distinct(finding.wording or "" for finding in self.findings)

    @property
    def way_out(self) -> str:
        """Of a model's corrections, the section says it once."""
        return "" if self.finding.rule == POINT_FALSE.id and self.faults[0].is_a_models else self.finding.way_out or ""

    @property
    def is_about_the_whole(self) -> bool:
        return self.finding.rule == POINTS_NOT_JUDGED.id or not self.faults[0].is_placed

    @property
    def points(self) -> list[str]:
        return [finding.point for finding in self.findings if finding.point]

    @property
    def group(self) -> str:
        entry = self.faults[0].entry
        name = (entry and entry.get("group_name")) or str(labels.GATE_NAMES.get(self.finding.gate, ""))
        return name[:1].upper() + name[1:]

    @property
    def standing(self) -> str:
        """Why it does not stop the piece."""
        if note := labels.standing(self.finding):
            return note
        if self.finding.rule == LATE_OBJECTION.id:
            return tr("this text has not changed since it was accepted")
        entry = self.faults[0].entry
        return tr("a matter of taste") if self.finding.point and entry and entry.get("taste") else ""


class Group(NamedTuple):
    title: str
    """Empty when its section has no other."""
    items: list[Item]
    leads: bool = False


class SeveritySection(NamedTuple):
    severity: Severity
    groups: list[Group]

    @property
    def way_out(self) -> str:
        """That of the first item which does not give its own."""
        silent = (item for group in self.groups for item in group.items if not item.way_out)
        return next(filter(None, (item.finding.way_out for item in silent)), "")


def has_corrections(piece: PieceResult) -> bool:
    """From a model, which can give twenty that are not equally urgent."""
    return any(finding.point or finding.rule == OTHER_ERROR.id for finding in piece.findings)


def totals(result: RunResult) -> str:
    """Such as "3 pieces: 2 to correct, 1 as advice". It counts things to do, as the lists show them."""
    found = Counter(labels.kind_of(item.finding) for piece in result.pieces for item in _items_of(piece))
    names = {
        "error": tr("with no verdict"),
        "block": tr("to correct"),
        "review": tr("to review"),
        "advice": tr("as advice"),
    }
    parts = ", ".join(f"{found[kind]} {label}" for kind, label in names.items() if kind in found)
    return labels.pieces_count(len(result.pieces)) + (f": {parts}" if parts else "")


def sections_of(pieces: Sequence[PieceResult]) -> list[SeveritySection]:
    """By severity, numbered in the order in which they are shown. The first one opens with its gravest three."""
    items, sections = [item for piece in pieces for item in _items_of(piece)], list[SeveritySection]()
    for severity in SEVERITIES:
        if alike := [item for item in items if item.finding.severity == severity]:
            sections.append(SeveritySection(severity, _grouped(alike, leads=not sections and severity != "advice")))
    shown = (item for section in sections for group in section.groups for item in group.items)
    for number, item in enumerate(shown, 1):
        item.number = number
    return sections


def _items_of(piece: PieceResult) -> list[Item]:
    entries = list(enumerate(audit_details(piece).get("points", ())))
    by_point = {entry["id"]: (entry, n) for n, entry in entries}
    by_finding = {name: (entry, n) for n, entry in entries for name in entry.get("findings", ())}
    faults = [
        PointFinding(finding, *(by_point.get(finding.point or "") or by_finding.get(finding.id) or (None, _LAST)))
        for finding in labels.worth_showing(piece.findings)
    ]
    items: list[Item] = []
    for fault in sorted(faults, key=lambda fault: fault.rank):
        earlier = items if fault.is_a_models else ()
        if home := next((item for item in earlier if any(_belong(fault, other) for other in item.faults)), None):
            home.faults.append(fault)
        else:
            items.append(Item(piece, [fault]))
    return items


def _belong(one: PointFinding, other: PointFinding) -> bool:
    first, second = one.finding, other.finding
    if not other.is_a_models or (first.severity, first.inherited) != (second.severity, second.inherited):
        return False
    if first.wording and first.wording == second.wording:
        return True
    starts, ends = zip(_span(first), _span(second), strict=True)
    shares_a_passage = one.is_placed and other.is_placed and first.path == second.path and max(starts) < min(ends)
    return shares_a_passage or _key(first.fix) == _key(second.fix)


def _span(finding: Finding) -> tuple[tuple[int, int], tuple[int, int]]:
    return (finding.line, finding.column), (finding.end_line or finding.line, finding.end_column or finding.column + 1)


def _grouped(items: list[Item], *, leads: bool) -> list[Group]:
    ranked = sorted(items, key=lambda item: item.faults[0].rank)
    if len(items) <= _LEADING:
        return [Group("", ranked, leads)]
    # One banned word in three places is one thing to do.
    different = {(item.piece.path, item.finding.id): item for item in reversed(ranked)}
    leading = [item for item in ranked if different[item.piece.path, item.finding.id] is item][: _LEADING * leads]
    several = len({item.piece.path for item in items}) > 1
    groups: dict[str, list[Item]] = {}
    for item in sorted((item for item in items if not any(item is lead for lead in leading)), key=_checklist_order):
        title = f"{item.piece.title or item.piece.path}: {item.group}" if several else item.group
        groups.setdefault(title, []).append(item)
    first = [Group(tr("Do these first"), leading, leads)] if leading else []
    return [*first, *(Group(title, members) for title, members in groups.items())]


def _checklist_order(item: Item) -> tuple[str, int, int, int]:
    fault = item.faults[0]
    gate = GATES.index(fault.finding.gate) if fault.finding.gate in GATES else len(GATES)
    return item.piece.path, len(GATES) if fault.entry else gate, fault.position, fault.finding.line


def _key(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.casefold()))


def _distinct(texts: Iterable[str]) -> list[str]:
    found: dict[tuple[str, ...], str] = {}
    for text in filter(None, texts):
        found.setdefault(_key(text), text)
    return list(found.values())
