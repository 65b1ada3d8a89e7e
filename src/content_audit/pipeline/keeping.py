"""Seals outlive their artifacts in a branch of their own."""

from content_audit.pipeline.release import Release


def keep_seals(release: Release, push_to: str | None = None) -> int:
    """Keeps every trusted seal that speaks of a piece in this checkout, and returns how many there are.

    Failing and earlier seals too: they hold paid answers, and the versions that later passes inherited from.
    """
    workspace, ledger = release.workspace, release.ledger
    seals = [seal for path in workspace.site.all_pieces() for seal in ledger.seals_of(path)]
    renamed = {seal.result.base_path for seal in seals if seal.result.base_path not in (None, seal.result.path)}
    seals += [seal for path in renamed if path for seal in ledger.seals_of(path)]
    envelope_ids = {seal.envelope_id for seal in seals}
    ledger.store.keep(envelope_ids, push_to)
    return len(envelope_ids)
