"""What each piece's front matter says of its publishing. It is cached by content, for large sites."""

import re
from collections.abc import Callable
from datetime import timedelta
from functools import cached_property
from typing import Any, NamedTuple

from content_audit.core.cache import content_key
from content_audit.core.clock import now
from content_audit.core.errors import AuditError
from content_audit.engine.workspace import Workspace
from content_audit.formats.front_matter import Head, read_front_matter
from content_audit.seal.envelope import peek
from content_audit.site.addresses import file_slug
from content_audit.text.decoding import ascii_compatible
from content_audit.text.private import decode_masked
from content_audit.text.source import Source

_FIRST_HEADING = re.compile(r"\s*# +(.+)")


class SendPlan(NamedTuple):
    schedule: dict[str, str]
    """As it is written."""
    platforms: list[str]
    unreadable: bool = False
    """It speaks of a schedule, in front matter that does not parse."""


class Plans:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._site = workspace.site

    @cached_property
    def ids(self) -> dict[str, str]:
        """The content id of every piece, untracked ones included."""
        return self._site.tree.content_ids(self._site.all_pieces())

    @cached_property
    def by_path(self) -> dict[str, SendPlan]:
        """Only the pieces that name a destination."""
        return {path: SendPlan(*plan) for path, plan in self._remembered("plans", _plan).items() if plan}

    @cached_property
    def titles(self) -> dict[str, str]:
        return {path: title or file_slug(path) for path, title in self._remembered("titles", _title).items()}

    def title(self, path: str) -> str:
        if "titles" in vars(self) or path not in self.ids:
            return self.titles.get(path, path) if path in self.ids else path
        return _title(path, self._site.tree.read(path)) or file_slug(path)

    def changed_within(self, interval: timedelta) -> list[str]:
        """Newest first."""
        workspace, git, since = self._workspace, self._workspace.git, now() - interval
        if git is None:
            times = {path: (workspace.root / path).stat().st_mtime for path in self.by_path}
            return sorted((path for path in times if times[path] > since.timestamp()), key=lambda path: -times[path])
        changed = [change.new for change in workspace.changes]
        if git.find_commit("HEAD"):
            names = git.names("log", f"--since={since.isoformat()}", "--format=", "--name-only", "--no-renames", "-z")
            changed += [workspace.frame.from_top(name.lstrip("\n")) for name in names]
        return [path for path in dict.fromkeys(changed) if path and path in self.ids]

    @cached_property
    def stopped(self) -> list[str]:
        """Those of which some informe says `review` or `blocked`, in that order. No signature is checked here."""
        store = self._workspace.store

        def read(ids: list[str]) -> dict[str, list[list[str]]]:
            return {one: _not_passed(store.envelope(one) or b"") for one in ids}

        rows = self._site.cache.table("stopped-pieces", self._key, sorted(store.envelope_ids()), read).values()
        current = [(verdict, path) for row in rows for path, blob, verdict in row if self.ids.get(path) == blob]
        return list(dict.fromkeys(path for _, path in sorted(current, key=lambda one: (one[0] != "review", one[1]))))

    @property
    def _key(self) -> str:
        return content_key(str(self._workspace.root))

    def _remembered(self, kind: str, find: Callable[[str, bytes], Any]) -> dict[str, Any]:
        paths = {content_id: path for path, content_id in self.ids.items()}

        def read(new: list[str]) -> dict[str, Any]:
            files = self._site.tree.read_many([paths[content_id] for content_id in new])
            return {self.ids[path]: find(path, data) for path, data in files}

        found = self._site.cache.table(kind, self._key, paths, read)
        return {path: found.get(content_id) for path, content_id in self.ids.items()}


def _head(path: str, data: bytes) -> tuple[Source, Head] | None:
    try:
        source = decode_masked(path, data)
    except AuditError:
        return None
    return source, read_front_matter(source)


def _plan(path: str, data: bytes) -> SendPlan | None:
    written = ascii_compatible(data).lower()
    if b"audit" not in written or not (read := _head(path, data)):
        return None
    source, head = read
    if head.problem:
        return SendPlan({}, [], unreadable=True) if "schedule" in source.text[: head.body_start].lower() else None
    audit = head.meta.audit
    platforms = [] if head.meta.draft else [*audit.platforms, *audit.posts]
    return SendPlan(audit.schedule, platforms) if audit.schedule or platforms else None


def _title(path: str, data: bytes) -> str:
    if not (read := _head(path, data)):
        return ""
    source, head = read
    heading = _FIRST_HEADING.match(source.text, head.body_start)
    return head.meta.title or (heading[1].strip() if heading else "")


def _not_passed(envelope: bytes) -> list[list[str]]:
    try:
        pieces = peek(envelope).predicate["pieces"]
        return [[one["path"], one.get("content_id"), one["verdict"]] for one in pieces if one["verdict"] != "pass"]
    except (AuditError, KeyError, TypeError):
        return []
