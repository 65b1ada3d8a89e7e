"""What `calibrate` prints for a person."""

from collections import Counter
from collections.abc import Iterator

from content_audit.core.messages import tr
from content_audit.features.calibrate.scores import Calibration, Forecast, Score
from content_audit.reports.labels import pieces_count, plain_lines, spending
from content_audit.reports.text import table


def describe(found: Calibration) -> str:
    heads = tr(
        "point,agreement,faults passed,false alarms,no answer",
        "punto,acuerdo,fallos colados,falsas alarmas,sin respuesta",
    )
    rows = [_row(name, score) for name, score in [*found.points.items(), ("total", found.total)]]
    sections = [[_heading(found)], table([heads.split(","), *rows]), [*_misses(found)], [*_summary(found)]]
    return "\n".join(plain_lines(section) for section in sections if section)


def describe_forecast(plan: Forecast) -> str:
    if plan.cost_usd is None:
        cost = tr("unknown, the model has no price", "desconocido, el modelo no tiene precio")
    else:
        once, most = f"${plan.cost_usd:.4f}", f"${plan.cost_usd * plan.max_iter:.4f}"
        cost = tr(
            f"about {once}; {most} if every piece takes all {plan.max_iter} iterations",
            f"unos {once}; {most} si cada pieza agota las {plan.max_iter} iteraciones",
        )
    lines = [
        _heading(plan),
        tr(
            f"Labels: {plan.labels}. Planted faults: {plan.faults}. Stored answers to reuse: {plan.reused}.",
            f"Etiquetas: {plan.labels}. Fallos sembrados: {plan.faults}. Respuestas reutilizables: {plan.reused}.",
        ),
        tr(
            f"Tokens: about {plan.input_tokens} in and {plan.output_tokens} out, at one iteration a piece",
            f"Tokens: unos {plan.input_tokens} de entrada y {plan.output_tokens} de salida, a una iteración por pieza",
        ),
        tr(f"Estimated cost: {cost}", f"Coste estimado: {cost}"),
        tr("Dry run: nothing was sent or spent.", "Simulacro: no se envió ni se gastó nada."),
    ]
    return plain_lines(lines)


def _heading(run: Calibration | Forecast) -> str:
    name = tr("the bundled set", "el conjunto incluido") if run.set == "bundled" else run.set
    return tr(
        f"`{run.generator}` on {name}: {pieces_count(len(run.pieces))}, checklist `{run.checklist}`",
        f"`{run.generator}` con {name}: {pieces_count(len(run.pieces))}, lista `{run.checklist}`",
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
            yield f"{piece.path}: " + tr("no answer: ", "sin respuesta: ") + piece.cause
        for answer in piece.answers:
            if answer.value and not answer.label:
                yield f"{piece.path}: " + tr("passed", "se coló") + f" `{answer.point}`. {answer.fault}"
        if alarms := [f"`{answer.point}`" for answer in piece.answers if answer.label and answer.value is False]:
            yield f"{piece.path}: " + tr("false alarm on ", "falsa alarma en ") + ", ".join(alarms)
    for path, points in found.not_measured.items():
        names = ", ".join(f"`{point}`" for point in points)
        yield f"{path}: " + tr(
            f"not counted, since the model does not decide it here: {names}",
            f"no cuenta, porque aquí no lo decide el modelo: {names}",
        )


def _summary(found: Calibration) -> Iterator[str]:
    total, ends = found.total, Counter(piece.outcome for piece in found.pieces)
    open_faults = total.faults - total.faults_caught - total.faults_passed
    yield tr(
        f"Planted faults: {total.faults}. Passed: {total.faults_passed}. Caught: {total.faults_caught}. "
        f"With no answer: {open_faults}.",
        f"Fallos sembrados: {total.faults}. Colados: {total.faults_passed}. Detectados: {total.faults_caught}. "
        f"Sin respuesta: {open_faults}.",
    )
    yield tr(
        f"Pieces answered: {ends['answered']}. Exhausted: {ends['exhausted']} (max_iter = {found.max_iter}).",
        f"Piezas respondidas: {ends['answered']}. Agotadas: {ends['exhausted']} (max_iter = {found.max_iter}).",
    )
    if ends["error"]:
        yield tr(
            f"INCOMPLETE: {pieces_count(ends['error'])} ended in an error. Run it again to ask about the rest.",
            f"INCOMPLETO: hubo un error en {pieces_count(ends['error'])}. Repite la orden para completarlo.",
        )
    if reused := sum(piece.reused for piece in found.pieces):
        yield tr(
            f"Stored answers reused: {reused}. Use --fresh to ask again.",
            f"Respuestas guardadas que se reutilizaron: {reused}. Usa --fresh para preguntar de nuevo.",
        )
    yield from spending(found.models)
