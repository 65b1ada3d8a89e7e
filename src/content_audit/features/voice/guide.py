"""The guide: what the author has accepted as their voice. Nothing else about it reaches a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from content_audit.core.errors import AuditError
from content_audit.formats.structured import load_toml
from content_audit.llm.prompt import fence
from content_audit.site.addresses import find_piece, language_of
from content_audit.site.piece import Piece
from content_audit.site.policy import Policy
from content_audit.site.site import Site
from content_audit.text.decoding import decode

GUIDE_VERSION = 1

_PAIRS_SHOWN = 20
_TEXTS_SHOWN = 3
_HOW_TO_USE = """\
What follows shows the author's voice, and is no part of the piece. Write as the author does in their own texts, and \
make the kind of change that they make to a draft. Take no sentence, fact or name from it."""


@dataclass(frozen=True, kw_only=True)
class GuideEntry:
    id: str
    piece: str | None = None
    """The path of the piece that it comes from. Absent for a file from elsewhere."""
    piece_id: str | None = None
    """Finds that piece after a move."""
    language: str | None = None
    confidential: bool = False


@dataclass(frozen=True, kw_only=True)
class AcceptedPair(GuideEntry):
    before: str
    after: str = ""
    """Empty when the sentence was cut."""


@dataclass(frozen=True, kw_only=True)
class OwnText(GuideEntry):
    text: str
    """As it stood when the author confirmed it, so that no later rewrite passes for their own."""


@dataclass(frozen=True)
class Guide:
    """What the file at `voice.guide` holds. The newest entries come last."""

    version: int = GUIDE_VERSION
    """The version of this file's format."""
    rejected: tuple[str, ...] = ()
    """Ids of the proposals that are not to be made again."""
    pairs: tuple[AcceptedPair, ...] = ()
    texts: tuple[OwnText, ...] = ()


E = TypeVar("E", bound=GuideEntry)


def read_guide(policy: Policy) -> Guide:
    path = policy.config.voice.guide
    if path is None:
        return Guide()
    file = load_toml(decode(path, policy.read(path)))
    file.refuse_newer(GUIDE_VERSION)
    return file.build(Guide)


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


def is_secret(entry: GuideEntry, site: Site) -> bool:
    """Its piece may have been marked since. One that cannot be found or read may be marked too."""
    if entry.confidential or entry.piece is None:
        return entry.confidential
    try:
        path = entry.piece if site.tree.exists(entry.piece) else find_piece(site, entry.piece_id or entry.piece)
    except AuditError:
        return True
    document = site.document(path)
    return document.problem is not None or document.meta.audit.confidential


def _same_language(one: str | None, other: str | None) -> bool:
    return one is None or other is None or one.partition("-")[0] == other.partition("-")[0]
