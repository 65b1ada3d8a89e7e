"""Asking several models side by side, and counting the opinions that came back."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from content_audit.core.config.council import Member
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import Json
from content_audit.core.result import AcceptedAnswer, Finding, Location
from content_audit.gates.audit import rules
from content_audit.gates.base import Job, RunContext
from content_audit.llm.errors import ModelError
from content_audit.llm.model_names import Identities, candidates, named

_LONGEST_ROLE_SHOWN = 30


class Opinion(NamedTuple):
    member: Member
    answer: AcceptedAnswer
    identity: str
    """Of the model that answered, which a fallback or `auto` may have chosen."""


class Poll(NamedTuple):
    members: Sequence[Member]
    opinions: Sequence[Opinion]
    absent: Mapping[Member, AuditError]

    @property
    def answers(self) -> list[AcceptedAnswer]:
        return [opinion.answer for opinion in self.opinions]

    def findings(self, job: Job) -> list[Finding]:
        return [absence(job, label_of(member), why) for member, why in self.absent.items()]

    def as_json(self) -> list[Json]:
        ends = {opinion.member: {"model": opinion.answer.model} for opinion in self.opinions}
        ends |= {member: {"absent": why.cause} for member, why in self.absent.items()}
        return [{"member": label_of(member)} | ends.get(member, {}) for member in self.members]


def hear(
    job: Job,
    run_context: RunContext,
    members: Sequence[Member],
    unfit: Mapping[Member, AuditError],
    needed: int,
    ask: Callable[[Member, Identities], AcceptedAnswer],
) -> Poll:
    """Raises unless `needed` different models answer. Nothing is sent when too few could."""

    def attempt(member: Member, besides: Identities = frozenset()) -> Opinion | ModelError:
        try:
            answer = ask(member, besides)
        except ModelError as error:
            return error
        return Opinion(member, answer, named(answer.model, job.config).identity)

    fit = [member for member in members if member not in unfit]
    if (able := len({member.model for member in fit})) < needed:
        raise too_few(Poll(members, (), unfit), able, needed)
    ends = {**unfit, **dict(zip(fit, run_context.models().map(attempt, fit), strict=True))}
    ends |= _without_echoes([end for end in ends.values() if isinstance(end, Opinion)], attempt)
    opinions = [end for member in members if isinstance(end := ends[member], Opinion)]
    absent = {member: end for member in members if isinstance(end := ends[member], AuditError)}
    poll = Poll(members, opinions, absent)
    if different(opinions) < needed:
        raise too_few(poll, different(opinions), needed)
    return poll


def different(opinions: Sequence[Opinion]) -> int:
    """One model in two roles is heard twice and counted once."""
    return len({opinion.identity for opinion in opinions})


def unfit_among(members: Sequence[Member], job: Job, *, confidential: bool, pictures: bool) -> dict[Member, AuditError]:
    """Why each one that cannot be asked about this piece cannot."""
    unfit: dict[Member, AuditError] = {}
    for member in members:
        models = candidates(member.model, job.config)
        refusals = [model.refusal(confidential, pictures) for model in models]
        if all(refusals) and (refusal := refusals[-1]):
            unfit[member] = refusal
    return unfit


def label_of(member: Member) -> str:
    role = " ".join(member.role.split())
    shown = role if len(role) <= _LONGEST_ROLE_SHOWN else f"{role[:_LONGEST_ROLE_SHOWN].rstrip()}…"
    return f"{member.model} ({shown})" if role else member.model


def absence(job: Job, who: str, why: AuditError) -> Finding:
    return rules.COUNCIL_ABSENT.at(Location(job.piece.path), who, member=who, cause=why.cause, fix=why.fix)


def too_few(poll: Poll, heard: int, needed: int) -> AuditError:
    causes = "".join(f"; {label_of(member)}: {why.cause}" for member, why in poll.absent.items())
    failures = {label_of(member): why.details for member, why in poll.absent.items() if why.details}
    fixes = " ".join(dict.fromkeys(why.fix for why in poll.absent.values() if why.fix))
    return AuditError(
        tr(
            "the council needs {needed} different models, and has {heard}{causes}",
            needed=needed,
            heard=heard,
            causes=causes,
        ),
        fix=fixes or _different_models(),
        details={"council": {"quorum": needed, "members": poll.as_json(), "failures": failures}},
    )


def _without_echoes(
    opinions: Sequence[Opinion], attempt: Callable[[Member, Identities], Opinion | ModelError]
) -> dict[Member, Opinion | AuditError]:
    """Leaves one opinion for each model and role."""
    current = {opinion.member: opinion for opinion in opinions}
    # A stand-in's answer may be stored from an outage that is over, so its member gets another chance.
    for opinion in filter(_is_stand_in, opinions):
        others = frozenset(other.identity for other in current.values() if other is not opinion)
        if opinion.identity in others and isinstance(again := attempt(opinion.member, others), Opinion):
            current[opinion.member] = again
    speakers: dict[tuple[str, str], Opinion] = {}
    ends: dict[Member, Opinion | AuditError] = {}
    for opinion in sorted(current.values(), key=_is_stand_in):
        first = speakers.setdefault((opinion.identity, opinion.member.role), opinion)
        ends[opinion.member] = opinion if first is opinion else _echo(opinion, first)
    return ends


def _is_stand_in(opinion: Opinion) -> bool:
    return opinion.answer.model != opinion.member.model


def _echo(opinion: Opinion, first: Opinion) -> AuditError:
    model, other = opinion.answer.model, label_of(first.member)
    return AuditError(
        tr(
            "`{model}` answered, which is the same model as member {other} and so no second opinion",
            model=model,
            other=other,
        ),
        fix=_different_models(),
    )


def _different_models() -> str:
    return tr("Give each member, and its `fallback`, a model that no other member has.")
