"""Markdown, for informe.md, the job summary and the pull request's comment."""

import re
from collections.abc import Iterator, Sequence

from content_audit.core.messages import tr
from content_audit.core.result import Finding, PieceResult, Related, RunResult
from content_audit.gates.audit import TrialEntry, audit_details
from content_audit.gates.facts import facts_details
from content_audit.gates.media import media_details
from content_audit.reports import dossier, labels, points
from content_audit.reports.items import HEADINGS, Item, has_corrections, sections_of, totals
from content_audit.reports.labels import plain
from content_audit.seal.informe import Informe

_MARKS = {"pass": "✅", "blocked": "❌", "review": "⚠️", "error": "💥"}
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$!#]")
# GitHub links and notifies on these whatever the escaping, unless a word joiner breaks them.
_AUTOLINK = re.compile(r"(@|#(?=\d)|:(?=//|[a-z_+-]+:)|(?<=www)(?=\.))")
_LISTED_PATHS = 5


def render(result: RunResult, *, limit: int | None = None) -> str:
    """With `limit`, at most that many bytes: whole findings go, least important first, and the text says so."""
    head, tail = "\n".join(_head(result)), "\n".join(_tail(result))
    order = ("error", "blocked", "review", "pass")
    pieces = sorted(result.pieces, key=lambda piece: order.index(piece.verdict))
    parts = [part for piece in pieces for part in _piece(piece, sources=isinstance(result, Informe))]
    whole = "\n".join([head, *parts, tail])
    if limit is None or _size(whole) <= limit:
        return whole
    cut = "\n" + tr("**The rest does not fit here: see the informe.**")
    tail = tail if _size(tail) < limit // 4 else ""
    kept, room = [head], limit - _size(head + cut + tail) - 3
    for part in parts:
        if (room := room - _size(part) - 1) < 0:
            break
        kept.append(part)
    return "\n".join([*kept, cut, "", tail])


def escape(text: str) -> str:
    """A message as inert Markdown. Its code spans stay code, where nothing is markup."""
    return "".join(code(part) if is_code else _escape_prose(part) for part, is_code in labels.with_code_spans(text))


def code(text: str) -> str:
    text = plain(text)
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if len(fence) > 1 or not text.strip() else f"`{text}`"


