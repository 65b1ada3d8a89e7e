"""The `[rules]` table: another severity for a rule of any gate."""

from collections.abc import Mapping
from typing import Literal

from content_audit.core.messages import tr
from content_audit.core.records import FieldError

RuleSetting = Literal["block", "review", "advice", "off"]

PROTECTED = {
    "unreadable": "block",
    "gate-error": "block",
    "required-gate": "review",
    "exam-changed": "review",
    "points-not-judged": "review",
}
"""The rules that say that something was not checked as the policy asks, each with its least severity."""


def refuse_lowering(rules: Mapping[str, RuleSetting]) -> None:
    for rule, setting in rules.items():
        if rule in PROTECTED and setting not in ("block", PROTECTED[rule]):
            raise FieldError(("rules", rule), tr("this rule protects the check itself, so it cannot be lowered"))
