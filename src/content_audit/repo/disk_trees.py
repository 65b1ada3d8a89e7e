"""What is on the disk as a tree: a plain folder, or a git working tree."""

import os
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from content_audit.core.errors import AuditError
from content_audit.repo import filters
from content_audit.repo.git import Git
from content_audit.repo.git_trees import GitTree
from content_audit.repo.paths import RootPrefix, outside_error
from content_audit.repo.tree import Tree, blob_id, disk_digest, missing_error, unreadable_error

RUN_MARKDOWN = ("informe.md", "rewrite.md", "rewrite.mdx", "rewrite.markdown")
"""What a run may leave beside informe.json that would otherwise be taken for a piece."""
OWN_FOLDER = ".content-audit"
_QUICK_LOOKUPS = 40


class FolderTree(Tree):
    def __init__(self, root: Path, top: Path | None = None) -> None:
        self.root = root
        self._folder = str(root)
        self._top = top or root
        self._frame = RootPrefix.between(self._top, root)
        self._real_folders: dict[str, str] = {}
        self._asked: Counter[str] = Counter()
        self._listings: dict[str, set[str]] = {}

    @cached_property
    def _files(self) -> list[str]:
        found = []
        for folder, subfolders, names in os.walk(self.root):
            subfolders[:] = filter(_is_walked, subfolders)
            prefix = RootPrefix.between(self.root, Path(folder)).prefix
            links = (name for name in subfolders if Path(folder, name).is_symlink())
            found += [prefix + name for name in (*names, *links)]
        return _without_run_folders(found)

    def paths(self) -> Iterable[str]:
        return self._files

    def tracked(self) -> Iterable[str]:
        return self._files

    def links(self) -> dict[str, str | None]:
        return self._links_among(self._files)

    def exists(self, path: str) -> bool:
        return self._is_file(path)

    def existing(self, folder: str, names: Sequence[str]) -> list[str]:
        """Where many are asked for, listing the folder once is quicker than asking the disk for each."""
        self._asked[folder] += len(names)
        if folder not in self._listings and self._asked[folder] > _QUICK_LOOKUPS:
            with suppress(OSError, ValueError):
                self._listings[folder] = set(map(_in_any_spelling, os.listdir(self.root / folder)))  # noqa: PTH208
        if (listed := self._listings.get(folder)) is not None:
            names = [n for n in names if _in_any_spelling(n.partition("/")[0]) in listed or self._left_out(folder + n)]
        return super().existing(folder, names)

    def _left_out(self, path: str) -> bool:
        return False

    def unlisted_folders(self) -> Iterable[str]:
        return [link for link in self.links() if os.path.isdir(self.root / link)]  # noqa: PTH112

    def contains(self, path: str) -> bool:
        return self._follow(path) is not None

    def read(self, path: str) -> bytes:
        try:
            with open(self._inside(path), "rb", buffering=0) as file:  # noqa: PTH123
                return file.readall()
        except OSError as error:
            raise unreadable_error(path, error) from None

    def sha256(self, path: str) -> str:
        try:
            return disk_digest(Path(self._inside(path)))
        except OSError as error:
            raise unreadable_error(path, error) from None

    def content_ids(self, paths: Iterable[str]) -> dict[str, str]:
        return {path: blob_id(data) for path, data in self.read_many(paths)}

    def on_disk(self, path: str) -> Path | None:
        return self.root / path if self._is_file(path) else None

    def _is_file(self, path: str) -> bool:
        # Asked several times a piece, and pathlib costs more than the disk. Nor does this raise on an absurd name.
        return os.path.isfile(os.path.join(self._folder, path))  # noqa: PTH113, PTH118

    def _inside(self, path: str) -> str:
        if not self.contains(path):
            raise outside_error(path, path)
        if not self._is_file(path):
            raise missing_error(path)
        return os.path.join(self._folder, path)  # noqa: PTH118

    def _follow(self, path: str) -> str | None:
        """The path from the top once links are followed, or None when it leaves the repository."""
        if (inside := self._frame.to_top(path)) is None:
            return None
        folder, _, name = path.rpartition("/")
        if folder not in self._real_folders:
            self._real_folders[folder] = os.path.realpath(self.root / folder).removesuffix(os.sep) + os.sep
        real, top = self._real_folders[folder] + name, str(self._top).removesuffix(os.sep) + os.sep
        if name in (".", "..") or os.path.islink(real):  # noqa: PTH114
            real = os.path.realpath(real)
        if real == top + inside:
            return inside
        return RootPrefix("").to_top(real[len(top) :].replace(os.sep, "/")) if real.startswith(top) else None

    def _links_among(self, paths: Iterable[str]) -> dict[str, str | None]:
        targets = {path: self._follow(path) for path in paths if (self.root / path).is_symlink()}
        return {link: target and self._frame.from_top(target) for link, target in targets.items()}


