"""Just enough of the shell's grammar to tell which parts of a command line are surely harmless."""

import re
import shlex
from typing import NamedTuple

# A word with no substitution, redirection, comment or group in it: what it runs is what it says.
_WORD = r"""(?:[^\s'"\\`$;&|<>(){}#]|\{\w+\}|\$\w+|\\.|'[^']*'|"(?:[^"\\`$]|\\.|\$(?![({\[])|\$\{\w+\})*+")++"""
_PLAIN = re.compile(rf"\s*+((?:(?:2>&1|{_WORD})[ \t]*+)++)(&&|\|\|?|[;\n]|\Z)", re.DOTALL)
_PROGRAM = re.compile(r"(?:.*[/\\])?content-audit(?:\.exe)?")
_LAUNCHERS = (["uv", "run"], ["poetry", "run"], ["pdm", "run"])
_READERS = frozenset({"cat", "cd", "echo", "grep", "head", "ls", "rg", "tail", "wc"})
_GIT_READERS = frozenset({"add", "commit", "diff", "grep", "log", "show", "status"})


class CommandParts(NamedTuple):
    ours: str
    """The plain calls of content-audit."""
    others: str
    """All that may run something else. Whatever is not understood is here."""


def split(command: str) -> CommandParts:
    plain, position = [], 0
    while found := _PLAIN.match(command, position):
        plain.append(found)
        position = found.end()
    rest = command[position:]
    # What a reader prints is a command once it is piped into a shell.
    piped = "|" in rest or any(found[2] == "|" for found in plain)
    ours, others = [], []
    for found in plain:
        words = shlex.split(found[1].replace("\\\n", ""))
        if _is_ours(words):
            ours.append(found[0])
        elif piped or not _only_reads(words):
            others.append(found[0])
    return CommandParts("".join(ours), "".join(others) + rest)


def _is_ours(words: list[str]) -> bool:
    program = words[2:3] if words[:2] in _LAUNCHERS else words[:1]
    return bool(program and "=" not in program[0] and _PROGRAM.fullmatch(program[0]))


def _only_reads(words: list[str]) -> bool:
    return not words or words[0] in _READERS or (words[0] == "git" and not _GIT_READERS.isdisjoint(words[1:2]))
