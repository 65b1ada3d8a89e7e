"""The report of `voice`, for a person."""

from collections.abc import Iterator, Sequence

from content_audit.core.messages import Text, tr, tr_plural
from content_audit.features.voice.drafts import State
from content_audit.features.voice.proposals import Proposal, SentenceEdit
from content_audit.features.voice.report import MEASURED, GuideSummary, Survival, VoiceReport
from content_audit.formats.document import GAP

_EXAMPLES = 2
_PROPOSALS = 10
_STATES: dict[State, Text] = {
    "untouched": Text("published as drafted"),
    "no-draft": Text("no edited draft in history"),
    "in-progress": Text("still a draft"),
    "unreadable": Text("cannot be read"),
}


def overview(report: VoiceReport, *, everything: bool) -> Iterator[str]:
    if shown := [piece for piece in report.pieces if everything or piece.in_mean]:
        yield tr("Words of each first draft that survived")
        yield from (f"  {_row(piece)}" for piece in shown)
        yield ""
    yield _mean(report)
    states = [piece.state for piece in report.pieces if piece.state not in MEASURED]
    if left_out := "; ".join(f"{states.count(state)} {_STATES[state]}" for state in dict.fromkeys(states)):
        yield tr("Not in the mean: {left_out}.", left_out=left_out)
    yield from _proposals(report.proposals, len(report.proposals) if everything else _PROPOSALS)
    yield from _guide(report.guide)


def pairs_of(pieces: Sequence[Survival]) -> Iterator[str]:
    for piece in pieces:
        yield _row(piece)
        for pair in piece.pairs:
            yield from _pair(pair, f"  {pair.id}  ")
        yield ""
    if any(piece.pairs for piece in pieces):
        yield tr("To have a pair guide rewrites: content-audit voice accept ID")


def edit_of(proposal: Proposal) -> str:
    if proposal.use is None:
        return tr('cut "{phrase}"', phrase=proposal.phrase)
    return tr('"{phrase}" → "{use}"', phrase=proposal.phrase, use=proposal.use)


def _row(piece: Survival) -> str:
    share, words = ("", "") if piece.percent is None else (f"{piece.percent:.1f}%", f"{piece.kept}/{piece.words}")
    note = f"  ({_STATES[piece.state]})" if piece.state in _STATES else ""
    return f"{piece.drafted}  {share:>6}  {words:>9}  {piece.path}{note}"


def _mean(report: VoiceReport) -> str:
    if report.mean is None:
        return tr("Nothing to measure yet. Commit each first draft before you edit it.")
    number, mean, target = sum(piece.in_mean for piece in report.pieces), f"{report.mean:.1f}%", f"{report.target:g}%"
    standing = tr("meets") if report.meets_target else tr("is below")
    return tr(
        "Mean of the last {number}: {mean}, which {standing} the target of {target}.",
        number=number,
        mean=mean,
        standing=standing,
        target=target,
    )


def _proposals(proposals: Sequence[Proposal], most: int) -> Iterator[str]:
    if not proposals:
        return
    yield ""
    yield tr("Proposed `discouraged` entries")
    for proposal in proposals[:most]:
        yield f"  {proposal.id}  {edit_of(proposal)}, " + tr("{times} times", times=proposal.times)
        for pair in proposal.pairs[:_EXAMPLES]:
            yield from _pair(pair, " " * (len(proposal.id) + 4))
    if (more := len(proposals) - most) > 0:
        yield tr("  And {more} more: pass --all.", more=more)
    yield tr("Decide with `content-audit voice accept ID` or `content-audit voice reject ID`.")


def _pair(pair: SentenceEdit, margin: str) -> Iterator[str]:
    yield f"{margin}- {pair.before}".replace(GAP, "…")
    yield f"{' ' * len(margin)}+ {pair.after or tr('(cut)')}".replace(GAP, "…")


def _guide(guide: GuideSummary) -> Iterator[str]:
    if guide.path is None:
        return
    pairs = tr_plural("{count} pair", "{count} pairs", count=guide.pairs)
    texts = tr_plural("{count} text", "{count} texts", count=guide.texts)
    yield ""
    yield tr("{path} guides rewrites with {pairs} and {texts}.", path=guide.path, pairs=pairs, texts=texts)
    if names := ", ".join(guide.withheld):
        yield tr(
            "These guide only confidential pieces, since their own piece is confidential or gone: {names}.", names=names
        )
