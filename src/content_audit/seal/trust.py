"""Whose signature counts for what."""

from collections.abc import Sequence
from pathlib import Path

from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.seal.keys import PublicKey, Signer, Verifier, existing_local_key, read_key_file
from content_audit.site.policy import Policy


def trusted_keys(policy: Policy, given: Sequence[Path] = ()) -> list[Verifier]:
    """Only the given files if there are any, else only `seal.trusted` if it is set, else the local key."""
    keys: list[Verifier]
    if given:
        keys = [PublicKey(read_key_file(file), str(file)) for file in given]
    elif policy.config.seal.trusted:
        keys = [PublicKey(policy.read(name), name) for name in policy.config.seal.trusted]
    else:
        keys = [key] if (key := existing_local_key()) else []
    approvers = {key.keyid for key in approver_keys(policy).values()}
    return [key for key in keys if key.keyid not in approvers]


def approver_keys(policy: Policy) -> dict[str, PublicKey]:
    """By login."""
    approvers = policy.config.approvers
    return {person.login: PublicKey(policy.read(person.key), person.key) for person in approvers if person.key}


def refuse_approver(signer: Signer, policy: Policy) -> None:
    """Otherwise one key could both raise a review and clear it."""
    for login, key in approver_keys(policy).items():
        if key.keyid == signer.verifier.keyid:
            raise AuditError(
                tr("this is the key of the approver `{login}`, and an approver's key signs no informe", login=login),
                fix=tr("Seal with another key."),
            )
