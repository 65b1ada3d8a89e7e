"""Which pieces a run judges."""

import os
import posixpath
import unicodedata
from collections.abc import Mapping, Sequence
from pathlib import Path, PurePosixPath

from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.errors import AuditError
from content_audit.core.log import log
from content_audit.core.messages import tr
from content_audit.engine.broken_links import pieces_with_broken_links
from content_audit.engine.workspace import Workspace
from content_audit.repo.disk_trees import FolderTree
from content_audit.repo.paths import PICTURE_SUFFIXES, is_markdown
from content_audit.repo.tree import missing_error
from content_audit.site.find_piece import find_piece
from content_audit.site.site import MANIFEST_ENDINGS, Site
from content_audit.text.decoding import ascii_compatible


def select(workspace: Workspace, names: Sequence[str] = (), *, everything: bool = False) -> list[str]:
    if names and everything:
        raise AuditError(tr("give paths or `--all`, not both"), fix=tr("`{name}` was read as a path.", name=names[0]))
    if names:
        return named_pieces(workspace, names)
    if everything:
        return every_piece(workspace)
    changed = changed_pieces(workspace)
    linking = dict.fromkeys(pieces_with_broken_links(workspace, changed), "the change breaks a link in it")
    return sorted([*changed, *_logged(linking)])


def every_piece(workspace: Workspace) -> list[str]:
    site = workspace.site
    pieces = site.all_pieces()
    if site.policy.config.include or not pieces:
        _refuse_unlisted_folders(site)
    if not pieces and site.policy.config.include and any(map(site.policy.looks_like_content, site.tree.paths())):
        raise AuditError(
            tr("`include` matches none of the Markdown files"),
            fix=tr("Write its globs from the configuration's folder."),
            path=CONFIG_NAME,
        )
    log("selected every piece: %d", len(pieces))
    return pieces


def changed_pieces(workspace: Workspace) -> list[str]:
    """The pieces that changed, and those that name a file that changed."""
    site, touched = workspace.site, touched_files(workspace)
    why = {change.new: "it changed" for change in workspace.changes if change.new and site.is_piece(change.new)}
    for link, target in site.tree.links().items():
        if link in touched and site.is_piece(link):
            why.setdefault(link, f"it is a link to {target}, which changed")
    others = {path for path in touched if not site.is_piece(path)}
    for candidate in _candidates(site, others) - why.keys():
        if _names_any(site, candidate, others) or _named_any(workspace.previous, candidate, others):
            why[candidate] = "a file that it names changed"
    if workspace.kind == "branch":
        why = dict.fromkeys(_no_longer_context(workspace), "it is no longer context") | why
    for path in sorted(others):
        log("changed, but not a piece: %s", path)
    return _logged(dict(sorted(why.items())))


def touched_files(workspace: Workspace) -> set[str]:
    """What changed, under each name that symbolic links give it."""
    touched = {path for change in workspace.changes for path in change if path}
    links = workspace.site.tree.links()
    named = {link for link, target in links.items() if target in touched}
    if workspace.previous and not touched.isdisjoint(links):  # One link may go through another.
        before = workspace.previous.tree.links()
        named |= {link for link, target in links.items() if before.get(link) != target}
    for link, target in links.items():
        if target:
            below = workspace.site.tree.starting_with(f"{target}/") if link in touched else touched
            named.update(link + path[len(target) :] for path in below if path.startswith(f"{target}/"))
    return touched | named


def named_pieces(workspace: Workspace, names: Sequence[str]) -> list[str]:
    """Each name is a piece's path from the current folder, a folder, a file that pieces name, an id or an alias."""
    return _logged({piece: f"named by {name}" for name in names for piece in _pieces_called(workspace, name)})


def named_piece(workspace: Workspace, name: str) -> str:
    found = _pieces_called(workspace, name)
    if len(found) > 1:
        raise AuditError(
            tr("`{name}` names {count} pieces", name=name, count=len(found)),
            fix=tr("Name one, such as {found}.", found=found[0]),
        )
    return _logged({found[0]: f"named by {name}"})[0]


def _logged(why: Mapping[str, str]) -> list[str]:
    for path, reason in why.items():
        log("selected %s: %s", path, reason)
    return list(why)


def from_root(workspace: Workspace, name: str) -> str:
    """A path typed in the current folder, as a path from the root. A link to a file stays a link."""
    file = Path(name).absolute()
    file = file.resolve() if file.is_dir() else file.parent.resolve() / file.name
    try:
        return Path(os.path.relpath(file, workspace.root)).as_posix()
    except ValueError:  # Another drive.
        return file.as_posix()


def _matching(workspace: Workspace, pattern: str) -> list[str]:
    """The shells of Windows leave `*` and `?` to the program."""
    if not {"*", "?"} & set(pattern):
        return []
    from glob import glob

    names = glob(pattern.replace("[", "[[]"), recursive=True)  # noqa: PTH207 (the pattern may be absolute)
    paths = {_as_listed(workspace.site, from_root(workspace, name)) for name in names}
    return [piece for piece in workspace.site.all_pieces() if not paths.isdisjoint(_and_its_folders(piece))]


def _and_its_folders(path: str) -> list[str]:
    return [path, *map(str, PurePosixPath(path).parents)]


