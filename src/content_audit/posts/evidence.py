"""What a piece needs, besides an ok, before a person's ok may send it."""

from collections.abc import Sequence
from typing import NamedTuple

from content_audit.core.config.facts import FactsConfig
from content_audit.core.messages import tr
from content_audit.posts.message import body_text
from content_audit.posts.money import amount_in
from content_audit.posts.objection import Objection
from content_audit.posts.third_parties import unconfirmed
from content_audit.site.piece import Piece


class Need(NamedTuple):
    objection: Objection
    fix: str


def everything_said(piece: Piece) -> str:
    """As it is written and as it is shown, since either may hide what the other gives away."""
    written = [body_text(piece.document), *piece.meta.audit.posts.values()]
    return "\n\n".join([*written, *(block.text for block in piece.blocks)])


def missing_evidence(piece: Piece, config: FactsConfig, destinations: Sequence[str], *, audited: bool) -> list[Need]:
    """An ok is quick to give, so it does not stand in for checking what is said about others."""
    confirm = tr(
        "Have a person check each against its source and sign its dossier point with `confirmed_by`. Your own "
        "names go in `facts.names`, and your own figures take `<!-- audit-own: why -->`. Then seal it again."
    )
    needs = [Need(objection, confirm) for objection in unconfirmed(piece, config, destinations)]
    if not audited and (amount := amount_in(everything_said(piece))):
        unaudited = tr("it names a sum, `{amount}`, and no model audited it", amount=amount)
        audit = tr(
            "Name a model in `audit.generator`, commit that, and run `content-audit audit {path}`.", path=piece.path
        )
        needs.append(Need(Objection("no-model-audit", unaudited, key=amount), audit))
    return needs
