"""The add-only store of seals: a folder in the user's state, and a branch that holds the same layout.

    v1/envelopes/<hash>.dsse.json          each envelope once
    v1/envelopes/<hash>.dsse.json.<n>      on the branch, the parts of one that a host would refuse as one file
    v1/pieces/<hash of a path>/<hash>      an empty file for each envelope that speaks of that piece

The store only files. Nothing in it is believed until its signature has been checked.
"""

import hashlib
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import count, takewhile
from pathlib import Path

from content_audit.core.cache import content_key
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.storage import create_atomically, state_folder, write_atomically
from content_audit.repo.git import Git, GitError
from content_audit.repo.paths import RootPrefix
from content_audit.repo.tree import blob_id
from content_audit.seal.envelope import peek
from content_audit.seal.informe import Informe

_PUSH_ATTEMPTS = 8
_PART_BYTES = 48 * 2**20
"""GitHub warns of a file over 50 MiB, and refuses one over 100."""
_MESSAGE = "[skip ci] Keep seals"
"""Cloudflare Pages and Netlify would otherwise try to build this branch as a site. Vercel reads a file."""
_NO_DEPLOYMENT = b'{"git": {"deploymentEnabled": false}}\n'
_AUTHOR = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "content-audit"), ("EMAIL", "content-audit@localhost"))
}


class Store:
    def __init__(self, root: Path, git: Git | None, branch: str) -> None:
        self._folder = state_folder() / "seals" / content_key(str(root))[:16]
        self._git = git
        self._site_folder = RootPrefix.between(git.top, root).prefix if git else ""
        self._branch = branch

    def add(self, envelope: bytes) -> str:
        """Files it on this machine, in place of a damaged copy, and returns its id."""
        envelope_id = _id_of(envelope)
        # The envelope goes first, so that no entry ever points at nothing.
        if self._filed(envelope_id) is None:
            write_atomically(self._folder / _envelope_name(envelope_id), envelope)
        for name in _entries(envelope):
            if not (self._folder / name).exists():
                create_atomically(self._folder / name, b"")
        return envelope_id

    def add_text(self, data: bytes) -> None:
        """On this machine only: a version that a model read, which may never be committed."""
        create_atomically(self._folder / "v1/texts" / blob_id(data), data)

    def text(self, content_id: str) -> bytes | None:
        file = self._folder / "v1/texts" / content_id
        if file.is_file() and blob_id(data := file.read_bytes()) == content_id:
            return data
        return self._git.blob(content_id) if self._git else None

    def ids_for(self, path: str) -> set[str]:
        folder, local = _piece_folder(path), set()
        with suppress(OSError):
            local = {file.name for file in (self._folder / folder).iterdir() if not file.name.startswith(".")}
        return local | self._kept_by_folder.get(folder, set())

    def envelope_ids(self) -> set[str]:
        """Of every envelope, on this machine or on the branch."""
        filed = (file.name for file in (self._folder / "v1/envelopes").glob("[!.]*"))
        return {name.partition(".")[0] for name in (*filed, *self._kept_by_folder.get("v1/envelopes", ()))}

    def envelope(self, envelope_id: str) -> bytes | None:
        """From whichever copy is whole."""
        return self._filed(envelope_id) or self._on_branch(envelope_id)

    def _filed(self, envelope_id: str) -> bytes | None:
        try:
            return _if_whole((self._folder / _envelope_name(envelope_id)).read_bytes(), envelope_id)
        except OSError:
            return None

    def _on_branch(self, envelope_id: str) -> bytes | None:
        name = _envelope_name(envelope_id)
        parts = takewhile(self._kept.__contains__, (f"{name}.{number}" for number in count()))
        blobs = (self._need_git().blob(self._kept[file]) or b"" for file in ([name] if name in self._kept else parts))
        return _if_whole(b"".join(blobs), envelope_id)

    def fetch(self, remote: str = "origin") -> bool:
        """False when the remote has no seals yet."""
        git, ref = self._need_git(), f"refs/heads/{self._branch}"
        if not git.remote_tip(remote, ref):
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
        new = (self._filed(envelope_id) for envelope_id in envelope_ids if not self._on_branch(envelope_id))
        files = {name: data for envelope in new if envelope for name, data in _branch_files(envelope)}
        if files:
            files |= dict.fromkeys({"vercel.json", f"{self._site_folder}vercel.json"}, _NO_DEPLOYMENT)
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
        if len(tips) <= 1 and added.items() <= self._kept.items():
            return tips[0] if tips else None
        rows = "".join(f"100644 {blob}\t{name}\0" for name, blob in {**self._kept, **added}.items())
        with tempfile.TemporaryDirectory() as scratch:
            own_index = {"GIT_INDEX_FILE": str(Path(scratch, "index"))}
            git.run("update-index", "--add", "-z", "--index-info", stdin=rows.encode(), environment=own_index)
            tree = git.text("write-tree", environment=own_index)
        parents = [word for tip in tips for word in ("-p", tip)]
        commit = git.text("commit-tree", "--no-gpg-sign", tree, *parents, "-m", _MESSAGE, environment=_AUTHOR)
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


def _id_of(envelope: bytes) -> str:
    return hashlib.sha256(envelope).hexdigest()


def _if_whole(envelope: bytes, envelope_id: str) -> bytes | None:
    return envelope if _id_of(envelope) == envelope_id else None


def _entries(envelope: bytes) -> list[str]:
    envelope_id = _id_of(envelope)
    return [f"{_piece_folder(piece.path)}/{envelope_id}" for piece in Informe.of(peek(envelope)).pieces]


def _branch_files(envelope: bytes) -> Iterator[tuple[str, bytes]]:
    name = _envelope_name(_id_of(envelope))
    if len(envelope) <= _PART_BYTES:
        yield name, envelope
    else:
        for number, start in enumerate(range(0, len(envelope), _PART_BYTES)):
            yield f"{name}.{number}", envelope[start : start + _PART_BYTES]
    yield from ((entry, b"") for entry in _entries(envelope))


def _envelope_name(envelope_id: str) -> str:
    return f"v1/envelopes/{envelope_id}.dsse.json"


def _piece_folder(path: str) -> str:
    hashed = hashlib.sha256(path.encode("utf-8", "surrogateescape")).hexdigest()
    return f"v1/pieces/{hashed[:2]}/{hashed[2:20]}"
