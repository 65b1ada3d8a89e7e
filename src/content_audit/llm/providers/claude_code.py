"""Claude through the Claude Code CLI and its login: headless, with no tools, hooks or files."""

import json
import os
import shutil
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from content_audit.core.config.models import NOT_MODEL_KEYS
from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.llm.errors import OutageError
from content_audit.llm.model_names import API_KEY_VARIABLE, Model
from content_audit.llm.providers.base import Reply, Request, Usage, failed, timed_out
from content_audit.llm.providers.claude import content_blocks, usage_of

_FLAGS = (
    *("-p", "--safe-mode", "--tools", "", "--strict-mcp-config", "--disable-slash-commands"),
    *("--no-session-persistence", "--input-format", "stream-json", "--output-format", "stream-json", "--verbose"),
)
_SETTINGS = {
    # Otherwise `@path` in a piece is replaced by that file, even with no tools.
    "CLAUDE_CODE_DISABLE_ATTACHMENTS": "1",
    # Otherwise a piece that does not fit could be summarised and the summary judged.
    "DISABLE_COMPACT": "1",
    "CLAUDE_CODE_MAX_RETRIES": "0",
}
_OF_THE_CALLING_SESSION = ("CLAUDECODE", "CLAUDE_CODE_SESSION_ID")


class ClaudeCode:
    def __init__(self, model: Model) -> None:
        program = shutil.which("claude")
        if program is None:
            raise OutageError(
                tr("model `{model}` needs Claude Code, and `claude` is not on the PATH", model=model.name),
                fix=tr("Install Claude Code and log in."),
            )
        self._program = str(Path(program).absolute())
        self._model = model

    def send(self, request: Request, timeout_s: float) -> Reply:
        turn = {"type": "user", "message": {"role": "user", "content": content_blocks(request, cache_mark={})}}
        # An empty folder: in the repository it would load the project's instructions and settings.
        with tempfile.TemporaryDirectory(prefix="content-audit-", ignore_cleanup_errors=True) as folder:
            try:
                done = subprocess.run(
                    self._command(request, Path(folder)),
                    input=json.dumps(turn).encode("ascii") + b"\n",
                    cwd=folder,
                    env=_environment(request),
                    capture_output=True,
                    timeout=timeout_s,
                )
            except subprocess.TimeoutExpired:
                return timed_out()
            except OSError as error:
                return Reply("down", str(error))
        events = _events(done.stdout)
        result = next((event for event in reversed(events) if event.get("type") == "result"), None)
        if result is None:
            return Reply("down", f"exit {done.returncode} {done.stderr.decode('utf-8', 'replace')}")
        served_by = next(iter(result.get("modelUsage") or ()), None)
        return _read(result, events)._replace(usage=_usage(result), served_by=served_by)

    def _command(self, request: Request, folder: Path) -> list[str]:
        schema, effort = request.brief.schema, self._model.config.effort
        # In a file, because Windows allows a command line of 8,191 characters.
        instructions = folder / "instructions.txt"
        instructions.write_bytes(request.instructions(None if request.enforce_schema else schema).encode())
        command = [self._program, *_FLAGS, f"--model={self._model.id}", "--system-prompt-file", str(instructions)]
        if request.enforce_schema:
            command += ["--json-schema", json.dumps(schema, separators=(",", ":"))]
        return [*command, "--effort", effort] if effort else command


def _environment(request: Request) -> dict[str, str]:
    withheld: tuple[str, ...] = (*NOT_MODEL_KEYS, *_OF_THE_CALLING_SESSION)
    # With a key in its environment, `claude -p` bills that key even when somebody is logged in.
    withheld += () if request.bills_key else (API_KEY_VARIABLE,)
    limit = {"CLAUDE_CODE_MAX_OUTPUT_TOKENS": str(request.max_tokens)} if request.max_tokens else {}
    return {name: value for name, value in os.environ.items() if name not in withheld} | _SETTINGS | limit


def _events(output: bytes) -> list[Json]:
    events = []
    for line in output.splitlines():
        with suppress(ValueError):
            events.append(json.loads(line))
    return [event for event in events if isinstance(event, dict)]


def _read(result: Json, events: list[Json]) -> Reply:
    """`subtype` says "success" for an API error and for prose too, so it is the last thing to look at."""
    said = str(result.get("result") or result.get("errors") or result.get("subtype"))
    if result.get("subtype") == "error_max_structured_output_retries":
        # A bad answer, not an outage: the validator says what is wrong with the last try.
        return Reply("answer", _last_try(events) or said)
    if not result.get("is_error"):
        answer = result.get("structured_output")
        return Reply("answer", said if answer is None else json.dumps(answer, ensure_ascii=False))
    if isinstance(status := result.get("api_error_status"), int):
        return failed(status, said)
    causes = {event.get("error") for event in events if isinstance(event.get("error"), str)}
    if "authentication_failed" in causes:
        return Reply("unauthorised", said)
    if "max_output_tokens" in causes:
        return Reply("cut", said)
    if result.get("stop_reason") == "refusal":
        return Reply("refused", said)
    return Reply("too_long" if "too long" in said else "busy", said)


def _last_try(events: list[Json]) -> str | None:
    messages = (event.get("message") or {} for event in events if event.get("type") == "assistant")
    tries = [block["input"] for message in messages for block in message.get("content") or () if "input" in block]
    return json.dumps(tries[-1], ensure_ascii=False) if tries else None


def _usage(result: Json) -> Usage:
    cost = result.get("total_cost_usd")
    return usage_of(result.get("usage"))._replace(cost_usd=cost if isinstance(cost, int | float) else None)
