"""`doctor` on publishing: what would keep an approved post from going out. It sends nothing."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress

from content_audit.core.clock import now
from content_audit.core.config.publish import AppriseSender
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.engine.workspace import Workspace
from content_audit.features.setup.diagnosis import Diagnosis, some
from content_audit.features.setup.templates import LATE_MINUTES_ON_GITHUB
from content_audit.features.setup.workflow_files import ActionStep
from content_audit.posts.post import sender_for
from content_audit.posts.schedule import read_schedule
from content_audit.publishing.delivery import no_sender
from content_audit.publishing.plans import Plans
from content_audit.publishing.posting import open_sender


def senders(workspace: Workspace) -> Iterator[Diagnosis]:
    """Only warnings, since another machine may do the sending."""
    config, ready = workspace.policy.config.publish, []
    for name, sender in config.senders.items():
        if isinstance(sender, AppriseSender) and config.remote and not os.environ.get(sender.apprise):
            unset = tr("the variable `{variable}` is not set", variable=sender.apprise)
            yield Diagnosis("skipped", f"`{name}`: {unset}", tr("Run `doctor` where the posts are sent."))
            continue
        try:
            open_sender(sender, workspace.root)
            ready.append(name)
        except AuditError as error:
            cannot = tr("`{name}` cannot be sent to from here: {cause}", name=name, cause=error.cause)
            yield Diagnosis("warning", cannot, error.fix.removesuffix(tr("No ticket was spent.")).strip())
    if ready:
        yield Diagnosis("ok", tr("these senders can start, and nothing was sent: {names}", names=", ".join(ready)))
    waiting: dict[str, list[str]] = {}
    for path, plan in Plans(workspace).by_path.items():
        with suppress(AuditError):  # `check` reports a time that cannot be read.
            for name in (name for name, time in read_schedule(plan.schedule, config).items() if time > now()):
                waiting.setdefault(name, []).append(path)
    for name, paths in waiting.items():
        if not sender_for(name, config):
            add = tr("Add one under `[publish.senders]`, and commit that.")
            yield Diagnosis("warning", f"{some(sorted(paths))}: {no_sender(name)}", add)


def scheduled_job(workspace: Workspace, uses: Sequence[ActionStep]) -> Iterator[Diagnosis]:
    config = workspace.policy.config
    publish = config.publish
    variables = {sender.apprise for sender in publish.senders.values() if isinstance(sender, AppriseSender)}
    for use in (use for use in uses if use.command == "due"):
        faults = []
        if not publish.remote:
            faults.append((tr("this job would forget what it sent"), tr('Set `remote = "origin"` under `[publish]`.')))
        if not use.may("contents", "write"):
            lack = tr("`{job}` lacks `{permission}: {level}`", job=use.job_id, permission="contents", level="write")
            faults.append((lack, ""))
        if not any(person.key for person in config.approvers):
            unsigned = tr("no approver has a key, so no ok counts in this job")
            faults.append((unsigned, tr("Make one with `content-audit keygen`, and list it in `approvers`.")))
        if not publish.senders:
            faults.append((tr("there is no sender"), tr("Add one under `[publish.senders]`, and commit that.")))
        if variables and "apprise" not in str(use.inputs.get("extras")):
            add = tr("Give the step `extras: {clouds}`.", clouds="apprise")
            faults.append((tr("this command needs the `{extra}` extra", extra="apprise"), add))
        if names := ", ".join(sorted(variables - use.variables)):
            add = tr("Pass each as a secret, under the step's `env`.")
            faults.append((tr("the step is not given {names}", names=names), add))
        yield from (Diagnosis("failed", f"{use.file}: {fault}", fix) for fault, fix in faults)
        if not faults:
            yield Diagnosis("ok", f"{use.file}: " + tr("sends the approved posts at their time"))
        if "schedule" in use.triggers and publish.late_minutes is None:
            late = tr("GitHub may start it over 30 minutes late, and the post is then missed")
            allow = tr("Set `late_minutes = {minutes}` under `[publish]`.", minutes=LATE_MINUTES_ON_GITHUB)
            yield Diagnosis("warning", f"{use.file}: {late}", allow)
