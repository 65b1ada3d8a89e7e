"""The voice guide: what the author has accepted as their voice. Nothing else about it reaches a model."""

from dataclasses import dataclass

from content_audit.core.errors import AuditError
from content_audit.formats.structured import load_toml
from content_audit.site.find_piece import find_piece
from content_audit.site.policy import Policy
from content_audit.site.site import Site
from content_audit.text.decoding import decode

GUIDE_VERSION = 1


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


def read_guide(policy: Policy) -> Guide:
    path = policy.config.voice.guide
    if path is None:
        return Guide()
    file = load_toml(decode(path, policy.read(path)))
    file.refuse_newer(GUIDE_VERSION)
    return file.build(Guide)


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
