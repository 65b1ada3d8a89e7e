"""The real Claude Code CLI, installed once for the tests and run against a scripted server."""

import os
import subprocess
from functools import cache

from support.namespace import require_loopback_only
from support.programs import npm_package, unavailable
from support.repository import COMMAND, clean_environment

VERSION = "2.1.358"


@cache
def claude_binary():
    """Never a `claude` that is already on the machine. The first call needs the network, so make it outside."""
    package = npm_package("@anthropic-ai/claude-code", VERSION)
    found = sorted(package.parent.glob("claude-code-linux-*/claude"), key=lambda path: len(str(path)))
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
