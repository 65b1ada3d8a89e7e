"""Adds the transcript of a published piece's video to the text that is compared."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial

from content_audit.core.cache import content_key
from content_audit.core.errors import AuditError
from content_audit.gates.base import RunContext
from content_audit.gates.duplicates.metadata import IndexedText
from content_audit.gates.duplicates.sources import TextSource, markdown_text
from content_audit.repo.tree import Tree


def transcripts_text_source(
    run_context: RunContext, keys: Mapping[str, str], manifests: Mapping[str, str]
) -> TextSource:
    """The pieces that have a transcript, each with its words. Both mappings are by the piece's path."""
    tree = run_context.site.tree
    names = {path: f"{found} {path}" for path, found in tree.content_ids(set(manifests.values())).items()}
    named = run_context.cache.table(
        "transcripts", content_key(str(tree.root)), names.values(), partial(_transcript_paths, tree)
    )
    transcripts = {piece: named.get(names.get(manifest, "")) or "" for piece, manifest in manifests.items()}
    ids = tree.content_ids(set(filter(None, transcripts.values())))

    def read(wanted: Sequence[str]) -> Iterator[tuple[str, IndexedText]]:
        from content_audit.formats.transcript import read_transcript

        spoken = dict(tree.read_many({transcripts[path] for path in wanted}))
        for path, data in tree.read_many(wanted):
            text, transcript = markdown_text(path, data), transcripts[path]
            # A broken transcript is an error of its own piece, which stays published for its script.
            with suppress(AuditError, KeyError):
                text = IndexedText(text.meta, (*text.blocks, *read_transcript(transcript, spoken[transcript]).blocks))
            yield path, text

    both = ((piece, path) for piece, path in transcripts.items() if path in ids)
    return TextSource(
        {piece: content_key(keys[piece], ids[path], path.rpartition(".")[2])[:40] for piece, path in both}, read
    )


def _transcript_paths(tree: Tree, names: list[str]) -> dict[str, str | None]:
    from content_audit.site.manifest import read_manifest

    by_path = {name.partition(" ")[2]: name for name in names}
    found: dict[str, str | None] = {}
    for path, data in tree.read_many(by_path):
        try:
            found[by_path[path]] = read_manifest(path, data).transcript
        except AuditError:
            found[by_path[path]] = None
    return found
