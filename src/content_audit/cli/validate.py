"""`validate`: check a generator's audit document; never seals."""

import argparse
import sys
from pathlib import Path

from content_audit.cli.audit import add_mode
from content_audit.cli.common import emit, print_json
from content_audit.core.messages import tr
from content_audit.engine.selection import named_piece
from content_audit.engine.validate_document import Validation, validate_file
from content_audit.engine.workspace import Workspace
from content_audit.reports.markdown import code, escape

_FORMATS = {"json": "json", "markdown": "markdown", "md": "markdown"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("document", metavar="DOCUMENT.json", help="a generator's audit document, or - for stdin")
    add_mode(parser)
    parser.add_argument("--piece", "--pieza", metavar="PIECE", help="also look for each quotation in this piece")
    parser.add_argument("--format", "--print", choices=_FORMATS, default="json", help="markdown adds the corrections")


def run(arguments: argparse.Namespace) -> int:
    workspace = Workspace.open()
    path = named_piece(workspace, arguments.piece) if arguments.piece else None
    data = sys.stdin.buffer.read() if arguments.document == "-" else Path(arguments.document).read_bytes()
    validation = validate_file(arguments.document, data, arguments.mode, workspace.site, path)
    if _FORMATS[arguments.format] == "json":
        print_json({"status": validation.status, "failed_checks": validation.failures})
    else:
        emit(_as_markdown(validation))
    return int(bool(validation.failures))


def _as_markdown(validation: Validation) -> str:
    lines = [tr("# Validation: {status}", status=validation.status)]
    if validation.failures:
        lines += ["", tr("## Failed checks"), ""]
    for failure in validation.failures:
        remedy = f" → {escape(failure.correccion)}" if failure.correccion else ""
        lines.append(f"- {code(failure.campo)} ({failure.tipo}): {escape(failure.motivo)}{remedy}")
    if validation.corrections:
        lines += ["", tr("## Corrections"), ""]
    lines += [f"- {code(point)}: {escape(correction)}" for point, correction in validation.corrections.items()]
    return "\n".join([*lines, "", tr("This is not an informe: nothing is sealed."), ""])
