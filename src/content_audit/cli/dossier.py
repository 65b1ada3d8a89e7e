"""`dossier add`: write a point from its source, or propose some."""

import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

from content_audit.cli.common import add_format, print_json, progress_line, say
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
from content_audit.core.records import to_json
from content_audit.core.result import SCHEMA_VERSION
from content_audit.engine.workspace import Workspace
from content_audit.features.dossier.add import add_proposals, add_to_dossier
from content_audit.features.dossier.results import AddRequest, AddResult
from content_audit.site.dossier import Level
from content_audit.site.sources import is_a_file


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("action", choices=("add",), help="the only action")
    add("piece", metavar="PIECE", help="a path, an id or an alias")
    add("source", nargs="?", metavar="URL", help="a page, a PDF or a local file (default: the piece's links)")
    words = parser.add_mutually_exclusive_group()
    words.add_argument("--quote", "--cita", metavar="TEXT", help="write a point, if the source has these words")
    words.add_argument(
        "--pick", "--elegir", metavar="N,…", help="write the proposed passages with these numbers, or all"
    )
    add("--id", help="the point's id (default: p1, p2…)")
    add("--speaker", metavar="NAME", help="who says it (default: the page's author)")
    add("--date", help="when it was said (default: the page's date)")
    add("--level", choices=get_args(Level), help="self_reported: the speaker says it of itself")
    add("--cite", metavar="URL", help="the address to write, when the source is a saved copy of that page")
    add_format(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    workspace, named = Workspace.open(), arguments.source
    given = {key: getattr(arguments, key) for key in ("quote", "cite", "id", "speaker", "date", "level")}
    request = AddRequest(arguments.piece, Path(named) if named and is_a_file(named) else named, **given)
    with progress_line() as progress:
        result = add_to_dossier(workspace, request, progress)
    pick, is_text = arguments.pick, arguments.format == "text"
    if is_text and result.state == "proposed" and pick is None:
        say(*_proposed(result))
        pick = _asked() if result.proposals else None
    if pick and result.proposals:
        result = add_proposals(workspace, request, result, _numbers(pick, result))
    if not is_text:
        print_json({"schema_version": SCHEMA_VERSION, **to_json(result)})
    elif result.state != "proposed" or arguments.pick is not None:
        say(*(_proposed if result.state == "proposed" else _outcome)(result))
    return int(result.state == "absent" or (result.state == "proposed" and bool(pick)))


def _asked() -> str | None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        say(tr("To write some, run this again with `--pick 1,2` or `--pick all`."))
        return None
    print(tr("Which to add? Give their numbers or `all`, or Enter for none:"), end=" ", flush=True)
    return sys.stdin.readline().strip()


def _numbers(pick: str, result: AddResult) -> list[int]:
    if pick.strip().lower() in ("all", "todos"):
        return list(range(1, len(result.proposals) + 1))
    if not re.fullmatch(r"[\s,]*(?:[0-9]{1,6}(?:[\s,]+|$))+", pick):
        raise AuditError(tr("`{pick}` is not a list of numbers, such as 1,3", pick=pick))
    return list(map(int, re.findall("[0-9]+", pick)))


def _proposed(result: AddResult) -> Iterator[str]:
    for number, proposal in enumerate(result.proposals, 1):
        yield f"{number}. «{proposal.quote}»"
        if about := ", ".join(filter(None, (proposal.url, proposal.date, proposal.speaker))):
            yield f"   {about}"
        if proposal.supports:
            yield "   " + tr("bears on: {figures}", figures="; ".join(proposal.supports))
        if proposal.differs_from:
            yield "   " + tr("differs from the piece's: {figures}", figures="; ".join(proposal.differs_from))
    yield from _unread(result)
    if result.unmatched:
        yield tr("No passage was found for: {figures}", figures="; ".join(result.unmatched))
    elif not result.proposals:
        yield tr("The piece has no statistic or quotation that lacks a point. To add one anyway, give `--quote`.")


def _outcome(result: AddResult) -> Iterator[str]:
    if result.state == "absent":
        yield tr("The source does not have those words, so nothing was written.")
        if result.nearest:
            yield tr("The nearest passage: «{passage}»", passage=result.nearest)
        yield from _unread(result)
    for point in result.points:
        if result.state == "added":
            yield tr(
                "Point {point} is now in {path}: «{quote}»", point=point.id, path=result.dossier, quote=point.quote
            )
        else:
            yield tr("{path} has it already, as point {point}.", path=result.dossier, point=point.id)
    if any(not point.url for point in result.points):
        yield tr("The file is not in the repository, so `check` cannot seek the quote. Commit it, or give `--cite`.")
    if result.state == "added" and not all(point.level for point in result.points):
        yield tr("If the source says this of itself, add `level: self_reported` to the point.")


def _unread(result: AddResult) -> Iterator[str]:
    return (tr("{url} could not be read: {cause}.", url=each.url, cause=each.cause) for each in result.unread)
