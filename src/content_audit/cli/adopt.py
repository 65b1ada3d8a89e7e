"""`adopt`: record an existing archive as adopted, not audited."""

import argparse
import shlex

from content_audit.cli.common import add_key
from content_audit.cli.failures import report
from content_audit.core.agent_lock import require_a_person
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.result import EXIT_CODES
from content_audit.engine.selection import changed_pieces, select
from content_audit.engine.workspace import Workspace
from content_audit.release.adopt import adopt
from content_audit.release.seal_branch import keep_seals, require_shared_keys
from content_audit.release.verify_release import Release
from content_audit.reports.labels import pieces_count
from content_audit.seal.keyring import kept_key
from content_audit.seal.keys import given_key, local_key
from content_audit.seal.trust import trusted_keys


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="default: every committed piece with no passing seal")
    parser.add_argument("--reason", "--motivo", help="recorded in the adoption")
    parser.add_argument("--push", action="store_true", help="also push the seals' branch")
    parser.add_argument("--remote", default="origin", help="default: origin")
    add_key(parser, unsigned=False)


def run(arguments: argparse.Namespace) -> int:
    signer = given_key(arguments.key) or local_key()
    release = Release(Workspace.open())
    workspace = release.workspace
    require_a_person("adopt")
    if workspace.policy.config.seal.trusted and not release.ledger.trusts(signer.verifier):
        kept = kept_key(trusted_keys(workspace.policy))
        fix = tr("Pass `--key {key}`.", key=shlex.quote(str(kept))) if kept else tr("Pass a trusted key with `--key`.")
        raise AuditError(tr("this key is not under `seal.trusted` at HEAD"), fix=fix)
    if arguments.push:
        require_shared_keys(release)
    # What is still being written is not archive: it goes through the gate.
    in_progress = set(changed_pieces(workspace)) if workspace.git else set()
    paths = select(workspace, arguments.paths, everything=not arguments.paths)
    standings = release.judge([path for path in paths if path not in in_progress])
    unreadable = [standing for standing in standings if standing.state == "unreadable"]
    pieces = [workspace.site.piece(s.path) for s in standings if s.stops_release and s.state != "unreadable"]
    if pieces:
        adopt(workspace, pieces, signer, arguments.reason)
    if workspace.git and workspace.policy.config.seal.trusted:
        keep_seals(release, arguments.remote if arguments.push else None)
    print(tr("Adopted, not audited: {pieces}.", pieces=pieces_count(len(pieces))))
    if left := in_progress.intersection(paths):
        print(tr("Left out, with uncommitted changes: {pieces}", pieces=pieces_count(len(left))))
    for standing in unreadable:
        report(AuditError(standing.reason, fix=tr("Mend it and adopt again.")))
    return EXIT_CODES["error" if unreadable else "pass"]
