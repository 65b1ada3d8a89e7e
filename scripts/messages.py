"""Finds the messages in the source, and brings each language's catalogue up to date with them.

Run with a language's code, such as `pt`, it starts that language's catalogue.
"""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import jinja2
import polib

PACKAGE = Path(__file__).resolve().parent.parent / "src/content_audit"
CALLS = {"tr": 1, "Text": 1, "tr_plural": 2}
"""How many strings each takes."""
_DEFINED_IN = PACKAGE / "core/messages.py"
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\{(\w+)(?:[!:][^}]*)?\}")


class Message(NamedTuple):
    text: str
    context: str = ""
    plural: str = ""


class Call(NamedTuple):
    where: str
    function: str
    strings: list[str | None]
    """None stands for anything but a plain string."""
    keywords: dict[str, str | None]


def placeholders(text: str) -> set[str]:
    return set(filter(None, _PLACEHOLDER.findall(text)))


def source_messages(package: Path = PACKAGE) -> list[Message]:
    """Sorted, so that a catalogue changes only when a message does."""
    calls = [call for file in package.rglob("*.py") for call in _python_calls(file)]
    calls += [call for file in package.rglob("*.html") for call in _template_calls(file)]
    if faults := [f"{call.where}: {fault}" for call in calls if (fault := _fault(call))]:
        raise ValueError("\n".join(faults))
    found = {Message(call.strings[0], call.keywords.get("context") or "", *call.strings[1:]) for call in calls}
    return sorted(found, key=lambda message: (message.text.casefold(), message))


def _fault(call: Call) -> str:
    if len(call.strings) != CALLS[call.function] or None in (*call.strings, call.keywords.get("context", "")):
        return f'write {call.function}("English, with {{name}}", name=value): no f-string, variable or translation'
    named, given = placeholders(" ".join(call.strings)), call.keywords.keys() - {"context"}
    if call.function == "tr_plural":
        named.add("count")
    filled_later = call.function == "Text" and not given
    return "" if named == given or filled_later else f"the message names {sorted(named)}, but is given {sorted(given)}"


def _python_calls(file: Path) -> Iterator[Call]:
    def string(node: ast.expr) -> str | None:
        return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else None

    source = file.read_text("utf-8")
    for node in ast.walk(ast.parse(source if "messages" in source or file == _DEFINED_IN else "")):
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in CALLS:
            keywords = {keyword.arg or "**": string(keyword.value) for keyword in node.keywords}
            if not (file == _DEFINED_IN and "**" in keywords):  # `Text` hands its message on to `tr`.
                yield Call(f"{file}:{node.lineno}", node.func.id, list(map(string, node.args)), keywords)


def _template_calls(file: Path) -> Iterator[Call]:
    def string(node: jinja2.nodes.Expr) -> str | None:
        return node.value if isinstance(node, jinja2.nodes.Const) and isinstance(node.value, str) else None

    for node in jinja2.Environment().parse(file.read_text("utf-8")).find_all(jinja2.nodes.Call):
        if isinstance(node.node, jinja2.nodes.Name) and node.node.name in CALLS:
            keywords = {keyword.key: string(keyword.value) for keyword in node.kwargs}
            yield Call(f"{file}:{node.lineno}", node.node.name, list(map(string, node.args)), keywords)


def message_of(entry: polib.POEntry) -> Message:
    return Message(entry.msgid, entry.msgctxt or "", entry.msgid_plural)


def new_catalogue(language: str) -> polib.POFile:
    catalogue = polib.POFile()
    catalogue.header = "`make generate` adds and removes the entries. Keep each {placeholder} as it is."
    catalogue.metadata = {
        "Project-Id-Version": "content-audit",
        "Language": language,
        "MIME-Version": "1.0",
        "Content-Type": "text/plain; charset=UTF-8",
        "Content-Transfer-Encoding": "8bit",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    return catalogue


def updated(old: polib.POFile, messages: list[Message]) -> polib.POFile:
    """New messages come in empty, and those that the source no longer has go."""
    known = {message_of(entry): entry for entry in old if not entry.obsolete}
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    for message in messages:
        empty = polib.POEntry(msgid=message.text, msgctxt=message.context or None)
        if message.plural:
            empty.msgid_plural, empty.msgstr_plural = message.plural, {0: "", 1: ""}
        new.append(known.get(message, empty))
    return new


def faults(catalogue: polib.POFile) -> Iterator[str]:
    """The entries that are not translated, or whose placeholders differ from the English ones."""
    for entry in catalogue:
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        english = placeholders(f"{entry.msgid} {entry.msgid_plural}")
        optional = {"count"} if entry.msgid_plural else set()
        if not entry.translated():
            yield f"not translated: {entry.msgid}"
        elif any(placeholders(form) | optional != english | optional for form in forms):
            yield f"other placeholders: {entry.msgid}"
        elif any(_unpaired_braces(form) for form in forms) and not _unpaired_braces(entry.msgid):
            yield f"a stray brace: {entry.msgid}"


def _unpaired_braces(text: str) -> bool:
    return bool({"{", "}"} & set(_PLACEHOLDER.sub("", text)))


def catalogues() -> dict[Path, polib.POFile]:
    """Each language's file, and what it should hold."""
    messages = source_messages()
    return {file: updated(polib.pofile(file), messages) for file in sorted(PACKAGE.glob("lang/*/messages.po"))}


if __name__ == "__main__":
    for code in sys.argv[1:]:
        (PACKAGE / "lang" / code).mkdir(exist_ok=True)
        if not (started := PACKAGE / "lang" / code / "messages.po").exists():
            started.write_text(str(new_catalogue(code)), encoding="utf-8")
    for path, current in catalogues().items():
        path.write_text(str(current), encoding="utf-8", newline="\n")
