"""`incident`: report a bad publication, and freeze the green reason that let it through."""

import argparse

from content_audit.cli.common import say
from content_audit.cli.publish_flags import add_reason
from content_audit.core.messages import tr
from content_audit.engine.workspace import Workspace
from content_audit.publishing.context import PublishContext
from content_audit.publishing.incidents import report


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="PIECE|TICKET", help="the piece that went out, or its ticket's id")
    add_reason(parser)


def run(arguments: argparse.Namespace) -> int:
    incidents = report(PublishContext(Workspace.open()), arguments.name, arguments.reason)
    say(tr("Incident logged for {piece}.", piece=incidents[0].piece))
    frozen = dict.fromkeys(incident.green for incident in incidents if incident.green)
    for green in frozen:
        clear = f"content-audit clear {green} --reason TEXT"
        say(tr("`{green}` gives no green ticket until a person runs `{clear}`.", green=green, clear=clear))
    if not frozen:
        say(tr("No green ticket let it out, so nothing is frozen."))
    return 0
