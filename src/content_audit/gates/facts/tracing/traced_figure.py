"""What became of one figure."""

from typing import Literal, NamedTuple

from content_audit.gates.facts.reading.evidence import Fact
from content_audit.gates.facts.tracing.claim import Claim

Fault = Literal[
    "changed", "unit", "hedge", "direction", "sum", "subject", "rounding", "unattributed", "missing", "minor", "number"
]
"""`minor` is a small number with no point. `number` is one that a point has, with no sign that it is the same thing."""


class TracedFigure(NamedTuple):
    claim: Claim
    fact: Fact | None
    """What supports the figure or, with a fault, what comes nearest."""
    fault: Fault | None = None
    is_contradiction: bool = False
    """Code can show that the point says otherwise. Any other fault is a doubt."""
    rival: Fact | None = None
    """For another subject's figure: the one that this subject has."""
    sum: str | None = None
    is_slight: bool = False
    """No reader would be misled: `58%` for 58.4%, or a source that may well be credited."""
    cleared_because: str | None = None
    """The judge's reason, when it cleared a doubt."""
