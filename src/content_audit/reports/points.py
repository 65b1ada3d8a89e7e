"""The checklist's answers as rows: what holds, and several trials side by side."""

from collections.abc import Sequence
from typing import NamedTuple

from content_audit.core.messages import tr
from content_audit.core.result import PieceResult
from content_audit.gates.audit import PointEntry, TrialEntry, audit_details


class Holding(NamedTuple):
    question: str
    evidence: str
    applies: bool


def holding(piece: PieceResult) -> list[Holding]:
    true = (entry for entry in audit_details(piece).get("points", ()) if entry["value"])
    return [Holding(each["question"], each.get("evidence", ""), not each.get("not_applicable")) for each in true]


def unjudged(piece: PieceResult) -> list[str]:
    """Their questions."""
    return [entry["question"] for entry in audit_details(piece).get("points", ()) if entry["value"] is None]


def was_read_by_a_model(piece: PieceResult) -> bool:
    return any(entry.get("decided_by") == "model" for entry in audit_details(piece).get("points", ()))


def summary_of(piece: PieceResult) -> list[str]:
    """The auditor's, by paragraph."""
    return [line.strip() for line in audit_details(piece).get("summary", "").splitlines() if line.strip()]


def trials_of(piece: PieceResult) -> list[TrialEntry]:
    return audit_details(piece).get("trials", [])


def side_by_side(trials: Sequence[TrialEntry]) -> list[tuple[str, Sequence[PointEntry]]]:
    """Each point's question, with each trial's answer."""
    return [(answers[0]["question"], answers) for answers in zip(*(trial["points"] for trial in trials), strict=True)]


def answer_of(entry: PointEntry) -> str:
    if entry.get("not_applicable"):
        return tr("does not apply")
    return {True: tr("yes"), False: tr("no"), None: tr("not judged")}[entry["value"]]


def score_of(trial: TrialEntry) -> str:
    held = sum(bool(entry["value"]) for entry in trial["points"])
    return tr("{held} of {points} hold", held=held, points=len(trial["points"]))
