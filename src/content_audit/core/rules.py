"""A rule is declared once. Its findings, its `explain` text and its entry in the docs all come from here."""

import hashlib
from typing import NamedTuple

from content_audit.core.messages import Text
from content_audit.core.result import Finding, Location, Related, Severity


class Rule(NamedTuple):
    id: str
    gate: str
    severity: Severity
    """The usual severity. A gate may give a finding another."""
    summary: Text
    why: Text
    """For `explain` and the docs: what the rule looks for, why, and the ways out."""
    message: Text
    """A `str.format` template, like `fix`."""
    fix: Text

    def at(
        self,
        where: Location,
        key: str = "",
        /,
        *,
        severity: Severity | None = None,
        replacement: str | None = None,
        related: tuple[Related, ...] = (),
        fix: str | None = None,
        amount: float | None = None,
        **values: object,
    ) -> Finding:
        """`key` says which fault this is, such as the banned word, with no position and no translated text.

        Findings are inherited from the base and cleared by approvals under that identity.
        """
        identity = f"{self.id}\0{key}".encode("utf-8", "surrogatepass")
        return Finding(
            gate=self.gate,
            rule=self.id,
            severity=severity or self.severity,
            message=str(self.message).format(**values),
            fix=fix or str(self.fix).format(**values),
            id=hashlib.sha256(identity).hexdigest()[:16],
            replacement=replacement,
            related=related or None,
            amount=amount,
            **where._asdict(),
        )
