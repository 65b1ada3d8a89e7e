"""The part of a rewrite's prompt that shows the author's voice."""

from collections.abc import Sequence
from typing import TypeVar

from content_audit.llm.prompt import fence
from content_audit.site.addresses import language_of
from content_audit.site.piece import Piece
from content_audit.site.site import Site
from content_audit.site.voice_guide import GuideEntry, is_secret, read_guide

_PAIRS_SHOWN = 20
_TEXTS_SHOWN = 3
_HOW_TO_USE = """\
What follows shows the author's voice, and is no part of the piece. Write as the author does in their own texts, and \
make the kind of change that they make to a draft. Take no sentence, fact or name from it."""

E = TypeVar("E", bound=GuideEntry)


def guidance(piece: Piece, site: Site, *, confidential: bool) -> list[str]:
    """The parts of a rewrite's brief. `confidential` says that only models allowed to see secrets will read it."""
    guide, language = read_guide(site.policy), language_of(piece.path, piece.meta)

    def newest(entries: Sequence[E], most: int) -> list[E]:
        alike = (entry for entry in entries if _same_language(entry.language, language))
        return [entry for entry in alike if confidential or not is_secret(entry, site)][-most:]

    parts = [fence("a text of the author's own", own.text) for own in newest(guide.texts, _TEXTS_SHOWN)]
    if pairs := newest(guide.pairs, _PAIRS_SHOWN):
        lines = (f"Draft: {pair.before}\nAuthor: {pair.after or '(cut it)'}" for pair in pairs)
        parts.append(fence("how the author edits", "\n\n".join(lines)))
    return [_HOW_TO_USE, *parts] if parts else []


def _same_language(one: str | None, other: str | None) -> bool:
    return one is None or other is None or one.partition("-")[0] == other.partition("-")[0]
