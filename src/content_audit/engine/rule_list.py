"""Every rule, gathered from where each is declared."""

from content_audit.core.rules import Rule
from content_audit.engine import rules as engine_rules
from content_audit.formats import rules as format_rules
from content_audit.gates import gate_rules
from content_audit.posts import rules as post_rules


def all_rules() -> dict[str, Rule]:
    declared = (*vars(format_rules).values(), *gate_rules(), *vars(post_rules).values(), *vars(engine_rules).values())
    return {value.id: value for value in declared if isinstance(value, Rule)}
