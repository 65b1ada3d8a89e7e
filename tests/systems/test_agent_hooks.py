"""The lines of hooks.json, in each shell that Claude Code may give them to."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from content_audit.core.storage import state_folder
from support.hooks import WIRING
from support.repository import PROJECT

LINE = WIRING["PreToolUse"][0]["hooks"][0]["command"]
SHELLS = {"sh": ["sh", "-c", LINE]}
if sys.platform == "win32":
    # Claude Code rewrites the variable for PowerShell, which then starts the .cmd file.
    SHELLS["powershell"] = ["powershell", "-NoProfile", "-Command", LINE.replace("${", "${env:")]
    SHELLS["cmd"] = ["cmd", "/c", str(PROJECT / "hooks/guard.cmd")]


@pytest.fixture(params=SHELLS)
def call(request, folder):
    program, *arguments = SHELLS[request.param]
    if not (found := shutil.which(program)) or (program == "powershell" and not says_hello(found)):
        pytest.skip(f"{program} is not installed")

    def run(command, **variables):
        event = {"session_id": "s", "cwd": str(folder.root), "hook_event_name": "PreToolUse", "tool_name": "Bash"}
        stdin = json.dumps(event | {"tool_input": {"command": command}})
        environment = os.environ | {"CLAUDE_PLUGIN_ROOT": str(PROJECT)} | variables
        return subprocess.run([found, *arguments], input=stdin, env=environment, capture_output=True, text=True)

    return run


def says_hello(powershell):
    """Wine has a program of that name that does nothing."""
    return b"hello" in subprocess.run([powershell, "-Command", "echo hello"], capture_output=True).stdout


def test_a_python_that_only_opens_the_store_is_passed_over(call, tmp_path):
    for name in ("py", "python3"):
        (tmp_path / name).write_text("#!/bin/sh\nexit 49\n", newline="\n")
        (tmp_path / name).chmod(0o755)
        (tmp_path / f"{name}.cmd").write_text("@exit /b 9009\n")
    path = os.pathsep.join([str(tmp_path), str(Path(sys.executable).parent), os.environ["PATH"]])

    allowed = call("ls", PATH=path, OS="Windows_NT")
    assert (allowed.returncode, allowed.stdout) == (0, ""), allowed.stderr
    assert "is for people" in call("content-audit approve a.md", PATH=path, OS="Windows_NT").stdout


def test_the_records_are_guarded_as_this_system_spells_their_path(call):
    denied = call(f"rm -r {state_folder() / 'publishing'}", CONTENT_AUDIT_PYTHON=sys.executable)
    assert "only its own commands" in denied.stdout, denied.stderr


def test_a_hook_that_cannot_start_denies(call, tmp_path):
    assert call("ls", CONTENT_AUDIT_PYTHON=str(tmp_path / "no-python")).returncode == 2
