"""Starts a linter with no shell, no secrets and a time limit."""

import os
import re
import signal
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from content_audit.core.config.linters import LinterConfig

_WITHHELD = re.compile(r"KEY|TOKEN|SECRET|PASSWORD|CREDENTIAL|\A(?:GIT|CONTENT_AUDIT|INPUT)_|\APWD\Z", re.IGNORECASE)
_MOST_OUTPUT_BYTES = 256 * 2**20


class Ended(NamedTuple):
    code: int
    out: str
    err: str


def run(command: Sequence[str], folder: Path, linter: LinterConfig) -> Ended:
    """Raises `subprocess.TimeoutExpired` or `OSError`."""
    environment = {
        name: value for name, value in os.environ.items() if name in linter.env or not _WITHHELD.search(name)
    }
    # With pipes, a child of the linter that keeps them open would hold this process too.
    with TemporaryFile() as out, TemporaryFile() as err:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=out,
            stderr=err,
            start_new_session=True,
        )
        try:
            code = process.wait(linter.timeout_s)
        except BaseException:
            _end(process)
            raise
        out.seek(0)
        err.seek(0)
        return Ended(code, *(file.read(_MOST_OUTPUT_BYTES).decode("utf-8-sig", "replace") for file in (out, err)))


def _end(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
