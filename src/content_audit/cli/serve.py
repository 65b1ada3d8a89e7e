"""`serve`: the publishing panel, where a person reads posts and gives the ok."""

import argparse
import gc
import sys
from contextlib import suppress
from pathlib import Path

from content_audit.cli.common import say
from content_audit.cli.extras import require_extra
from content_audit.cli.publish_flags import words
from content_audit.core.agent_lock import require_a_person
from content_audit.core.errors import AuditError
from content_audit.core.messages import language, tr
from content_audit.engine.workspace import Workspace

_PORTS = range(2**16)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, metavar="N", help="on 127.0.0.1 (default: 8642, or any that is free)")
    parser.add_argument("--by", type=words, metavar="LOGIN", help="whose ok the buttons give")
    parser.add_argument("--key", type=Path, metavar="FILE", help="their key, if `approvers` lists one")
    parser.add_argument("--due", action="store_true", help="also do what `publish --due` does, every 15 seconds")
    parser.add_argument("--public-url", metavar="URL", help="the https address of a proxy in front of it, for a phone")


def run(arguments: argparse.Namespace) -> int:
    workspace = Workspace.open()
    require_a_person("serve")
    for module in ("fastapi", "uvicorn", "python_multipart", "segno"):
        require_extra("panel", module)
    from content_audit.features.panel.access import Access
    from content_audit.features.panel.actions import Person
    from content_audit.features.panel.app import Panel
    from content_audit.features.panel.repository import ServedSite
    from content_audit.features.panel.server import listen, serve

    gc.set_threshold(50_000)  # The command line collects rarely, which suits only a short run.
    repository, person = ServedSite(workspace), Person(arguments.by, arguments.key and arguments.key.resolve())
    try:
        who = tr("Whoever has this address gives the ok as {login}.", login=person.login(repository.agenda().context))
    except AuditError as error:
        if arguments.by or arguments.key:
            raise
        who = tr("This panel cannot give an ok: {cause}", cause=f"{error.cause.rstrip('?')}. {error.fix}")
    with listen(arguments.port) as listening:
        access = Access.on(listening.getsockname()[1], arguments.public_url)
        if arguments.public_url and sys.stdout.isatty():
            import segno

            segno.make(access.address(access.origins[0])).terminal(compact=True)
        sending = (
            tr("It sends approved posts at their time.") if arguments.due else tr("It sends nothing without `--due`.")
        )
        say(*(access.address(origin) for origin in access.origins[:-1]), who, f"{sending} {tr('Ctrl+C stops it.')}")
        with suppress(KeyboardInterrupt):
            serve(Panel(repository, access, person, language(), arguments.due), listening, lambda lines: say(*lines))
    return 0


def _port(value: str) -> int:
    if not value.isdecimal() or int(value) not in _PORTS:
        raise argparse.ArgumentTypeError(f"`{value}` is not a port")
    return int(value)
