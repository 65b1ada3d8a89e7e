"""`doctor`: test a set-up, and name what would let a piece through."""

import argparse
from collections import Counter

from content_audit.cli.common import add_format, emit, print_json
from content_audit.core.messages import Text, tr
from content_audit.core.result import SCHEMA_VERSION
from content_audit.features.setup.doctor import examine
from content_audit.reports.labels import plain

_LABELS = {
    "ok": Text("ok"),
    "warning": Text("warning"),
    "failed": Text("FAILED"),
    "skipped": Text("not checked"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--models", action="store_true", help="instead, send one tiny request to each model")
    which.add_argument("--github", action="store_true", help="also read the branch's rules and secrets, with GH_TOKEN")
    add_format(parser, ("text", "json"))


def run(arguments: argparse.Namespace) -> int:
    areas = examine(models=arguments.models, github=arguments.github)
    found = [(area, diagnosis) for area, diagnoses in areas.items() for diagnosis in diagnoses]
    totals = Counter(diagnosis.status for _, diagnosis in found)
    failed, warnings = totals["failed"], totals["warning"]
    if arguments.format == "json":
        checks = [{"area": area, **diagnosis._asdict()} for area, diagnosis in found]
        print_json({"schema_version": SCHEMA_VERSION, "ok": not failed, "checks": checks})
    else:
        for _, diagnosis in found:
            emit(f"{_LABELS[diagnosis.status]!s:<12} {plain(diagnosis.message)}\n")
            emit(f"{'':<14} {plain(diagnosis.fix)}\n" if diagnosis.fix else "")
        emit(tr("\nFailed: {failed}. Warnings: {warnings}.\n", failed=failed, warnings=warnings))
    return 1 if failed else 0
