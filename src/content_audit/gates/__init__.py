"""The gates, as `core.result.GATES` lists them. Each returns data and knows nothing of the others.

Code outside a gate uses only the names in that gate's `__init__.py`.
"""

from importlib import import_module
from typing import cast

from content_audit.core.result import GATES, GateName
from content_audit.core.rules import Rule
from content_audit.gates.base import Gate


def gate_named(name: GateName) -> Gate:
    return cast(Gate, import_module(f"{__name__}.{name}"))


def gate_rules() -> list[Rule]:
    names = [f"{name}.rules" for name in GATES]
    after_text = names.index("text.rules") + 1
    names[after_text:after_text] = ["text.slips.rules", "text.request_rules"]
    modules = (import_module(f"{__name__}.{name}") for name in names)
    return [value for module in modules for value in vars(module).values() if isinstance(value, Rule)]
