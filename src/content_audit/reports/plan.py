"""What `audit --dry-run` prints for a person."""

from content_audit.core.messages import Text, tr
from content_audit.gates.audit import Plan, PlannedMaterial, PlannedPoint
from content_audit.llm.models import Estimate
from content_audit.reports.labels import plain

_KINDS = {
    "title": Text("title", "título"),
    "piece": Text("piece", "pieza"),
    "transcript": Text("transcript", "transcripción"),
    "context": Text("context", "contexto"),
    "thumbnail": Text("thumbnail", "miniatura"),
    "frame": Text("frame", "fotograma"),
}


def describe(plan: Plan) -> str:
    width = max(len(point.id) for point in plan.points)
    calls = [line for call in (plan.call, *(plan.council or ())) if call for line in _call(call)]
    lines = [
        f"{plan.path} ({plan.profile}, {plan.mode})",
        "",
        tr(f"Points ({len(plan.points)})", f"Puntos ({len(plan.points)})"),
        *(f"  {point.id:<{width}}  {_decider(point)}" for point in plan.points),
        *(f"  {why}" for why in dict.fromkeys(point.not_judged for point in plan.points) if why),
        "",
        "Material",
        *map(_material, plan.material),
        "",
        *(calls or [tr("No model would be asked.", "No se consultaría a ningún modelo.")]),
    ]
    if chair := plan.chair:
        lines.append(tr(f"Not counted: the chair, `{chair}`.", f"Sin contar: la presidencia, `{chair}`."))
    if judge := plan.facts_judge:
        lines.append(tr(f"Not counted: the facts judge, `{judge}`.", f"Sin contar: el juez de hechos, `{judge}`."))
    if narrowed := plan.narrowed:
        lines.append(tr(f"It would be sealed as partial: {narrowed}.", f"Se sellaría como parcial: {narrowed}."))
    lines.append(tr("Dry run: nothing was sent, spent or sealed.", "Simulacro: no se envió, gastó ni selló nada."))
    return "".join(f"{plain(line)}\n" for line in lines)


def _decider(point: PlannedPoint) -> str:
    if point.decided_by == "model":
        return tr("for the model", "para el modelo")
    if point.decided_by is None:
        return tr("not judged", "sin juzgar")
    value = tr("true", "cierto") if point.value else tr("false", "falso")
    return value + (
        tr(", by a gate", ", por un control") if point.decided_by == "gate" else tr(", by code", ", por código")
    )


def _material(part: PlannedMaterial) -> str:
    size = "" if part.words is None else tr(f" ({part.words} words)", f" ({part.words} palabras)")
    return f"  {_KINDS[part.kind]}: {part.name}{size}"


def _call(call: Estimate) -> list[str]:
    model = f"{call.name} ({', '.join(filter(None, (call.provider, call.model)))})"
    if call.reused:
        cost = tr("none, an earlier answer stands", "ninguno, sirve una respuesta anterior")
    elif call.cost_usd is None:
        cost = tr("unknown, the model has no price", "desconocido, el modelo no tiene precio")
    else:
        once, most = f"${call.cost_usd:.4f}", f"${call.cost_usd * call.max_iter:.4f}"
        cost = tr(
            f"about {once} an iteration; {most} if it takes all {call.max_iter}",
            f"unos {once} por iteración; {most} si agota las {call.max_iter}",
        )
    return [
        tr(f"Model: {model}", f"Modelo: {model}"),
        tr(
            f"Tokens: about {call.input_tokens} in and {call.output_tokens} out, an iteration",
            f"Tokens: unos {call.input_tokens} de entrada y {call.output_tokens} de salida, por iteración",
        ),
        tr(f"Estimated cost: {cost}", f"Coste estimado: {cost}"),
    ]
