"""`seals`: keep seals in git, or fetch them."""

import argparse
from pathlib import Path

from content_audit.core.messages import tr
from content_audit.engine.workspace import Workspace
from content_audit.release.seal_branch import keep_seals, require_shared_keys
from content_audit.release.verify_informe import admit_informe
from content_audit.release.verify_release import Release


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=("keep", "fetch"), help="keep: commit this checkout's seals to their branch")
    about = "keep: sealed elsewhere, as in CI"
    parser.add_argument("informes", nargs="*", default=[], type=Path, metavar="INFORME", help=about)
    parser.add_argument("--push", action="store_true", help="keep: also push the branch")
    parser.add_argument("--remote", default="origin", help="default: origin")


def run(arguments: argparse.Namespace) -> int:
    workspace = Workspace.open()
    branch = workspace.policy.config.seal.branch
    if arguments.action == "fetch":
        none = tr("{remote} has no seals yet.", remote=arguments.remote)
        print(tr("Fetched {branch}.", branch=branch) if workspace.store.fetch(arguments.remote) else none)
        return 0
    release = Release(workspace)
    require_shared_keys(release)
    for informe in arguments.informes:
        admit_informe(informe, release.ledger)
    kept = keep_seals(release, arguments.remote if arguments.push else None)
    print(tr("Seals in {branch} for this checkout: {kept}.", branch=branch, kept=kept))
    return 0
