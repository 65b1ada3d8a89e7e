"""Every rule, gathered from where each is declared."""

import importlib

from content_audit.core.result import GATES
from content_audit.core.rules import Rule

_HOMES = ("formats", *(f"gates.{gate}" for gate in GATES), "engine")


def all_rules() -> dict[str, Rule]:
    modules = (importlib.import_module(f"content_audit.{home}.rules") for home in _HOMES)
    return {value.id: value for module in modules for value in vars(module).values() if isinstance(value, Rule)}