def _escape_prose(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", _AUTOLINK.sub("\\1\u2060", text))


def _size(text: str) -> int:
    return len(text.encode())


def _head(result: RunResult) -> Iterator[str]:
    yield f"## {_MARKS[result.verdict]} content-audit: {labels.STATUSES[result.verdict]}\n"
    yield f"{labels.MEANINGS[result.verdict]} {totals(result)}.\n"
    if isinstance(result, Informe) and not result.signed_by:
        yield f"> [!NOTE]\n> **{labels.UNSIGNED}**\n"
    for notice in result.notices:
        yield f"> [!WARNING]\n> **{escape(notice)}**\n"


def _piece(piece: PieceResult, *, sources: bool) -> Iterator[str]:
    statuses = " · ".join(f"{gate}: {labels.STATUSES[report.status]}" for gate, report in piece.gates.items())
    draft = f" ({tr('draft')})" if piece.draft else ""
    yield f"### {_MARKS[piece.verdict]} {code(piece.path)}{draft}\n\n{statuses}\n"
    yield from _side_by_side(points.trials_of(piece))
    if has_corrections(piece):
        yield from _corrections(piece)
    else:
        yield from ("\n".join(_finding(finding)) for finding in labels.worth_showing(piece.findings))
        yield from _summary(piece)
    for approval in piece.approvals or ():
        reason = f": {escape(approval.reason)}" if approval.reason else ""
        yield f"- {tr('Approved by')} {code(approval.approver)}, {escape(approval.time)}{reason}"
    yield ""
    if sources and points.was_read_by_a_model(piece) and (holding := points.holding(piece)):
        excuse = f"*{tr('Does not apply')}:* "
        cells = [(_cell(row.question), ("" if row.applies else excuse) + _cell(row.evidence)) for row in holding]
        yield f"#### {tr('What holds')}\n\n" + _table([(tr("Point"), tr("Evidence")), *cells])
    if sources and (rows := "".join(f"- {row}\n" for row in _sources(piece))):
        yield f"**{tr('Where each number and claim comes from')}**\n\n{rows}"
    if sources and (rows := "".join(f"- {row}\n" for row in _quotes(piece))):
        yield f"**{tr('Each point beside its source')}**\n\n{rows}"


def _corrections(piece: PieceResult) -> Iterator[str]:
    summary = _summary(piece)
    for section in sections_of([piece]):
        yield f"#### {HEADINGS[section.severity]}\n"
        for group in section.groups:
            yield from [f"**{escape(group.title)}**\n"] if group.title else ()
            yield from ("\n".join(_item(item)) for item in group.items)
            yield from ("", *summary)
            summary = []
        yield from [f"{_way_out(section.way_out)}\n"] if section.way_out else ()


def _item(item: Item) -> Iterator[str]:
    where = tr("the whole piece") if item.is_about_the_whole else code(labels.place(item.finding))
    yield f"{item.number}. **{escape(item.headline).strip()}** {where}" + (
        f" ({escape(item.standing)})" if item.standing else ""
    )
    notes = [f"**{escape(fix).strip()}**" if item.reasons else f"**{tr('Fix')}:** {escape(fix)}" for fix in item.fixes]
    notes += [f"{labels.WORDING}: «{escape(wording)}»" for wording in item.wordings]
    notes += [f"{tr('Why')}: {escape(reason)}" for reason in item.reasons]
    notes += [_related(related) for finding in item.findings for related in finding.related or ()]
    notes += [_way_out(item.way_out)] if item.way_out else []
    yield from (f"{' ' * len(f'{item.number}. ')}- {note}" for note in notes)


def _summary(piece: PieceResult) -> list[str]:
    text = " ".join(points.summary_of(piece))
    return [f"\n> **{labels.SUMMARY}:** {escape(text)}\n"] if text else []


def _side_by_side(trials: Sequence[TrialEntry]) -> Iterator[str]:
    if trials:
        scores = [points.score_of(trial) + (f", **{tr('the best')}**" if trial["best"] else "") for trial in trials]
        rows = [[_cell(question), *map(points.answer_of, answers)] for question, answers in points.side_by_side(trials)]
        objections = [_cell(" ".join(trial["objections"])) for trial in trials]
        rows += [[tr("Other findings"), *objections]] if any(objections) else []
        yield _table([[tr("Side by side"), *(_cell(trial["material"]) for trial in trials)], *rows, ["", *scores]])


def _table(rows: Sequence[Sequence[str]]) -> str:
    return "".join(f"| {' | '.join(row)} |\n" for row in (rows[0], ["---"] * len(rows[0]), *rows[1:]))


def _cell(text: str) -> str:
    """With no code spans: a bar would end the cell even inside one."""
    return _escape_prose(plain(text))


def _related(related: Related) -> str:
    details = " ".join(code(part) for part in (labels.related_place(related), related.text) if part)
    return f"*{_escape_prose(plain(related.label))}*: {details}"


def _way_out(way_out: str) -> str:
    return f"{str(labels.WAY_OUT).capitalize()} {escape(way_out)}"


def _sources(piece: PieceResult) -> Iterator[str]:
    media, facts = media_details(piece), facts_details(piece)
    yield from map(escape, media.get("summary", ()))
    for row in (*facts.get("figures", ()), *facts.get("claims", ())):
        point = code(row["point"]) if row["point"] else tr("no point")
        state = dossier.claim_state(row)
        detail = f": {code(state.detail)}" if state.detail else ""
        yield f"{code(row['path'])}:{row['line']} {code(row['text'])} → {point} ({escape(state.name)}{detail})"


def _quotes(piece: PieceResult) -> Iterator[str]:
    for row in dossier.sources_of(piece):
        state, source = dossier.source_state(row), f" {code(url)}" if (url := row["url"]) else ""
        yield f"{code(row['point'])}{source}: **{escape(state.name)}** ({escape(state.detail)})"


def _finding(finding: Finding) -> Iterator[str]:
    note = f" ({escape(standing)})" if (standing := labels.standing(finding)) else ""
    label = f"**{labels.SEVERITY_NAMES[labels.kind_of(finding)]}** {code(finding.rule)}"
    yield f"- {label} {code(labels.place(finding))}: {escape(finding.in_words)}{note}"
    if finding.excerpt and finding.excerpt.strip():
        yield f"  - {code(finding.excerpt.strip())}"
    yield from (f"  - {_related(related)}" for related in finding.related or ())
    if finding.fix:
        yield f"  - **{tr('Fix')}:** {escape(finding.fix)}"
    if finding.way_out:
        yield f"  - {_way_out(finding.way_out)}"


def _tail(result: RunResult) -> Iterator[str]:
    gaps = [f"**{gate}**, {_some(paths)}: {escape(why)}" for (gate, why), paths in labels.not_checked(result).items()]
    sections = {
        tr("Not checked, or only in part"): gaps,
        tr("Quotes that nobody checked against their source"): list(map(code, dossier.unchecked_quotes(result))),
        tr("Points not judged"): list(_unjudged(result)),
        tr("This run was narrowed"): [f"*{escape(way)}*" for way in result.narrowing],
        tr("Suppressed by a comment"): list(map(code, labels.suppressions(result))),
        tr("Lowered by the configuration"): list(map(code, labels.lowerings(result))),
        tr("Linters"): list(map(code, labels.linters(result))),
        tr("Models"): list(map(code, labels.spending(result.models))),
    }
    if old := labels.old_advice(result):
        yield f"{escape(old)}\n"
    for title, items in sections.items():
        if items:
            yield f"### {title}\n\n" + "".join(f"- {item}\n" for item in items)
    if isinstance(result, Informe):
        yield f"content-audit {escape(result.tool_version)} · {escape(result.time)}\n"
        if result.signed_by:
            key, command = code(result.signed_by[:22]), "`content-audit verify informe.json`"
            yield tr("Sealed with key {key}. To verify: {command}\n", key=key, command=command)


def _unjudged(result: RunResult) -> Iterator[str]:
    groups: dict[tuple[str, ...], list[str]] = {}
    for piece in result.pieces:
        entries = audit_details(piece).get("points", ())
        if unjudged := tuple(point["id"] for point in entries if point.get("value") is None):
            groups.setdefault(unjudged, []).append(piece.path)
    for names, paths in groups.items():
        yield f"{_some(paths)}: {', '.join(map(code, names))}"


def _some(paths: list[str]) -> str:
    return ", ".join(map(code, paths)) if len(paths) <= _LISTED_PATHS else labels.pieces_count(len(paths))