def _pieces_called(workspace: Workspace, name: str) -> list[str]:
    site = workspace.site
    path = _as_listed(site, from_root(workspace, name))
    if site.tree.exists(path):
        path = (not site.is_piece(path) and site.tree.links().get(path)) or path
        found = [path] if site.is_piece(path) else [p for p in _candidates(site, {path}) if _names_any(site, p, {path})]
        return sorted(found) or _refuse(workspace, name)
    below = [piece for piece in site.all_pieces() if path == "." or piece.startswith(f"{path}/")]
    if not below and (matched := _matching(workspace, name)):
        return matched
    if below or not Path(name).exists():
        return below or [find_piece(site, name)]
    if site.policy.includes(path) and Path(name).is_file():  # On the disk, but not in the index or the commit.
        raise missing_error(path)
    return _refuse(workspace, name)


def _as_listed(site: Site, path: str) -> str:
    """macOS and Windows open a file under other spellings too, and a piece under two names would repeat itself."""
    if path in site.published:
        return path
    if not site.tree.exists(path):
        return unicodedata.normalize("NFC", path)
    typed, folded = site.tree.root / path, _folded(path)
    alike = (listed for listed in site.tree.paths() if _folded(listed) == folded)
    return next((listed for listed in alike if typed.exists() and typed.samefile(site.tree.root / listed)), path)


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", path).casefold()


def _refuse_unlisted_folders(site: Site) -> None:
    """A site generator would publish what is in them, and "every piece" would not have seen it."""
    includes, links = site.policy.includes, site.tree.links()
    for folder in filter(site.policy.may_reach, site.tree.unlisted_folders()):
        inside = (name for name in FolderTree(site.tree.root / folder).paths() if includes(f"{folder}/{name}"))
        target = links.get(folder)
        if any(not (target and _is_alias(site, folder, target, name)) for name in inside):
            raise AuditError(
                tr("holds pieces that cannot be checked from here: it is a submodule, another repository or a link"),
                fix=tr(
                    "Check them where they live, and add this folder to `exclude` in {config_file}.",
                    config_file=CONFIG_NAME,
                ),
                path=folder,
            )


def _is_alias(site: Site, link: str, target: str, name: str) -> bool:
    return site.is_another_name(f"{link}/{name}", posixpath.normpath(f"{target}/{name}"))


def _refuse(workspace: Workspace, name: str) -> list[str]:
    if not Path(name).absolute().parent.resolve().is_relative_to(workspace.root) and not Path(name).is_dir():
        raise AuditError(
            tr("lies outside the root, {root}", root=workspace.root),
            fix=tr("Run it from that file's site, or pass `-C FOLDER`."),
            path=name,
        )
    raise AuditError(
        tr("is not a piece, and holds or belongs to none"),
        fix=tr(
            "A piece is a Markdown file that `include` and `exclude` in {config_file} take in, and is not context.",
            config_file=CONFIG_NAME,
        ),
        path=name,
    )


def _candidates(site: Site, files: set[str]) -> set[str]:
    """Pieces that may name one of the files: cheap, and never too few."""
    if not files:
        return set()
    everything = list(site.tree.paths())
    manifests = {path for path in everything if path.endswith(MANIFEST_ENDINGS)} | site.mentions.manifests
    files = files | {path for path, data in site.tree.read_many(manifests) if _manifest_names(path, data, files)}
    stems = {_first_stem(path) for path in files}
    # A page with a folder of its own may show any picture in it.
    stems |= {
        f"{folder}/index"
        for file in files
        if file.lower().endswith(PICTURE_SUFFIXES)
        for folder in map(str, PurePosixPath(file).parents)
    }
    siblings = (path for path in filter(is_markdown, everything) if _first_stem(path) in stems)
    return set(filter(site.is_piece, {*siblings, *site.mentions.pieces_that_may_name(files)}))


def _manifest_names(path: str, data: bytes, files: set[str]) -> bool:
    from content_audit.site.manifest import read_manifest

    # Parsing every manifest of a channel would be slow, so only those that hold a file's name are parsed.
    names = [posixpath.basename(file) for file in files]
    plain = ascii_compatible(data)
    if all(name.isascii() and name.encode() not in plain and not name.endswith(".measured.json") for name in names):
        return False
    try:
        return not files.isdisjoint(read_manifest(path, data).named)
    except AuditError:
        return False


def _first_stem(path: str) -> str:
    folder, slash, name = path.rpartition("/")
    return folder + slash + name.partition(".")[0]


def _names_any(site: Site, path: str, files: set[str]) -> bool:
    try:
        piece = site.piece(path)
    except AuditError as error:
        # Only a piece that this change may have broken: an old broken one must not stop every commit.
        return error.path in files or error.path != path or path in site.mentions.pieces_that_may_name(files)
    named = piece.media.manifest.named if piece.media else ()
    return not files.isdisjoint({*piece.files, *named, *(source.path for source in piece.context)})


def _named_any(previous: Site | None, path: str, files: set[str]) -> bool:
    return previous is not None and previous.tree.exists(path) and _names_any(previous, path, files)


def _no_longer_context(workspace: Workspace) -> set[str]:
    """A file that stops being context becomes a piece, though none of its bytes changed."""
    site, previous = workspace.site, workspace.previous
    freed = (path for path in previous.mentions.context_files if not previous.is_piece(path)) if previous else ()
    return {path for path in freed if site.is_piece(path) and site.tree.exists(path)}
