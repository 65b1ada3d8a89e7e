"""Sends the plugin's hooks the events that Claude Code would, through the command lines in hooks.json."""

import json
import os
import subprocess
import sys

from support.repository import PROJECT

WIRING = json.loads((PROJECT / "hooks/hooks.json").read_text(encoding="utf-8"))["hooks"]


class Harness:
    def __init__(self, folder, session="conversation-1"):
        self.folder = folder
        self.session = session

    def enter(self, monkeypatch):
        """From here on, commands run as they would in this conversation's shell."""
        monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", self.session)
        monkeypatch.setenv("CLAUDECODE", "1")

    def run(self, event, stdin, **variables):
        command = WIRING[event][0]["hooks"][0]["command"]
        own = {"CLAUDE_PLUGIN_ROOT": PROJECT, "CLAUDE_PROJECT_DIR": self.folder, "CONTENT_AUDIT_PYTHON": sys.executable}
        environment = os.environ | {name: str(value) for name, value in (own | variables).items()}
        return subprocess.run(["sh", "-c", command], input=stdin, env=environment, capture_output=True, text=True)

    def send(self, event, **fields):
        payload = {"session_id": self.session, "cwd": str(self.folder), "hook_event_name": event} | fields
        done = self.run(event, json.dumps(payload))
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout or "{}")

    def arm(self, skill="content-audit:content-audit-gate"):
        self.send("PreToolUse", tool_name="Skill", tool_input={"skill": skill, "args": "ep2"})

    def stop(self):
        return self.send("Stop", stop_hook_active=True)

    def types(self, prompt):
        self.send("UserPromptSubmit", prompt=prompt)

    def denial(self, command, **fields):
        reply = self.send("PreToolUse", **({"tool_name": "Bash", "tool_input": {"command": command}} | fields))
        return reply and reply["hookSpecificOutput"]["permissionDecisionReason"]
