"""Which of an agent's tool calls are denied, and what it must obtain instead."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from content_audit.core.messages import tr
from content_audit.core.publish_actions import Action, action_of, spellings
from content_audit.core.storage import state_folder
from content_audit.features.agent import shell
from content_audit.formats.hook_settings import Patterns

_CALL = r"content[-_]audit(?:\.exe)?\s+(?:-C\s*\S+\s+)*"
_FOR_PEOPLE = _CALL + r"(disarm|approve|adopt|clear|serve|voice\s+(?:accept|reject|confirm))(?![\w./-])"
_OUTSIDE_THE_CONVERSATION = (
    r"\b(?:CLAUDECODE|CLAUDE_CODE_SESSION_ID|CONTENT_AUDIT_STATE|XDG_STATE_HOME)\b|\bHOME=|\benv\s+-i?\s"
)
_RECORDS = ("agent", "publishing")


def denial(tool: str, given: dict[str, Any], patterns: Callable[[], Patterns]) -> str | None:
    """Why the call may not run. `patterns` may raise, so it is called only when the answer depends on it."""
    if tool in ("Write", "Edit"):
        return _records_denial() if _is_record(Path(given["file_path"])) else None
    if tool.startswith("mcp__") and any(
        re.fullmatch(name, tool, re.IGNORECASE) for name in patterns().get("tools", ())
    ):
        return tr(
            "content-audit: `{tool}` publishes, and a ticket can only be spent on a command. ", tool=tool
        ) + _how_to_publish("post")
    command = given["command"] if tool in ("Bash", "PowerShell") else given.get("command")
    return None if command is None else _command_denial(str(command), patterns)


def _command_denial(command: str, patterns: Callable[[], Patterns]) -> str | None:
    parts = shell.split(command)
    # The command line takes `--verbose` out wherever it stands.
    run = spellings(f"{parts.ours}\n{parts.others}")[1].replace("--verbose", "")
    if found := re.search(_FOR_PEOPLE, run):
        return tr(
            "content-audit: `{found}` is for people. Tell the user why it is needed; they run it themselves.",
            found=found[1],
        )
    if re.search(_CALL + r"(?:ticket|publish)\b", run) and re.search(_OUTSIDE_THE_CONVERSATION, parts.others):
        return tr("content-audit: run `ticket` and `publish` in this conversation's own environment.")
    if parts.others.strip() and _names_records(command):
        return _records_denial()
    if parts.others.strip() and (action := action_of(parts.others, patterns())):
        return tr(
            "content-audit: this command matches `publish.guard.{action}`, so it runs only with a ticket. ",
            action=action,
        ) + _how_to_publish(action)
    return None


def _how_to_publish(action: Action) -> str:
    ticket = "content-audit ticket PIECE --to DESTINATION" + ("" if action == "post" else f" --action {action}")
    publish = "content-audit publish PIECE --to DESTINATION -- COMMAND"
    return tr(
        "1) Get a passing seal: `content-audit audit PIECE`. 2) Get a ticket: `{ticket}`; it says whether a person's "
        "ok is needed. 3) Run `{publish}` on its own, with no `$(…)` and no redirection. Do not look for another way.",
        ticket=ticket,
        publish=publish,
    )


def _is_record(file: Path) -> bool:
    return any(file.resolve().is_relative_to((state_folder() / name).resolve()) for name in _RECORDS)


def _names_records(command: str) -> bool:
    # The last two folders, because the rest has many spellings: `~`, `$HOME`, a relative path.
    state = "/".join(state_folder().parts[-2:])
    # A backslash escapes a letter in sh, and parts folders on Windows.
    texts = (spellings(command)[1], spellings(re.sub(r"[\\/]+", "/", command))[1])
    return any(f"{state}/{name}".casefold() in text.casefold() for name in _RECORDS for text in texts)


def _records_denial() -> str:
    return tr(
        "content-audit: only its own commands write marks, tickets and the log. `content-audit status` shows them."
    )
