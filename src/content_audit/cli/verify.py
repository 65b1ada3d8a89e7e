"""`verify`: verify an informe, or that every piece of a release is sealed."""

import argparse
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from content_audit.cli.common import add_format, print_json, progress_line, say
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr, tr_plural
from content_audit.core.result import SCHEMA_VERSION
from content_audit.engine.selection import from_root
from content_audit.engine.workspace import Workspace
from content_audit.release.verify_informe import admit_informe, verify_informe
from content_audit.release.verify_release import Release, ReleaseStatus, State
from content_audit.reports.labels import pieces_count
from content_audit.seal.envelope import SealRejectedError
from content_audit.seal.keyring import how_to_seal
from content_audit.seal.trust import trusted_keys

if TYPE_CHECKING:
    from content_audit.release.built_site import SiteFault


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("informe", nargs="?", type=Path, metavar="INFORME", help="informe.json, its envelope or folder")
    parser.add_argument("--trust", type=Path, action="append", default=[], metavar="KEY.pub", help="trust only this")
    parser.add_argument("--seal-only", action="store_true", help="genuine and about these bytes, whatever it says")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--base", metavar="REF", help="release: every piece that changed since REF is sealed")
    which.add_argument("--all", action="store_true", help="release: every piece is sealed")
    parser.add_argument("--site", type=Path, metavar="DIR", help="with --all: the built site serves nothing else")
    parser.add_argument("--current-policy", action="store_true", help="release: refuse seals of an earlier policy")
    add_format(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    workspace = Workspace.open()
    if arguments.site and not arguments.all:
        raise AuditError(tr("`--site` needs `--all`"))
    if arguments.base is not None or arguments.all:
        if arguments.seal_only:
            raise AuditError(tr("`--seal-only` releases nothing"))
        return _release(workspace, arguments)
    if arguments.informe is None:
        raise AuditError(tr("nothing to verify"), fix=tr("Name an informe, or pass `--base REF` or `--all`."))
    return _informe(workspace, arguments)


def _informe(workspace: Workspace, arguments: argparse.Namespace) -> int:
    trusted = trusted_keys(workspace.policy, arguments.trust)
    try:
        informe = verify_informe(arguments.informe, workspace, trusted, seal_only=arguments.seal_only)
    except SealRejectedError as refusal:
        reasons = refusal.details.get("reasons", [refusal.cause])
        lines = [tr("REFUSED") + f"  {arguments.informe}", *(f"  {reason}" for reason in reasons)]
        # Only an untrusted signature comes with a fix.
        lines += [f"  {_key_to_use(workspace, arguments) or refusal.fix}"] if refusal.fix else []
        if workspace.site.is_piece(from_root(workspace, str(arguments.informe))):
            reasons = [tr("this is a piece, not an informe")]
            lines[1:] = [f"  {reasons[0]}", "  " + tr("To see whether each piece is sealed, run `verify --all`.")]
        return _answer(arguments, False, lines, reasons=reasons)
    about = (
        f"{pieces_count(len(informe.pieces))}, `{informe.verdict}`, {informe.time}, {(informe.signed_by or '')[:22]}"
    )
    word = tr("GENUINE") if arguments.seal_only else tr("VERIFIED") if informe.pieces else tr("EMPTY")
    lines = [f"{word}  {about}"]
    if not informe.pieces:
        lines.append("  " + tr("It is genuine, but it judged no piece. For the whole site, run `verify --all`."))
    draft = tr("a draft, which this seal does not release")
    return _answer(arguments, True, lines + [f"  {p.path}: {draft}" for p in informe.pieces if p.draft], reasons=[])


def _release(workspace: Workspace, arguments: argparse.Namespace) -> int:
    release = Release(workspace, arguments.trust, current_policy=arguments.current_policy)
    if arguments.informe:
        with suppress(SealRejectedError):  # Its pieces are then refused by name.
            admit_informe(arguments.informe, release.ledger)
    with progress_line() as progress:
        standings = release.judge(release.pieces(arguments.base), progress)
    refused = [standing for standing in standings if standing.stops_release]
    states = ", ".join(_counted(state, count) for state, count in Counter(s.state for s in standings).items())
    summary = pieces_count(len(standings)) + (f": {states}" if states else "")
    lines = [f"{standing.path}: {standing.reason}" for standing in refused]
    details: dict[str, object] = {"pieces": [{"path": s.path, "state": s.state, "reason": s.reason} for s in standings]}
    faults: list[SiteFault] = []
    if arguments.site:
        built = release.built_site(arguments.site, standings)
        faults = built.faults()
        lines += [f"{arguments.site / fault.page}: {fault.reason}" for fault in faults]
        summary += "; " + tr_plural("{count} built page", "{count} built pages", count=len(built.pages))
        details["site"] = {"pages": len(built.pages), "faults": [fault._asdict() for fault in faults]}
    word = tr("REFUSED") if refused or faults else tr("VERIFIED") if standings or arguments.site else tr("EMPTY")
    lines.append(f"{word}  {summary}")
    if refused:
        lines += _ways_out(refused, release, workspace, arguments)
    if any(fault.kind == "draft" for fault in faults):
        lines.append(tr("Build the site again into an empty folder, without drafts."))
    if any(fault.kind != "draft" for fault in faults):
        lines += [
            tr("If an earlier build left that page, build again into an empty folder."),
            tr("Make that text a piece, or list the page under `site.generated` if it is meant to be there."),
        ]
    return _answer(arguments, not refused and not faults, lines, **details)


def _ways_out(
    refused: list[ReleaseStatus], release: Release, disk: Workspace, arguments: argparse.Namespace
) -> Iterator[str]:
    """A cause that lies in the checkout comes first, since sealing again would not mend it."""
    states = {standing.state for standing in refused}
    if disk.git and disk.git.is_shallow():
        yield tr("This clone is shallow, and a seal may rest on earlier commits. Run `git fetch --unshallow` first.")
    if disk.policy.digest != release.workspace.policy.digest:
        yield tr("A release goes by the configuration and the keys of HEAD. Commit your changes to them first.")
    if states - {"repeats"}:
        yield tr("Seal them with `check PATH --out DIR` and a trusted key; `seals fetch` brings the seals kept in git.")
        if release.ledger.has_adoption():
            yield tr("If a piece has adopted faults, add `--base` with a commit from before it was edited or renamed.")
        yield from filter(None, [_key_to_use(release.workspace, arguments)])
    if "repeats" in states:
        yield tr(
            "Nobody has accepted those repetitions. Change or remove one piece, or `approve` the review. "
            "Then seal again."
        )


def _counted(state: State, count: int) -> str:
    return {
        "sealed": tr("{count} sealed", count=count),
        "adopted": tr("{count} adopted", count=count),
        "draft": tr("{count} draft", count=count),
        "unsealed": tr("{count} unsealed", count=count),
        "stale": tr("{count} stale", count=count),
        "not-passed": tr("{count} not-passed", count=count),
        "unreadable": tr("{count} unreadable", count=count),
        "repeats": tr("{count} repeats", count=count),
    }[state]


def _key_to_use(workspace: Workspace, arguments: argparse.Namespace) -> str | None:
    return None if arguments.trust else how_to_seal(workspace.policy)


def _answer(arguments: argparse.Namespace, verified: bool, lines: list[str], **details: object) -> int:
    if arguments.format == "json":
        print_json({"schema_version": SCHEMA_VERSION, "verified": verified, **details})
    else:
        say(*lines)
    return 0 if verified else 1
