"""For the terminal: each finding under its source line, then what was checked and what was not."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from content_audit.core.messages import tr, tr_plural
from content_audit.core.result import Finding, PieceResult, Related, RunResult
from content_audit.gates.audit import TrialEntry
from content_audit.reports import labels, points
from content_audit.reports.coverage import coverage_lines
from content_audit.reports.items import has_corrections, sections_of, totals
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


def painter(colour: bool) -> Paint:
    return (lambda style, text: f"\x1b[{_STYLES[style]}m{text}\x1b[0m") if colour else lambda _, text: text


def render(result: RunResult, *, colour: bool = False) -> str:
    paint = painter(colour)
    lines = [line for notice in result.notices for line in (paint("review", plain(notice)), "")]
    for piece in result.pieces:
        lines += _piece(piece, paint, is_alone=len(result.pieces) == 1)
    if not result.pieces:
        return "\n".join([*lines, tr("No pieces to check."), ""])
    verdict = paint(result.verdict, str(labels.STATUSES[result.verdict]).upper())
    lines += [*_coverage(result, paint), f"{verdict}  {totals(result)}. {labels.MEANINGS[result.verdict]}", ""]
    return "\n".join(lines)


def table(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows in aligned columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def _piece(piece: PieceResult, paint: Paint, *, is_alone: bool) -> Iterator[str]:
    """What was there before the change is only counted, at the end."""
    new = replace(piece, findings=tuple(finding for finding in piece.findings if not finding.inherited))
    if has_corrections(new):
        yield from _corrections(new, paint)
    else:
        said = {""}
        for finding in new.findings:
            way_out = finding.way_out or ""
            notes = [*_notes(finding.related, [finding.fix], paint), *(() if way_out in said else _way_out(way_out))]
            yield from _finding(finding, finding.in_words, labels.standing(finding), notes, paint)
            said.add(way_out)
    if (summary := points.summary_of(piece)) and (is_alone or has_corrections(new)):
        yield from (paint("bold", f"{labels.SUMMARY}:"), *map(plain, summary), "")
    if trials := points.trials_of(piece):
        yield from _side_by_side(trials, paint)


def _corrections(piece: PieceResult, paint: Paint) -> Iterator[str]:
    for section in sections_of([piece]):
        for group in section.groups:
            yield from (paint("bold", plain(f"== {group.title} ==")), "") if group.title else ()
            for item in group.items:
                notes = [f"{paint('bold', tr('why:'))} {plain(reason)}" for reason in item.reasons]
                notes += _notes([each for found in item.findings for each in found.related or ()], item.fixes, paint)
                notes += [f"{paint('bold', tr('proposed wording:'))} «{plain(words)}»" for words in item.wordings]
                notes += _way_out(item.way_out)
                finding = replace(item.finding, excerpt=None) if item.is_about_the_whole else item.finding
                yield from _finding(finding, item.headline, item.standing, notes, paint, item.points)
        yield from (*_way_out(section.way_out), "") if section.way_out else ()


def _notes(related: Sequence[Related] | None, fixes: Sequence[str], paint: Paint) -> list[str]:
    others = [plain(_related(each)) for each in related or ()]
    return others + [f"{paint('bold', tr('fix:'))} {plain(fix)}" for fix in fixes if fix]


def _way_out(way_out: str) -> list[str]:
    return [f"{labels.WAY_OUT} {plain(way_out)}"] if way_out else []


def _finding(
    finding: Finding, headline: str, standing: str, notes: Sequence[str], paint: Paint, point_ids: Sequence[str] = ()
) -> Iterator[str]:
    label = paint(finding.severity, f"{labels.SEVERITY_NAMES[labels.kind_of(finding)]}[{finding.rule}]")
    yield f"{label} {paint('bold', plain(headline))}" + (f" ({plain(standing)})" if standing else "")
    margin, ids = " " * len(str(finding.line)), paint("dim", f"  {', '.join(point_ids)}") if point_ids else ""
    yield f"{margin}{paint('dim', '-->')} {plain(labels.place(finding))}{ids}"
    if finding.excerpt and finding.excerpt.strip():
        before, marked, after = _around(finding, plain(finding.excerpt))
        yield f"{paint('dim', f'{finding.line} |')} {before}{marked}{after}"
        underline = " " * _width(before) + paint(finding.severity, "^" * (_width(marked) or 1))
        yield f"{margin} {paint('dim', '|')} {underline}"
    yield from (f"{margin} {paint('dim', '=')} {note}" for note in notes)
    yield ""


def _side_by_side(trials: Sequence[TrialEntry], paint: Paint) -> Iterator[str]:
    yield paint("bold", f"{tr('Side by side')}:")
    for n, trial in enumerate(trials, 1):
        best = f", {tr('the best')}" if trial["best"] else ""
        yield plain(f"{n}. «{trial['material']}»: {points.score_of(trial)}{best}")
        yield from (f"   {plain(objection)}" for objection in trial["objections"])
    rows = [[*map(points.answer_of, answers), plain(question)] for question, answers in points.side_by_side(trials)]
    yield from table([[*(str(n + 1) for n in range(len(trials))), ""], *rows])
    yield from (tr("The verdict is that of the best one."), "")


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
    yield from coverage_lines(result, lambda label: paint("bold", label))
    if suppressed := labels.suppressions(result):
        yield f"{paint('bold', tr('Suppressed by a comment:'))} {len(suppressed)}"
    if lowered := labels.lowerings(result):
        yield f"{paint('bold', tr('Lowered by the configuration'))}: {plain(', '.join(lowered))}"
    if old := sum(bool(finding.inherited) for piece in result.pieces for finding in piece.findings):
        yield tr_plural(
            "{count} finding was already there before this change. `content-audit check PATH` shows it.",
            "{count} findings were already there before this change. `content-audit check PATH` shows them.",
            count=old,
        )
    yield from map(plain, labels.spending(result.models))
