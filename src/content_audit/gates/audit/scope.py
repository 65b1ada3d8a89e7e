"""Which points a run asks about, and who is to answer them."""

from content_audit.config.audit import RULES
from content_audit.content.checklist import WHOLE_ASPECT, Checklist, Point
from content_audit.gates.base import AuditRequest, Job, Scene
from content_audit.messages import tr


def points_asked(checklist: Checklist, profile: str, request: AuditRequest) -> tuple[Point, ...]:
    """The profile's points, unless flags or an aspect choose others: then those, together."""
    required = checklist.required(profile)
    chosen = list(request.points)
    if request.group:
        chosen += [point.id for point in checklist.group(request.group)]
    if request.aspect in WHOLE_ASPECT:
        chosen += [point.id for point in required]
    elif request.aspect:
        chosen += checklist.aspect(request.aspect).points
    return checklist.ordered(chosen) if chosen else required


def generator_of(job: Job, scene: Scene) -> str:
    """The name of the model to ask, or `rules`."""
    if scene.offline or scene.commit or job.piece.meta.draft:
        return RULES
    return scene.request.generator or job.config.audit.generator


def narrowing(job: Job, scene: Scene) -> str | None:
    request, configured = scene.request, job.config.audit.generator
    ways = []
    if request.points or request.group or request.aspect not in (None, *WHOLE_ASPECT):
        chosen = ", ".join(filter(None, (request.aspect, request.group, *request.points)))
        ways.append(tr(f"only some points were audited ({chosen})", f"solo se auditaron algunos puntos ({chosen})"))
    if request.material is not None:
        ways.append(tr("trial material was audited", "se auditó material de prueba"))
    replaced = generator_of(job, scene) != configured or request.endpoint is not None
    if configured != RULES and replaced and not job.piece.meta.draft:
        ways.append(
            tr(
                f"the configured auditor, `{configured}`, was not asked",
                f"no se consultó al auditor configurado, `{configured}`",
            )
        )
    return "; ".join(ways) or None
