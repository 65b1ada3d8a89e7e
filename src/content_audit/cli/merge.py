import argparse
from pathlib import Path

from content_audit.cli.common import add_format, add_key
from content_audit.cli.sealing import sealing
from content_audit.errors import AuditError
from content_audit.messages import tr
from content_audit.pipeline.shards import merge
from content_audit.pipeline.verification import informe_files
from content_audit.pipeline.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("parts", nargs="+", type=Path, metavar="PART", help="the --out folder of each shard")
    parser.add_argument("--base", metavar="REF", help="as the parts had it")
    parser.add_argument("--head", metavar="REF", help="as the parts had it")
    parser.add_argument("--out", type=Path, required=True, metavar="DIR")
    add_format(parser)
    add_key(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.out.resolve() in (informe_files(part)[0].parent.resolve() for part in arguments.parts):
        raise AuditError(tr("`--out` would overwrite one of the parts", "`--out` sobrescribiría una de las partes"))
    with sealing(arguments.format, arguments.out, arguments.key, arguments.unsigned) as session:
        workspace = Workspace.open(base=arguments.base, head=arguments.head)
        return session.finish(merge(workspace, arguments.parts, session.signer), workspace)
