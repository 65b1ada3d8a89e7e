"""`route`: explain the choice of model, or record an outcome."""

import argparse

from content_audit.cli.common import add_format, emit, print_json
from content_audit.core.errors import AuditError
from content_audit.core.messages import did_you_mean, tr
from content_audit.engine.workspace import Workspace
from content_audit.llm.model_names import AUTO, candidates
from content_audit.llm.routing.classes import BUNDLED, kind_of
from content_audit.llm.routing.learning import standing_of
from content_audit.llm.routing.record import Result, RoutingRecord, verdict_on
from content_audit.llm.routing.status import choice_of, status_of
from content_audit.reports import routing as wording
from content_audit.site.checklist import WHOLE_ASPECT, load_checklist
from content_audit.site.policy import Policy

_VERDICTS: dict[str, Result] = {"clean": "clean", "good": "clean", "failed": "failed", "bad": "failed"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s TASK | status | outcome TASK {good,bad} [--piece ID] [--note TEXT]"
    parser.add_argument("what", metavar="TASK", help="an aspect, `facts` or `rewrite`; or `status`; or `outcome`")
    parser.add_argument("judged", nargs="*", metavar="TASK VERDICT", help="after `outcome`: the task, and good or bad")
    parser.add_argument("--piece", metavar="ID", help="judge this piece's last run (default: the task's last run)")
    parser.add_argument("--note", metavar="TEXT", help="why, for the record")
    add_format(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    _check_usage(arguments)
    workspace = Workspace.open()
    policy, record = workspace.policy, RoutingRecord(workspace.root)
    ladder, routing = candidates(AUTO, policy.config), policy.config.routing
    entries = record.read()
    if arguments.what == "status":
        status = status_of(ladder, routing, entries, record.path)
        _show(status, wording.status(status), arguments)
        return 0
    known = {*routing.classes, *(entry.task for entry in entries)}
    task = _task(arguments.judged[0] if arguments.judged else arguments.what, policy, known)
    noted = None
    if arguments.judged:
        result, model = _VERDICTS[arguments.judged[1]], standing_of(task, routing, entries).model
        noted = verdict_on(task, result, entries, model, piece=arguments.piece, note=arguments.note)
        record.add(noted)
        entries.append(noted)
    choice = choice_of(standing_of(task, routing, entries), noted)
    _show(choice, wording.choice(choice), arguments)
    return 0


def _show(data: object, text: str, arguments: argparse.Namespace) -> None:
    if arguments.format == "json":
        print_json(data)
    else:
        emit(text)


def _check_usage(arguments: argparse.Namespace) -> None:
    if arguments.what == "outcome":
        if len(arguments.judged) != 2 or arguments.judged[1] not in _VERDICTS:
            raise AuditError(
                tr("`route outcome` needs a task, and then `good` or `bad`"),
                fix=tr("For example: content-audit route outcome titulo bad"),
            )
    elif arguments.judged or arguments.piece or arguments.note:
        raise AuditError(
            tr("only `route outcome` takes a verdict, --piece or --note"), fix=tr("See `content-audit route --help`.")
        )


def _task(word: str, policy: Policy, known: set[str]) -> str:
    """An aspect may go by any of its names."""
    aspects = load_checklist(policy.config.audit.checklist, policy).aspects.values()
    names = {name: name for name in (*BUNDLED, *known)} | dict.fromkeys(WHOLE_ASPECT, kind_of("audit"))
    names |= {alias: aspect.name for aspect in aspects for alias in (aspect.name, *aspect.aliases)}
    if (kind := kind_of(word)) not in names:
        listed = tr("Tasks: {names}.", names=", ".join(sorted(set(names.values()))))
        raise AuditError(
            tr("there is no task called `{word}`", word=word),
            fix=did_you_mean(kind, [*names, "status", "outcome"]) or listed,
        )
    return names[kind]
