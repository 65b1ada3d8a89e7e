"""A post with its files written out, and what a sender must do with it."""

from pathlib import Path
from typing import NamedTuple, Protocol

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.publish_actions import Action
from content_audit.posts.pictures import PostPicture
from content_audit.posts.post import Post, post_for
from content_audit.publishing.context import PublishContext
from content_audit.release.tickets import Ticket
from content_audit.repo.tree import file_digest, lfs_oid
from content_audit.site.piece import Piece

LONGEST_SENDING_S = 15 * 60


class Delivery(NamedTuple):
    """A post with its files written out, ready to send."""

    post: Post
    text: str
    title: str
    text_file: Path
    pictures: dict[Path, PostPicture]
    root: Path


class Sender(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def command_line(self) -> str:
        """For the guard's patterns."""

    def check(self, delivery: Delivery, ticket: Ticket) -> None:
        """Raises `AuditError` for what is sure to go wrong, while the ticket is still unspent."""

    def send(self, delivery: Delivery, ticket: Ticket) -> str | None:
        """Sends once, and returns what went wrong, if anything."""


def no_sender(destination: str) -> str:
    return tr("`{destination}` has no sender", destination=destination)


def prepare(context: PublishContext, piece: Piece, destination: str, action: Action, folder: Path) -> Delivery:
    """Pictures are copied, so that what is sent is what was approved even if the file changes meanwhile."""
    post, source = post_for(piece, destination, context.policy), piece.document.source
    text, pictures = source.revealed(post.text), {}
    (folder / "text.md").write_bytes(text.encode())
    for number, picture in enumerate(() if action == "delete" else post.pictures, 1):
        data = context.workspace.site.tree.read(picture.path)
        if lfs_oid(data):
            raise AuditError(
                tr("is a Git LFS pointer, not the picture"), fix=tr("Run `git lfs pull`."), path=picture.path
            )
        if file_digest(data) != piece.files[picture.path]:
            raise AuditError(tr("{changed} changed after its ticket", changed=picture.path))
        file = folder / f"picture-{number}{Path(picture.path).suffix.lower()}"
        file.write_bytes(data)
        pictures[file] = picture
    title = source.revealed(piece.document.title)
    return Delivery(post, text, title, folder / "text.md", pictures, context.workspace.root)
