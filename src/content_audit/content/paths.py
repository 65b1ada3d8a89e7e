"""Paths from the root, always with forward slashes, and the globs that select them."""

import posixpath
import re
from collections.abc import Callable
from functools import cache

from content_audit.errors import AuditError
from content_audit.messages import tr

PIECE_SUFFIXES = (".md", ".mdx", ".markdown")

_GLOB_PARTS = re.compile(r"\*\*/|\*\*|\*|\?|\[!?[^\]/]+\]|\{[^{}]*,[^{}]*\}|.", re.DOTALL)
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


def is_markdown(path: str) -> bool:
    return path.lower().endswith(PIECE_SUFFIXES)


def beside(path: str, ending: str) -> str:
    """`content/ep2.md` and `.media.yml` give `content/ep2.media.yml`."""
    return posixpath.splitext(path)[0] + ending


def resolve(name: str, named_in: str) -> str:
    """The path from the root of a file that `named_in` names. It starts with `../` when it lies above the root."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(named_in), name.replace("\\", "/")))


def outside_error(name: str, named_in: str, line: int | None = None) -> AuditError:
    return AuditError(
        tr(f"`{name}` lies outside the repository", f"`{name}` queda fuera del repositorio"),
        fix=tr("Copy the file into the repository.", "Copia el archivo dentro del repositorio."),
        path=named_in,
        line=line,
    )


@cache
def glob_matcher(globs: tuple[str, ...]) -> Callable[[str], object]:
    """`*` stays within a folder, `**` crosses them, and a folder's name takes all that is below it."""
    cleaned = (glob.replace("\\", "/").removeprefix("./").strip("/") for glob in globs)
    either = "|".join(".*" if glob in ("", ".") else f"{re.escape(glob)}|{_translate(glob)}" for glob in cleaned)
    return re.compile(f"(?:{either})(?:/.*)?" if globs else "(?!)", re.DOTALL).fullmatch


def _translate(glob: str) -> str:
    return "".join(_translate_part(part) for part in _GLOB_PARTS.findall(glob))


def _translate_part(part: str) -> str:
    if len(part) > 2 and part[0] == "[":
        members = re.sub(r"(.)-(.)|.", _class_member, part[1:-1].removeprefix("!") or "!")
        return f"[{'^' if part[1] == '!' else ''}{members}]"
    if len(part) > 2 and part[0] == "{":
        return "(?:" + "|".join(_translate(choice) for choice in part[1:-1].split(",")) + ")"
    return _WILDCARDS.get(part) or re.escape(part)


def _class_member(found: re.Match[str]) -> str:
    is_range = found[1] is not None and found[1] <= found[2]
    return f"{re.escape(found[1])}-{re.escape(found[2])}" if is_range else re.escape(found[0])
