import argparse
import sys
from pathlib import Path

from content_audit.cli.commands import ALIASES, COMMANDS
from content_audit.cli.common import add_format, add_key, comma_list, emit, print_json, progress_line
from content_audit.cli.plan import describe
from content_audit.cli.sealing import sealing
from content_audit.content.folding import fold
from content_audit.errors import AuditError
from content_audit.gates.base import AuditRequest
from content_audit.messages import did_you_mean, tr
from content_audit.pipeline import audit
from content_audit.pipeline.deliver import new_run_folder
from content_audit.pipeline.rewrite import Rewriter
from content_audit.pipeline.rewrite_files import DIFF, Rewrite
from content_audit.pipeline.run import Options, Runner
from content_audit.pipeline.selection import from_root, named_piece
from content_audit.pipeline.workspace import Workspace
from content_audit.reports.wording import plain

MODES = {"auditar": "auditar", "producir": "producir", "audit": "auditar", "produce": "producir"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("piece", metavar="PIECE", help="a path, an id or an alias")
    parser.add_argument("aspect", nargs="?", metavar="ASPECT", help="such as titulo, miniatura, gancho or cierre")
    parser.add_argument(
        "material", nargs="?", metavar="MATERIAL", help="a title or a file to try; in producir, a brief"
    )
    add_mode(parser)
    parser.add_argument("--apply", "--aplicar", action="store_true", help="in producir, replace the piece")
    parser.add_argument("--points", "--campos", type=_points, default=(), metavar="ID,…", help="only these points")
    parser.add_argument("--group", "--grupo", metavar="A", help="only this group of points")
    parser.add_argument("--generator", metavar="NAME", help="rules, a name under [models], auto, or http")
    parser.add_argument("--endpoint", metavar="URL", help="where the http generator listens")
    parser.add_argument("--max-iter", type=_positive, metavar="N", help="how many answers the model may give")
    parser.add_argument("--dry-run", action="store_true", help="show points, material, model and cost; spend nothing")
    add_format(parser)
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: a new folder below your state folder")
    add_key(parser, unsigned=False)


def add_mode(parser: argparse.ArgumentParser) -> None:
    about = "auditar (or audit) judges the piece as it is; producir (or produce) rewrites it until every point holds"
    parser.add_argument("--mode", "--modo", type=_mode, default="auditar", metavar="auditar|producir", help=about)


def run(arguments: argparse.Namespace) -> int:
    if arguments.dry_run:
        return _dry_run(arguments)
    out = arguments.out or new_run_folder()
    with sealing(arguments.format, out, arguments.key) as session:
        workspace = Workspace.open()
        path, request = _piece(workspace, arguments), _request(arguments)
        with progress_line() as progress:
            options = Options(
                request=request, signer=session.signer, trace_folder=session.trace_folder, progress=progress
            )
            runner = Runner(workspace, options)
            if request.mode == "producir":
                done, rewrite = Rewriter(runner, path, arguments.material).produce()
            else:
                done, rewrite = audit.audit(runner, path), None
        code = session.finish(done, workspace, attachments=rewrite.attachments() if rewrite else None)
    if rewrite:
        _hand_over(rewrite, out, workspace, apply=arguments.apply)
    return code


def _dry_run(arguments: argparse.Namespace) -> int:
    with sealing(arguments.format, None):
        workspace = Workspace.open()
        path, request = _piece(workspace, arguments), _request(arguments)
        with progress_line() as progress:
            runner = Runner(workspace, Options(request=request, progress=progress))
            rewrites = request.mode == "producir"
            plan = Rewriter(runner, path, arguments.material).plan() if rewrites else audit.plan(runner, path)
    if arguments.format == "json":
        print_json(plan)
    else:
        emit(describe(plan))
    return 0


def _hand_over(rewrite: Rewrite, out: Path, workspace: Workspace, *, apply: bool) -> None:
    print(out / rewrite.name, out / DIFF, sep="\n", file=sys.stderr)
    if apply and rewrite.fit:
        rewrite.apply(workspace.root)
        note = tr(f"{rewrite.path} now holds the rewrite.", f"{rewrite.path} ya tiene la reescritura.")
    elif rewrite.fit:
        note = tr(
            f"{rewrite.path} is unchanged. Run this again with --apply to put the rewrite there.",
            f"{rewrite.path} sigue igual. Repite la orden con --apply para poner ahí la reescritura.",
        )
    else:
        note = tr(
            f"{rewrite.path} is unchanged: this rewrite needs a person first.",
            f"{rewrite.path} sigue igual: esta reescritura necesita antes a una persona.",
        )
    print(plain(note), file=sys.stderr)


def _piece(workspace: Workspace, arguments: argparse.Namespace) -> str:
    path, site = from_root(workspace, arguments.piece), workspace.site
    if arguments.mode == "producir" and arguments.material and site.is_piece(path) and not site.tree.exists(path):
        return path
    try:
        return named_piece(workspace, arguments.piece)
    except AuditError as error:
        # `content-audit chek` comes here too, since any word that is no command may be a piece.
        if error.path is None and (command := did_you_mean(arguments.piece, [*COMMANDS, *ALIASES])):
            error.fix += tr(f"\nOr was it a command? {command}", f"\n¿O era un comando? {command}")
        raise


def _request(arguments: argparse.Namespace) -> AuditRequest:
    if arguments.endpoint is not None and arguments.generator not in (None, "http"):
        raise AuditError(
            tr("`--endpoint` is only for `--generator http`", "`--endpoint` solo sirve con `--generator http`"),
            fix=tr("Another model takes its `endpoint` from [models].", "Otro modelo toma su `endpoint` de [models]."),
        )
    if arguments.apply and arguments.mode != "producir":
        raise AuditError(tr("`--apply` needs `--mode producir`", "`--apply` necesita `--mode producir`"))
    return AuditRequest(
        every_point=True,
        mode=arguments.mode,
        points=arguments.points,
        group=arguments.group,
        aspect=arguments.aspect and fold(arguments.aspect),
        material=arguments.material if arguments.mode == "auditar" else None,
        generator=arguments.generator if arguments.endpoint is None else "http",
        endpoint=arguments.endpoint,
        max_iter=arguments.max_iter,
    )


def _mode(value: str) -> str:
    if value not in MODES:
        raise argparse.ArgumentTypeError(f"`{value}` is not auditar or producir. {did_you_mean(value, list(MODES))}")
    return MODES[value]


def _points(value: str) -> tuple[str, ...]:
    if not comma_list(value):
        raise argparse.ArgumentTypeError("name at least one point")
    return comma_list(value)


def _positive(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise argparse.ArgumentTypeError(f"`{value}` is not a whole number from 1 up")
    return int(value)
