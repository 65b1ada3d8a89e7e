"""Paths from the root, always with forward slashes, and the globs that select them."""

import posixpath
import re
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr

PIECE_SUFFIXES = (".md", ".mdx", ".markdown")
PANDOC_SUFFIXES = (".qmd", ".rmd", ".rmarkdown")
NAMED_MARKDOWN_SUFFIXES = (".qmd", ".Rmd", ".rmd", ".Rmarkdown", ".mdoc", ".svx", ".mdown", ".mkd")
"""Markdown that is a piece only when `include` names its extension, since it is often the source of a `.md`."""
UNREAD_SUFFIXES = (
    *(".rst", ".adoc", ".asciidoc", ".org", ".textile", ".tex", ".typ", ".djot", ".txt", ".ipynb", ".docx", ".odt"),
    *(".html", ".htm", ".njk", ".liquid", ".astro"),
)
"""Pages in other formats. One that `include` names by its extension is reported, and never passed unread."""
PICTURE_SUFFIXES = (
    *(".png", ".apng", ".jpg", ".jpeg", ".jfif", ".jxl", ".gif", ".webp", ".svg", ".avif"),
    *(".bmp", ".tif", ".tiff", ".heic", ".heif", ".ico"),
)

_GLOB_PARTS = re.compile(r"\*\*/|\*\*|\*|\?|\[!?[^\]/]+\]|\{[^{}]*,[^{}]*\}|.", re.DOTALL)
_WILDCARDS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}


class RootPrefix(NamedTuple):
    """Converts between paths from the root and paths from the top of the repository."""

    prefix: str
    """The root as seen from the top: empty, or ending in a slash."""

    @classmethod
    def between(cls, top: Path, root: Path) -> "RootPrefix":
        return cls("" if root == top else root.relative_to(top).as_posix() + "/")

    def to_top(self, path: str) -> str | None:
        """None for a path that leaves the repository or enters git's own folder."""
        if path.startswith("/") or path[1:3] == ":/" or "\0" in path:
            return None
        found = posixpath.normpath(self.prefix + path)
        return None if found.partition("/")[0].lower() in ("..", ".git") else found

    def from_top(self, path: str) -> str:
        if path.startswith(self.prefix):
            return path[len(self.prefix) :]
        return posixpath.relpath(f"/{path}", f"/{self.prefix}")

    def below_root(self, paths: Iterable[str]) -> Iterable[str]:
        return [path[len(self.prefix) :] for path in paths if path.startswith(self.prefix)] if self.prefix else paths


def is_markdown(path: str) -> bool:
    return path.lower().endswith(PIECE_SUFFIXES)


def other_suffixes_in(glob: str) -> tuple[str, ...]:
    """The extensions, besides Markdown's own, that a glob such as `posts/*.{md,qmd}` spells out."""
    named = re.findall(r"[.{,](\w+)(?=[,}]|\Z)", glob.rpartition("/")[2])
    known = {suffix.lower() for suffix in (*NAMED_MARKDOWN_SUFFIXES, *UNREAD_SUFFIXES)}
    return tuple(f".{name}" for name in named if f".{name.lower()}" in known)


def beside(path: str, ending: str) -> str:
    """`content/ep2.md` and `.media.yml` give `content/ep2.media.yml`."""
    return posixpath.splitext(path)[0] + ending


def resolve(name: str, named_in: str) -> str:
    """The path from the root of a file that `named_in` names. It starts with `../` when it lies above the root."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(named_in), name.replace("\\", "/")))


def outside_error(name: str, named_in: str, line: int | None = None) -> AuditError:
    return AuditError(
        tr("`{name}` lies outside the repository", name=name),
        fix=tr("Copy the file into the repository."),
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
