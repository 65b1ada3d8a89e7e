"""The predicates of an informe and of an adoption."""

from dataclasses import dataclass

from content_audit.core.messages import tr
from content_audit.core.records import RecordError, build
from content_audit.core.result import RunResult
from content_audit.seal.envelope import SealRejectedError, Statement
from content_audit.seal.seen import Seen

INFORME_TYPE = "urn:content-audit:informe:v1"
ADOPTION_TYPE = "urn:content-audit:adoption:v1"
PREDICATE_VERSION = 2
"""Version 2 only adds fields, so the types, which other verifiers are told to expect, stay the same."""


@dataclass(frozen=True)
class Shard:
    index: int
    """From 1."""
    total: int
    selection: str = ""
    """A digest of the paths of all the parts together."""


@dataclass(frozen=True, kw_only=True)
class Informe(RunResult):
    """A run's result with what makes it verifiable. An adoption has the same shape, and no gate in it ran."""

    policy: str
    """The digest of the configuration and of the files that it names."""
    tool_version: str
    time: str
    language: str = "en"
    signed_by: str | None = None
    """The key's id. Absent in an unsigned informe."""
    shard: Shard | None = None
    """Present in one part of a split run."""
    compared: str = ""
    """Version 1: the published set, in base64, as 8 bytes of SHA-256(`<blob id> <path>`) for each piece."""
    version: int = 1
    """From 2, digests hold every picture and included file, and `seen` takes the place of `compared`."""
    seen: Seen | None = None
    """What else was published then."""

    @classmethod
    def of(cls, statement: Statement) -> "Informe":
        try:
            return build(cls, statement.predicate, ignore_unknown=True)
        except RecordError as error:
            raise SealRejectedError(tr("it is malformed: {error}", error=error)) from None
