"""The add-only store of seals: a folder in the user's state, and a branch that holds the same layout.

    v1/envelopes/<hash>.dsse.json          each envelope once
    v1/pieces/<hash of a path>/<hash>      an empty file for each envelope that speaks of that piece

The store only files. Nothing in it is believed until its signature has been checked.
"""

import hashlib
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from content_audit.core.cache import content_key
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.storage import create_atomically, state_folder
from content_audit.repo.git import Git, GitError
from content_audit.repo.tree import blob_id
from content_audit.seal.envelope import peek
from content_audit.seal.informe import Informe

_PUSH_ATTEMPTS = 8
_AUTHOR = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "content-audit"), ("EMAIL", "content-audit@localhost"))
}


class Store:
    def __init__(self, root: Path, git: Git | None, branch: str) -> None:
        self._folder = state_folder() / "seals" / content_key(str(root))[:16]
        self._git = git
        self._branch = branch

    def add(self, envelope: bytes) -> None:
        """Files it on this machine. The envelope goes first, so that no entry ever points at nothing."""
        for name, data in _layout(envelope).items():
            if not (self._folder / name).exists():
                create_atomically(self._folder / name, data)

    def add_text(self, data: bytes) -> None:
        """On this machine only: a version that a model read, which may never be committed."""
        create_atomically(self._folder / "v1/texts" / blob_id(data), data)

    def text(self, content_id: str) -> bytes | None:
        file = self._folder / "v1/texts" / content_id
        if file.is_file() and blob_id(data := file.read_bytes()) == content_id:
            return data
        return self._git.blob(content_id) if self._git else None

    def ids_for(self, path: str) -> set[str]:
        folder = _piece_folder(path)
        local = {file.name for file in (self._folder / folder).glob("[!.]*")}
        return local | self._kept_by_folder.get(folder, set())

    def envelope(self, envelope_id: str) -> bytes | None:
        name = _envelope_name(envelope_id)
        if self._git and name in self._kept:
            return self._git.blob(self._kept[name])
        return (self._folder / name).read_bytes() if (self._folder / name).is_file() else None

    def fetch(self, remote: str = "origin") -> bool:
        """False when the remote has no seals yet."""
        git, ref = self._need_git(), f"refs/heads/{self._branch}"
        if not git.text("ls-remote", "--", remote, ref):
            return False
        git.run("fetch", "--quiet", "--no-tags", "--", remote, f"+{ref}:refs/remotes/{remote}/{self._branch}")
        self._forget()
        return True

    def keep(self, envelope_ids: Iterable[str], push_to: str | None = None) -> None:
        """Commits them to the branch. Whoever loses a race builds on the winner's commit and tries again."""
        git = self._need_git()
        if git.attempt("symbolic-ref", "--quiet", "HEAD") == f"refs/heads/{self._branch}":
            raise AuditError(
                tr("`{branch}` is checked out", branch=self._branch), fix=tr("Give `seal.branch` a branch of its own.")
            )
        new = (self.envelope(name) for name in envelope_ids if _envelope_name(name) not in self._kept)
        files = {name: data for envelope in new if envelope for name, data in _layout(envelope).items()}
        blobs = {data: git.text("hash-object", "-w", "--stdin", stdin=data) for data in set(files.values())}
        for attempts_left in reversed(range(_PUSH_ATTEMPTS)):
            try:
                if push_to:
                    self.fetch(push_to)
                if (tip := self._commit({name: blobs[data] for name, data in files.items()})) and push_to:
                    git.run("push", "--quiet", "--no-verify", "--", push_to, f"{tip}:refs/heads/{self._branch}")
                return
            except GitError:
                if not attempts_left:
                    raise

    def _commit(self, added: Mapping[str, str]) -> str | None:
        git, ref = self._need_git(), f"refs/heads/{self._branch}"
        self._forget()
        previous = git.find_commit(ref)
        tips = git.text("merge-base", "--independent", *self._tips).split() if self._tips else []
        if len(tips) <= 1 and added.keys() <= self._kept.keys():
            return tips[0] if tips else None
        rows = "".join(f"100644 {blob}\t{name}\0" for name, blob in {**added, **self._kept}.items())
        with tempfile.TemporaryDirectory() as scratch:
            own_index = {"GIT_INDEX_FILE": str(Path(scratch, "index"))}
            git.run("update-index", "--add", "-z", "--index-info", stdin=rows.encode(), environment=own_index)
            tree = git.text("write-tree", environment=own_index)
        parents = [word for tip in tips for word in ("-p", tip)]
        commit = git.text("commit-tree", "--no-gpg-sign", tree, *parents, "-m", "Keep seals", environment=_AUTHOR)
        git.run("update-ref", ref, commit, previous or "")
        self._forget()
        return commit

    @cached_property
    def _tips(self) -> list[str]:
        if self._git is None:
            return []
        refs = (f"refs/heads/{self._branch}", f"refs/remotes/*/{self._branch}")
        return sorted(set(self._git.text("for-each-ref", "--format=%(objectname)", *refs).split()))

    @cached_property
    def _kept(self) -> dict[str, str]:
        return {name: blob for tip in self._tips for name, blob in self._need_git().list_commit(tip).ids.items()}

    @cached_property
    def _kept_by_folder(self) -> dict[str, set[str]]:
        found = defaultdict(set)
        for name in self._kept:
            folder, _, envelope_id = name.rpartition("/")
            found[folder].add(envelope_id)
        return found

    def _forget(self) -> None:
        for name in ("_tips", "_kept", "_kept_by_folder"):
            self.__dict__.pop(name, None)

    def _need_git(self) -> Git:
        if self._git is None:
            raise AuditError(tr("seals are kept in git, and this is no repository"))
        return self._git


def _layout(envelope: bytes) -> dict[str, bytes]:
    envelope_id = hashlib.sha256(envelope).hexdigest()
    entries = {f"{_piece_folder(piece.path)}/{envelope_id}": b"" for piece in Informe.of(peek(envelope)).pieces}
    return {_envelope_name(envelope_id): envelope} | entries


def _envelope_name(envelope_id: str) -> str:
    return f"v1/envelopes/{envelope_id}.dsse.json"


def _piece_folder(path: str) -> str:
    hashed = hashlib.sha256(path.encode("utf-8", "surrogateescape")).hexdigest()
    return f"v1/pieces/{hashed[:2]}/{hashed[2:20]}"
