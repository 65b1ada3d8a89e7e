"""`keygen`: make a key pair."""

import argparse
from contextlib import suppress
from pathlib import Path

from content_audit.cli.common import say
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.storage import create_atomically
from content_audit.engine.workspace import Workspace
from content_audit.repo.git import Git
from content_audit.seal.keys import KEY_VARIABLE, generate


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR", help="where to write the two files")
    parser.add_argument("--name", default="seal", help="of the two files (default: seal)")


def run(arguments: argparse.Namespace) -> int:
    with suppress(AuditError):  # Only for its language: a key may be what the configuration lacks.
        Workspace.open()
    private, public = generate(arguments.folder, arguments.name)
    git = Git.find(private.resolve().parent)
    ignored = git is None or git.ignores(private.resolve())
    if not ignored and not create_atomically(private.with_name(".gitignore"), b"*.key\n"):
        say(tr("Git does not ignore {private}. Never commit it.", private=private))
    say(
        tr("{private}  secret: for --key, or as {key_variable}", private=private, key_variable=KEY_VARIABLE),
        tr("{public}  public: commit it, and list it under `seal.trusted` or `approvers`", public=public),
    )
    return 0
