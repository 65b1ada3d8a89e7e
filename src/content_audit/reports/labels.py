"""The words that every format uses for verdicts, severities and totals."""

import re
from collections import Counter
from collections.abc import Iterable

from content_audit.core.messages import Text, tr, tr_plural
from content_audit.core.result import ERROR_RULES, Finding, Related, RunResult, Spend
from content_audit.gates.text import text_details
from content_audit.text.timecode import clock

STATUSES = {
    "pass": Text("pass"),
    "blocked": Text("blocked"),
    "review": Text("review"),
    "error": Text("error"),
    "partial": Text("partial"),
    "skipped": Text("skipped"),
}
MEANINGS = {
    "pass": Text("Nothing blocks."),
    "blocked": Text("There are corrections to make."),
    "review": Text("A person must decide."),
    "error": Text("No verdict could be reached."),
}
GATE_NAMES = {
    "duplicates": Text("Duplicates"),
    "text": Text("Text"),
    "facts": Text("Facts"),
    "media": Text("Media"),
    "audit": Text("Audit"),
}
WAY_OUT = Text("if it is right as it stands:")
WORDING = Text("Proposed wording")
SUMMARY = Text("The auditor's summary")
UNSIGNED = Text("Unsigned. This run had no key, so this informe proves nothing and releases nothing.")
SEVERITY_NAMES = {
    "error": Text("error"),
    "block": Text("block"),
    "review": Text("review"),
    "advice": Text("advice"),
}

# Control characters, and the marks that reorder text, can make a report say something else.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def plain(text: str) -> str:
    """A writer's text as one harmless line, with one character for each of its own."""
    return _UNSAFE.sub(lambda found: " " if found[0] in "\t\n\r" else "\ufffd", text)


def plain_lines(lines: Iterable[str]) -> str:
    return "".join(f"{plain(line)}\n" for line in lines)


def with_code_spans(message: str) -> list[tuple[str, bool]]:
    """The message in parts, each with whether it stood between backticks."""
    return [(part, n % 2 == 1) for n, part in enumerate(re.split(r"`([^`]+)`", plain(message)))]


def pieces_count(number: int) -> str:
    return tr_plural("{count} piece", "{count} pieces", count=number)


def kind_of(finding: Finding) -> str:
    """Its severity, or `error` when it gives the cause of a missing verdict: that is no fault of the writing."""
    return "error" if finding.rule in ERROR_RULES else finding.severity


def place(finding: Finding) -> str:
    position = f"{finding.path}:{finding.line}:{finding.column}"
    return position if finding.time_s is None else f"{position} ({clock(finding.time_s)})"


def related_place(related: Related) -> str:
    return ":".join(str(part) for part in (related.path, related.line) if part)


def standing(finding: Finding) -> str:
    """Why a finding that would stop the piece does not."""
    if finding.approved_by:
        return tr("approved by {approved_by}", approved_by=finding.approved_by)
    if finding.inherited:
        return tr("already there before this change")
    was = finding.lowered_from
    return tr("lowered from {severity} by the configuration", severity=SEVERITY_NAMES[was]) if was else ""


def way_out(finding: Finding) -> str:
    return f"{str(WAY_OUT).capitalize()} {finding.way_out}" if finding.way_out else ""


def worth_showing(findings: Iterable[Finding]) -> list[Finding]:
    """Advice is given once, and not again with each edit. `old_advice` says how much is left out."""
    return [finding for finding in findings if not finding.old_advice]


def old_advice(result: RunResult) -> str:
    count = sum(bool(finding.old_advice) for piece in result.pieces for finding in piece.findings)
    note = tr_plural(
        "{count} piece of advice was there before this change. `content-audit check PATH` shows it.",
        "{count} pieces of advice were there before this change. `content-audit check PATH` shows them.",
        count=count,
    )
    return note if count else ""


def wording(finding: Finding) -> str:
    return f"{WORDING}: «{finding.wording}»" if finding.wording else ""


def lowerings(result: RunResult) -> list[str]:
    counts: Counter[str] = Counter()
    for entry in (entry for piece in result.pieces for entry in piece.lowered or ()):
        counts[f"{entry.rule}: {entry.severity} → {entry.setting}"] += entry.count
    return [f"{change} ({count})" for change, count in counts.items()]


def checked(result: RunResult) -> dict[str, int]:
    """For each gate, on how many pieces it ran in full."""
    reports = ((gate, report) for piece in result.pieces for gate, report in piece.gates.items())
    return Counter(gate for gate, report in reports if report.reason is None)


def not_checked(result: RunResult) -> dict[tuple[str, str], list[str]]:
    """For each gate and reason, the pieces on which it did not run in full."""
    gaps: dict[tuple[str, str], list[str]] = {}
    for piece in result.pieces:
        for gate, report in piece.gates.items():
            if report.reason and report.status != "error":
                gaps.setdefault((gate, report.reason), []).append(piece.path)
    return gaps


def suppressions(result: RunResult) -> list[str]:
    listed = (entry for piece in result.pieces for entry in text_details(piece).get("suppressions", ()))
    return [f"{entry['path']}:{entry['line']} {entry['rule']}: {entry['reason']}" for entry in listed]


def linters(result: RunResult) -> list[str]:
    used = (entry for piece in result.pieces for entry in text_details(piece).get("linters", ()))
    return list(dict.fromkeys(": ".join(filter(None, (entry["name"], entry["version"]))) for entry in used))


def spending(spends: Iterable[Spend]) -> list[str]:
    return [
        f"{spend.model or spend.name}: "
        + tr_plural("{count} request", "{count} requests", count=spend.requests)
        + ", "
        + tr(
            "{input_tokens} tokens in and {output_tokens} out",
            input_tokens=spend.input_tokens,
            output_tokens=spend.output_tokens,
        )
        + ("" if spend.cost_usd is None else f", {spend.cost_usd:.4f} USD")
        for spend in spends
    ]
