"""Whether Claude Code really runs the hooks. One bad line in a settings file turns them all off in silence."""

import json
import os
import shutil
import subprocess
import time
import uuid
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from content_audit.core.agent_lock import Conversation, current_session, run_by_agent
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.features.setup.diagnosis import Diagnosis
from content_audit.formats import hook_settings

_PLUGIN = '"content-audit@'
_PROBE_S = 60
_JUST_NOW_S = 600


def diagnose(root: Path) -> list[Diagnosis]:
    """Asks no model. Starts Claude Code only where its settings name the plugin."""
    project = next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), root)
    texts = _settings_texts({root, project})
    named = any(_PLUGIN in text for text in texts.values())
    proof = _from_this_conversation()
    if not named and not proof:
        absent = tr("the Claude Code plugin is not installed")
        return [Diagnosis("skipped", absent, _how_to_install())]
    faults = [fault for file, text in texts.items() if (fault := _settings_fault(file, text))]
    proof = proof or _from_a_new_session(root if (root / ".claude").is_dir() else project)
    if proof.status == "ok":
        faults = [fault._replace(status="warning") for fault in faults]
    return [*faults, proof, *_guard(root)]


def _settings_texts(folders: set[Path]) -> dict[Path, str]:
    user = Path(os.environ.get("CLAUDE_CONFIG_DIR") or Path.home() / ".claude")
    names = ("settings.json", "settings.local.json")
    files = [user / names[0], *(folder / ".claude" / name for folder in sorted(folders) for name in names)]
    return {file: file.read_text("utf-8-sig", "replace") for file in files if file.is_file()}


def _settings_fault(file: Path, text: str) -> Diagnosis | None:
    try:
        data = json.loads(text.rstrip() or "{}")
    except json.JSONDecodeError as error:
        return Diagnosis(
            "failed",
            tr("{file}:{line}: this is not JSON, so Claude Code ignores the whole file", file=file, line=error.lineno),
            tr("Mend that line."),
        )
    if isinstance(data, dict) and data.get("disableAllHooks"):
        return Diagnosis("failed", tr("{file}: `disableAllHooks` is set", file=file), tr("Remove that key."))
    return None


def _from_this_conversation() -> Diagnosis | None:
    """When an agent runs `doctor`, a live hook has just seen that very command."""
    if (
        run_by_agent()
        and time.time() - Conversation(current_session() or "").read("doctor").get("time", 0) < _JUST_NOW_S
    ):
        return Diagnosis("ok", tr("the hooks are live in this conversation"))
    return None


def _from_a_new_session(folder: Path) -> Diagnosis:
    if run_by_agent():
        return _dead(tr("no hook saw this command"))
    claude = shutil.which("claude")
    if not claude:
        return Diagnosis(
            "warning",
            tr("`claude` is not on the PATH, so its hooks are unproven"),
            tr("Ask the agent to run `content-audit doctor`."),
        )
    probe = Conversation(str(uuid.uuid4()))
    # `--init-only` runs the SessionStart hooks and exits, with no conversation.
    command = [claude, "--init-only", "--session-id", probe.session]
    with suppress(OSError, subprocess.TimeoutExpired):
        subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True, timeout=_PROBE_S)
    started = probe.read("started")
    shutil.rmtree(probe.folder, ignore_errors=True)
    if not started:
        return _dead(tr("Claude Code started and did not run them"))
    return Diagnosis("ok", tr("the hooks are live: Claude Code just ran one"))


def _dead(evidence: str) -> Diagnosis:
    return Diagnosis(
        "failed",
        tr("the agent's hooks are off: {evidence}", evidence=evidence),
        tr(
            "Run `claude doctor` to find a bad setting, check that `claude plugin list` shows content-audit enabled "
            "and that `python3` runs, then start a new conversation."
        ),
    )


def _guard(root: Path) -> Iterator[Diagnosis]:
    try:
        patterns = hook_settings.guard_patterns(hook_settings.config_files(str(root)))
    except AuditError as error:
        yield Diagnosis("failed", str(error), tr("Until then, the hook denies commands."))
        return
    if not any(patterns.values()):
        yield Diagnosis("warning", tr("no posting command is guarded"), tr("List yours under [publish.guard]."))


def _how_to_install() -> str:
    add, install = "claude plugin marketplace add FOLDER", "claude plugin install content-audit@content-audit"
    return tr(
        "If agents write here, run `{add}` on a clone of content-audit, then `{install}`.", add=add, install=install
    )
