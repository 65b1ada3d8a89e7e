from dataclasses import dataclass

from content_audit.config.kinds import PolicyFile
from content_audit.result import Severity


@dataclass(frozen=True)
class AuditConfig:
    generator: str = "rules"
    checklist: PolicyFile = "editorial"
    profile: str = "articulo"
    severity: Severity = "block"
    max_iter: int = 4
