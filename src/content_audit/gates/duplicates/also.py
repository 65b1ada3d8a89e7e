"""Reads what `duplicates.also` names: folders inside or outside the repository, feeds and exports."""

import os
import posixpath
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from content_audit.core.cache import Cache, content_key
from content_audit.core.messages import tr
from content_audit.formats.document import Block, FrontMatter
from content_audit.gates.base import RunContext
from content_audit.gates.duplicates.metadata import IndexedText
from content_audit.gates.duplicates.sources import TextSource, markdown_keys, markdown_text
from content_audit.repo.paths import is_markdown
from content_audit.repo.tree import Tree, blob_id
from content_audit.text.private import hidden
from content_audit.text.source import Source


def also_text_sources(run_context: RunContext, names: Sequence[str]) -> tuple[list[TextSource], list[str]]:
    """The sources, and why each name that gave none could not be compared with."""
    tree, policy, text_sources, gaps = run_context.site.tree, run_context.site.policy, [], []
    topics = policy.config.duplicates.topics
    topic_list = policy.place_of(topics) if topics else None
    for written in names:
        name = posixpath.normpath(written.replace("\\", "/"))
        place, in_tree = policy.place_of(name), not policy.is_outside(name)
        tracked = [path for path in tree.tracked() if path.startswith(f"{name}/")] if in_tree else []
        try:
            if tracked or place.is_dir():
                folder = _folder_text_source(tree, name, place, tracked)
                text_sources.append(_without(topic_list, folder, name, place) if topic_list else folder)
            else:
                data = tree.read(name) if in_tree and tree.exists(name) else place.read_bytes()
                text_sources.append(_file_text_source(run_context, name, data))
                if not text_sources[-1].keys:  # As a failed export leaves it.
                    gaps.append(tr("`{written}` has no entries", written=written))
        except FileNotFoundError:
            gaps.append(tr("`{written}` in `duplicates.also` is missing", written=written))
        except OSError as error:
            gaps.append(
                tr("`{written}` in `duplicates.also` cannot be read: {cause}", written=written, cause=error.strerror)
            )
    return text_sources, gaps


def _without(file: Path, source: TextSource, name: str, folder: Path) -> TextSource:
    """The list of topics may sit among the drafts, and is none of them."""
    file, folder = file.resolve(), folder.resolve()
    if not file.is_relative_to(folder):
        return source
    left_out = posixpath.normpath(f"{name}/{file.relative_to(folder).as_posix()}")
    return source._replace(keys={path: key for path, key in source.keys.items() if path != left_out})


def _file_text_source(run_context: RunContext, name: str, data: bytes) -> TextSource:
    if is_markdown(name):
        return TextSource(markdown_keys({name: blob_id(data)}), lambda _: [(name, markdown_text(name, data))])
    return _channel_text_source(name, data, run_context.cache)


def _channel_text_source(name: str, data: bytes, store: Cache) -> TextSource:
    """Each entry of a feed or export is a text named `file#id`. The file is parsed only when new, or to show one."""

    @cache
    def texts() -> dict[str, IndexedText]:
        from content_audit.gates.duplicates.exports import read_export

        found: dict[str, IndexedText] = {}
        for number, post in enumerate(read_export(name, data), 1):
            label = post.id if post.id and post.id not in found else f"{post.id}@{number}".lstrip("@")
            source = Source(f"{name}#{label}", hidden(post.text))
            found[label] = IndexedText(
                FrontMatter(hidden(post.title), slug=post.slug or label, tags=post.tags), _blocks(source)
            )
        return found

    def read(wanted: Sequence[str]) -> Iterator[tuple[str, IndexedText]]:
        return ((path, texts()[path.removeprefix(f"{name}#")]) for path in wanted)

    file_key = content_key(data)
    keys = store.get("channels", file_key)
    if not isinstance(keys, dict):
        keys = {label: _key(text) for label, text in texts().items()}
        store.put("channels", file_key, keys)
    return TextSource({f"{name}#{label}": key for label, key in keys.items()}, read)


def _key(text: IndexedText) -> str:
    return content_key(text.card().encode(), *(block.text for block in text.blocks))[:40]


def _blocks(source: Source) -> list[Block]:
    blocks, offset = [], 0
    for line in source.text.split("\n"):
        if line.strip():
            blocks.append(Block("paragraph", line, source, [0], [offset]))
        offset += len(line) + 1
    return blocks


def _folder_text_source(tree: Tree, name: str, folder: Path, tracked: Sequence[str]) -> TextSource:
    """What git tracks there comes from the snapshot, and the rest from the disk."""
    ids = tree.content_ids(filter(is_markdown, tracked))
    on_disk = {posixpath.normpath(f"{name}/{below}"): folder / below for below in _markdown_below(folder)}
    files = {}
    for path in on_disk.keys() - ids:
        with suppress(FileNotFoundError):  # A dangling link, or a draft that has just been moved.
            files[path] = on_disk[path].read_bytes()

    def read(wanted: Sequence[str]) -> Iterator[tuple[str, IndexedText]]:
        yield from ((path, markdown_text(path, files[path])) for path in wanted if path in files)
        if in_git := [path for path in wanted if path in ids]:
            yield from ((path, markdown_text(path, data)) for path, data in tree.read_many(in_git))

    return TextSource(markdown_keys(ids | {path: blob_id(data) for path, data in files.items()}), read)


def _markdown_below(top: Path) -> Iterator[str]:
    for folder, subfolders, names in os.walk(top, onerror=_unless_missing):
        subfolders[:] = [name for name in subfolders if not name.startswith(".") and name != "node_modules"]
        below = Path(folder).relative_to(top).as_posix()
        yield from (f"{below}/{name}" for name in names if is_markdown(name))


def _unless_missing(error: OSError) -> None:
    if not isinstance(error, FileNotFoundError):
        raise error
