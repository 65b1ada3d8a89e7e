"""`merge`: join the parts of `check --shard` into one informe."""

import argparse
from pathlib import Path

from content_audit.cli.common import add_format, add_key
from content_audit.cli.output_session import sealing
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.engine.workspace import Workspace
from content_audit.release.shards import merge
from content_audit.release.verify_informe import informe_files


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("parts", nargs="+", type=Path, metavar="PART", help="the --out folder of each shard")
    parser.add_argument("--base", metavar="REF", help="as the parts had it")
    parser.add_argument("--head", metavar="REF", help="as the parts had it")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="write and seal the joined informe here")
    add_format(parser)
    add_key(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.out.resolve() in (informe_files(part)[0].parent.resolve() for part in arguments.parts):
        raise AuditError(tr("`--out` would overwrite one of the parts"))
    with sealing(arguments.format, arguments.out, arguments.key, arguments.unsigned) as session:
        workspace = Workspace.open(base=arguments.base, head=arguments.head)
        return session.finish(merge(workspace, arguments.parts, session.signer), workspace)
