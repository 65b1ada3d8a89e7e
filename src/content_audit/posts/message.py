"""The part of a piece that goes to one destination."""

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.formats.document import Block, Document
from content_audit.posts.destinations import platform_of


def own_post(document: Document, destination: str) -> str | None:
    """The text that `audit.posts` has for the destination's platform, or for the one variant of it that it names."""
    audit, platform = document.meta.audit, _spelled(platform_of(destination))
    texts = dict.fromkeys(map(_spelled, audit.platforms)) | {_spelled(name): text for name, text in audit.posts.items()}
    if platform in texts:
        return texts[platform]
    variants = {name: text for name, text in texts.items() if name.startswith(f"{platform}-")}
    if len(set(variants.values())) > 1:
        names = ", ".join(variants)
        raise AuditError(
            tr("it has several texts for `{platform}`: {names}", platform=platform, names=names),
            fix=tr("Name one of them in `--to`."),
            path=document.path,
        )
    return next(iter(variants.values()), None)


def _spelled(platform: str) -> str:
    name = platform.strip().lower().replace("_", "-")
    return "x" if name == "twitter" else name


def outgoing_text(document: Document, destination: str) -> str:
    post = own_post(document, destination)
    return document.source.revealed(body_text(document) if post is None else post.strip())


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
