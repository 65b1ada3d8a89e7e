"""The part of a piece that goes to one destination, as it was written."""

from collections.abc import Iterable

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.formats.document import Block, Document
from content_audit.posts.destinations import platform_of, spelled


def own_post(document: Document, destination: str) -> str | None:
    """The text that `audit.posts` has for the destination's platform, or for the one variant of it that it names."""
    return _texts(document).get(variant_for(document, destination))


def variant_for(document: Document, destination: str) -> str:
    """The destination's platform, or the variant of it that the piece names, such as `telegram-html`."""
    texts, platform = _texts(document), spelled(platform_of(destination))
    if platform in texts:
        return platform
    variants = {name: text for name, text in texts.items() if name.startswith(f"{platform}-")}
    if len(set(variants.values())) > 1:
        names = ", ".join(variants)
        raise AuditError(
            tr("it has several texts for `{platform}`: {names}", platform=platform, names=names),
            fix=tr("Name one of them in `--to`."),
            path=document.path,
        )
    return next(iter(variants), platform)


def _texts(document: Document) -> dict[str, str | None]:
    audit = document.meta.audit
    return dict.fromkeys(map(spelled, audit.platforms)) | {spelled(name): text for name, text in audit.posts.items()}


def outgoing_text(document: Document, destination: str) -> str:
    post = own_post(document, destination)
    return document.source.revealed(body_text(document) if post is None else post.strip())


def body_text(document: Document, edits: Iterable[tuple[int, int, str]] = ()) -> str:
    """As it is written, but for its comments: no gate reads them, and a platform would show them."""
    text, kept, position = document.source.text, [], document.body_start
    for start, end, new in sorted([*edits, *((comment.start, comment.end, "") for comment in document.comments)]):
        if start >= position:
            kept += [text[position:start], new]
            position = end
    return ("".join(kept) + text[position:]).strip()


def body_blocks(document: Document) -> list[Block]:
    """What a reader sees of the body."""
    return [block for block in document.blocks if block.kind in ("heading", "paragraph", "item", "cell")]
