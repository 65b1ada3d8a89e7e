"""The files that configure a linter. They are part of the policy, and the only ones besides the pieces that it sees."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from content_audit.core.config.linters import LinterConfig
from content_audit.repo.paths import glob_matcher, is_markdown, resolve
from content_audit.repo.tree import Tree
from content_audit.text.decoding import decode

_SETTINGS_ENDINGS = "ini|toml|ya?ml|jsonc?"
_STYLES_PATH = r"(?m)^[ \t]*StylesPath[ \t]*[=:][ \t]*[\"']?([^\"'\n]*?)[\"']?[ \t]*(?: [#;].*)?$"


def names_of(name: str, linter: LinterConfig) -> list[str]:
    """What its own files and comments start with: `markdownlint`, for `node_modules/.bin/markdownlint-cli2`."""
    program = re.split(r"[\\/]", linter.command[0])[-1]
    words = (re.split(r"[-_.]", word.lower())[0] for word in (name, program, linter.format))
    return [word for word in dict.fromkeys(words) if len(word) > 2]


def path_in(argument: str, root: Path) -> tuple[str, str] | None:
    """An argument as the option before its `=`, if any, and a path from the root. None for a path elsewhere."""
    option = found[0] if (found := re.match(r"--?[\w-]+=", argument)) else ""
    value = argument[len(option) :]
    if Path(value).is_absolute():
        # The last part stays as it is: were it a link, the change under judgement could say where it leads.
        places = (Path(value), Path(value).parent.resolve() / Path(value).name)
        value = next((place.relative_to(root).as_posix() for place in places if place.is_relative_to(root)), "")
    return (option, posixpath.normpath(value.replace("\\", "/"))) if value and not value.startswith("-") else None


class LinterFiles:
    def __init__(self, name: str, linter: LinterConfig, tree: Tree) -> None:
        self._tree = tree
        own = "|".join(map(re.escape, names_of(name, linter))) or "(?!)"
        is_settings = re.compile(rf"(?:\A|/)(?:[._](?:{own})[^/]*|(?:{own})\.(?:config\.\w+|{_SETTINGS_ENDINGS}))\Z")
        listed = list(tree.paths())
        named = [found[1] for argument in linter.command if (found := path_in(argument, tree.root))]
        files = {path for path in listed if is_settings.search(path) and not is_markdown(path)}
        files.update(filter(self._is_file, [*named, *linter.files]))
        folders = (path for path in named[1:] if path != "." and tree.starting_with(f"{path}/"))
        self.globs = (*linter.files, *folders, *self._vale_styles(files))
        """Where it may also have files that git does not track, such as the packages of `vale sync`."""
        self.paths = sorted(files.union(filter(glob_matcher(self.globs), listed) if self.globs else ()))

    def _is_file(self, path: str) -> bool:
        return self._tree.contains(path) and self._tree.exists(path)

    def _vale_styles(self, files: set[str]) -> Iterator[str]:
        for path in sorted(files):
            if path.endswith(".ini"):
                text = decode(path, self._tree.read(path)).text
                yield from (resolve(folder, path) for folder in re.findall(_STYLES_PATH, text))
