"""The words in which an informe says what became of each claim, and of each point's quote."""

from typing import NamedTuple

from content_audit.core.messages import Text, tr
from content_audit.core.result import PieceResult, RunResult
from content_audit.gates.facts import ClaimEntry, SourceEntry, facts_details

_STATES = {
    "traced": ("pass", Text("in the dossier")),
    "number_only": ("partial", Text("only the number was found")),
    "minor": ("partial", Text("a small number, with no point")),
    "no_claim": ("partial", Text("claims nothing")),
    "untraced": ("blocked", Text("not as the dossier has it")),
    "own": ("review", Text("the author's own")),
    "VERIFICADO": ("pass", Text("verified")),
    "AUTORREPORTADO": ("partial", Text("self-reported")),
    "INTERPRETACIÓN": ("partial", Text("interpretation")),
    "SIN FUENTE": ("blocked", Text("no source")),
    "found": ("pass", Text("found in its source")),
    "confirmed": ("pass", Text("confirmed by a person")),
    "not_checked": ("review", Text("not checked", context="a quote")),
    "absent": ("blocked", Text("not in its source")),
}


class State(NamedTuple):
    look: str
    """The status whose colour it takes."""
    name: str
    detail: str


def claim_state(claim: ClaimEntry) -> State:
    judged = claim.get("cleared_by_judge") and tr("cleared by the judge: {reason}", reason=claim.get("reason", ""))
    return _state(claim["state"], claim.get("sum"), judged or None)


def source_state(source: SourceEntry) -> State:
    read = None
    if time := source.get("time"):
        when = f"{time[:16].replace('T', ' ')} UTC"
        read = tr("read {time}, SHA-256 {hash}", time=when, hash=source.get("page_sha256", "")[:16])
    person = tr("confirmed by {name}", name=name) if (name := source.get("confirmed_by")) else None
    return _state(source["state"], read, person, source.get("reason"))


def sources_of(piece: PieceResult) -> list[SourceEntry]:
    return facts_details(piece).get("sources", [])


def unchecked_quotes(result: RunResult) -> list[str]:
    """A line for each piece that rests on quotes which nobody compared with their source."""
    states = {piece.path: [each["state"] for each in sources_of(piece)] for piece in result.pieces}
    return [
        tr("{path}: {count} of {total}", path=path, count=each.count("not_checked"), total=len(each))
        for path, each in states.items()
        if "not_checked" in each
    ]


def _state(state: str, *details: str | None) -> State:
    look, name = _STATES.get(state, ("partial", state))
    return State(look, str(name), "; ".join(filter(None, details)))
