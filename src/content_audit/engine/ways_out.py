"""For a stop that is mistaken: the smallest thing that lets the piece through and leaves a record."""

import json
import re
import shlex
from collections.abc import Sequence

from content_audit.core.config.root import CONFIG_NAME
from content_audit.core.config.rules import PROTECTED, is_named
from content_audit.core.messages import tr
from content_audit.core.result import Finding
from content_audit.engine.rules import EXAM_CHANGED
from content_audit.formats.document import Document
from content_audit.gates.base import Job

# YAML and TOML do. JSON, JavaScript and Pelican's header do not.
_TAKES_COMMENTS = r"\s*(?:---|\+\+\+)-*[ \t]*(?:ya?ml|toml)?\s*?[\n\r]"
# They are about a rewrite that is not applied, so there is no piece to approve.
_ABOUT_A_DRAFT = ("missing-fact", "invented-fact", "blocked-twice")


def way_out(finding: Finding, job: Job, can_be_approved: bool) -> str | None:
    """None for a check that did not happen: its `fix` is the only way."""
    rule, path = finding.rule, job.piece.path
    if rule in _ABOUT_A_DRAFT:
        return None
    if finding.gate == "text" and rule not in PROTECTED and not is_named(rule, job.config.text.unsuppressible):
        return _comment(finding, job.piece.document)
    if can_be_approved:
        against_the_base = " --base BRANCH" if rule == EXAM_CHANGED.id else ""
        command = f"`content-audit approve {shlex.quote(path)}{against_the_base}`"
        return tr("Have it approved, in the pull request or with {command}.", command=command)
    if rule in PROTECTED:
        return None
    if finding.gate == "audit" and rule == "point-false":
        return tr("Name the point under `audit.waive` in the front matter, with the reason, and have that approved.")
    _, paths, setting = override_lines([path], rule, "review")
    return tr(
        "A maintainer can make it a review, in {config_file}: `[[overrides]]` with `{paths}` and `{setting}`.",
        config_file=CONFIG_NAME,
        paths=paths,
        setting=setting,
    )


def _comment(finding: Finding, document: Document) -> str:
    """In the syntax of the place where it goes."""

    def words(verb: str) -> str:
        return f"audit-{verb} {finding.rule}: {tr('the reason')}"

    def comment(verb: str) -> str:
        return f"`{{/* {words(verb)} */}}`" if document.path.endswith(".mdx") else f"`<!-- {words(verb)} -->`"

    source = document.source
    if finding.path != document.path:
        return tr("Put {comment} anywhere in the piece.", comment=comment("allow-transcript"))
    in_front_matter = document.body_start and finding.line <= source.line_of(document.body_start - 1)
    if finding.excerpt is None or (in_front_matter and not re.match(_TAKES_COMMENTS, source.text)):
        return tr("Put {comment} anywhere in the body.", comment=comment("allow-file"))
    if in_front_matter:
        return tr("Put {comment} on the line above its key.", comment=f"`# {words('allow')}`")
    return tr("Put {comment} on a line of its own, above that paragraph or block.", comment=comment("allow"))


def override_lines(paths: Sequence[str], rule: str, setting: str) -> tuple[str, str, str]:
    """They can go at the end of any configuration, where they beat whatever it says of that rule."""
    key = rule if rule.replace("-", "").isalnum() and rule.isascii() else json.dumps(rule, ensure_ascii=False)
    return "[[overrides]]", f"paths = {json.dumps(paths, ensure_ascii=False)}", f'rules.{key} = "{setting}"'
