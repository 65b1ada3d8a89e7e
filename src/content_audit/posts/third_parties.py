"""The names and figures in a piece that no confirmed dossier point holds, as the facts gate reads them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from content_audit.core.config.facts import FactsConfig
from content_audit.core.messages import tr
from content_audit.core.result import Location
from content_audit.gates.facts import CodeChecks, DossierEvidence, Prose, Speaker, is_supposed, names_outside
from content_audit.lang import word_lists
from content_audit.posts.objection import Objection
from content_audit.site.dossier import Dossier
from content_audit.site.piece import Piece
from content_audit.text.figures import Amount, Figure, Tokens
from content_audit.text.figures.tokens import word_set

# The point is there. The facts gate judges how the piece words it.
_HAS_A_POINT = (None, "rounding", "hedge", "unattributed", "number")
_HANDLE = re.compile(r"(?<![\w.@/])@(\w{2,})")
_CHANNELS = word_set(
    "bluesky discord facebook github instagram linkedin mastodon meet patreon pinterest reddit signal slack spotify "
    "substack telegram threads tiktok twitch twitter vimeo vk whatsapp youtube zoom"
)
_BEFORE_A_CHANNEL = word_lists.words("names.before_a_channel")
_LISTING = word_lists.words("names.listing") | word_set(", / &")


def unconfirmed(piece: Piece, config: FactsConfig, destinations: Sequence[str]) -> list[Objection]:
    if len(destinations) == 1:
        # The one who is written to is no third party: `Marta`, in a mail to marta@example.com.
        config = replace(config, names=(*config.names, *re.findall(r"[^\W_]+", destinations[0])))
    dossier = piece.dossier or Dossier("", (), {}, {})
    confirmed = replace(dossier, points=tuple(point for point in dossier.points if (point.confirmed_by or "").strip()))
    code_checks = CodeChecks(piece, confirmed, config)
    speakers = DossierEvidence(dossier, config, code_checks.locale).speakers
    first_places: dict[str, Location] = {}
    for text, place in (*_names(code_checks, speakers), *_figures(code_checks)):
        first_places.setdefault(text, place)
    return [
        Objection(
            "unconfirmed",
            tr(
                "{path}:{line}: no point with `confirmed_by` holds `{text}`",
                path=place.path,
                line=place.line,
                text=text,
            ),
            place,
            text,
        )
        for text, place in first_places.items()
    ]


def _names(code_checks: CodeChecks, speakers: Sequence[Speaker]) -> Iterator[tuple[str, Location]]:
    known = code_checks.evidence.vocabulary
    for passage in code_checks.passages:
        for name in names_outside(passage, passage.whole, known, speakers):
            if _is_a_channel(passage, name):
                continue
            # In Title Case, capitals do not show a name.
            if not passage.is_title_case or any(speaker.is_in(passage, name) for speaker in speakers):
                yield passage.written(name), passage.locate(name.start, name.stop)
        for handle in _HANDLE.finditer(passage.block.text):
            if not known.issuperset(word for word in Tokens(handle[1]).words if word.isalnum()):
                yield handle[0], passage.block.locate(*handle.span())


def _is_a_channel(prose: Prose, name: range) -> bool:
    """`Follow us on YouTube and Instagram` says where. `YouTube closed it` speaks of a third party."""
    listed, index = _CHANNELS | _LISTING, name.start
    while index and prose.tokens.word(index - 1) in listed:
        index -= 1
    return listed.issuperset(prose.words(name)) and index > 0 and prose.tokens.word(index - 1) in _BEFORE_A_CHANNEL


def _figures(code_checks: CodeChecks) -> Iterator[tuple[str, Location]]:
    for trace in code_checks.figures:
        claim = trace.claim
        if trace.fault in _HAS_A_POINT or code_checks.mark_of(trace):
            continue
        names_someone = any(name.sure for name in claim.passage.names_in(claim.sentence))
        is_minor = trace.fault == "minor"
        if names_someone or (_is_a_quantity(claim.figure, is_minor=is_minor) and not (is_minor and is_supposed(claim))):
            yield claim.text, claim.place


def _is_a_quantity(figure: Figure, *, is_minor: bool) -> bool:
    """With nobody named beside it, a date, an hour or a small count in words (`two fingers`) is the writer's own."""
    if not isinstance(figure, Amount) or figure.dimension == "clock":
        return False
    is_a_comparison = figure.dimension in ("percent", "points", "times")
    return not (is_minor and figure.worded) or is_a_comparison or figure.is_money
