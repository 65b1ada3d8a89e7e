import os
import shutil
import subprocess
import uuid
from pathlib import Path

import pytest
from filelock import FileLock

from support.repository import PROJECT

TOOLS = Path(os.environ.get("CONTENT_AUDIT_TOOLS") or PROJECT / ".tools")
# Read on import, before the tests empty the environment: installers need the caller's registry and certificates.
_FOR_INSTALLERS = (
    "PATH",
    "HOME",
    "PIP_",
    "NPM_",
    "NODE_",
    "SSL_",
    "REQUESTS_",
    "HTTP_PROXY",
    "HTTPS_PROXY",
    "NO_PROXY",
)
INSTALLERS = {name: os.environ[name] for name in os.environ if name.upper().startswith(_FOR_INSTALLERS)}
_REQUIRED = os.environ.get("CONTENT_AUDIT_REQUIRE_PROGRAMS") == "1"
_RUN = os.environ.get("PYTEST_XDIST_TESTRUNUID") or uuid.uuid4().hex
_NPM_FAILURE = TOOLS / "npm-failure"


def unavailable(reason):
    """Skips on a contributor's machine, and fails under .ci/run, which installs everything."""
    (pytest.fail if _REQUIRED else pytest.skip)(reason)


def need(name):
    """The path of an outside program that the test drives."""
    return shutil.which(name) or unavailable(f"{name} is not installed")


def npm_package(name, version):
    """The folder of a package that npm installs once, with none of its scripts run."""
    folder = TOOLS / f"{name.rpartition('/')[2]}-{version}"
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / "lock"):
        if not (folder / "installed").exists():
            if failure := _npm_failure():
                unavailable(failure)
            options = ["--ignore-scripts", "--no-audit", "--no-fund", "--legacy-peer-deps", "--prefix", folder]
            patience = ["--fetch-retries=1", "--fetch-retry-mintimeout=1000", "--fetch-timeout=60000"]
            command = [need("npm"), "install", *options, *patience, f"{name}@{version}"]
            done = subprocess.run(command, env=INSTALLERS, capture_output=True, text=True, stdin=subprocess.DEVNULL)
            if done.returncode:
                _NPM_FAILURE.write_text(f"{_RUN}\nnpm could not install {name}: {done.stderr[-300:]}", "utf-8")
                unavailable(_npm_failure())
            (folder / "installed").touch()
    return folder / "node_modules" / name


def _npm_failure():
    """After one failure, no other test of the same run waits for the registry."""
    run, _, reason = (_NPM_FAILURE.read_text("utf-8") if _NPM_FAILURE.exists() else "").partition("\n")
    return reason if run == _RUN else None