class WorkTree(FolderTree):
    """The disk, with git's word for what is tracked and for what has not changed."""

    def __init__(self, git: Git, root: Path) -> None:
        super().__init__(root, git.top)
        self._git = git
        self._index = GitTree(git, root)

    @cached_property
    def _changed(self) -> dict[str, bool]:
        """For each file that differs from the index, whether it is still there."""
        changes = self._git.changes(renames=False)
        return {self._frame.from_top(old or new or ""): new is not None for old, new in changes}

    @cached_property
    def untracked(self) -> list[str]:
        return _without_run_folders(list(self._frame.below_root(sorted(self._untracked_from_top))))

    @cached_property
    def _untracked_from_top(self) -> set[str]:
        return set(self._git.untracked())

    @cached_property
    def _tracked(self) -> list[str]:
        return [path for path in self._index.tracked() if self._changed.get(path, True)]

    def paths(self) -> Iterable[str]:
        return self._tracked + self.untracked

    def tracked(self) -> Iterable[str]:
        return self._tracked

    def links(self) -> dict[str, str | None]:
        return self._links_among([*self._index.links(), *self._changed, *self.untracked])

    def exists(self, path: str) -> bool:
        return super().exists(path) or self._left_out(path)

    def carries(self, path: str) -> bool:
        return super().carries(path) and (self._index.exists(path) or self._follow(path) in self._untracked_from_top)

    def unlisted_folders(self) -> Iterable[str]:
        nested = (path.removesuffix("/") for path in self.untracked if path.endswith("/"))
        return [*super().unlisted_folders(), *self._index.submodules(), *nested]

    def read(self, path: str) -> bytes:
        try:
            return super().read(path)
        except AuditError:
            if not self._left_out(path):
                raise
            return self._index.read(path)

    def sha256(self, path: str) -> str:
        return self._index.sha256(path) if self._left_out(path) else super().sha256(path)

    def content_ids(self, paths: Iterable[str]) -> dict[str, str]:
        wanted, links = list(paths), self._index.links()
        known = self._index.content_ids(path for path in wanted if path not in self._changed and path not in links)
        return known | super().content_ids(path for path in wanted if path not in known)

    def unfiltered(self, path: str, data: bytes) -> bytes:
        """A checkout that lacks the filter has the encoded text."""
        if filters.looks_encoded(data) and (name := filters.filter_of(self._git, self._frame.prefix + path)):
            raise filters.encoded_error(path, name)
        return data

    def _left_out(self, path: str) -> bool:
        """Tracked and unchanged, yet not on the disk: a sparse checkout."""
        unchanged = self._index.exists(path) and path not in self._changed
        return unchanged and not self._is_file(path) and path not in self._index.links()


def _in_any_spelling(name: str) -> str:
    """Some disks ignore case, and how an accent is written."""
    return unicodedata.normalize("NFC", name).casefold()


def _is_walked(folder: str) -> bool:
    return folder == OWN_FOLDER or not (folder.startswith(".") or folder == "node_modules")


def _without_run_folders(paths: list[str]) -> list[str]:
    """What `--out` left inside the tree is not content."""
    folders = [path.removesuffix("informe.json") for path in paths if f"/{path}".endswith("/informe.json")]
    left = {folder + name for folder in folders for name in RUN_MARKDOWN}
    return [path for path in paths if path not in left]
