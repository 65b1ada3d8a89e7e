"""What a vision model is asked about an image, which answers are acceptable, and what code makes of them."""

from collections.abc import Iterator, Mapping, Sequence

from content_audit.core.messages import Text, language_name, tr
from content_audit.core.records import Json
from content_audit.core.result import FailedCheck
from content_audit.gates.audit.vague_corrections import is_placeholder, is_telling
from content_audit.llm.prompt import closed_object

LEAST_MEAN = 4
LEAST_SCORE = 3
SCALE = range(1, 6)
CRITERIA = {
    "fit": Text("fit with the piece"),
    "taste": Text("the author's taste"),
    "composition": Text("composition"),
    "originality": Text("originality"),
    "appeal": Text("appeal"),
    "clarity": Text("clarity in context, at this size"),
}
VETOES = {
    "back": Text("a person's back is the main subject"),
    "cut_face": Text("the edge cuts a face"),
    "fragment": Text("it is a fragment with no context"),
}

_ORDERS = """\
You score one image for the author of a piece of content. It is shown at the size at which the viewer will see it: \
what you cannot make out, they cannot either. Answer with one JSON object:
- `description`: what you see in it.
- `scores`: for each criterion, `reason` (what in the image earns it) and `score`, a whole number: 1 bad, 2 weak, \
3 passable, 4 good, 5 excellent.
{criteria}
- `vetoes`: for each fault, `reason` (what you see) and `present`, true or false.
{vetoes}
- `correction`: if any score is under {least} or any fault is present, what to change in the image. Otherwise "".
A program decides from your answer, so give no verdict. Write in {language}."""


def instructions() -> str:
    criteria, vetoes = ("\n".join(f"  - {key}: {text.en}" for key, text in each.items()) for each in (CRITERIA, VETOES))
    return _ORDERS.format(criteria=criteria, vetoes=vetoes, least=LEAST_MEAN, language=language_name())


def schema() -> Json:
    text = {"type": "string"}
    score = closed_object(reason=text, score={"type": "integer", "enum": list(SCALE)})
    veto = closed_object(reason=text, present={"type": "boolean"})
    return closed_object(
        description=text,
        scores=closed_object(**dict.fromkeys(CRITERIA, score)),
        vetoes=closed_object(**dict.fromkeys(VETOES, veto)),
        correction=text,
    )


def judge(answer: Json) -> tuple[Json, Sequence[FailedCheck]]:
    """The validator. Whatever else the model said, such as a mean or a verdict, is dropped."""
    failures = [*_description(answer), *_entries(answer, "scores", CRITERIA), *_entries(answer, "vetoes", VETOES)]
    if failures:
        return answer, failures
    correction = answer.get("correction")
    card: Json = {
        "description": answer["description"],
        "scores": {key: _only(answer["scores"][key], "score") for key in CRITERIA},
        "vetoes": {key: _only(answer["vetoes"][key], "present") for key in VETOES},
        "correction": " ".join(correction.split()) if isinstance(correction, str) else "",
    }
    if (vetoes_of(card) or min(scores_of(card).values()) < LEAST_MEAN) and not is_telling(card["correction"]):
        motive = tr("must say what to change in the image")
        return card, [FailedCheck("$.correction", "esquema", motive)]
    return card, []


def scores_of(card: Json) -> dict[str, int]:
    return {key: card["scores"][key]["score"] for key in CRITERIA}


def vetoes_of(card: Json) -> list[str]:
    return [key for key in VETOES if card["vetoes"][key]["present"]]


def mean_of(cards: Sequence[Json]) -> float:
    return sum(sum(scores_of(card).values()) for card in cards) / (len(cards) * len(CRITERIA))


def faults_of(cards: Mapping[str, Json]) -> list[str]:
    """Why the image is rejected, from each member's card. Empty when it passes."""
    faults = []
    for key, text in VETOES.items():
        if names := ", ".join(name for name, card in cards.items() if key in vetoes_of(card)):
            faults.append(f"{text} ({names})")
    for key, text in CRITERIA.items():
        given = ((name, scores_of(card)[key]) for name, card in cards.items())
        if low := ", ".join(f"{name}: {score}" for name, score in given if score < LEAST_SCORE):
            faults.append(tr("under {least_score} on {text} ({low})", least_score=LEAST_SCORE, text=text, low=low))
    if (mean := mean_of(list(cards.values()))) < LEAST_MEAN:
        faults.append(tr("the mean is {mean:.2f}, under {least_mean}", mean=mean, least_mean=LEAST_MEAN))
    return faults


def _description(answer: Json) -> Iterator[FailedCheck]:
    if not isinstance(seen := answer.get("description"), str) or not is_telling(seen):
        yield FailedCheck("$.description", "esquema", tr("must say what the image shows"))


def _entries(answer: Json, group: str, known: Mapping[str, Text]) -> Iterator[FailedCheck]:
    entries = answer[group] if isinstance(answer.get(group), dict) else {}
    for key in known:
        if not isinstance(entry := entries.get(key), dict):
            yield FailedCheck(f"$.{group}.{key}", "ausente", tr("is missing, or no object"))
        elif motive := _bad_score(entry) if group == "scores" else _bad_veto(entry):
            yield FailedCheck(f"$.{group}.{key}", "esquema", motive)
    for key in (key for key in entries if key not in known):
        yield FailedCheck(f"$.{group}.{key}", "campo_desconocido", tr("was not asked for"))


def _bad_score(entry: Json) -> str | None:
    if type(entry.get("score")) is not int or entry["score"] not in SCALE:
        return tr("`score` must be a whole number from 1 to 5")
    return _bad_reason(entry)


def _bad_veto(entry: Json) -> str | None:
    if not isinstance(entry.get("present"), bool):
        return tr("`present` must be true or false")
    return _bad_reason(entry) if entry["present"] else None


def _bad_reason(entry: Json) -> str | None:
    if isinstance(reason := entry.get("reason"), str) and not is_placeholder(reason):
        return None
    return tr("`reason` must say what you see")


def _only(entry: Json, value: str) -> Json:
    reason = entry.get("reason")
    return {value: entry[value], "reason": " ".join(reason.split()) if isinstance(reason, str) else ""}
