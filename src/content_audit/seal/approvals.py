"""An approval: a person's word that certain reviews of one exact version of a piece are fine."""

from collections.abc import Iterator
from dataclasses import dataclass

from content_audit.core.cache import content_key
from content_audit.core.errors import AuditError
from content_audit.core.records import build, to_json
from content_audit.core.result import Clearance
from content_audit.repo.disk_trees import OWN_FOLDER
from content_audit.repo.tree import Tree
from content_audit.seal.envelope import Statement, open_envelope, peek, sign
from content_audit.seal.keys import PrivateKey, PublicKey
from content_audit.seal.trust import approver_keys
from content_audit.site.policy import Policy

APPROVAL_TYPE = "urn:content-audit:approval:v1"
APPROVALS_FOLDER = f"{OWN_FOLDER}/approvals"


@dataclass(frozen=True)
class Approval:
    approver: str
    findings: tuple[str, ...]
    """The ids of the findings that it clears."""
    time: str
    public_key: str
    """In PEM. It counts by itself only while the policy lists no approver."""
    reason: str | None = None


def signed_approval(path: str, digest: str, approval: Approval, key: PrivateKey) -> tuple[str, bytes]:
    """The file to commit, and its content."""
    envelope = sign(Statement(APPROVAL_TYPE, {path: digest}, to_json(approval)).encode(), key)
    return f"{_name_start(digest)}{content_key(envelope)[:8]}.dsse.json", envelope


def committed_approvals(tree: Tree, policy: Policy, path: str, digest: str, from_writer: bool) -> Iterator[Clearance]:
    """`from_writer` says that the tree comes from someone with write access, which a fork's does not."""
    if not policy.config.approvers and not from_writer:
        return
    for _, envelope in tree.read_many(tree.starting_with(_name_start(digest))):
        listed = approver_keys(policy)
        try:
            claimed = build(Approval, peek(envelope).predicate, ignore_unknown=True)
            keys = listed if policy.config.approvers else {claimed.approver: PublicKey(claimed.public_key.encode(), "")}
            opened = open_envelope(envelope, keys.values(), APPROVAL_TYPE)
        except AuditError:
            continue
        if opened.statement.subjects == {path: digest}:
            signer = next(login for login, key in keys.items() if key.keyid == opened.keyid)
            yield Clearance(signer, claimed.findings, "key", claimed.time, claimed.reason)


def _name_start(digest: str) -> str:
    return f"{APPROVALS_FOLDER}/{digest[:20]}."
