"""The predicates of an informe and of an adoption."""

import base64
import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from content_audit.core.messages import tr
from content_audit.core.records import RecordError, build
from content_audit.core.result import RunResult
from content_audit.seal.envelope import SealRejectedError, Statement

INFORME_TYPE = "urn:content-audit:informe:v1"
ADOPTION_TYPE = "urn:content-audit:adoption:v1"

_ID_BYTES = 8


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
    """The published set that the duplicates gate saw, in base64: 8 bytes of SHA-256(`<blob id> <path>`) each."""

    @classmethod
    def of(cls, statement: Statement) -> "Informe":
        try:
            return build(cls, statement.predicate, ignore_unknown=True)
        except RecordError as error:
            raise SealRejectedError(tr("it is malformed: {error}", error=error)) from None

    def has_compared(self, path: str, content_id: str) -> bool:
        return _fingerprint(path, content_id) in self._compared

    def has_compared_all(self, published: Mapping[str, str]) -> bool:
        return all(self.has_compared(path, content_id) for path, content_id in published.items())

    @cached_property
    def _compared(self) -> frozenset[bytes]:
        packed = base64.b64decode(self.compared)
        return frozenset(packed[start : start + _ID_BYTES] for start in range(0, len(packed), _ID_BYTES))


def pack_compared(published: Mapping[str, str]) -> str:
    return base64.b64encode(b"".join(sorted(_fingerprint(*entry) for entry in published.items()))).decode()


def _fingerprint(path: str, content_id: str) -> bytes:
    """With the path, or a piece would seem to have been compared with any exact copy of itself."""
    return hashlib.sha256(f"{content_id} {path}".encode("utf-8", "surrogateescape")).digest()[:_ID_BYTES]
