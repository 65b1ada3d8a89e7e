"""`voice`: report how much of each first draft survived editing."""

import argparse
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from content_audit.cli.common import add_format, print_json, progress_line, say
from content_audit.core.agent_lock import require_a_person
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import SCHEMA_VERSION
from content_audit.engine.selection import named_pieces
from content_audit.engine.workspace import Workspace
from content_audit.features.voice import render
from content_audit.features.voice.decisions import VoiceDecisions
from content_audit.features.voice.proposals import Proposal
from content_audit.features.voice.report import VoiceReport, report_on

_ACTIONS = ("accept", "reject", "confirm")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [PIECE…] [--all] | accept ID… | reject ID… | confirm PIECE|FILE…"
    parser.epilog = (
        "accept: add a proposal to `text.discouraged`, or a pair to the guide of `producir`. "
        "reject: never propose it again, or take an entry out of the guide. "
        "confirm: say that a text is your own, so that it guides `producir`."
    )
    parser.add_argument("words", nargs="*", metavar="PIECE", help="show the sentences that changed in these pieces")
    parser.add_argument("--all", action="store_true", help="list every piece and every proposal")
    add_format(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    workspace, words = Workspace.open(), arguments.words
    if words and words[0] in _ACTIONS:
        _choose(workspace, words[0], words[1:], arguments.format)
        return 0
    paths = named_pieces(workspace, words)
    report = _report(workspace)
    if paths:
        report = _only(report, paths)
    if arguments.format == "json":
        print_json(report)
    else:
        say(*render.pairs_of(report.pieces) if paths else render.overview(report, everything=arguments.all))
    return 0


def _report(workspace: Workspace) -> VoiceReport:
    with progress_line() as progress:
        return report_on(workspace, progress)


def _only(report: VoiceReport, paths: Sequence[str]) -> VoiceReport:
    wanted = set(paths)
    if pieces := tuple(piece for piece in report.pieces if piece.path in wanted):
        return replace(report, pieces=pieces)
    raise AuditError(tr("has no history yet"), fix=tr("Commit the draft, edit it and commit again."), path=paths[0])


def _choose(workspace: Workspace, action: str, names: Sequence[str], output: str) -> None:
    if not names:
        needed = tr("a piece or a file") if action == "confirm" else tr("an id")
        raise AuditError(
            tr("`voice {action}` needs {needed}", action=action, needed=needed),
            fix=tr("See `content-audit voice --help`."),
        )
    require_a_person(f"voice {action}")
    choices = VoiceDecisions(workspace)
    done = list(_decisions(choices, action, dict.fromkeys(names), cache(lambda: _report(workspace))))
    changed = choices.save()
    if output == "json":
        print_json({"schema_version": SCHEMA_VERSION, "ids": [name for name, _ in done], "changed": changed})
        return
    say(*(f"{name}  {what}" for name, what in done))
    if files := ", ".join(changed):
        say(tr("Changed, for you to commit: {files}", files=files))


def _decisions(
    choices: VoiceDecisions, action: str, names: Iterable[str], report: Callable[[], VoiceReport]
) -> Iterator[tuple[str, str]]:
    """The id of each thing that was decided, and what became of it."""
    for name in names:
        if action == "confirm":
            yield choices.confirm(name).id, tr("{name} now guides rewrites.", name=name)
        elif action == "reject" and choices.remove(name):
            yield name, tr("It no longer guides rewrites.")
        elif action == "reject":
            choices.reject(name, report())
            yield name, tr("It will not be proposed again.")
        elif isinstance(chosen := choices.accept(name, report()), Proposal):
            edit = render.edit_of(chosen)
            yield name, tr("Added to `text.discouraged`: {edit}.", edit=edit)
        else:
            yield name, tr("The pair now guides rewrites.")
