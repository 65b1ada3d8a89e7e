import argparse
from pathlib import Path

from content_audit.errors import AuditError
from content_audit.messages import tr
from content_audit.pipeline.keeping import keep_seals
from content_audit.pipeline.release import Release
from content_audit.pipeline.verification import informe_files
from content_audit.pipeline.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", choices=("keep", "fetch"), help="keep: commit this checkout's seals to their branch")
    parser.add_argument("informes", nargs="*", type=Path, metavar="INFORME", help="keep: sealed elsewhere, as in CI")
    parser.add_argument("--push", action="store_true", help="keep: also push the branch")
    parser.add_argument("--remote", default="origin")


def run(arguments: argparse.Namespace) -> int:
    workspace = Workspace.open()
    branch = workspace.policy.config.seal.branch
    if arguments.action == "fetch":
        none = tr(f"{arguments.remote} has no seals yet.", f"{arguments.remote} aún no tiene sellos.")
        print(tr(f"Fetched {branch}.", f"Traída {branch}.") if workspace.store.fetch(arguments.remote) else none)
        return 0
    if not workspace.policy_at("HEAD").config.seal.trusted:
        raise AuditError(
            tr(
                "only trusted seals are kept, and no key is trusted",
                "solo se guardan sellos de confianza, y no los hay",
            ),
            fix=tr(
                "List a public key under `seal.trusted`, and commit.", "Pon una clave en `seal.trusted` y haz commit."
            ),
        )
    release = Release(workspace)
    for informe in arguments.informes:
        release.ledger.admit(informe_files(informe)[1].read_bytes())
    kept = keep_seals(release, arguments.remote if arguments.push else None)
    print(tr(f"Seals in {branch} for this checkout: {kept}.", f"Sellos de esta copia en {branch}: {kept}."))
    return 0
