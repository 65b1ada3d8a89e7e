import argparse

from content_audit.cli.common import say
from content_audit.cli.publishing import add_reason
from content_audit.integrations.agent.marks import require_a_person
from content_audit.messages import tr
from content_audit.pipeline.workspace import Workspace
from content_audit.publishing.desk import Desk
from content_audit.publishing.incidents import clear


def configure(parser: argparse.ArgumentParser) -> None:
    about = "a stopped destination, or a frozen reason: template:NAME, thread or service"
    parser.add_argument("name", metavar="NAME", help=about)
    add_reason(parser)


def run(arguments: argparse.Namespace) -> int:
    desk = Desk(Workspace.open())
    require_a_person("clear")
    clear(desk, arguments.name, arguments.reason)
    say(tr(f"`{arguments.name}` is cleared.", f"`{arguments.name}` queda libre."))
    return 0
