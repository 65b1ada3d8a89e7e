"""Says at `check` what would stop a post later, when its writer may no longer be at hand."""

from collections.abc import Iterator

from content_audit.core.errors import AuditError
from content_audit.core.result import Finding
from content_audit.gates.base import Job
from content_audit.posts import rules
from content_audit.posts.destinations import spelled
from content_audit.posts.evidence import missing_evidence
from content_audit.posts.message import variant_for
from content_audit.posts.post import post_for, refuse_near_miss, sender_for
from content_audit.posts.schedule import read_schedule


def findings(job: Job) -> Iterator[Finding]:
    audit, policy, document = job.piece.meta.audit, job.site.policy, job.piece.document
    named = {spelled(name) for name in (*audit.platforms, *audit.posts)}
    destinations = [name for name in named if sender_for(name.partition("-")[0], policy.config.publish)]
    for key, written in audit.schedule.items():
        where = document.where(f"audit.schedule.{key}")
        try:
            for destination in read_schedule({key: written}, policy.config.publish):
                refuse_near_miss(destination, document.path, policy)
                destinations.append(destination)
                if variant_for(document, destination) not in named:  # The text gate counts those.
                    for over in post_for(job.piece, destination, policy).over_limits()[:1]:
                        yield rules.UNSENDABLE_POST.at(where, f"{key} length", cause=f"{over.message}.")
        except AuditError as error:
            yield rules.UNSENDABLE_POST.at(
                where, key, cause=error.cause + "." * (error.cause[-1] != "?"), fix=error.fix
            )
    if destinations:
        audited = job.config.audit.generator != "rules"
        for need, fix in missing_evidence(job.piece, job.config.facts, sorted(set(destinations)), audited=audited):
            cause = need.message.removeprefix(f"{need.where.path}:{need.where.line}: " if need.where else "")
            yield rules.TICKET_NEEDS.at(need.where or document.where("audit"), need.key, cause=cause, fix=fix)
