"""Installs ffmpeg on the job's machine, only when there is a video to measure."""

import os
import shutil
import subprocess
from collections.abc import Callable, Sequence

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.site.media import real_file
from content_audit.site.site import Site

_DEADLINE_S = 600
_HARMLESS_VARIABLES = ("PATH", "HOME", "http_proxy", "https_proxy", "no_proxy")


def install_if_needed(site: Site, paths: Sequence[str], warn: Callable[[str], None]) -> None:
    if shutil.which("ffmpeg") or not any(_has_video(site, path) for path in paths):
        return
    # The installer's scripts have no business with the job's keys.
    variables = {name: os.environ[name] for name in _HARMLESS_VARIABLES if name in os.environ}
    try:
        for command in _commands():
            subprocess.run(
                command, env=variables, stdin=subprocess.DEVNULL, capture_output=True, check=True, timeout=_DEADLINE_S
            )
    except (OSError, subprocess.SubprocessError) as error:
        warn(tr("ffmpeg could not be installed: {error}", error=error))


def _has_video(site: Site, path: str) -> bool:
    try:
        media = site.piece(path).media
        return bool(media and media.manifest.video and real_file(media.manifest.video, site.tree))
    except AuditError:  # The run reports it.
        return False


def _commands() -> list[list[str]]:
    if shutil.which("brew") and not shutil.which("apt-get"):
        return [["brew", "install", "ffmpeg"]]
    apt = ["sudo", "-n", "apt-get"] if shutil.which("sudo") else ["apt-get"]
    return [[*apt, "update"], [*apt, "install", "--yes", "--no-install-recommends", "ffmpeg"]]
