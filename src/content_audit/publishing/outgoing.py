"""The part of a piece that goes to one destination."""

from content_audit.content.document import Block, Document
from content_audit.publishing.destinations import platform_of


def own_post(document: Document, destination: str | None) -> str | None:
    """The text that `audit.posts` has for the destination's platform."""
    posts = {platform.lower(): text for platform, text in document.meta.audit.posts.items()}
    return posts.get(platform_of(destination)) if destination else None


def outgoing_text(document: Document, destination: str | None) -> str:
    post = own_post(document, destination)
    return body_text(document) if post is None else post.strip()


def body_text(document: Document) -> str:
    """As it is written, but for its comments: no gate reads them, and a platform would show them."""
    text, kept, position = document.source.text, [], document.body_start
    for comment in sorted(document.comments, key=lambda comment: comment.start):
        if comment.start >= position:
            kept.append(text[position : comment.start])
            position = comment.end
    return ("".join(kept) + text[position:]).strip()


def body_blocks(document: Document) -> list[Block]:
    """What a reader sees of the body."""
    return [block for block in document.blocks if block.kind in ("heading", "paragraph", "item", "cell")]
