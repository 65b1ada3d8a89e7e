"""Where the user's state and caches live, and writing that a crash cannot leave half done."""

import os
import sys
from pathlib import Path


def state_folder() -> Path:
    """Keys, local seals, run folders and logs: what cannot be rebuilt."""
    return _user_folder("CONTENT_AUDIT_STATE", "XDG_STATE_HOME", ".local/state", "state")


def cache_folder() -> Path:
    """What can be deleted at any time without changing an answer."""
    return _user_folder("CONTENT_AUDIT_CACHE", "XDG_CACHE_HOME", ".cache", "cache")


def _user_folder(own: str, xdg: str, below_home: str, on_windows: str) -> Path:
    if chosen := os.environ.get(own):
        return Path(chosen)
    if sys.platform == "win32" and (local := os.environ.get("LOCALAPPDATA")):
        return Path(local, "content-audit", on_windows)
    return Path(os.environ.get(xdg) or Path.home() / below_home, "content-audit")


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Readers see the old file or the new one, never a part of it."""
    temporary = _write_beside(path, data, private)
    try:
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)


def create_atomically(path: Path, data: bytes, *, private: bool = False) -> bool:
    """Writes the whole file unless it exists. Of two racing writers, exactly one gets True."""
    temporary = _write_beside(path, data, private)
    try:
        os.link(temporary, path)
    except FileExistsError:
        return False
    except OSError:  # A file system without hard links, such as exFAT.
        if path.exists():
            return False
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
    return True


def _write_beside(path: Path, data: bytes, private: bool) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{os.urandom(8).hex()}.tmp")
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    try:
        with os.fdopen(os.open(temporary, flags, 0o600 if private else 0o666), "wb") as file:
            file.write(data)
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise
    return temporary
