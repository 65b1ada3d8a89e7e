"""What `dossier add` is asked, and what it answers."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from content_audit.site.dossier import DossierPoint, Level


@dataclass(frozen=True)
class AddRequest:
    piece: str
    """A path, an id or an alias."""
    source: str | Path | None = None
    """An address, or a file's path from the root. Only a `Path` may lie outside the repository. None: the links."""
    quote: str | None = None
    """Without it, passages are proposed."""
    cite: str | None = None
    """The address to write, when the source is a saved copy of it."""
    id: str | None = None
    speaker: str | None = None
    """With `date`: in place of what the page says of itself."""
    date: str | None = None
    level: Level | None = None


@dataclass(frozen=True)
class ProposedQuote:
    """A passage of a source that bears on the piece."""

    quote: str
    url: str | None
    date: str | None
    speaker: str | None
    supports: tuple[str, ...]
    """The piece's figures and quotations that it would trace."""
    differs_from: tuple[str, ...]
    """Those that it gives in another way."""


@dataclass(frozen=True)
class UnreadSource:
    url: str
    cause: str


@dataclass(frozen=True)
class AddResult:
    state: Literal["added", "present", "absent", "proposed"]
    """`present`: the dossier had it already. `absent`: the source does not have the quote."""
    piece: str
    dossier: str
    points: tuple[DossierPoint, ...] = ()
    """Those that were written, or were there already."""
    nearest: str | None = None
    """For an absent quote: the passage most like it."""
    proposals: tuple[ProposedQuote, ...] = ()
    unmatched: tuple[str, ...] = ()
    """The piece's untraced statistics and quotations for which no passage was found."""
    unread: tuple[UnreadSource, ...] = ()
