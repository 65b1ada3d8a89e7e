"""Stores seals in a git branch of their own, so that they outlive CI artifacts."""

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.release.verify_release import Release


def require_shared_keys(release: Release) -> None:
    """A seal by this machine's own key would mean nothing to whoever fetched it."""
    if not release.workspace.policy.config.seal.trusted:
        raise AuditError(
            tr("only trusted seals are kept, and no key is trusted"),
            fix=tr("List a public key under `seal.trusted`, and commit."),
        )


def keep_seals(release: Release, push_to: str | None = None) -> int:
    """Keeps every trusted seal that speaks of a piece in this checkout, and returns how many there are.

    Failing and earlier seals too: they hold paid answers, and the versions that later passes inherited from.
    """
    workspace, ledger = release.workspace, release.ledger
    envelope_ids = {seal.envelope_id for path in workspace.site.all_pieces() for seal in ledger.history_of(path)}
    ledger.store.keep(envelope_ids, push_to)
    return len(envelope_ids)
