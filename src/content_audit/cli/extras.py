"""Says how to install the extra that a command needs."""

from importlib.util import find_spec

from content_audit.core.errors import AuditError
from content_audit.core.extras import how_to_install
from content_audit.core.messages import tr


def require_extra(extra: str, module: str) -> None:
    if find_spec(module) is None:
        raise AuditError(
            tr("this command needs the `{extra}` extra", extra=extra),
            fix=how_to_install(extra),
        )
