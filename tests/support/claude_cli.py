"""The real Claude Code CLI, installed once for the tests and run against a scripted server."""

import os
import subprocess
from functools import cache
from pathlib import Path

from filelock import FileLock

from support.namespace import require_loopback_only
from support.programs import need, unavailable
from support.repository import COMMAND, PROJECT, clean_environment

VERSION = "2.1.358"

_TOOLS = Path(os.environ.get("CONTENT_AUDIT_TOOLS") or PROJECT / ".tools")
# Read on import, before the tests empty it: npm needs the caller's registry and certificates.
_FOR_NPM = {name: os.environ[name] for name in os.environ if not name.startswith(("ANTHROPIC", "CLAUDE"))}


@cache
def claude_binary():
    """Never a `claude` that is already on the machine. The first call needs the network, so make it outside."""
    folder = _TOOLS / f"claude-code-{VERSION}"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "installed").exists():
            package = f"@anthropic-ai/claude-code@{VERSION}"
            command = [
                need("npm"),
                "install",
                "--ignore-scripts",
                "--no-audit",
                "--no-fund",
                "--prefix",
                folder,
                package,
            ]
            done = subprocess.run(command, env=_FOR_NPM, capture_output=True, text=True, stdin=subprocess.DEVNULL)
            if done.returncode:
                unavailable(f"npm could not install {package}: {done.stderr[-300:]}")
            (folder / "installed").touch()
    found = sorted(folder.glob("node_modules/@anthropic-ai/claude-code-linux-*/claude"), key=lambda p: len(str(p)))
    return found[0] if found else unavailable("the Claude Code tests need Linux")


def claude_environment(home, server):
    """All that the CLI gets: a home of its own, a dummy key, and a PATH that starts with itself and content-audit."""
    require_loopback_only()
    return clean_environment(home) | {
        "PATH": os.pathsep.join([str(claude_binary().parent), str(COMMAND.parent), "/usr/bin", "/bin"]),
        "ANTHROPIC_API_KEY": "dummy-key",
        "ANTHROPIC_BASE_URL": server.url,
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    }


def run_claude(*arguments, server, home, cwd, environment=None, timeout=180):
    """Call it inside `loopback_only()`, with a server that was started there."""
    return subprocess.run(
        [claude_binary(), *map(str, arguments)],
        cwd=cwd,
        env=claude_environment(home, server) | (environment or {}),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=timeout,
    )
