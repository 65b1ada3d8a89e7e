"""Reads the comments that suppress a finding of the text gate."""

from bisect import bisect_left
from collections.abc import Sequence

from content_audit.core.config.rules import is_named
from content_audit.core.messages import did_you_mean, tr
from content_audit.core.result import Finding, Location
from content_audit.formats.document import Directive, Document
from content_audit.gates.text import rules
from content_audit.gates.text.details import Suppression

_ALLOWING = ("allow", "allow-start", "allow-end", "allow-file", "allow-transcript")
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
    advice, applied, ends = [], [], _region_ends(document.directives)
    for directive in document.directives:
        if directive.verb in _OF_OTHER_GATES:
            continue
        if directive.verb == "allow-end":
            if directive not in ends.values():
                problem = tr("no `audit-allow-start` comes before it")
                fix = tr("Remove the comment.")
                advice.append(rules.INVALID_SUPPRESSION.at(directive.where, "end", problem=problem, fix=fix))
            continue
        named = _rules_named(directive) or [""]
        # With no colon, the words of the reason are among the arguments.
        for rule in dict.fromkeys(named if directive.reason else named[:1]):
            end = ends.get((directive.where, rule))
            is_here = directive.verb != "allow-transcript"
            groups = [
                group
                for (found, here), group in open_findings.items()
                if here == is_here and is_named(found, [rule]) and not is_named(found, unsuppressible)
            ]
            if fault := _fault(directive, rule, unsuppressible) or _unended(directive, end):
                advice.append(rules.INVALID_SUPPRESSION.at(directive.where, rule, problem=fault[0], fix=fault[1]))
            elif count := sum(_take(group, directive, end, document) for group in groups):
                line, reason = directive.where.line, directive.reason
                applied.append(Suppression(rule=rule, path=document.path, line=line, reason=reason, count=count))
            else:
                advice.append(rules.UNUSED_SUPPRESSION.at(directive.where, rule, rule=rule))
    return [finding for group in open_findings.values() for finding in group] + advice, applied


def _position(finding: Finding) -> tuple[int, int]:
    return finding.line, finding.column


def _rules_named(directive: Directive) -> list[str]:
    return directive.argument.replace(",", " ").lower().split()


def _region_ends(directives: Sequence[Directive]) -> dict[tuple[Location, str], Directive]:
    """By a region's start and rule. An end closes the regions of the rules that it names, or else all that are open."""
    ends: dict[tuple[Location, str], Directive] = {}
    waiting: list[tuple[Location, str]] = []
    for directive in sorted(directives, key=lambda directive: directive.where[1:3]):
        named = _rules_named(directive)
        if directive.verb == "allow-start":
            waiting += [(directive.where, rule) for rule in named]
        elif directive.verb == "allow-end":
            ends |= {region: directive for region in waiting if not named or region[1] in named}
            waiting = [region for region in waiting if region not in ends]
    return ends


def _unended(directive: Directive, end: Directive | None) -> tuple[str, str] | None:
    if directive.verb != "allow-start" or end:
        return None
    return tr("no `audit-allow-end` follows it"), tr("Add that where the region ends, or use `audit-allow-file`.")


def _take(findings: list[Finding], directive: Directive, until: Directive | None, document: Document) -> int:
    """Removes the findings that the comment covers, and counts them."""
    first, last = 0, len(findings)
    if directive.verb == "allow":
        start, end = (document.source.locate(offset, offset) for offset in (directive.start, directive.end))
        first = bisect_left(findings, (min(start.line, directive.where.line), 0), key=_position)
        # In front matter, the key below may hold no prose.
        is_above_a_key = directive.start < document.body_start and (directive.where.excerpt or "").lstrip()[:1] == "#"
        below = (directive.where.line + 2 if is_above_a_key else 0, 0)
        last = bisect_left(findings, max((end.line, end.column), below), key=_position)
    elif until:
        first, last = (bisect_left(findings, each.where[1:3], key=_position) for each in (directive, until))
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
    if rule not in rules.IDS and "/" not in rule:
        problem = tr("`{rule}` is not a text rule", rule=rule)
        return problem, did_you_mean(rule, rules.IDS) or tr("Remove the comment.")
    if is_named(rule, unsuppressible):
        return (
            tr("`text.unsuppressible` lists `{rule}`", rule=rule),
            tr("Correct the text and remove the comment."),
        )
    return None
