"""Every call to git: argument lists, NUL-separated output and literal paths."""

import os
import re
import subprocess
import threading
import weakref
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, NamedTuple, cast

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr

_SYMLINK_MODE = "120000"
_SUBMODULE_MODE = "160000"
_EARLIER_LISTINGS = 3
_BLOBS_PER_CALL = 500
_DIFF = ("diff", "--name-status", "-z", "--no-ext-diff", "--no-textconv", "--no-relative", "--ignore-submodules")


class Change(NamedTuple):
    """One side is None for a file that was added or deleted."""

    old: str | None
    new: str | None


class Listing(NamedTuple):
    ids: dict[str, str]
    """The blob id of each file, by path from the top of the repository."""
    links: frozenset[str]
    submodules: tuple[str, ...] = ()


class GitError(AuditError):
    pass


class Git:
    """Always runs at the top of the work tree, where the `GIT_*` variables of a hook mean what they should."""

    def __init__(self, top: Path) -> None:
        self.top = top
        self._reader: tuple[int, subprocess.Popen[bytes]] | None = None
        self._reading = threading.Lock()
        self._listings: dict[str, Listing] = {}

    def __reduce__(self) -> tuple[object, ...]:
        """Another process starts a reader of its own."""
        return Git, (self.top,)

    @classmethod
    def find(cls, folder: Path) -> "Git | None":
        top = next((place for place in (folder, *folder.parents) if (place / ".git").exists()), None)
        return cls(top) if top else None

    def run(
        self,
        *arguments: str,
        stdin: bytes = b"",
        environment: Mapping[str, str] | None = None,
        into: IO[bytes] | None = None,
    ) -> bytes:
        with self._start(arguments, environment, stderr=subprocess.PIPE, stdout=into) as process:
            output, errors = process.communicate(stdin)
        if process.returncode:
            said = " ".join(errors.decode(errors="replace").split())
            raise GitError(tr("`git {command}` failed: {said}", command=arguments[0], said=said))
        return output

    def text(self, *arguments: str, stdin: bytes = b"", environment: Mapping[str, str] | None = None) -> str:
        return _decode(self.run(*arguments, stdin=stdin, environment=environment)).strip()

    def attempt(self, *arguments: str) -> str | None:
        """For the commands whose failure is an answer."""
        try:
            return self.text(*arguments)
        except GitError:
            return None

    def names(self, *arguments: str) -> list[str]:
        return _decode(self.run(*arguments)).split("\0")[:-1]

    def find_commit(self, ref: str) -> str | None:
        return self.attempt("rev-parse", "--quiet", "--verify", "--end-of-options", f"{ref}^{{commit}}")

    def commit(self, ref: str) -> str:
        if found := self.find_commit(ref):
            return found
        self.run("rev-parse", "--git-dir")  # A repository that git refuses to open explains itself.
        raise AuditError(
            tr("git knows no commit called `{ref}`", ref=ref),
            fix=tr("Check the name, or fetch it. In GitHub Actions, give actions/checkout `fetch-depth: 0`."),
        )

    def merge_base(self, base: str, head: str) -> str:
        if found := self.attempt("merge-base", self.commit(base), self.commit(head)):
            return found
        shallow = tr("This clone is shallow: run `git fetch --unshallow`, or give actions/checkout `fetch-depth: 0`.")
        unrelated = tr("Name the branch that this one started from.")
        raise AuditError(
            tr("`{base}` and `{head}` have no merge base", base=base, head=head),
            fix=shallow if self.is_shallow() else unrelated,
        )

    def remote_tip(self, remote: str, ref: str) -> str | None:
        """None when the remote has no such ref. `remote` is a name or an address."""
        try:
            return self.text("ls-remote", "--", remote, ref).partition("\t")[0] or None
        except GitError:
            if not re.fullmatch(r"[\w-]+", remote) or remote in self.text("remote").split():
                raise
            raise AuditError(
                tr("this repository has no remote called `{remote}`", remote=remote),
                fix=tr("Add it with `git remote add {remote} ADDRESS`, and run this again.", remote=remote),
            ) from None

    def is_shallow(self) -> bool:
        return self.attempt("rev-parse", "--is-shallow-repository") == "true"

    def merging(self) -> str | None:
        """The other parent of the merge that is being committed."""
        folder = self.top / ".git"
        return None if folder.is_dir() and not (folder / "MERGE_HEAD").exists() else self.find_commit("MERGE_HEAD")

    def list_index(self) -> Listing:
        return _listing(_decode(self.run("ls-files", "--stage", "-z")), id_at=1)

    def list_commit(self, commit: str) -> Listing:
        """One run reads the same few commits several times. A name may move, so only an id is remembered."""
        if (listing := self._listings.get(commit)) is None:
            listing = _listing(_decode(self.run("ls-tree", "-r", "-z", "--full-tree", commit)), id_at=2)
            if len(commit) >= 40 and not commit.strip("0123456789abcdef"):
                self._listings = dict([*list(self._listings.items())[-_EARLIER_LISTINGS:], (commit, listing)])
        return listing

    def untracked(self) -> list[str]:
        return self.names("ls-files", "--others", "--exclude-standard", "-z")

    def ignores(self, file: Path) -> bool:
        """`git check-ignore` would be the natural question, but it refuses literal paths."""
        return bool(self.attempt("ls-files", "--others", "--ignored", "--exclude-standard", "--", str(file)))

    def changes(self, *sides: str, renames: bool = True) -> list[Change]:
        """`sides` as `git diff` takes them: nothing, `--cached`, a commit, or two."""
        fields = iter(self.names(*_DIFF, "--find-renames" if renames else "--no-renames", *sides, "--"))
        found = []
        for status in fields:
            path = next(fields)
            if status[0] == "R":
                found.append(Change(path, next(fields)))
            else:
                found.append(Change(None if status == "A" else path, None if status == "D" else path))
        return found

    def blob(self, blob_id: str) -> bytes | None:
        """None when git lacks it. One process serves them all, since starting git costs more than reading."""
        with self._reading:
            if self._reader is None or self._reader[0] != os.getpid():
                self._reader = os.getpid(), self._start(("cat-file", "--batch"), None, stderr=subprocess.DEVNULL)
                weakref.finalize(self, _stop, *self._reader)
            requests, answers = (cast(IO[bytes], pipe) for pipe in (self._reader[1].stdin, self._reader[1].stdout))
            requests.write(blob_id.encode() + b"\n")
            requests.flush()
            return _next_blob(answers)

    def blobs(self, blob_ids: Sequence[str]) -> Iterator[bytes | None]:
        for start in range(0, len(blob_ids), _BLOBS_PER_CALL):
            yield from self._some_blobs(blob_ids[start : start + _BLOBS_PER_CALL])

    def _some_blobs(self, blob_ids: Sequence[str]) -> list[bytes | None]:
        if len(blob_ids) < _BLOBS_PER_CALL // 10:
            return [self.blob(blob_id) for blob_id in blob_ids]
        from tempfile import TemporaryFile

        # Through a pipe, each of git's small writes would wake this process.
        with TemporaryFile() as answers:
            requests = "\n".join(blob_ids).encode() + b"\n"
            self.run("cat-file", "--batch", "--buffer", stdin=requests, into=answers)
            answers.seek(0)
            return [_next_blob(answers) for _ in blob_ids]

    def _start(
        self,
        arguments: Sequence[str],
        environment: Mapping[str, str] | None,
        stderr: int,
        stdout: IO[bytes] | None = None,
    ) -> "subprocess.Popen[bytes]":
        try:
            return subprocess.Popen(
                ["git", "--literal-pathspecs", "--no-optional-locks", *arguments],
                cwd=self.top,
                env={**os.environ, **environment} if environment else None,
                stdin=subprocess.PIPE,
                stdout=stdout or subprocess.PIPE,
                stderr=stderr,
            )
        except FileNotFoundError:
            raise AuditError(tr("git is not on the PATH"), fix=tr("Install git.")) from None


