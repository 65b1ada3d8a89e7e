"""`clear`: lift a freeze, or the stop after a duplicate (for people; it is logged)."""

import argparse

from content_audit.cli.common import say
from content_audit.cli.publish_flags import add_reason
from content_audit.core.agent_lock import require_a_person
from content_audit.core.messages import tr
from content_audit.engine.workspace import Workspace
from content_audit.publishing.context import PublishContext
from content_audit.publishing.incidents import clear


def configure(parser: argparse.ArgumentParser) -> None:
    about = "a stopped destination, or a frozen reason: template:NAME, thread or service"
    parser.add_argument("name", metavar="NAME", help=about)
    add_reason(parser)


def run(arguments: argparse.Namespace) -> int:
    context = PublishContext(Workspace.open())
    require_a_person("clear")
    clear(context, arguments.name, arguments.reason)
    say(tr("`{name}` is cleared.", name=arguments.name))
    return 0
