"""What a channel has published, from its feed or export. Each entry is a text named `file#id`."""

from collections.abc import Iterator, Sequence
from functools import cache

from content_audit.core.cache import Cache, content_key
from content_audit.formats.document import Block, FrontMatter
from content_audit.gates.duplicates.metadata import IndexedText
from content_audit.gates.duplicates.sources import TextSource
from content_audit.text.source import Source


def channel_text_source(name: str, data: bytes, store: Cache) -> TextSource:
    """The file is parsed only when it has changed or one of its entries is shown."""

    @cache
    def texts() -> dict[str, IndexedText]:
        from content_audit.gates.duplicates.exports import read_export

        found: dict[str, IndexedText] = {}
        for number, post in enumerate(read_export(name, data), 1):
            label = post.id if post.id and post.id not in found else f"{post.id}@{number}".lstrip("@")
            source = Source(f"{name}#{label}", post.text)
            found[label] = IndexedText(
                FrontMatter(post.title, slug=post.slug or label, tags=post.tags), _blocks(source)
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
