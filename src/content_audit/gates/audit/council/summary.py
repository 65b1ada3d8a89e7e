"""Asks one model to sum up the council's answers. The summary is shown and never interpreted."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from content_audit.core.messages import language_name, tr
from content_audit.core.records import Json
from content_audit.core.result import AcceptedAnswer, FailedCheck, Finding, Location
from content_audit.gates.audit import rules
from content_audit.gates.audit.council.poll import Poll, absence, label_of
from content_audit.gates.audit.model_audit import ModelAudit
from content_audit.llm.errors import ModelError
from content_audit.llm.prompt import Brief, closed_object, fence

_SHORTEST, _LONGEST = 40, 1200
_ORDERS = """\
You chair a council whose members have each audited one piece of content. Summarise their opinions for the author, in \
{language}: what they agree on, where they differ and on what evidence. A program has already decided the verdict \
from their votes, so give none, and add no opinion of your own. Answer with one JSON object whose `summary` is plain \
text of {longest} characters at most."""


class Summary(NamedTuple):
    details: Json
    findings: Sequence[Finding] = ()
    answers: Sequence[AcceptedAnswer] = ()


def summarise(whole: ModelAudit, poll: Poll, votes: Json) -> Summary:
    """A chair that fails is reported, and that changes no verdict either."""
    job, name = whole.job, whole.job.config.council.chair
    if name is None:
        return Summary({})
    analyses = {label_of(opinion.member): opinion.answer.document["analisis"] for opinion in poll.opinions}
    questions = {point.id: str(point.question) for point in whole.open}
    parts = {"questions": questions, "analyses": analyses, "votes": votes}
    brief = Brief(
        task="council:chair",
        piece_id=job.piece.id,
        digest=job.piece.digest,
        confidential=whole.confidential,
        instructions=_ORDERS.format(language=language_name(), longest=_LONGEST),
        material="\n\n".join(fence(label, json.dumps(part, ensure_ascii=False)) for label, part in parts.items()),
        schema=closed_object(summary={"type": "string"}),
        profile=job.profile,
        expected_tokens=_LONGEST // 3,
    )
    try:
        answer = whole.run_context.models().ask(name, brief, _judge, max_iter=whole.max_iter)
    except ModelError as error:
        who = tr("{name} (chair)", name=name)
        return Summary({"chair": {"absent": error.cause}}, [absence(job, who, error)])
    text = answer.document["summary"]
    finding = rules.COUNCIL_SUMMARY.at(Location(job.piece.path), chair=answer.model, summary=text)
    return Summary({"chair": {"model": answer.model, "summary": text}}, [finding], [answer])


def _judge(answer: Json) -> tuple[Json, Sequence[FailedCheck]]:
    given = answer.get("summary")
    text = " ".join(given.split()) if isinstance(given, str) else ""
    if _SHORTEST <= len(text) <= _LONGEST:
        return {"summary": text}, []
    motive = tr("must be text of {shortest} to {longest} characters", shortest=_SHORTEST, longest=_LONGEST)
    return answer, [FailedCheck("$.summary", "esquema", motive)]
