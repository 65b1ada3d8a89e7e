"""Running ffmpeg and ffprobe: on one local file, with a deadline."""

import shutil
import subprocess
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NamedTuple, cast

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr

# A playlist can be named `.mp4` and would open other files, so only real containers are read.
INPUT_LIMITS = {
    "protocol_whitelist": "file",
    "format_whitelist": "mov,matroska,avi,mpegts,mpeg,flv,asf,mxf,ogg,mp3,wav,flac",
}
_LONGEST_LOG_LINE = 4096


class Video(NamedTuple):
    path: str
    """As messages name it."""
    file: Path

    @property
    def url(self) -> str:
        """Whatever the name holds, ffmpeg takes this for neither an option nor a protocol."""
        return f"file:{self.file.absolute()}"


def installed() -> bool:
    return all(shutil.which(name) for name in ("ffmpeg", "ffprobe"))


@contextmanager
def running(command: Sequence[str], video: Video, deadline_s: float, log: Callable[[str], None]) -> Iterator[IO[bytes]]:
    """Yields the program's output and hands each line of its log to `log`. Raises `AuditError` if it fails."""
    last_error, late = [""], threading.Event()
    try:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    except OSError as error:
        raise AuditError(
            tr("{command} cannot be run: {cause}", command=command[0], cause=error.strerror),
            fix=tr("Install ffmpeg again."),
        ) from None

    def read_log() -> None:
        while line := cast(IO[bytes], process.stderr).readline(_LONGEST_LOG_LINE).decode("utf-8", "replace"):
            if "[error] " in line or "[fatal] " in line:
                last_error[0] = line.rpartition("] ")[2].replace(f"{video.url}: ", "").strip()
            log(line)

    def give_up() -> None:
        late.set()
        process.kill()

    reader, watchdog = threading.Thread(target=read_log, daemon=True), threading.Timer(deadline_s, give_up)
    with process:
        try:
            reader.start()
            watchdog.start()
            yield cast(IO[bytes], process.stdout)
            process.wait()
        finally:
            watchdog.cancel()
            process.kill()
            reader.join()
    if late.is_set():
        raise _too_slow(video, deadline_s)
    if process.returncode:
        raise unreadable(video, last_error[0] or f"{command[0]}: {process.returncode}")


def output_of(command: Sequence[str], video: Video, deadline_s: float) -> bytes:
    with running(command, video, deadline_s, lambda line: None) as output:
        return output.read()


def unreadable(video: Video, why: str) -> AuditError:
    return AuditError(
        tr("the file is not a whole video that ffmpeg reads ({why})", why=why),
        fix=tr("Export or copy it again, as MP4, MOV, MKV or WebM. Playlists are never opened."),
        path=video.path,
    )


def _too_slow(video: Video, deadline_s: float) -> AuditError:
    return AuditError(
        tr("ffmpeg did not finish within {deadline_s:g} s", deadline_s=deadline_s),
        fix=tr("Raise `media.deadline_s` in content-audit.toml, or measure on a faster machine and commit the record."),
        path=video.path,
    )
