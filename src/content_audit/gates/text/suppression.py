"""Reads the comments that suppress a finding of the text gate."""

from bisect import bisect_left
from collections.abc import Sequence

from content_audit.core.messages import did_you_mean, tr
from content_audit.core.result import Finding
from content_audit.formats.document import Directive, Document
from content_audit.gates.text import rules
from content_audit.gates.text.details import Suppression

_ALLOWING = ("allow", "allow-transcript")
_OF_OTHER_GATES = ("own",)


def suppress(
    findings: list[Finding], document: Document, unsuppressible: Sequence[str]
) -> tuple[list[Finding], list[Suppression]]:
    """What is left, with advice on each comment that had no effect, and the suppressions for the informe."""
    if not document.directives:
        return findings, []
    open_findings: dict[tuple[str, bool], list[Finding]] = {}
    for finding in sorted(findings, key=_position):
        open_findings.setdefault((finding.rule, finding.path == document.path), []).append(finding)
    advice, applied = [], []
    for directive in document.directives:
        if directive.verb in _OF_OTHER_GATES:
            continue
        named = directive.argument.replace(",", " ").lower().split() or [""]
        # With no colon, the words of the reason are among the arguments.
        for rule in dict.fromkeys(named if directive.reason else named[:1]):
            if fault := _fault(directive, rule, unsuppressible):
                advice.append(rules.INVALID_SUPPRESSION.at(directive.where, rule, problem=fault[0], fix=fault[1]))
            elif count := _take(open_findings.get((rule, directive.verb == "allow"), []), directive, document):
                line, reason = directive.where.line, directive.reason
                applied.append(Suppression(rule=rule, path=document.path, line=line, reason=reason, count=count))
            else:
                advice.append(rules.UNUSED_SUPPRESSION.at(directive.where, rule, rule=rule))
    return [finding for group in open_findings.values() for finding in group] + advice, applied


def _position(finding: Finding) -> tuple[int, int]:
    return finding.line, finding.column


def _take(findings: list[Finding], directive: Directive, document: Document) -> int:
    """Removes the findings that the comment covers, and counts them."""
    first, last = 0, len(findings)
    if directive.verb == "allow":
        start, end = (document.source.locate(offset, offset) for offset in (directive.start, directive.end))
        first = bisect_left(findings, (start.line, start.column), key=_position)
        last = bisect_left(findings, (end.line, end.column), key=_position)
    del findings[first:last]
    return last - first


def _fault(directive: Directive, rule: str, unsuppressible: Sequence[str]) -> tuple[str, str] | None:
    form = f"`audit-allow {rule if rule in rules.IDS else 'banned-word'}: "
    write_it = tr("Write {form}the reason`.", form=form)
    if directive.verb not in _ALLOWING:
        name, known = f"audit-{directive.verb}", [f"audit-{verb}" for verb in (*_ALLOWING, *_OF_OTHER_GATES)]
        return tr("there is no `{name}`", name=name), did_you_mean(name, known) or write_it
    if not rule:
        return tr("it names no rule"), write_it
    if not any(char.isalnum() for char in directive.reason):
        return tr("it gives no reason"), write_it
    if rule not in rules.IDS:
        problem = tr("`{rule}` is not a text rule", rule=rule)
        return problem, did_you_mean(rule, rules.IDS) or tr("Remove the comment.")
    if rule in unsuppressible:
        return (
            tr("`text.unsuppressible` lists `{rule}`", rule=rule),
            tr("Correct the text and remove the comment."),
        )
    return None
