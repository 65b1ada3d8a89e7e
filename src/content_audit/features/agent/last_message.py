"""The person's last message, kept as a hash, so that an agent can quote an "ok" but not make one up."""

import hashlib
import unicodedata

from content_audit.core.agent_lock import Conversation

_NOT_FROM_A_PERSON = "<task-notification>"


def remember(conversation: Conversation, prompt: str) -> None:
    if not prompt.lstrip().startswith(_NOT_FROM_A_PERSON):
        conversation.write("prompt", {"sha256": _fingerprint(conversation, prompt)})


def typed_at(conversation: Conversation, words: str) -> float | None:
    """When the person sent these words, if they are the whole of their last message."""
    last = conversation.read("prompt")
    return last.get("time") if last.get("sha256") == _fingerprint(conversation, words) else None


def _fingerprint(conversation: Conversation, words: str) -> str:
    spaced = " ".join([conversation.session, *unicodedata.normalize("NFC", words).split()])
    return hashlib.sha256(spaced.encode("utf-8", "replace")).hexdigest()
