"""The `[linters.NAME]` tables."""

import re
from collections.abc import Iterable
from typing import Literal

from content_audit.core.frozen import frozen
from content_audit.core.messages import tr
from content_audit.core.records import FieldError
from content_audit.core.result import Severity

ReportFormat = Literal["sarif", "rdjson", "vale", "markdownlint", "harper", "lychee"]


@frozen
class LinterConfig:
    command: tuple[str, ...]
    """The program and its arguments. The pieces' paths are appended."""
    format: ReportFormat = "sarif"
    """Of the report that it prints."""
    severity: Severity = "advice"
    """Of its errors. Its warnings and suggestions are advice."""
    files: tuple[str, ...] = ()
    """Globs of more files that it reads, such as styles or a dictionary."""
    report: str | None = None
    """The file that it writes its report to, when it does not print it."""
    network: bool = False
    """It uses the network, so it does not run in a commit or with `--offline`."""
    env: tuple[str, ...] = ()
    """Names of the secrets in the environment that it may see."""
    timeout_s: float = 120
    """Seconds after which a run of it is an error."""

    def __post_init__(self) -> None:
        if not (self.command and self.command[0]):
            raise FieldError(("command",), tr("it names no program"))
        if self.timeout_s <= 0:
            raise FieldError(("timeout_s",), tr("it must be more than 0"))


def check_linter_names(names: Iterable[str]) -> None:
    """A name starts the ids of that linter's rules, which writers type in comments."""
    for name in names:
        if not re.fullmatch(r"[\w.-]+", name):
            raise FieldError(("linters", name), tr("a linter's name may have only letters, digits and hyphens"))
