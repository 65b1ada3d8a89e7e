"""Git filters that store a text encoded, such as git-crypt."""

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.repo.git import Git, GitError

_PROBE_BYTES = 2000
_BYTES_PER_SPACE = 60
_LEAST_BYTES = 40


def looks_encoded(data: bytes) -> bool:
    """Like base64 or a cipher. Chinese has few spaces too, but it is valid UTF-8 that is not ASCII."""
    start = data[:_PROBE_BYTES]
    if len(start) < _LEAST_BYTES or start.count(b" ") * _BYTES_PER_SPACE >= len(start):
        return start.startswith(b"\0")
    return start.isascii() or start.decode(errors="replace").count("\ufffd") > 1


def filter_of(git: Git, path: str) -> str | None:
    """Git LFS is left out: its pointers have an error of their own."""
    name = git.names("check-attr", "-z", "filter", "--", path)[-1]
    return None if name in ("unspecified", "unset", "set", "lfs") else name


def decoded(git: Git, path: str, blob: str, stored: bytes, shown_as: str) -> bytes:
    """As a checkout would have it. Most filters only touch a text up, and then what git stores is judged."""
    if not (name := filter_of(git, path)):
        return stored
    try:
        data = git.run("cat-file", "--filters", f"--path={path}", blob)
    except GitError:
        raise encoded_error(shown_as, name) from None
    words = set(data.split())
    if len(words.intersection(stored.split())) * 2 < len(words):
        return data
    if looks_encoded(stored):
        raise encoded_error(shown_as, name)
    return stored


def encoded_error(path: str, name: str) -> AuditError:
    return AuditError(
        tr("is stored encoded by the git filter `{name}`, which does not decode it here", name=name),
        fix=tr("Set the filter up or unlock the repository, or add the file to `exclude`."),
        path=path,
    )
