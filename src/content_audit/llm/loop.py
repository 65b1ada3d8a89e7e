"""Asks a model, checks the answer with code, and sends the failures back, up to a limit."""

import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

from content_audit.core.messages import tr
from content_audit.core.records import Json, to_json
from content_audit.core.result import Doubt, FailedCheck
from content_audit.llm.errors import ExhaustedError, ModelError
from content_audit.llm.parsing import find_object
from content_audit.llm.prompt import Brief, Validator, fence
from content_audit.llm.providers.base import Request
from content_audit.llm.trace import Trace

_FAILURES_SHOWN = 3


class LoopResult(NamedTuple):
    document: Json
    iterations: int


class _CheckedAnswer(NamedTuple):
    answer: Json | str
    """As the model gave it: its object, or its text when that holds none."""
    document: Json
    failures: Sequence[FailedCheck]


def converge(
    send: Callable[[Request], str], brief: Brief, validate: Validator, max_iter: int, trace: Trace
) -> LoopResult:
    """Gives a document that `validate` accepted, or raises a `ModelError` that lists every iteration's failures.

    When no answer is free of failures, the last one that has only doubts is accepted: a person decides those.
    """
    doubtful: Json | None = None
    verdicts: list[Json] = []
    answers: list[Json | str] = []
    feedback = ""
    try:
        while True:
            iteration = len(verdicts) + 1
            answer, document, failures = _judge(send(Request(brief, iteration, feedback)), validate)
            status = "failed" if failures else "ok"
            verdicts.append({"iteracion": iteration, "status": status, "failed_checks": to_json(list(failures))})
            trace.document(f"iter-{iteration}.json", answer)
            trace.event("validation", **verdicts[-1])
            if not failures:
                return LoopResult(document, iteration)
            trace.document(f"iter-{iteration}.error.json", verdicts[-1])
            doubtful = document if is_acceptable(failures) else doubtful
            if answer in answers or iteration >= max_iter:
                if doubtful is not None:
                    return LoopResult(doubtful, iteration)
                raise _exhausted(iteration, failures, repeated=answer in answers)
            answers.append(answer)
            feedback = _feedback(answer, failures)
    except ModelError as error:
        error.details |= {"piece": brief.piece_id, "task": brief.task, "iterations": verdicts}
        trace.event("error", cause=error.cause)
        raise


def is_acceptable(failures: Sequence[FailedCheck]) -> bool:
    return all(isinstance(failure, Doubt) for failure in failures)


def _judge(text: str, validate: Validator) -> _CheckedAnswer:
    try:
        answer = find_object(text)
    except ValueError as error:
        fix = tr("Answer with one JSON object and nothing else.")
        return _CheckedAnswer(text.strip(), {}, [FailedCheck("$", "esquema", str(error), fix)])
    # A copy, so that the trace and the next prompt show what the model said whatever the validator does to it.
    return _CheckedAnswer(answer, *validate(json.loads(json.dumps(answer))))


def _feedback(answer: Json | str, failures: Sequence[FailedCheck]) -> str:
    previous = answer if isinstance(answer, str) else json.dumps(answer, ensure_ascii=False)
    return "\n\n".join(
        (
            "A program checked your previous answer and did not accept it.",
            fence("previous answer", previous),
            fence("failed_checks", json.dumps(to_json(list(failures)), ensure_ascii=False, indent=1)),
            "Give the whole answer again. Mend each of those failed_checks and keep the rest as it was.",
        )
    )


def _exhausted(iterations: int, failures: Sequence[FailedCheck], *, repeated: bool) -> ExhaustedError:
    shown = "; ".join(f"{failure.campo} ({failure.tipo})" for failure in failures[:_FAILURES_SHOWN])
    if (more := len(failures) - _FAILURES_SHOWN) > 0:
        shown += tr(" and {more} more", more=more)
    if repeated:
        return ExhaustedError(
            tr("the model repeated an answer that is not acceptable: {shown}", shown=shown),
            fix=tr("Use a more capable model."),
        )
    return ExhaustedError(
        tr(
            "the model's answer was still not acceptable at iteration {iterations}, the last: {shown}",
            iterations=iterations,
            shown=shown,
        ),
        fix=tr("Raise `max_iter`, or use a more capable model."),
    )
