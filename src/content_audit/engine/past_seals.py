"""What earlier seals let a run reuse."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property, partial

from content_audit.core.records import Json
from content_audit.core.result import PieceResult
from content_audit.engine.workspace import Workspace
from content_audit.formats.document import Document
from content_audit.formats.read_document import read_document
from content_audit.gates.base import PastSeal
from content_audit.seal.keys import PrivateKey, Signer, existing_local_key
from content_audit.seal.ledger import Ledger
from content_audit.seal.trust import trusted_keys


class ReusableSeals:
    def __init__(self, workspace: Workspace, signer: Signer | None) -> None:
        self._workspace = workspace
        self._key = signer if isinstance(signer, PrivateKey) else None

    def history(self, path: str) -> list[PastSeal]:
        return [
            PastSeal(seal.kind, seal.informe.time, seal.result, partial(self._document, seal.result))
            for seal in self._ledger.seals_of(path)
        ]

    def answers_for(self, paths: Sequence[str]) -> Callable[[str], Json | None] | None:
        """With a real key, the only source of reusable answers: anyone could have written to the cache."""

        @cache
        def sealed() -> dict[str, Json]:
            seals = [seal for path in set(paths) for seal in self._ledger.seals_of(path)]
            return {answer.key: answer.document for seal in seals for answer in seal.result.answers or ()}

        return (lambda key: sealed().get(key)) if self._key else None

    @cached_property
    def _ledger(self) -> Ledger:
        policy = self._workspace.policy
        # A run that will sign with a real key must not rely on what only this machine's key vouches for.
        own = self._key.verifier if self._key else existing_local_key()
        listed = trusted_keys(policy) if policy.config.seal.trusted else []
        return Ledger(self._workspace.store, [*listed, *([own] if own else [])])

    def _document(self, sealed: PieceResult) -> Document | None:
        data = self._workspace.store.text(sealed.content_id) if sealed.content_id else None
        return None if data is None else read_document(sealed.path, data)
