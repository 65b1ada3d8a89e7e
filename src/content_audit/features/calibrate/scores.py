"""What a calibration found. These records are the JSON of `calibrate --format json`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from content_audit.core.result import Spend

FACTS_JUDGE = "facts_judge"
"""Stands for the point in an answer about a claim."""


@dataclass(frozen=True)
class LabelledAnswer:
    point: str
    label: bool
    value: bool | None
    """None: the piece got no accepted answer."""
    evidence: str | None = None
    fault: str | None = None
    """What the set says is wrong."""


@dataclass(frozen=True)
class Examined:
    path: str
    outcome: Literal["answered", "exhausted", "error"]
    """`exhausted` is the model's failure. `error`, such as an outage, says nothing about its judgement."""
    answers: tuple[LabelledAnswer, ...]
    iterations: int = 0
    reused: bool = False
    cause: str | None = None
    stopped: bool | None = None
    """For an audited piece with no fault: the answer would block it or send it to review."""


@dataclass(frozen=True)
class Score:
    """A label with no accepted answer counts as a label, and never as an agreement."""

    labels: int
    agreed: int
    faults: int
    faults_caught: int
    faults_passed: int
    false_alarms: int
    unanswered: int

    @classmethod
    def of(cls, answers: Iterable[LabelledAnswer]) -> "Score":
        pairs = [(answer.label, answer.value) for answer in answers]
        return cls(
            labels=len(pairs),
            agreed=sum(label == value for label, value in pairs),
            faults=sum(not label for label, _ in pairs),
            faults_caught=pairs.count((False, False)),
            faults_passed=pairs.count((False, True)),
            false_alarms=pairs.count((True, False)),
            unanswered=sum(value is None for _, value in pairs),
        )


@dataclass(frozen=True)
class Calibration:
    schema_version: str
    generator: str
    set: str
    checklist: str
    max_iter: int
    total: Score
    points: dict[str, Score]
    pieces: tuple[Examined, ...]
    not_measured: dict[str, tuple[str, ...]]
    """By piece: faults that code decided or that nobody could judge, so the model was not tested on them."""
    models: tuple[Spend, ...]
    subtle: Score | None = None
    """Of the pieces that are another one with `edits`."""


@dataclass(frozen=True)
class Forecast:
    """What `--dry-run` shows. Tokens and cost are for one iteration on each piece that has no stored answer."""

    schema_version: str
    generator: str
    set: str
    checklist: str
    max_iter: int
    pieces: tuple[str, ...]
    labels: int
    faults: int
    reused: int
    input_tokens: int
    output_tokens: int
    cost_usd: float | None
