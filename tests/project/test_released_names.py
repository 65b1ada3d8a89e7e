"""Every name that a program could use in the first release still exists. Add to the list; never take from it."""

import argparse
import importlib
import inspect
import json
import re
from pathlib import Path

import pytest
import yaml

from content_audit import api
from content_audit.cli.commands import ALIASES
from content_audit.engine.rule_list import all_rules
from support.repository import PROJECT

LINES = Path(__file__).with_name("released_names.txt").read_text("utf-8").splitlines()
RELEASED = {kind: names.split() for kind, _, names in (line.partition(":") for line in LINES)}


def read(path):
    return yaml.safe_load((PROJECT / path).read_text("utf-8"))


def settings(record, records, prefix=""):
    for key, field in record.get("properties", {}).items():
        yield prefix + key
        for name in re.findall(r"#/\$defs/(\w+)", json.dumps(field)):
            yield from settings(records[name], records, f"{prefix}{key}.")


def names_today(kind):
    first, _, rest = kind.replace(".", " ").partition(" ")
    if first == "command":
        parser = argparse.ArgumentParser()
        importlib.import_module(f"content_audit.cli.{rest}").configure(parser)
        return parser._option_string_actions
    if first == "api":
        return inspect.signature(getattr(api, rest)).parameters if rest else api.__all__
    if first == "action":
        return read("action.yml")[rest]
    if first == "settings":
        schema = json.loads((PROJECT / "schemas/config.schema.json").read_text("utf-8"))
        return settings(schema, schema["$defs"])
    hooks = [hook["id"] for hook in read(".pre-commit-hooks.yaml")]
    return {"aliases": ALIASES, "rules": all_rules(), "hooks": hooks}[kind]


@pytest.mark.parametrize("kind", RELEASED)
def test_they_still_exist(kind):
    assert set(RELEASED[kind]) - set(names_today(kind)) == set()
