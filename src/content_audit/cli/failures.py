"""How a failure reaches the user: one message with its cause and the next step, never a traceback."""

import platform
import sys
import traceback
from contextlib import suppress

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.storage import state_folder, write_atomically
from content_audit.reports.labels import plain
from content_audit.version import __version__


def report(error: BaseException) -> None:
    expected = as_audit_error(error)
    with suppress(OSError):
        print(f"error: {plain(str(expected))}", file=sys.stderr)
        if expected.fix:
            print("\n".join(f"  {plain(line)}" for line in expected.fix.splitlines()), file=sys.stderr)


def as_audit_error(error: BaseException) -> AuditError:
    if isinstance(error, AuditError):
        return error
    if isinstance(error, OSError):
        return AuditError(
            error.strerror or str(error),
            fix=tr("Check the path, its permissions and the free space."),
            path=error.filename and str(error.filename),
        )
    log = state_folder() / "crash.log"
    about = f"content-audit {__version__}, Python {platform.python_version()}, {platform.platform()}\n"
    with suppress(OSError):
        write_atomically(log, (about + "".join(traceback.format_exception(error))).encode(errors="replace"))
    return AuditError(
        f"internal error: {type(error).__name__}: {error}",
        fix=tr("This is a bug. Please report it with {log}.", log=log),
    )
