"""The folder in which a linter runs. It holds the pieces as judged and the policy's files, and nothing else."""

import os
import re
import shutil
from pathlib import Path

from content_audit.core.config.linters import LinterConfig
from content_audit.repo.git import Git
from content_audit.repo.paths import RootPrefix, glob_matcher
from content_audit.site.linter_files import LinterFiles, path_in
from content_audit.site.policy import Policy

# Linters take such characters for a glob, an option or an address, and would skip the file in silence.
_NOT_PLAIN = re.compile(r"[^\w./ -]|(?<![^/])[- ]")


class LinterFolder:
    def __init__(self, top: Path, name: str, linter: LinterConfig, policy: Policy) -> None:
        self._linter, self._tree = linter, policy.tree
        self._git = Git.find(policy.tree.root)
        self._frame = RootPrefix.between(self._git.top, policy.tree.root) if self._git else RootPrefix("")
        self.root = top.resolve() / self._frame.prefix
        self.root.mkdir(parents=True, exist_ok=True)
        files = LinterFiles(name, linter, policy.tree)
        self._own = set(files.paths)
        for path, data in self._tree.read_many(files.paths):
            self._write(path, data).chmod(0o700)
        for path in self._untracked(files.globs):
            self._write(path, (self._tree.root / path).read_bytes())
        self._taken = {path.casefold() for path in self._own}

    def command(self) -> list[str] | None:
        """None when the program is not installed."""
        program = self._program(self._linter.command[0])
        return [program, *map(self._argument, self._linter.command[1:])] if program else None

    def add_piece(self, path: str, text: str) -> str:
        """Gives the path to append to the command: its own where that is safe, so that settings by path apply."""
        name = _NOT_PLAIN.sub("_", path)
        folder, slash, last = name.rpartition("/")
        # Harper reports only the last part of a path.
        if self._linter.format == "harper" or name.casefold() in self._taken:
            name = f"{folder}{slash}{len(self._taken)}-{last}"
        self._taken.add(name.casefold())
        self._write(name, text.encode("utf-8", "replace"))
        return name

    def _write(self, path: str, data: bytes) -> Path:
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
        return file

    def _argument(self, argument: str) -> str:
        """A path into the repository leads to the copy here. One that git does not track stays where it is."""
        if not (found := path_in(argument, self._tree.root)):
            return argument
        option, path = found
        if not (self.root / path).exists() and self._is_installed(self._tree.root / path):
            return f"{option}{self._tree.root / path}"
        return f"{option}{self.root / path}" if Path(argument[len(option) :]).is_absolute() else argument

    def _program(self, name: str) -> str | None:
        if Path(name).name == name:
            # A relative folder on the PATH would be one of the repository's.
            folders = [folder for folder in os.get_exec_path() if Path(folder).is_absolute()]
            places = filter(None, (shutil.which(str(Path(folder, name))) for folder in folders))
            return next((place for place in places if self._is_installed(Path(place))), None)
        if (found := path_in(name, self._tree.root)) and found[1] in self._own:
            return str(self.root / found[1])
        program = shutil.which(str(self._tree.root / name))
        return program if program and self._is_installed(Path(program)) else None

    def _is_installed(self, file: Path) -> bool:
        """It is there, and no commit put it there, nor a link that leads to it."""
        if not os.path.isfile(file):  # noqa: PTH113
            return False
        if not (git := self._git):
            return True
        steps = {file.resolve(), *(step for step in (file, *file.parents) if step == file or step.is_symlink())}
        inside = [str(step) for step in steps if step.is_relative_to(git.top) and step != git.top]
        return not any(git.attempt("ls-files", "--", step) != "" for step in inside)

    def _untracked(self, globs: tuple[str, ...]) -> list[str]:
        """What was installed on this machine, and git ignores. No pull request can have put it there."""
        if not (self._git and globs):
            return []
        starts = [self._frame.to_top(re.split(r"[^/]*[*?\[{]", glob)[0] or ".") for glob in globs]
        found = self._git.names(
            "ls-files", "--others", "--ignored", "--exclude-standard", "-z", "--", *filter(None, starts)
        )
        paths = filter(glob_matcher(globs), map(self._frame.from_top, found))
        return [path for path in paths if path not in self._own and (self._tree.root / path).is_file()]