def _decode(output: bytes) -> str:
    return output.decode("utf-8", "surrogateescape")


def _listing(output: str, id_at: int) -> Listing:
    rows = output.split("\0")[:-1]
    # Links and submodules are rare, and one search of the whole output costs less than a look at every row.
    links, submodules = (
        [row for row in rows if row.startswith(mode)] if f"{mode} " in output else []
        for mode in (_SYMLINK_MODE, _SUBMODULE_MODE)
    )
    files = [row for row in rows if not row.startswith(_SUBMODULE_MODE)] if submodules else rows
    ids = {}
    if files:
        # Every row has the same shape, so the first one tells where to cut them all.
        facts = files[0].partition("\t")[0]
        blob_id = facts.split()[id_at]
        start, path = facts.index(blob_id, len(_SYMLINK_MODE)), len(facts) + 1
        end = start + len(blob_id)
        ids = {row[path:]: row[start:end] for row in files}
    return Listing(
        ids, frozenset(row.partition("\t")[2] for row in links), tuple(row.partition("\t")[2] for row in submodules)
    )


def _next_blob(answers: IO[bytes]) -> bytes | None:
    header = answers.readline().split()
    if len(header) != 3 or not header[2].isdigit():
        return None
    data = answers.read(int(header[2]))
    answers.read(1)
    return data


def _stop(owner: int, process: "subprocess.Popen[bytes]") -> None:
    if owner == os.getpid():
        process.kill()
        process.communicate()
