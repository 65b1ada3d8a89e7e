"""`check --watch`: runs the same check again whenever a file or the branch changes."""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from content_audit.cli.common import emit
from content_audit.cli.failures import report
from content_audit.core.cache import content_key
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.storage import state_folder
from content_audit.engine.workspace import Workspace
from content_audit.repo.disk_state import DiskWatch

_CLEAR_SCREEN = "\x1b[2J\x1b[H"


def watch(check: Callable[[argparse.Namespace], int], arguments: argparse.Namespace) -> NoReturn:
    """Offline and unsigned, so that saving a file neither pays a model nor files a seal."""
    workspace = Workspace.open()
    if arguments.key or arguments.batch:
        raise AuditError(
            tr("`--watch` asks no model and seals nothing"), fix=tr("Drop `--key` and `--batch`, or `--watch`.")
        )
    out: Path = arguments.out or state_folder() / "watch" / content_key(str(workspace.root))[:12]
    arguments.out, arguments.offline, arguments.unsigned = out, True, True
    # An informe written among the pieces must not start another run.
    if workspace.root.is_relative_to(out.resolve()):
        raise AuditError(tr("`--watch` needs a folder of its own for `--out`"), path=str(out))
    disk = DiskWatch(workspace.root, workspace.git, ignored=out.resolve())
    while True:
        if sys.stdout.isatty():
            emit(_CLEAR_SCREEN)
        try:
            check(arguments)
        except AuditError as error:  # The next save may mend it.
            report(error)
        page = out.absolute() / "informe.html"
        print(tr("Watching for changes. Ctrl-C stops. Informe: {page}", page=page), file=sys.stderr, flush=True)
        while not disk.changed():
            time.sleep(disk.pause_s)
