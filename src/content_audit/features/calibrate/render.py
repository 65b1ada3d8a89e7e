"""What `calibrate` prints for a person."""

from collections import Counter
from collections.abc import Iterator

from content_audit.core.messages import tr
from content_audit.features.calibrate.scores import Calibration, Forecast, Score
from content_audit.reports.labels import pieces_count, plain_lines, spending
from content_audit.reports.text import table


def describe(found: Calibration) -> str:
    heads = tr("point,agreement,faults passed,false alarms,no answer")
    rows = [_row(name, score) for name, score in [*found.points.items(), ("total", found.total)]]
    sections = [[_heading(found)], table([heads.split(","), *rows]), [*_misses(found)], [*_summary(found)]]
    return "\n".join(plain_lines(section) for section in sections if section)


def describe_forecast(plan: Forecast) -> str:
    if plan.cost_usd is None:
        cost = tr("unknown, the model has no price")
    else:
        once, most = f"${plan.cost_usd:.4f}", f"${plan.cost_usd * plan.max_iter:.4f}"
        cost = tr(
            "about {once}; {most} if every piece takes all {max_iter} iterations",
            once=once,
            most=most,
            max_iter=plan.max_iter,
        )
    lines = [
        _heading(plan),
        tr(
            "Labels: {labels}. Planted faults: {faults}. Stored answers to reuse: {reused}.",
            labels=plan.labels,
            faults=plan.faults,
            reused=plan.reused,
        ),
        tr(
            "Tokens: about {input_tokens} in and {output_tokens} out, at one iteration a piece",
            input_tokens=plan.input_tokens,
            output_tokens=plan.output_tokens,
        ),
        tr("Estimated cost: {cost}", cost=cost),
        tr("Dry run: nothing was sent or spent."),
    ]
    return plain_lines(lines)


def _heading(run: Calibration | Forecast) -> str:
    name = tr("the bundled set") if run.set == "bundled" else run.set
    return tr(
        "`{generator}` on {name}: {pieces}, checklist `{checklist}`",
        generator=run.generator,
        name=name,
        pieces=pieces_count(len(run.pieces)),
        checklist=run.checklist,
    )


def _row(name: str, score: Score) -> list[str]:
    return [
        name,
        f"{score.agreed}/{score.labels} ({score.agreed * 100 // score.labels}%)",
        f"{score.faults_passed}/{score.faults}" if score.faults else "-",
        f"{score.false_alarms}/{score.labels - score.faults}" if score.labels > score.faults else "-",
        str(score.unanswered),
    ]


def _misses(found: Calibration) -> Iterator[str]:
    for piece in found.pieces:
        if piece.cause:
            yield f"{piece.path}: " + tr("no answer: ") + piece.cause
        for answer in piece.answers:
            if answer.value and not answer.label:
                yield f"{piece.path}: " + tr("passed") + f" `{answer.point}`. {answer.fault}"
        if alarms := [f"`{answer.point}`" for answer in piece.answers if answer.label and answer.value is False]:
            yield f"{piece.path}: " + tr("false alarm on ") + ", ".join(alarms)
        if piece.stopped:
            yield f"{piece.path}: " + tr("a good piece, which it would stop")
    for path, points in found.not_measured.items():
        names = ", ".join(f"`{point}`" for point in points)
        yield f"{path}: " + tr("not counted, since the model does not decide it here: {names}", names=names)


def _summary(found: Calibration) -> Iterator[str]:
    total, ends = found.total, Counter(piece.outcome for piece in found.pieces)
    open_faults = total.faults - total.faults_caught - total.faults_passed
    yield tr(
        "Planted faults: {faults}. Passed: {faults_passed}. Caught: {faults_caught}. With no answer: {open_faults}.",
        faults=total.faults,
        faults_passed=total.faults_passed,
        faults_caught=total.faults_caught,
        open_faults=open_faults,
    )
    if found.subtle and found.subtle.faults:
        caught, faults = found.subtle.faults_caught, found.subtle.faults
        yield tr("Subtle faults caught: {caught} of {faults}.", caught=caught, faults=faults)
    if good := [piece.stopped for piece in found.pieces if piece.stopped is not None]:
        yield tr("Good pieces that it would stop: {stopped} of {good}.", stopped=sum(good), good=len(good))
    yield tr(
        "Pieces answered: {answered}. Exhausted: {exhausted} (max_iter = {max_iter}).",
        answered=ends["answered"],
        exhausted=ends["exhausted"],
        max_iter=found.max_iter,
    )
    if ends["error"]:
        yield tr(
            "INCOMPLETE: {pieces} ended in an error. Run it again to ask about the rest.",
            pieces=pieces_count(ends["error"]),
        )
    if reused := sum(piece.reused for piece in found.pieces):
        yield tr("Stored answers reused: {reused}. Use --fresh to ask again.", reused=reused)
    yield from spending(found.models)
