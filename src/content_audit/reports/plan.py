"""What `audit --dry-run` prints for a person."""

from content_audit.core.messages import Text, tr
from content_audit.gates.audit import Plan, PlannedMaterial, PlannedPoint
from content_audit.llm.models import Estimate
from content_audit.reports.labels import plain

_KINDS = {
    "title": Text("title"),
    "piece": Text("piece"),
    "transcript": Text("transcript"),
    "context": Text("context"),
    "thumbnail": Text("thumbnail"),
    "frame": Text("frame"),
}


def describe(plan: Plan) -> str:
    width = max(len(point.id) for point in plan.points)
    calls = [line for call in (plan.call, *(plan.council or ())) if call for line in _call(call)]
    lines = [
        f"{plan.path} ({plan.profile}, {plan.mode})",
        "",
        tr("Points ({count})", count=len(plan.points)),
        *(f"  {point.id:<{width}}  {_decider(point)}" for point in plan.points),
        *(f"  {why}" for why in dict.fromkeys(point.not_judged for point in plan.points) if why),
        "",
        "Material",
        *map(_material, plan.material),
        "",
        *(calls or [tr("No model would be asked.")]),
    ]
    if chair := plan.chair:
        lines.append(tr("Not counted: the chair, `{chair}`.", chair=chair))
    if judge := plan.facts_judge:
        lines.append(tr("Not counted: the facts judge, `{judge}`.", judge=judge))
    if narrowed := plan.narrowed:
        lines.append(tr("It would be sealed as partial: {narrowed}.", narrowed=narrowed))
    lines.append(tr("Dry run: nothing was sent, spent or sealed."))
    return "".join(f"{plain(line)}\n" for line in lines)


def _decider(point: PlannedPoint) -> str:
    if point.decided_by == "model":
        return tr("for the model")
    if point.decided_by is None:
        return tr("not judged")
    value = tr("true") if point.value else tr("false")
    return value + (tr(", by a gate") if point.decided_by == "gate" else tr(", by code"))


def _material(part: PlannedMaterial) -> str:
    size = "" if part.words is None else tr(" ({words} words)", words=part.words)
    return f"  {_KINDS[part.kind]}: {part.name}{size}"


def _call(call: Estimate) -> list[str]:
    model = f"{call.name} ({', '.join(filter(None, (call.provider, call.model)))})"
    if call.reused:
        cost = tr("none, an earlier answer stands")
    elif call.cost_usd is None:
        cost = tr("unknown, the model has no price")
    else:
        once, most = f"${call.cost_usd:.4f}", f"${call.cost_usd * call.max_iter:.4f}"
        cost = tr(
            "about {once} an iteration; {most} if it takes all {max_iter}", once=once, most=most, max_iter=call.max_iter
        )
    return [
        tr("Model: {model}", model=model),
        tr(
            "Tokens: about {input_tokens} in and {output_tokens} out, an iteration",
            input_tokens=call.input_tokens,
            output_tokens=call.output_tokens,
        ),
        tr("Estimated cost: {cost}", cost=cost),
    ]
