"""`disarm`: open an agent's lock by hand (for people; it is logged)."""

import argparse
import getpass
from pathlib import Path

from content_audit.cli.common import say
from content_audit.cli.publish_flags import add_reason
from content_audit.core.agent_lock import HOLDING, Conversation, current_session, require_a_person
from content_audit.core.errors import AuditError
from content_audit.core.messages import set_language, tr
from content_audit.formats import hook_settings


def configure(parser: argparse.ArgumentParser) -> None:
    add_reason(parser)
    parser.add_argument(
        "--session", metavar="ID", help="as `status` shows it, or its start; needed if several are armed"
    )


def run(arguments: argparse.Namespace) -> int:
    # Not through the policy: a broken configuration must not keep a lock shut.
    set_language(hook_settings.language_of(hook_settings.config_files(str(Path.cwd()))))
    require_a_person("disarm")
    wanted = arguments.session or current_session() or ""
    armed = [one for one in Conversation.all() if one.session.startswith(wanted) and one.state() in HOLDING]
    if not armed and arguments.session:
        raise AuditError(
            tr("`{wanted}` is not an armed conversation", wanted=wanted), fix=tr("`content-audit status` lists them.")
        )
    if not armed:
        say(tr("No conversation is armed."))
        return 0
    if len(armed) > 1:
        raise AuditError(
            tr("several conversations are armed: {armed}", armed=", ".join(one.session for one in armed)),
            fix=tr("Choose one with `--session`."),
        )
    armed[0].end("disarmed", reason=arguments.reason, by=getpass.getuser())
    say(tr("{session} is disarmed, and that is logged.", session=armed[0].session))
    return 0
