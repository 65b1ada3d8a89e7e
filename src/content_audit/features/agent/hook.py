"""The one entry point of the plugin's hooks: an event on stdin, a decision on stdout. It judges no content."""

import faulthandler
import json
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from content_audit.core.agent_lock import MAX_BLOCKS, Conversation, forget_old_conversations
from content_audit.core.errors import AuditError
from content_audit.core.messages import set_language, tr
from content_audit.formats import hook_settings

Event = dict[str, Any]
Reply = dict[str, Any] | None

SKILL = "content-audit-gate"

# Claude Code runs the command when a hook times out, so the hook fails first. hooks.json allows 20 s.
_DEADLINE_S = 15


def main() -> int:
    faulthandler.dump_traceback_later(_DEADLINE_S, exit=True)
    event = json.loads(sys.stdin.buffer.read())
    set_language(hook_settings.language_of(hook_settings.config_files(event["cwd"])))
    handler = _HANDLERS.get(event["hook_event_name"])
    if handler and (reply := handler(Conversation(event["session_id"]), event)):
        print(json.dumps(reply))
    return 0


def _session_start(conversation: Conversation, event: Event) -> Reply:
    """Keeps the guard's patterns, so that editing them away does not open this conversation."""
    patterns = conversation.read("started").get("guard", {}) if event.get("source") == "compact" else {}
    with suppress(AuditError):
        patterns = hook_settings.united(
            patterns, hook_settings.guard_patterns(hook_settings.config_files(event["cwd"]))
        )
    conversation.write("started", {"guard": patterns})
    forget_old_conversations()
    return None


def _prompt(conversation: Conversation, event: Event) -> Reply:
    from content_audit.features.agent import last_message

    last_message.remember(conversation, event.get("prompt", ""))
    return None


def _typed_command(conversation: Conversation, event: Event) -> Reply:
    _arm_if_ours(conversation, event.get("command_name", ""), event.get("command_args"), event["cwd"])
    return None


def _arm_if_ours(conversation: Conversation, name: str, request: str | None, folder: str) -> None:
    if name.strip().lstrip("/").rpartition(":")[2] == SKILL:
        conversation.arm(request or "", folder)


def _tool(conversation: Conversation, event: Event) -> Reply:
    from content_audit.features.agent import guard

    tool, given = event["tool_name"], event["tool_input"]
    if tool == "Skill":
        _arm_if_ours(conversation, given.get("skill", ""), given.get("args"), event["cwd"])
        return None
    if "doctor" in str(given.get("command")):
        conversation.write("doctor", {})

    def patterns() -> hook_settings.Patterns:
        now = hook_settings.guard_patterns(hook_settings.config_files(event["cwd"]))
        return hook_settings.united(conversation.read("started").get("guard", {}), now)

    try:
        reason = guard.denial(tool, given, patterns)
    except AuditError as error:
        reason = tr(
            "content-audit cannot tell which commands publish, so it denies them all. Mend this first: {error}",
            error=error,
        )
    if reason is None:
        return None
    conversation.log("denied", tool=tool, reason=reason.partition(". ")[0])  # Not the command: it may hold a token.
    decision = {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": reason}
    return {"hookSpecificOutput": decision}


def _stop(conversation: Conversation, event: Event) -> Reply:
    if conversation.read("lock").get("ended"):
        return None
    state = conversation.state()
    if state == "idle":
        return None
    if state == "working":
        return _block(
            tr("content-audit is still working. Run `content-audit status --wait` with timeout 600000, then report.")
        )
    if state == "armed" and (blocks := conversation.spend_block()):
        return _block(
            tr(
                "content-audit ({blocks}/{max_blocks}): this conversation has no informe yet, and your own opinion is "
                "not one. Run `content-audit audit PIECE [ASPECT]` with timeout 600000, and report what it delivers.",
                blocks=blocks,
                max_blocks=MAX_BLOCKS,
            )
        )
    conversation.end("incident" if state == "armed" else state)
    # The person reads this whatever the agent has told them.
    return {"systemMessage": f"content-audit: {conversation.describe()}"}


def _block(reason: str) -> Reply:
    return {"decision": "block", "reason": reason}


_HANDLERS: dict[str, Callable[[Conversation, Event], Reply]] = {
    "SessionStart": _session_start,
    "UserPromptSubmit": _prompt,
    "UserPromptExpansion": _typed_command,
    "PreToolUse": _tool,
    "Stop": _stop,
}
