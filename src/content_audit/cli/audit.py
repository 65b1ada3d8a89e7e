"""`audit`: audit one piece, or one aspect of it, and seal the result."""

import argparse
import sys
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from content_audit.cli.commands import ALIASES, COMMANDS
from content_audit.cli.common import add_format, add_key, emit, print_json, progress_line
from content_audit.cli.failures import report
from content_audit.cli.model_flags import add_asking, asking_request
from content_audit.cli.output_session import sealing
from content_audit.cli.register import add_description, described
from content_audit.core.errors import AuditError
from content_audit.core.messages import did_you_mean, tr
from content_audit.core.result import EXIT_CODES
from content_audit.engine import audit
from content_audit.engine.run import Options
from content_audit.engine.selection import from_root, named_piece
from content_audit.engine.workspace import Workspace
from content_audit.features.register.registration import RegisterRequest, Registration
from content_audit.features.rewrite.files import Rewrite
from content_audit.features.rewrite.rewriter import Rewriter
from content_audit.gates.base import AuditRequest
from content_audit.release.run_folder import REWRITE_DIFF, new_run_folder
from content_audit.reports.labels import plain
from content_audit.reports.plan import describe
from content_audit.site.checklist import WHOLE_ASPECT, load_checklist
from content_audit.text.folding import fold

