"""The `[rules]` table: another severity for a rule of any gate."""

from collections.abc import Iterable, Mapping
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


ALWAYS_ADVICE = ("unreachable-link",)
"""Another site's bad day must not stop a piece."""


def is_named(rule: str, names: Iterable[str]) -> bool:
    """A linter's rules are named in any case, and `vale/*` names them all."""
    own = rule.lower()
    return any(name.lower() in (own, f"{own.partition('/')[0]}/*") for name in names)


def check_settings(rules: Mapping[str, RuleSetting], table: str = "rules") -> None:
    for rule, setting in rules.items():
        if rule in PROTECTED and setting not in ("block", PROTECTED[rule]):
            raise FieldError((table, rule), tr("this rule protects the check itself, so it cannot be lowered"))
        if rule in ALWAYS_ADVICE and setting not in ("advice", "off"):
            raise FieldError((table, rule), tr("a server may fail for a day, so this rule cannot stop a piece"))
