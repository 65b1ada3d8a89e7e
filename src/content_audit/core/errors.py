"""Failures that are expected: the user gets one message and exit 2, never a traceback."""

from typing import Any


class AuditError(Exception):
    """No verdict is possible. Names the cause, the file and line when there is one, and the next step."""

    def __init__(
        self,
        cause: str,
        *,
        fix: str = "",
        path: str | None = None,
        line: int | None = None,
        details: dict[str, Any] | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.fix = fix
        self.path = path
        self.line = line
        self.details = details or {}
        """JSON for failure.json, such as each iteration's failed checks."""

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line) if part)
        return f"{place}: {self.cause}" if self.path else self.cause
