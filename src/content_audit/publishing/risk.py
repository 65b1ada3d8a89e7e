"""Rates a message's risk as green or red, by rules alone."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

from content_audit.core.config.publish import PublishConfig
from content_audit.core.messages import tr
from content_audit.formats.read_document import read_document
from content_audit.posts.destinations import listed_contact, platform_of
from content_audit.posts.evidence import everything_said
from content_audit.posts.message import body_text, outgoing_text
from content_audit.posts.money import money_in
from content_audit.posts.objection import Objection
from content_audit.publishing.repeats import earlier_sending
from content_audit.release.decision_log import Decision, Log
from content_audit.release.tickets import Order, read_text
from content_audit.site.piece import Piece
from content_audit.site.policy import Policy

# A few words: no link, no address and no second line.
_SLOT = r"(?:(?!://|www\.|\w\.[^\W\d]{2}|\w@)[^\n<>\[\]{}]){1,60}?"


@dataclass(frozen=True)
class RiskInput:
    order: Order
    piece: Piece
    policy: Policy
    log: Log
    issued: bool = False
    """The ticket exists, and is counted among the day's greens."""

    @property
    def config(self) -> PublishConfig:
        return self.policy.config.publish

    @cached_property
    def texts(self) -> list[str]:
        return list({outgoing_text(self.piece.document, one): None for one in self.order.destinations})

    @cached_property
    def history(self) -> str:
        return read_text(self.policy.tree.root / self.order.history) if self.order.history else ""

    @cached_property
    def in_thread(self) -> list[Decision]:
        return [one for one in self.log.decisions if self.order.thread and one.thread == self.order.thread]


def objections(case: RiskInput) -> list[Objection]:
    """None of them means green."""
    return [Objection(rule, message) for rule, check in RULES.items() for message in check(case)]


def _no_reason(case: RiskInput) -> Iterator[str]:
    if not case.order.reason:
        yield tr("it is not a template, a reply in a thread or a service reply")


def _not_a_post(case: RiskInput) -> Iterator[str]:
    if case.order.action != "post":
        yield tr("it edits or deletes something published")


def _money(case: RiskInput) -> Iterator[str]:
    if found := money_in(everything_said(case.piece)):
        yield tr("it speaks of money: `{found}`", found=found)


def _listed_contact(case: RiskInput) -> Iterator[str]:
    named = "\n".join([*case.order.destinations, *case.order.copies, everything_said(case.piece)])
    if found := listed_contact(named, case.config.red_contacts):
        yield tr("`{found}` is in `publish.red_contacts`", found=found)


def _platform(case: RiskInput) -> Iterator[str]:
    allowed = {name.lower() for name in case.config.green_platforms}
    everyone = (*case.order.destinations, *case.order.copies)
    for name in dict.fromkeys(platform_of(one) for one in everyone if allowed.isdisjoint({one, platform_of(one)})):
        yield tr("`{name}` is not in `publish.green_platforms`", name=name)


def _attachment(case: RiskInput) -> Iterator[str]:
    pictured = case.piece.media or any(link.kind in ("image", "embed") for link in case.piece.document.links)
    if case.order.attachments or (case.order.service and pictured):
        yield tr("it has an attachment, which no rule can read")


def _second_recipient(case: RiskInput) -> Iterator[str]:
    if case.order.service and len({*case.order.destinations, *case.order.copies}) > 1:
        yield tr("a service reply goes to one recipient")


def _long_reply(case: RiskInput) -> Iterator[str]:
    length, limit = max(map(len, case.texts)), case.config.service_reply_chars
    if case.order.service and length > limit:
        yield tr("it has {length} characters, and a service reply has {limit} at most", length=length, limit=limit)


def _unknown_template(case: RiskInput) -> Iterator[str]:
    name = case.order.template
    if name is not None and name not in case.config.templates:
        yield tr("`{name}` is not in `publish.templates`", name=name)


def _template_changed(case: RiskInput) -> Iterator[str]:
    name = case.order.template
    if name is None or not (file := case.config.templates.get(name)):
        return
    template = read_document(file, case.policy.read(file))
    if template.problem:
        raise template.problem
    fixed_parts = re.split(r"\{\w+\}", body_text(template))
    pattern = _SLOT.join(r"\s+".join(map(re.escape, re.split(r"\s+", part))) for part in fixed_parts)
    if not all(re.fullmatch(pattern, text) for text in case.texts):
        yield tr("the text is not the template `{name}` with its slots filled", name=name)


def _no_history(case: RiskInput) -> Iterator[str]:
    if case.order.reason != "thread" or case.history.strip():
        return
    sent = [one for one in case.in_thread if one.event == "sent"]
    if not all(any(destination in one.destinations for one in sent) for destination in case.order.destinations):
        yield tr("the thread has no history")


def _red_thread(case: RiskInput) -> Iterator[str]:
    if any(one.event == "incident" or (one.event == "issued" and not one.green) for one in case.in_thread):
        yield tr("the thread has had a red ticket or an incident")
    elif found := money_in(case.history) or listed_contact(case.history, case.config.red_contacts):
        yield tr("the thread's history has `{found}`", found=found)


def _daily_limit(case: RiskInput) -> Iterator[str]:
    limit = case.config.greens_per_day
    if not case.issued and case.log.recent_greens() + len(case.order.destinations) > limit:
        yield tr("it would exceed {limit} greens in 24 hours", limit=limit)


def _frozen(case: RiskInput) -> Iterator[str]:
    if incident := case.log.frozen().get(case.order.reason or ""):
        yield tr("an incident froze `{green}`: {note}", green=incident.green, note=incident.note)


def _repeat(case: RiskInput) -> Iterator[str]:
    """A retry after a timeout is how most posts come out twice."""
    for destination in case.order.destinations:
        if (one := earlier_sending(case.order, case.piece, destination, case.log)) and one.is_recent():
            yield tr(
                "this very text was sent to `{destination}`, or tried, at {time}",
                destination=one.destinations[0],
                time=one.time,
            )
            return


RULES: dict[str, Callable[[RiskInput], Iterator[str]]] = {
    "no-reason": _no_reason,
    "not-a-post": _not_a_post,
    "money": _money,
    "listed-contact": _listed_contact,
    "platform": _platform,
    "attachment": _attachment,
    "second-recipient": _second_recipient,
    "long-reply": _long_reply,
    "unknown-template": _unknown_template,
    "template-changed": _template_changed,
    "no-history": _no_history,
    "red-thread": _red_thread,
    "daily-limit": _daily_limit,
    "frozen": _frozen,
    "repeat": _repeat,
}
