"""An approver's ok: whose it is, that it says yes, and that it is about this version."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from content_audit.core.clock import now
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.publish_actions import Action
from content_audit.lang import word_lists
from content_audit.posts.objection import Objection
from content_audit.publishing.context import NeedsPersonError, PublishContext
from content_audit.release.approve import approver_key
from content_audit.release.decision_log import Consent, Log
from content_audit.release.tickets import LIFE, Order
from content_audit.seal.keys import Signer, local_key
from content_audit.seal.trust import approver_keys
from content_audit.site.piece import Piece
from content_audit.text.folding import fold

_YES = re.compile(rf"\b{word_lists.any_of('consent.yes')}\b|(?:^|, )\W*si ?(?:[,.!]|$)|👍")
_RESERVATION = re.compile(rf"[?¿]|n't\b|\b{word_lists.any_of('consent.reservations')}\b|\bsi \w")
_QUESTION = re.compile("[?¿？؟]")
_DO_IT: dict[Action, str] = {
    "post": word_lists.any_of("consent.post_it"),
    "edit": word_lists.any_of("consent.edit_it"),
    "delete": word_lists.any_of("consent.delete_it"),
}
_CHANGE = word_lists.any_of("consent.change")
_REMOVE = word_lists.any_of("consent.remove")
# "Ok, change the title" is a yes, but not to posting.
_SOMETHING_ELSE: dict[Action, str] = {
    "post": f"{_CHANGE}|{_REMOVE}",
    "edit": _DO_IT["delete"],
    "delete": f"{_DO_IT['post']}|{_CHANGE}",
}
# Folding drops the accent, which is all that tells this yes from "if".
_ACCENTED_YES = re.compile(r"\bs(?:í|i\u0301)(?= )", re.IGNORECASE)


class OfferedOk(NamedTuple):
    """An ok as it is offered, before it is believed."""

    words: str
    by: str | None = None
    key: Path | None = None
    from_agent: bool = False
    typed: float | None = None
    """When the person sent those words to the agent, if they did."""
    from_panel: bool = False
    """The words are a button's, so they are a yes."""


def accept(ok: OfferedOk, order: Order, piece: Piece, context: PublishContext, log: Log) -> tuple[Consent, Signer]:
    """The consent to record, and the key that signs the ticket."""
    own = context.config.yes_words
    if not ok.from_panel and not is_plain_yes(ok.words, order.action, own):
        only = tr("those words are not one of `publish.yes_words` ({words})", words=", ".join(own))
        raise _not_accepted(only if own else tr("those words are not a plain yes"))
    keys = approver_keys(context.policy)
    if ok.key and not keys:
        raise AuditError(tr("`--key` is for approvers listed with a key"))
    login = None if ok.key else approver_login(ok.by, context)
    if login is None or login in keys:
        return _signed(ok, context)
    if not ok.from_agent:
        return Consent(ok.words, login, "panel" if ok.from_panel else "terminal"), local_key()
    return Consent(ok.words, login, "conversation", _typed(ok, order, piece, context, log)), local_key()


def approver_login(named: str | None, context: PublishContext) -> str:
    logins = [person.login for person in context.policy.config.approvers]
    if not logins:
        return named or context.person()
    if found := [login for login in logins if login.lower() == (named or login).lower()]:
        if len(found) == 1:
            return found[0]
        cause = tr("whose ok is it?")
    else:
        cause = tr("`{named}` is not an approver", named=named)
    raise AuditError(cause, fix=tr("Pass `--by` with one of: {logins}", logins=", ".join(logins)))


def _signed(ok: OfferedOk, context: PublishContext) -> tuple[Consent, Signer]:
    if ok.from_agent:
        raise NeedsPersonError(
            Objection("ok-not-accepted", tr("this ok must be signed with the approver's key")),
            fix=tr("They run this same command in their own terminal, adding `--key FILE`."),
        )
    login, key = approver_key(context.workspace, ok.key)
    if ok.by and ok.by.lower() != login.lower():
        raise AuditError(tr("this key is `{login}`'s, not `{approver}`'s", login=login, approver=ok.by))
    return Consent(ok.words, login, "key"), key


def _typed(ok: OfferedOk, order: Order, piece: Piece, context: PublishContext, log: Log) -> str:
    if ok.typed is None:
        raise _not_accepted(
            tr("those words are not the whole of the person's last message, or the plugin's hooks did not see it")
        )
    typed = datetime.fromtimestamp(ok.typed, UTC)
    files = (context.workspace.root / name for name in (*piece.files, *order.files))
    if now() - typed > LIFE["red"]:
        raise _not_accepted(tr("that ok is over 30 minutes old"))
    if any(file.exists() and file.stat().st_mtime > ok.typed for file in files):
        raise _not_accepted(tr("the piece or its list changed after that ok"))
    if any(decision.ok and decision.ok.typed == typed.isoformat() for decision in log.of("issued")):
        raise _not_accepted(tr("that ok has had its ticket"))
    return typed.isoformat()


def _not_accepted(why: str) -> NeedsPersonError:
    return NeedsPersonError(
        Objection("ok-not-accepted", why),
        fix=tr('Show an approver the text and its destinations, and ask for a plain "ok".'),
    )


def is_plain_yes(words: str, action: Action, own: Sequence[str] = ()) -> bool:
    """With words of the user's own, the answer must be one of them and no more: their language's "but" is not known."""
    if own:
        return not _QUESTION.search(words) and _bare(words) in map(_bare, own)
    said = fold(_ACCENTED_YES.sub("si,", words)).strip()
    if _RESERVATION.search(said) or re.search(rf"\b(?:{_SOMETHING_ELSE[action]})\b", said):
        return False
    return bool(_YES.search(said) or re.search(rf"\b(?:{_DO_IT[action]})\b", said))


def _bare(words: str) -> str:
    return " ".join(re.sub(r"[.,!¡。！]", " ", fold(words)).split())
