"""Sends through Apprise, to the address that an environment variable holds."""

import logging
import os
import re
from typing import Any
from urllib.parse import unquote

from content_audit.core.errors import AuditError
from content_audit.core.extras import how_to_install
from content_audit.core.messages import tr
from content_audit.posts.plain_text import plain_text
from content_audit.publishing.delivery import Delivery
from content_audit.release.tickets import Ticket

try:
    import apprise
    from apprise.attachment import file as attachments
except ImportError:
    raise AuditError(
        tr("this command needs the `{extra}` extra", extra="apprise"),
        fix=how_to_install("apprise"),
    ) from None

_File: Any = attachments.AttachFile
_FORMATS = {"plain": "text", "markdown": "markdown", "telegram-html": "html"}
# These show an attachment's name as the picture's description.
_NAME_IS_ALT_TEXT = ("mastodon", "bluesky")


class Apprise:
    command_line = ""

    def __init__(self, variable: str) -> None:
        self.name = f"Apprise (${variable})"
        if not (address := os.environ.get(variable, "").strip()):
            raise AuditError(
                tr("the variable `{variable}` is not set", variable=variable),
                fix=tr("Put the Apprise address in it. No ticket was spent."),
            )
        logging.getLogger("apprise").propagate = False  # Its messages may quote the address.
        self._service: Any = apprise.Apprise.instantiate(address)
        if self._service is None:
            raise AuditError(
                tr("`{variable}` does not hold an address that Apprise can use", variable=variable),
                fix=tr("Try it with `apprise --dry-run`. No ticket was spent."),
            )
        # Whatever the address says: a retry may post twice, and a cut text is not the approved one.
        self._service.retry, self._service.optional = 0, False
        self._service.overflow_mode = apprise.OverflowMode.UPSTREAM

    def check(self, delivery: Delivery, ticket: Ticket) -> None:
        if delivery.post.markup not in _FORMATS:
            raise AuditError(
                tr("Apprise does not take `{markup}`", markup=delivery.post.markup),
                fix=tr("Write the post in Markdown or for `telegram-html`. No ticket was spent."),
            )
        has_files = delivery.pictures or ticket.order.attachments
        if ticket.order.copies or (has_files and not self._service.attachment_support):
            raise AuditError(
                tr("this Apprise address cannot take the post's pictures, attachments or copies"),
                fix=tr("Send it with a command. No ticket was spent."),
            )

    def send(self, delivery: Delivery, ticket: Ticket) -> str | None:
        service, text, written_in = self._service, delivery.text, _FORMATS[delivery.post.markup]
        if written_in == "markdown" and service.resolve_format(written_in) == "text":
            text, written_in = plain_text(text), "text"
        describes = str(service.service_name).lower() in _NAME_IS_ALT_TEXT
        files = [
            _File(str(file), name=(describes and picture.alt) or file.name, mimetype=picture.media_type)
            for file, picture in delivery.pictures.items()
        ]
        files += [_File(str(delivery.root / name)) for name in ticket.order.attachments]
        # A service with no place for a title would put it in the text, which is not what was approved.
        title = delivery.title if service.title_maxlen > 0 else ""
        warnings: list[str] = []
        sent = apprise.Apprise(service).notify(
            text,
            title,
            body_format=written_in,
            attach=files or None,
            log_callback=lambda entry, _: warnings.append(entry.message),
            log_level=logging.WARNING,
        )
        return None if sent else self._without_secrets(" ".join(warnings[:2])) or tr("the service did not accept it")

    def _without_secrets(self, message: str) -> str:
        """A failure goes to the log, which others may read."""
        public = self._service.url(privacy=True)
        for part in re.findall(r"[\w%.~+-]{6,}", self._service.url(privacy=False)):
            if part not in public:
                message = message.replace(part, "…").replace(unquote(part), "…")
        return message
