"""Times each of the plugin's hooks from start to exit, and fails if a median is over the budget."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BUDGET_MS = 100
RUNS = 40
PROJECT = Path(__file__).resolve().parents[1]
CONFIG = "[publish.guard]\npost = ['toot post', 'sendMessage']\nedit = ['editMessage']\ndelete = ['toot delete']\n"
EVENTS = {
    "a harmless command": ("PreToolUse", {"tool_name": "Bash", "tool_input": {"command": "make build && ls public"}}),
    "a denied command": ("PreToolUse", {"tool_name": "Bash", "tool_input": {"command": "toot post hello"}}),
    "a prompt": ("UserPromptSubmit", {"prompt": "ok"}),
    "arming": ("PreToolUse", {"tool_name": "Skill", "tool_input": {"skill": "content-audit-gate"}}),
    "a stop": ("Stop", {}),
}


def main() -> int:
    wiring = json.loads((PROJECT / "hooks/hooks.json").read_text(encoding="utf-8"))["hooks"]
    medians = []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "content-audit.toml").write_text(CONFIG, encoding="utf-8")
        environment = {
            "PATH": os.defpath,
            "HOME": folder,
            "CLAUDE_PLUGIN_ROOT": str(PROJECT),
            "CONTENT_AUDIT_PYTHON": sys.executable,
        }
        for label, (event, fields) in EVENTS.items():
            payload = json.dumps({"session_id": "timing", "cwd": folder, "hook_event_name": event} | fields).encode()
            command, times = ["sh", "-c", wiring[event][0]["hooks"][0]["command"]], []
            for _ in range(RUNS):
                start = time.perf_counter()
                subprocess.run(command, input=payload, env=environment, capture_output=True, check=True)
                times.append((time.perf_counter() - start) * 1000)
            medians.append(statistics.median(times))
            print(f"{label:20} median {medians[-1]:5.0f} ms   slowest {max(times):5.0f} ms")
    return max(medians) > BUDGET_MS


if __name__ == "__main__":
    sys.exit(main())
