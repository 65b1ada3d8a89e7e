"""For a stop that is mistaken: the smallest thing that lets the piece through and leaves a record."""

import json
import shlex
from collections.abc import Sequence

from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.config.rules import PROTECTED
from content_audit.core.messages import tr
from content_audit.core.result import Finding
from content_audit.formats.document import Document
from content_audit.gates.base import Job


def way_out(finding: Finding, job: Job, can_be_approved: bool) -> str | None:
    """None for advice, and for a check that did not happen: its `fix` is the only way."""
    rule, path = finding.rule, job.piece.path
    if can_be_approved:
        command = f"`content-audit approve {shlex.quote(path)}`"
        return tr("Have it approved, in the pull request or with {command}.", command=command)
    if finding.severity != "block" or rule in PROTECTED:
        return None
    can_be_suppressed = finding.gate == "text" and rule not in job.config.text.unsuppressible
    if can_be_suppressed and (comment := _comment(finding, job.piece.document)):
        return comment
    if finding.gate == "audit" and rule == "point-false":
        return tr("Name the point under `audit.waive` in the front matter, with the reason, and have that approved.")
    _, paths, setting = override_lines([path], rule, "review")
    return tr(
        "A maintainer can make it a review, in {config_file}: `[[overrides]]` with `{paths}` and `{setting}`.",
        config_file=CONFIG_NAME,
        paths=paths,
        setting=setting,
    )


def _comment(finding: Finding, document: Document) -> str | None:
    """In the syntax of the place where it goes. JSON front matter has none."""
    source, is_here = document.source, finding.path == document.path
    words = f"audit-allow{'' if is_here else '-transcript'} {finding.rule}: {tr('the reason')}"
    if is_here and document.body_start and finding.line <= source.line_of(document.body_start - 1):
        is_json = source.text.lstrip().startswith("{")
        return None if is_json else tr("Put {comment} on the line above its key.", comment=f"`# {words}`")
    comment = f"`{{/* {words} */}}`" if document.path.endswith(".mdx") else f"`<!-- {words} -->`"
    if not is_here:
        return tr("Put {comment} anywhere in the piece.", comment=comment)
    return tr("Put {comment} on a line of its own, above that paragraph or block.", comment=comment)


def override_lines(paths: Sequence[str], rule: str, setting: str) -> tuple[str, str, str]:
    """They can go at the end of any configuration, where they beat whatever it says of that rule."""
    key = rule if rule.replace("-", "").isalnum() and rule.isascii() else json.dumps(rule, ensure_ascii=False)
    return "[[overrides]]", f"paths = {json.dumps(paths, ensure_ascii=False)}", f'rules.{key} = "{setting}"'
