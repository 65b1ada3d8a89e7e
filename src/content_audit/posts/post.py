"""A post: what one destination gets of a piece, in its own markup."""

import re
from collections.abc import Mapping
from typing import Literal, NamedTuple, TypeVar

from content_audit.core.config.publish import AppriseSender, PublishConfig
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.formats.document import Document
from content_audit.gates.text import Length, Platform, has_markdown, lengths, load_platforms, shown_text
from content_audit.posts.destinations import EMAIL, platform_of, spelled
from content_audit.posts.message import body_text, own_post, variant_for
from content_audit.posts.objection import Objection
from content_audit.posts.pictures import PostPicture, picture_spans, pictures_of
from content_audit.posts.plain_text import plain_text
from content_audit.site.piece import Piece
from content_audit.site.policy import Policy

Markup = Literal["plain", "markdown", "telegram-html", "telegram-markdownv2"]

_NEAR_MISS = 0.8
_T = TypeVar("_T")


class Post(NamedTuple):
    destination: str
    platform: Platform | None
    text: str
    """Secrets and personal numbers are masked in it: a sender gets `Source.revealed` of it."""
    markup: Markup
    pictures: tuple[PostPicture, ...]
    lengths: tuple[Length, ...] = ()

    @property
    def shown_text(self) -> str:
        """Without the marks of Telegram's own markups."""
        return shown_text(self.markup, self.text) if self.markup.startswith("telegram") else self.text

    def over_limits(self) -> list[Objection]:
        over = (length for length in self.lengths if length.limit.confirmed and length.used > length.limit.max)
        return [
            Objection(
                "platform-limit",
                tr(
                    "it has {used} {unit}, and `{destination}` takes {most} at most",
                    used=length.used,
                    unit=length.unit,
                    destination=self.destination,
                    most=length.limit.max,
                ),
            )
            for length in over
        ]


def post_for(piece: Piece, destination: str, policy: Policy) -> Post:
    document, variant = piece.document, variant_for(piece.document, destination)
    platform = platforms_for(piece.path, policy).get(variant)
    markup = _markup_of(platform)
    if (text := own_post(document, destination)) is not None:
        text, markup = text.strip(), "plain" if markup == "markdown" else markup
    elif platform is None and not isinstance(sender_for(destination, policy.config.publish), AppriseSender):
        text = body_text(document)  # It may be a site, which wants each picture in its place.
    else:
        text = _without_pictures(document)
        # A body that was written for this platform, and checked as such, goes as it stands.
        stands = variant in map(spelled, document.meta.audit.platforms) and not has_markdown(text)
        text = plain_text(text) if markup == "plain" and not stands else text
    pictures = tuple(pictures_of(piece)[: platform.pictures if platform else None])
    used = lengths(platform, document.source.revealed(text), document, is_literal=markup == "plain") if platform else ()
    return Post(destination, platform, text, markup, pictures, tuple(used))


def platforms_for(path: str, policy: Policy) -> dict[str, Platform]:
    return load_platforms(policy.config_for(path).text.platforms, policy)


def sender_for(destination: str, config: PublishConfig) -> tuple[str, ...] | AppriseSender | None:
    """A platform's command also serves its accounts, since it is told which. An Apprise address has one recipient."""
    senders = _by_destination(config.senders)
    general = senders.get(spelled(platform_of(destination)))
    return senders.get(spelled(destination)) or (general if isinstance(general, tuple) else None)


def confirmation_url(destination: str, config: PublishConfig) -> str | None:
    return _by_destination(config.confirm).get(spelled(destination))


def _by_destination(table: Mapping[str, _T]) -> dict[str, _T]:
    return {spelled(name): value for name, value in table.items()}


def refuse_near_miss(destination: str, path: str, policy: Policy) -> None:
    """Any name may be a destination, but one that is almost a known one is a typing slip."""
    from difflib import get_close_matches

    config, name = policy.config.publish, spelled(platform_of(destination))
    own = (*config.senders, *config.confirm, *config.green_platforms)
    known = {*platforms_for(path, policy), *(spelled(platform_of(one)) for one in own)} - {EMAIL}
    # `telegram-es` and `mastodon2` are names of the user's own.
    if name == EMAIL or not known.isdisjoint({name, re.split(r"[-.\d]", name)[0]}):
        return
    if near := get_close_matches(name, sorted(known), 1, _NEAR_MISS):
        raise AuditError(
            tr("there is no platform `{name}`", name=name),
            fix=tr("Did you mean `{nearest}`? If not, give it a sender under `[publish.senders]`.", nearest=near[0]),
        )


def _markup_of(platform: Platform | None) -> Markup:
    written = platform.markup if platform else "markdown"
    return "plain" if written == "linkedin" or written == "youtube" else written


def _without_pictures(document: Document) -> str:
    """The piece's own are attached. One on another site leaves its address."""
    edits = [
        (start, end, link.target if re.match(r"https?://", link.target) else "")
        for link, start, end in picture_spans(document)
    ]
    if not edits:
        return body_text(document)
    # A picture that was a link leaves one with no words.
    text = re.sub(r"\[\]\(([^()\s]+)\)", r"\1", body_text(document, edits))
    return re.sub(r"\n\s*\n", "\n\n", text)
