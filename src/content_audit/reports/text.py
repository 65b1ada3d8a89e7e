"""For the terminal: each finding under its source line, then what was checked and what was not."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence

from content_audit.core.messages import tr
from content_audit.core.result import Finding, Related, RunResult
from content_audit.reports import labels
from content_audit.reports.labels import plain

Paint = Callable[[str, str], str]

_STYLES = {
    "block": "1;31",
    "blocked": "1;31",
    "error": "1;31",
    "review": "1;33",
    "advice": "1;36",
    "pass": "1;32",
    "bold": "1",
    "dim": "2",
}
_EXCERPT_WIDTH = 100
_QUOTE_WIDTH = 220
_REASONS_PER_GATE = 3


def painter(colour: bool) -> Paint:
    return (lambda style, text: f"\x1b[{_STYLES[style]}m{text}\x1b[0m") if colour else lambda _, text: text


def render(result: RunResult, *, colour: bool = False) -> str:
    paint = painter(colour)
    lines = [line for notice in result.notices for line in (paint("review", plain(notice)), "")]
    for piece in result.pieces:
        said: set[str | None] = {None}
        for finding in labels.worth_showing(piece.findings):
            lines += _finding(finding, paint, with_way_out=finding.way_out not in said)
            said.add(finding.way_out)
    if not result.pieces:
        return "\n".join([*lines, tr("No pieces to check."), ""])
    verdict = paint(result.verdict, str(labels.STATUSES[result.verdict]).upper())
    lines += [*_coverage(result, paint), f"{verdict}  {labels.totals(result)}. {labels.MEANINGS[result.verdict]}", ""]
    return "\n".join(lines)


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows in aligned columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _finding(finding: Finding, paint: Paint, *, with_way_out: bool) -> Iterator[str]:
    label = paint(finding.severity, f"{labels.SEVERITY_NAMES[labels.kind_of(finding)]}[{finding.rule}]")
    note = f" ({plain(standing)})" if (standing := labels.standing(finding)) else ""
    yield f"{label} {paint('bold', plain(finding.message))}{note}"
    margin = " " * len(str(finding.line))
    yield f"{margin}{paint('dim', '-->')} {plain(labels.place(finding))}"
    if finding.excerpt and finding.excerpt.strip():
        before, marked, after = _around(finding, plain(finding.excerpt))
        yield f"{paint('dim', f'{finding.line} |')} {before}{marked}{after}"
        underline = " " * _width(before) + paint(finding.severity, "^" * (_width(marked) or 1))
        yield f"{margin} {paint('dim', '|')} {underline}"
    for related in finding.related or ():
        yield f"{margin} {paint('dim', '=')} {plain(_related(related))}"
    if finding.fix:
        yield f"{margin} {paint('dim', '=')} {paint('bold', tr('fix:'))} {plain(finding.fix)}"
    if finding.way_out and with_way_out:
        yield f"{margin} {paint('dim', '=')} {labels.WAY_OUT} {plain(finding.way_out)}"
    yield ""


def _around(finding: Finding, excerpt: str) -> tuple[str, str, str]:
    """The line in three parts, cut to fit a terminal so that the underline stays under its words."""
    first = finding.excerpt_column or 1
    start = finding.column - first
    end = finding.end_column - first if finding.end_column and finding.end_line == finding.line else len(excerpt)
    left = 0 if len(excerpt) <= _EXCERPT_WIDTH else max(0, start - _EXCERPT_WIDTH // 3)
    right = left + _EXCERPT_WIDTH
    opening, closing = "…" if left or first > 1 else "", "…" if right < len(excerpt) else ""
    return opening + excerpt[left:start], excerpt[start : min(end, right)], excerpt[end:right] + closing


def _width(text: str) -> int:
    visible = (char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in visible)


def _related(related: Related) -> str:
    text = related.text or ""
    quote = f"«{text[:_QUOTE_WIDTH]}{'…' if len(text) > _QUOTE_WIDTH else ''}»" if text else ""
    return " ".join(part for part in (f"{related.label}:", labels.related_place(related), quote) if part)


def _coverage(result: RunResult, paint: Paint) -> Iterator[str]:
    total = len(result.pieces)

    def share(gate: str, number: int) -> str:
        return gate if number == total else f"{gate} ({number}/{total})"

    if done := ", ".join(share(gate, number) for gate, number in labels.checked(result).items()):
        yield f"{paint('bold', tr('Checked:'))} {done}"
    if gaps := labels.not_checked(result):
        yield paint("bold", tr("Not checked, or only in part:"))
    for gate in dict.fromkeys(gate for gate, _ in gaps):
        reasons = [(reason, len(paths)) for (name, reason), paths in gaps.items() if name == gate]
        yield from (f"  {share(gate, number)}: {plain(reason)}" for reason, number in reasons[:_REASONS_PER_GATE])
        if rest := sum(number for _, number in reasons[_REASONS_PER_GATE:]):
            yield f"  {share(gate, rest)}: " + tr("other reasons (--format json)")
    if suppressed := labels.suppressions(result):
        yield f"{paint('bold', tr('Suppressed by a comment:'))} {len(suppressed)}"
    if lowered := labels.lowerings(result):
        yield f"{paint('bold', tr('Lowered by the configuration'))}: {plain(', '.join(lowered))}"
    yield from filter(None, [labels.old_advice(result)])
    yield from map(plain, labels.spending(result.models))
