"""`register`: write or update a piece and its manifest."""

import argparse
import shlex
from contextlib import suppress
from pathlib import Path

from content_audit.cli.commands import ALIASES, COMMANDS
from content_audit.cli.common import add_format, comma_list, print_json, say
from content_audit.core.errors import AuditError
from content_audit.core.messages import Text, tr
from content_audit.core.result import SCHEMA_VERSION
from content_audit.engine.selection import named_piece
from content_audit.engine.trial_material import IMAGE_SUFFIXES, VIDEO_SUFFIXES
from content_audit.engine.workspace import Workspace
from content_audit.features.register.registration import RegisterRequest, Registration
from content_audit.formats.transcript import SUFFIXES as TRANSCRIPT_SUFFIXES

_KINDS = {
    "text": Text("text"),
    "thumbnail": Text("thumbnail"),
    "transcript": Text("transcript"),
    "video": Text("video"),
}
_KIND_BY_SUFFIX = {
    **dict.fromkeys(IMAGE_SUFFIXES, "thumbnail"),
    **dict.fromkeys(TRANSCRIPT_SUFFIXES, "transcript"),
    **dict.fromkeys(VIDEO_SUFFIXES, "video"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="a new id, the id or alias of a piece, or a piece's path")
    add_description(parser)
    about = "let the text of --material take the place of a body that differs"
    parser.add_argument("--replace", "--reemplazar", action="store_true", help=about)
    parser.add_argument("--dry-run", action="store_true", help="show which files would change; write nothing")
    add_format(parser, ("text", "json"))


def add_description(parser: argparse._ActionsContainer) -> None:
    """The flags that describe a piece."""
    add = parser.add_argument
    add("--alias", type=comma_list, action="extend", default=[], metavar="A", help="another name for the piece")
    add("--type", "--tipo", "--profile", dest="profile", metavar="T", help="its profile, such as video_largo")
    add("--title", "--titulo", metavar="TEXT", help="its title")
    about = "its text, transcript or thumbnail, told apart by extension; may be repeated"
    add("--material", dest="files", type=Path, action="append", default=[], metavar="FILE", help=about)
    add("--thumbnail", "--miniatura", type=Path, metavar="FILE", help="its thumbnail")
    add("--video", type=Path, metavar="FILE", help="its video, which stays where it is")
    add("--novelty", "--novedades", type=Path, metavar="FILE", help="the start and end of each verified new visual")
    about = "extra material for the auditor"
    add("--context", "--contexto", type=Path, nargs="+", action="extend", default=[], metavar="FILE", help=about)


def described(arguments: argparse.Namespace, name: str) -> RegisterRequest:
    if arguments.thumbnail and arguments.thumbnail.suffix.lower() not in IMAGE_SUFFIXES:
        fix = tr("Export it as PNG, JPEG or WebP.")
        cause = tr("the thumbnail is not an image")
        raise AuditError(cause, fix=fix, path=str(arguments.thumbnail))
    files = {kind: file for kind in ("thumbnail", "video") if (file := getattr(arguments, kind))}
    for file in arguments.files:
        kind = _KIND_BY_SUFFIX.get(file.suffix.lower(), "text")
        if files.setdefault(kind, file) != file:
            raise AuditError(
                tr(
                    "`{files_kind}` and `{file}` would both be the piece's {kind}",
                    files_kind=files[kind],
                    file=file,
                    kind=_KINDS[kind],
                ),
                fix=tr("Keep one. Background goes under --context."),
            )
    return RegisterRequest(
        name,
        aliases=tuple(arguments.alias),
        profile=arguments.profile,
        title=arguments.title,
        novelty=arguments.novelty,
        context=tuple(arguments.context),
        replace_body=getattr(arguments, "replace", False),
        **files,
    )


def run(arguments: argparse.Namespace) -> int:
    done = Registration(Workspace.open(), described(arguments, arguments.id))
    if not arguments.dry_run:
        done.save()
    changes = {path: "created" if before is None else "updated" for path, before in done.before.items()}
    if arguments.format == "json":
        piece = {"path": done.path, "id": done.piece.id, "aliases": done.piece.meta.audit.aliases}
        outcome = {"files": changes, "written": not arguments.dry_run, "notes": done.notes}
        print_json({"schema_version": SCHEMA_VERSION, **piece, **outcome})
        return 0
    verbs = {"created": tr("created"), "updated": tr("updated")}
    lines = [f"{verbs[change]} {path}" for path, change in changes.items()]
    lines = lines or [tr("{path} needs no change.", path=done.path)]
    closing = tr("Dry run: nothing was written.") if arguments.dry_run else _next(done)
    say(*lines, *done.notes, closing)
    return 0


def _next(done: Registration) -> str:
    workspace, name = Workspace.open(), done.path
    for short in (done.piece.id, *done.piece.meta.audit.aliases[-1:]):
        with suppress(AuditError):
            name = short if named_piece(workspace, short) == done.path else name
    command = f"content-audit {'audit ' * (name in {*COMMANDS, *ALIASES, 'help'})}{shlex.quote(name)}"
    return tr("Audit it with: {command}", command=command)
