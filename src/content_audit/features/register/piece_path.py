"""Which piece a name stands for, and where a new one goes."""

import posixpath
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.engine.selection import from_root
from content_audit.engine.workspace import Workspace
from content_audit.formats.document import FrontMatter
from content_audit.formats.front_matter import read_front_matter
from content_audit.repo.paths import PIECE_SUFFIXES, is_markdown
from content_audit.site.addresses import identity_of, language_of, normal_name
from content_audit.site.find_piece import find_piece
from content_audit.text.decoding import decode
from content_audit.text.folding import fold

_LONGEST_NAME = 100
_WINDOWS_DEVICES = r"con|prn|aux|nul|(?:com|lpt)\d"


class PiecePaths:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._site = workspace.site

    def called(self, name: str) -> set[str]:
        """The pieces that answer to an id, an alias, a slug or a file name."""
        return {path for path, names in self._names.items() if normal_name(name) in names}

    def existing(self, name: str) -> str | None:
        if is_markdown(name):
            path = from_root(self._workspace, name)
            return self._included(path) if self._site.tree.exists(path) else None
        return find_piece(self._site, name) if self.called(name) else None

    def for_new(self, name: str, profile: str | None, suffix: str | None) -> str:
        """`name` is an id, or the path that the piece should have."""
        if is_markdown(name):
            return self._free(self._included(from_root(self._workspace, name)))
        stem, policy = _file_stem(name), self._site.policy
        suffixes = (suffix, *PIECE_SUFFIXES) if suffix else PIECE_SUFFIXES
        shapes = [*(stem + ending for ending in suffixes), *(f"{stem}/index{ending}" for ending in suffixes)]
        paths = [posixpath.join(folder, shape) for folder in self._folders(profile) for shape in shapes]
        taken = [path for path in paths if policy.includes(path) and self._site.tree.contains(path)]
        if not taken:
            raise AuditError(
                tr("`include` leaves no clear place for `{name}`", name=name),
                fix=tr("Give the new piece's path in place of its id."),
            )
        wanted = profile or policy.config.audit.profile
        return self._free(next((path for path in taken if policy.profile_for(path, profile) == wanted), taken[0]))

    @cached_property
    def _names(self) -> dict[str, frozenset[str]]:
        names = {}
        for path, data in self._site.tree.read_many(self._site.all_pieces()):
            meta = FrontMatter()
            with suppress(AuditError):
                meta = read_front_matter(decode(path, data)).meta
            names[path] = identity_of(path, meta).names
        return names

    def _folders(self, profile: str | None) -> Iterator[str]:
        """The likeliest first."""
        config = self._site.policy.config
        if (here := from_root(self._workspace, ".")) != ".":
            yield here
        for override in config.overrides:
            if profile and override.audit.get("profile") == profile:
                yield from map(_fixed_part, override.paths)
        addresses = (identity_of(path, FrontMatter()).address for path in self._names)
        crowded = [folder for folder, _ in Counter(address.folder for address in addresses).most_common()]
        yield from sorted(crowded, key=lambda folder: _in_another_language(folder, config.language))
        yield from map(_fixed_part, config.include or ("content",))

    def _included(self, path: str) -> str:
        if not (self._site.tree.contains(path) and self._site.is_piece(path)):
            raise AuditError(
                tr("a file there would not be a piece"),
                fix=tr(
                    "Choose a path that `include` and `exclude` in {config_file} take in, or give only an id.",
                    config_file=CONFIG_NAME,
                ),
                path=path,
            )
        return path

    def _free(self, path: str) -> str:
        file = self._workspace.root / path
        if self._site.tree.exists(path) or file.exists() or file.is_symlink():
            raise AuditError(
                tr("another file is already there"),
                fix=tr("Choose another id. To update that file, give its path."),
                path=path,
            )
        return path


def checked_name(name: str) -> str:
    """An id or an alias. It is typed as one word of a command, so it cannot look like a path or a flag."""
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not re.fullmatch(rf"\w[^/\\]{{0,{_LONGEST_NAME}}}", name) or not name.isprintable() or not _file_stem(name):
        raise AuditError(
            tr("`{name}` cannot name a piece", name=name),
            fix=tr("Use a short name with no slashes that starts with a letter or a digit, such as `episode-2`."),
        )
    return name


def _file_stem(name: str) -> str:
    stem = "-".join(re.findall(r"\w+", fold(unicodedata.normalize("NFKC", name)).replace("ñ", "n")))
    return f"{stem}-1" if re.fullmatch(_WINDOWS_DEVICES, stem) else stem


def _fixed_part(glob: str) -> str:
    """The folder that a glob starts in. Of several choices, the first."""
    chosen = re.sub(r"\{([^{},]*),[^{}]*\}", r"\1", glob.replace("\\", "/").removeprefix("./").strip("/"))
    fixed, *wild = re.split(r"[*?\[]", chosen)
    return posixpath.dirname(fixed) if wild or is_markdown(fixed) else fixed.removesuffix(".")


def _in_another_language(folder: str, language: str) -> bool:
    return (language_of(f"{folder}/a.md", FrontMatter()) or language).partition("-")[0] != language
