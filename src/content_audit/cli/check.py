"""`check`: run the gates on changed, staged, named or all pieces."""

import argparse
import re
import sys
from dataclasses import replace
from pathlib import Path

from content_audit.cli.common import add_format, add_key, comma_list, progress_line
from content_audit.cli.output_session import sealing
from content_audit.core.errors import AuditError
from content_audit.core.messages import did_you_mean, tr, tr_plural
from content_audit.core.result import GATES, GateName, RunResult
from content_audit.engine.run import Options, check
from content_audit.engine.selection import from_root, select
from content_audit.engine.workspace import Workspace


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("paths", nargs="*", metavar="PATH", help="default: the pieces that differ from HEAD")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--staged", action="store_true", help="what the index would commit; implies --offline")
    which.add_argument("--base", metavar="REF", help="what changed since REF, under REF's policy")
    which.add_argument("--all", action="store_true", help="every piece")
    parser.add_argument("--head", metavar="REF", help="with --base: read this ref from git, with no checkout")
    parser.add_argument("--only", type=_gates, default=GATES, metavar="GATE,…", help=", ".join(GATES))
    parser.add_argument("--offline", action="store_true", help="no network and no model")
    parser.add_argument("--shard", type=parse_shard, metavar="I/N", help="judge only part I of N; `merge` joins them")
    parser.add_argument("--batch", action="store_true", help="use Message Batches: half the price, up to a day")
    live = parser.add_mutually_exclusive_group()
    live.add_argument("--stdin-filename", metavar="PATH", help="check standard input as if it were saved at PATH")
    live.add_argument("--watch", action="store_true", help="check again after each save, offline, until Ctrl-C")
    live.add_argument("--fix", action="store_true", help="first apply the fixes that have one right answer")
    about = "with --fix: also apply a model's wording for these checklist points"
    parser.add_argument("--fix-wording", type=comma_list, default=(), metavar="POINT,…", help=about)
    add_format(parser)
    parser.add_argument("--out", type=Path, metavar="DIR", help="write and seal the informe here")
    add_key(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.watch:
        from content_audit.cli.watch import watch

        watch(_check, arguments)
    return _check(arguments)


def _check(arguments: argparse.Namespace) -> int:
    with sealing(arguments.format, arguments.out, arguments.key, arguments.unsigned) as session:
        workspace = Workspace.open(staged=arguments.staged, base=arguments.base, head=arguments.head)
        if arguments.batch and (arguments.offline or arguments.staged):
            raise AuditError(tr("`--batch` needs a model, and this run is offline"))
        if arguments.fix_wording and not arguments.fix:
            raise AuditError(tr("`--fix-wording` needs `--fix`"))
        if arguments.key and not arguments.out:
            raise AuditError(tr("`--key` needs `--out DIR`"))
        names = arguments.paths
        if arguments.stdin_filename is not None:
            workspace, names = _with_standard_input(workspace, arguments), [arguments.stdin_filename]
        paths, shard = select(workspace, names, everything=arguments.all), None
        if not paths and workspace.kind == "disk" and not arguments.all and arguments.format == "text":
            print(_why_no_pieces(workspace), file=sys.stderr)
        if arguments.shard:
            from content_audit.release.shards import take_part

            paths, shard = take_part(paths, *arguments.shard)
        with progress_line() as progress:
            options = Options(
                only=arguments.only,
                offline=arguments.offline,
                signer=session.signer,
                trace_folder=session.trace_folder,
                batch=arguments.batch,
                progress=progress,
            )
            if arguments.fix:
                from content_audit.cli.fix import fix_and_report

                fix_and_report(workspace, paths, options, arguments)
                workspace = Workspace.open(staged=arguments.staged, base=arguments.base)
            done = check(workspace, paths, options)
        code = session.finish(done, workspace, shard=shard)
        if workspace.kind == "disk" and not (names or arguments.all) and arguments.format == "text":
            _mention_old_faults(done.result, workspace, arguments.only)
        return code


def _why_no_pieces(workspace: Workspace) -> str:
    if workspace.site.all_pieces():
        return tr("No piece differs from HEAD: try `--all` or `--base REF`.")
    return tr("There is no piece in {root}. Run this in your site, or correct `include`.", root=workspace.root)


def _mention_old_faults(result: RunResult, workspace: Workspace, gates: tuple[GateName, ...]) -> None:
    """Here every fault counts. A writer who has only edited an old piece should know that the commit will pass."""
    edited = {change.new for change in workspace.changes if change.old}
    stopped = [piece.path for piece in result.pieces if piece.verdict in ("blocked", "review") and piece.path in edited]
    if not stopped:
        return
    from content_audit.engine.unsaved import as_commit

    committed = check(as_commit(workspace, {}), stopped, Options(only=gates)).result
    if count := sum(bool(f.inherited and not f.old_advice) for piece in committed.pieces for f in piece.findings):
        old = tr_plural(
            "{count} of these faults is older than your edit, and will not stop a commit or `check --base HEAD`.",
            "{count} of these faults are older than your edit, and will not stop a commit or `check --base HEAD`.",
            count=count,
        )
        print(old, file=sys.stderr)


def _with_standard_input(workspace: Workspace, arguments: argparse.Namespace) -> Workspace:
    if arguments.paths or arguments.all:
        raise AuditError(tr("`--stdin-filename` names the one file to check"), fix=tr("Drop the paths and `--all`."))
    path = from_root(workspace, arguments.stdin_filename)
    if not workspace.site.tree.contains(path) or Path(arguments.stdin_filename).is_dir():
        raise AuditError(tr("`--stdin-filename` needs the path of a file in this site"), path=arguments.stdin_filename)
    return replace(workspace, site=workspace.site.with_files({path: sys.stdin.buffer.read()}))


def _gates(value: str) -> tuple[GateName, ...]:
    names = comma_list(value)
    for name in names or ("",):
        if name not in GATES:
            raise argparse.ArgumentTypeError(f"`{name}` is not one of {', '.join(GATES)}. {did_you_mean(name, GATES)}")
    return tuple(gate for gate in GATES if gate in names)


def parse_shard(value: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]+)/([0-9]+)", value)
    if not found or not 1 <= int(found[1]) <= int(found[2]):
        raise argparse.ArgumentTypeError(f"`{value}` is not I/N with I from 1 to N, such as 2/4")
    return int(found[1]), int(found[2])