MODES = {"auditar": "auditar", "producir": "producir", "audit": "auditar", "produce": "producir"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("piece", nargs="?", metavar="PIECE", help="a path, an id or an alias")
    parser.add_argument("aspect", nargs="?", metavar="ASPECT", help="such as titulo, miniatura, gancho or cierre")
    parser.add_argument(
        "material",
        nargs="*",
        metavar="MATERIAL",
        help="a title or a file to try, or several to compare; in producir, a brief",
    )
    add_mode(parser)
    parser.add_argument("--apply", "--aplicar", action="store_true", help="in producir, replace the piece")
    add_asking(parser, generators="rules, a name under [models], auto, council, or http")
    parser.add_argument("--dry-run", action="store_true", help="show points, material, model and cost; spend nothing")
    add_format(parser)
    parser.add_argument("--out", type=Path, metavar="DIR", help="default: a new folder below your state folder")
    add_key(parser, unsigned=False)
    group = parser.add_argument_group("in place of PIECE", "Audits what `register` would write, and writes nothing.")
    group.add_argument("--piece-id", "--pieza-id", metavar="ID", help="a new id, or that of a piece")
    add_description(group)


def add_mode(parser: argparse.ArgumentParser) -> None:
    about = "auditar (or audit) judges the piece as it is; producir (or produce) rewrites it until every point holds"
    parser.add_argument("--mode", "--modo", type=_mode, default="auditar", metavar="auditar|producir", help=about)


class _Subject(NamedTuple):
    """What is audited."""

    workspace: Workspace
    path: str
    request: AuditRequest
    commission: str | None
    unsaved: Registration | None = None
    """Set when flags describe files that are not on the disk."""


def run(arguments: argparse.Namespace) -> int:
    if arguments.dry_run:
        return _dry_run(arguments)
    out = arguments.out or new_run_folder()
    with sealing(arguments.format, out, arguments.key) as session:
        workspace, path, request, commission, unsaved = _subject(arguments)
        with progress_line() as progress:
            options = Options(
                request=request, signer=session.signer, trace_folder=session.trace_folder, progress=progress
            )
            if request.mode == "producir":
                done, rewrite = Rewriter(workspace, path, options, commission).produce()
            elif rivals := _rivals(arguments, workspace, path):
                done, rewrite = audit.compare(workspace, path, options, rivals, unsaved=bool(unsaved)), None
            else:
                done, rewrite = audit.audit(workspace, path, options, unsaved=bool(unsaved)), None
        code = session.finish(done, workspace, attachments=rewrite.attachments() if rewrite else None)
    if done.result.verdict != "error" and (narrowed := "; ".join(done.result.narrowing)):
        print(plain(tr("Sealed as partial: {narrowed}.", narrowed=narrowed)), file=sys.stderr)
    if rewrite:
        try:
            if unsaved and arguments.apply and rewrite.fit:
                unsaved.save()
            _hand_over(rewrite, out, workspace, apply=arguments.apply)
        except (AuditError, OSError) as error:  # The result is printed already, and JSON must stay one document.
            report(error)
            return EXIT_CODES["error"]
    return code


def _dry_run(arguments: argparse.Namespace) -> int:
    workspace, path, request, commission, unsaved = _subject(arguments)
    if rivals := _rivals(arguments, workspace, path):
        request = replace(request, material=rivals[0])
        print(tr("This is the first of {count} audits, one for each.", count=len(rivals)), file=sys.stderr)
    with progress_line() as progress:
        options = Options(request=request, progress=progress)
        if request.mode == "producir":
            plan = Rewriter(workspace, path, options, commission).plan()
        else:
            plan = audit.plan(workspace, path, options, unsaved=bool(unsaved))
    if arguments.format == "json":
        print_json(plan)
    else:
        emit(describe(plan))
    return 0


def _subject(arguments: argparse.Namespace) -> _Subject:
    workspace = Workspace.open()
    if arguments.piece_id is not None:
        return _described(workspace, arguments)
    if arguments.piece is None:
        fix = tr("Give its path, id or alias, or use `--piece-id`.")
        raise AuditError(tr("name the piece to audit"), fix=fix)
    material = _joined(arguments.material)
    path = _piece(workspace, arguments.piece, may_be_new=arguments.mode == "producir" and bool(material))
    if described(arguments, "") != RegisterRequest(""):
        raise AuditError(
            tr("`register`'s flags need `--piece-id`"),
            fix=tr("Write `audit --piece-id ID …` to try them, or `register ID …` to keep them."),
        )
    return _Subject(workspace, path, _request(arguments, arguments.aspect, material), material)


def _joined(words: list[str]) -> str | None:
    """A title may be typed without quotes."""
    return " ".join(words) if words else None


def _rivals(arguments: argparse.Namespace, workspace: Workspace, path: str) -> list[str]:
    """Several images, or several titles that were each typed between quotes. Otherwise none."""
    moved_up = [arguments.aspect] if arguments.piece_id is not None and arguments.aspect else []
    words, aspect = [*moved_up, *arguments.material], arguments.piece if moved_up else arguments.aspect
    if len(words) < 2 or arguments.mode != "auditar" or fold(aspect) in WHOLE_ASPECT:
        return []
    checklist = load_checklist(workspace.policy.config_for(path).audit.checklist, workspace.policy)
    are_titles = checklist.aspect(fold(aspect)).takes == "title" and all(len(word.split()) > 1 for word in words)
    return words if are_titles or all(map(audit.is_picture, words)) else []


def _described(workspace: Workspace, arguments: argparse.Namespace) -> _Subject:
    """With no PIECE, the words move up one place."""
    material = _joined([] if arguments.aspect is None else [arguments.aspect, *arguments.material])
    request, wanted = _request(arguments, arguments.piece, material), described(arguments, arguments.piece_id)
    if request.mode == "producir" and wanted.text:
        if material is not None:
            raise AuditError(tr("give one brief, not two"))
        material, wanted = str(wanted.text), replace(wanted, text=None)
    registration = Registration(workspace, replace(wanted, replace_body=True))
    is_new = registration.before.get(registration.path, b"") is None
    # A title is enough to judge one aspect, or to write from.
    in_part = request.aspect or request.points or request.group or request.mode == "producir"
    if is_new and not (material or wanted.text or wanted.transcript or wanted.video or (wanted.title and in_part)):
        raise AuditError(
            tr("no piece is called `{name}`", name=wanted.name), fix=tr("For a new one, pass `--material FILE`.")
        )
    for note in registration.notes:
        print(plain(note), file=sys.stderr)
    unsaved = registration if registration.files else None
    return _Subject(replace(workspace, site=registration.site), registration.path, request, material, unsaved)


def _hand_over(rewrite: Rewrite, out: Path, workspace: Workspace, *, apply: bool) -> None:
    print(out / rewrite.name, out / REWRITE_DIFF, sep="\n", file=sys.stderr)
    if apply and rewrite.fit:
        rewrite.apply(workspace.root)
        note = tr("{path} now holds the rewrite.", path=rewrite.path)
    elif rewrite.fit:
        note = tr("{path} is unchanged. Run this again with --apply to put the rewrite there.", path=rewrite.path)
    else:
        note = tr(
            "{path} is unchanged: this rewrite needs a person first. The findings are about the lines of {name}.",
            path=rewrite.path,
            name=rewrite.name,
        )
    print(plain(note), file=sys.stderr)


def _piece(workspace: Workspace, name: str, *, may_be_new: bool) -> str:
    path, site = from_root(workspace, name), workspace.site
    if may_be_new and site.is_piece(path) and not site.tree.exists(path):
        return path
    try:
        return named_piece(workspace, name)
    except AuditError as error:
        # `content-audit chek` comes here too, since any word that is no command may be a piece.
        if error.path is None and (command := did_you_mean(name, [*COMMANDS, *ALIASES])):
            error.fix += tr("\nOr was it a command? {command}", command=command)
        raise


def _request(arguments: argparse.Namespace, aspect: str | None, material: str | None) -> AuditRequest:
    if arguments.apply and arguments.mode != "producir":
        raise AuditError(tr("`--apply` needs `--mode producir`"))
    return replace(
        asking_request(arguments),
        mode=arguments.mode,
        aspect=aspect and fold(aspect),
        material=material if arguments.mode == "auditar" else None,
    )


def _mode(value: str) -> str:
    if value not in MODES:
        raise argparse.ArgumentTypeError(f"`{value}` is not auditar or producir. {did_you_mean(value, list(MODES))}")
    return MODES[value]
