"""The manual's pages for commands, settings and rules, written from their declarations."""

import argparse
import importlib
import json
from collections.abc import Iterator

from content_audit.cli.commands import ALIASES, GROUPS
from content_audit.core.result import GATES
from content_audit.engine.rule_list import all_rules

_NOTICE = "<!-- Written by `make generate`. Edit the source, not this page. -->\n"


def pages(config_schema: dict) -> dict[str, str]:
    written = {"commands": _commands(), "settings": _settings(config_schema), "rules": _rules()}
    return {f"docs/{name}.md": "\n".join(lines) for name, lines in written.items()}


def _rules() -> Iterator[str]:
    yield f"# Rules\n\n{_NOTICE}"
    yield "`content-audit explain RULE` says why a rule exists and how to get past it, in English or Spanish."
    yield "You can [change a rule's severity](trying.md#change-a-rule).\n"
    for gate in GATES:
        rules = (rule for rule in all_rules().values() if rule.gate == gate)
        rows = [(f"`{rule.id}`", rule.severity, rule.summary.en.rstrip(".")) for rule in rules]
        yield f"## {gate}\n\n{_table(('Rule', 'Usual severity', 'It finds'), rows)}"


def _commands() -> Iterator[str]:
    yield f"# Commands\n\n{_NOTICE}"
    yield "Every command takes `-C DIR`, to run in another folder, and `--verbose`."
    yield "Exit codes: 0 pass, 1 blocked, 2 error, 3 review.\n"
    described: dict[tuple[str, str], str] = {}
    for group in GROUPS.values():
        for name, summary in group.items():
            parser = argparse.ArgumentParser(add_help=False)
            importlib.import_module(f"content_audit.cli.{name}").configure(parser)
            also = "".join(f" Also called `{alias}`." for alias, command in ALIASES.items() if command == name)
            yield from _command(name, f"{summary}.{also}", parser, described)


def _command(
    name: str, summary: str, parser: argparse.ArgumentParser, described: dict[tuple[str, str], str]
) -> Iterator[str]:
    """`described` holds the first command that has each flag, so that a shared flag is explained once."""
    yield f"## `{name}`\n\n{summary}\n"
    rows, shared, nested = [], {}, []
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            nested = [(choice, action.choices[choice.dest]) for choice in action._choices_actions]
        elif action.help != argparse.SUPPRESS and action.dest != "help":
            row = f"`{_usage(action)}`", (action.help or "") % vars(action)
            first = described.setdefault(row, name) if action.option_strings and action.help else name
            (rows if first == name else shared.setdefault(first, [])).append(row)
    rows += [shared.pop(first)[0] for first, same in list(shared.items()) if len(same) == 1]
    if rows:
        yield _table(("Argument", "Meaning"), rows)
    for first, same in shared.items():
        yield f"As in [`{first}`](#{first.replace(' ', '-')}): {', '.join(usage for usage, _ in same)}.\n"
    for choice, subcommand in nested:
        said = choice.help or ""
        yield from _command(f"{name} {choice.dest}", f"{said[:1].upper()}{said[1:]}.", subcommand, described)


def _usage(action: argparse.Action) -> str:
    value = action.metavar or ("|".join(map(str, action.choices)) if action.choices else action.dest.upper())
    value = {0: "", "?": f"[{value}]", "*": f"[{value} …]", "+": f"{value} …"}.get(action.nargs, value)
    return f"{', '.join(action.option_strings)} {value}".strip()


def _settings(schema: dict) -> Iterator[str]:
    yield f"# Settings\n\n{_NOTICE}"
    yield "Every key of [`content-audit.toml`](configuration.md).\n"
    yield from _tables("", schema, schema["$defs"], set())


def _tables(name: str, record: dict, records: dict, shown: set[str]) -> Iterator[str]:
    rows, below = [], []
    for key, field in record["properties"].items():
        inner, shape = _record_in(field)
        path = f"{name.strip('[]')}.{key}".lstrip(".")
        if inner and inner not in shown and "properties" in records[inner]:
            shown.add(inner)
            below.append((shape.format(path), records[inner] | {"about": field.get("description")}))
        else:
            default = field.get("default")
            choices = ", ".join(f"`{choice}`" for choice in field.get("enum", ()))
            meaning = " ".join(filter(None, (field.get("description"), choices and f"One of {choices}.")))
            is_empty = default is None or default in ([], {}, "")
            rows.append((f"`{key}`", "" if is_empty else f"`{json.dumps(default, ensure_ascii=False)}`", meaning))
    yield f"## `{name}`\n" if name else "## Top level\n"
    if about := name and " ".join(filter(None, (record.get("about"), record.get("description")))):
        yield f"{' '.join(about.split())}\n"
    if rows:
        yield _table(("Key", "Default", "Meaning"), rows)
    for path, inner in below:
        yield from _tables(path, inner, records, shown)


def _record_in(field: dict) -> tuple[str | None, str]:
    """The record that a field holds, and how TOML heads its table."""
    for option in field.get("anyOf", [field]):
        within = {"[{}]": option, "[[{}]]": option.get("items"), "[{}.NAME]": option.get("additionalProperties")}
        for shape, inner in within.items():
            if isinstance(inner, dict) and "$ref" in inner:
                return inner["$ref"].rpartition("/")[2], shape
    return None, ""


def _table(head: tuple[str, ...], rows: list[tuple[str, ...]]) -> str:
    lines = [" | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in row) for row in (head, *rows)]
    return "".join(f"| {line} |\n" for line in lines).replace("\n", f"\n|{'---|' * len(head)}\n", 1)
