"""Starts the hook from this checkout's own source, so that the plugin needs no installed package."""

import sys
from pathlib import Path

OLDEST_PYTHON = (3, 11)


def run_with_newer_python() -> int:
    """`python3` is older than that on macOS and on several long-term Linux releases."""
    import shutil
    import subprocess

    for minor in range(OLDEST_PYTHON[1] + 9, OLDEST_PYTHON[1] - 1, -1):
        python = shutil.which(f"python3.{minor}")
        if python:
            return subprocess.call([python, "-I", "-S", __file__])
    sys.stderr.write("content-audit: its hooks need Python 3.11 or later. Set CONTENT_AUDIT_PYTHON to one.\n")
    return 1


if __name__ == "__main__":
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(run_with_newer_python())
    sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "src"))
    from content_audit.features.agent.hook import main

    sys.exit(main())
