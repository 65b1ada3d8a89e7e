"""What the person typed, kept as hashes, so that an agent can quote an "ok" but not make one up."""

import hashlib
import time
import unicodedata

from content_audit.integrations.agent.marks import Conversation

_KEPT = 20
_NOT_FROM_A_PERSON = "<task-notification>"


def remember(conversation: Conversation, prompt: str) -> None:
    if not prompt.lstrip().startswith(_NOT_FROM_A_PERSON):
        earlier = conversation.read("prompts").get("typed", [])
        conversation.write("prompts", {"typed": [*earlier, [_fingerprint(prompt), time.time()]][-_KEPT:]})


def typed_at(conversation: Conversation, words: str) -> float | None:
    """When the person last sent exactly these words, as a whole message."""
    typed = conversation.read("prompts").get("typed", [])
    return max((moment for fingerprint, moment in typed if fingerprint == _fingerprint(words)), default=None)


def _fingerprint(words: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFC", words).split())
    return hashlib.sha256(spaced.encode("utf-8", "replace")).hexdigest()
