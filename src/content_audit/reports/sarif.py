"""SARIF 2.1.0, for code scanning, reviewdog and editors."""

import json
from collections import Counter
from urllib.parse import quote

from content_audit.core.records import Json
from content_audit.core.result import Finding, RunResult
from content_audit.core.rules import Rule
from content_audit.reports import labels
from content_audit.version import __version__

_LEVELS = {"block": "error", "review": "warning", "advice": "note"}


def render(result: RunResult, rules: dict[str, Rule], *, prefix: str = "") -> str:
    findings = [finding for piece in result.pieces for finding in piece.findings]
    used = sorted({finding.rule for finding in findings} & rules.keys())
    gaps = [f"{gate}: {reason} ({', '.join(paths)})" for (gate, reason), paths in labels.not_checked(result).items()]
    notes = [{"level": "note", "message": _message(note)} for note in (*result.notices, *gaps)]
    seen = Counter[tuple[str, str]]()
    results = []
    for finding in findings:
        seen[finding.path, finding.id] += 1
        results.append(_result(finding, seen[finding.path, finding.id], prefix))
    run = {
        "tool": {"driver": {"name": "content-audit", "version": __version__, "rules": [_rule(rules[r]) for r in used]}},
        "invocations": [{"executionSuccessful": result.verdict != "error", "toolExecutionNotifications": notes}],
        "columnKind": "unicodeCodePoints",
        "results": results,
        "properties": {"verdict": result.verdict},
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2) + "\n"


def _rule(rule: Rule) -> Json:
    return {
        "id": rule.id,
        "shortDescription": {"text": str(rule.summary)},
        "fullDescription": {"text": str(rule.why)},
        "help": {"text": str(rule.why)},
        "defaultConfiguration": {"level": _LEVELS[rule.severity]},
    }


def _result(finding: Finding, occurrence: int, prefix: str) -> Json:
    region = {"startLine": finding.line, "startColumn": finding.column}
    if finding.end_line and finding.end_column:
        region |= {"endLine": finding.end_line, "endColumn": finding.end_column}
    artifact = _artifact(prefix + finding.path)
    parts = (finding.in_words, finding.fix, labels.wording(finding), labels.way_out(finding))
    result: Json = {
        "ruleId": finding.rule,
        "level": _LEVELS[finding.severity],
        "message": _message(" ".join(filter(None, parts))),
        "locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}],
        "partialFingerprints": {"contentAudit/v1": f"{finding.id}:{occurrence}"},
        "properties": {"gate": finding.gate, "inherited": bool(finding.inherited)},
    }
    if finding.point:
        result["properties"]["point"] = finding.point
    others = (related for related in finding.related or () if related.path)
    if related := [
        {
            "id": n,
            "message": _message(other.label),
            "physicalLocation": {
                "artifactLocation": _artifact(f"{prefix}{other.path}"),
                "region": {"startLine": other.line or 1},
            },
        }
        for n, other in enumerate(others)
    ]:
        result["relatedLocations"] = related
    if finding.replacement is not None:
        change = {"deletedRegion": region, "insertedContent": {"text": finding.replacement}}
        result["fixes"] = [{"artifactChanges": [{"artifactLocation": artifact, "replacements": [change]}]}]
    return result


def _artifact(path: str) -> Json:
    return {"uri": quote(path, errors="surrogateescape")}


def _message(text: str) -> Json:
    """In a SARIF message, brackets make a link."""
    return {"text": labels.plain(text).replace("[", "\\[").replace("]", "\\]")}
