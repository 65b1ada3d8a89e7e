"""`hook`: what the pre-commit hook runs."""

import argparse
import os

from content_audit.cli.common import emit, print_result, progress_line
from content_audit.core.messages import tr
from content_audit.core.result import EXIT_CODES
from content_audit.engine.run import Options, check
from content_audit.engine.selection import select
from content_audit.engine.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help="every piece, not only the staged ones")
    parser.add_argument("--stop-on-review", action="store_true", help="a review stops the commit too")


def run(arguments: argparse.Namespace) -> int:
    # `pre-commit run --from-ref A --to-ref B`, and a push, have nothing staged: the range is what to check.
    ends = (os.environ.get(f"PRE_COMMIT_{end}_REF") or None for end in ("FROM", "TO"))
    base, head = (None, None) if arguments.all else ends
    workspace = Workspace.open(staged=not arguments.all and not base, base=base, head=head if base else None)
    with progress_line() as progress:
        paths = select(workspace, everything=arguments.all)
        result = check(workspace, paths, Options(offline=True, progress=progress)).result
    if any(not finding.old_advice for piece in result.pieces for finding in piece.findings):
        print_result(result, "text", workspace)
    if result.verdict != "pass" and not workspace.policy.config.enforce:
        emit(tr("The commit goes on: the configuration says `enforce = false`.\n"))
        return EXIT_CODES["pass"]
    if result.verdict == "review" and not arguments.stop_on_review:
        emit(tr("The commit goes on: the pull request decides.\n"))
        return EXIT_CODES["pass"]
    return EXIT_CODES[result.verdict]
