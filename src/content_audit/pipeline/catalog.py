"""Every rule, gathered from where each is declared."""

import importlib

from content_audit.result import GATES
from content_audit.rules import Rule

_HOMES = ("content", *(f"gates.{gate}" for gate in GATES), "pipeline")


def all_rules() -> dict[str, Rule]:
    modules = (importlib.import_module(f"content_audit.{home}.rules") for home in _HOMES)
    return {value.id: value for module in modules for value in vars(module).values() if isinstance(value, Rule)}
