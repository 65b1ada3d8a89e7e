"""What a run checked and what it did not, in a few lines that give each reason and remedy once."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from content_audit.core.messages import tr
from content_audit.core.result import RunResult
from content_audit.gates.audit import audit_details, unjudged_count
from content_audit.reports import labels
from content_audit.reports.labels import plain

_REASONS_PER_GATE = 3


def coverage_lines(result: RunResult, bold: Callable[[str], str]) -> Iterator[str]:
    """The gates that ran on no piece share a line. One that ran in part has its own."""
    total = len(result.pieces)
    if done := [gate if n == total else f"{gate} ({n}/{total})" for gate, n in labels.checked(result).items()]:
        yield f"{bold(tr('Checked:'))} {', '.join(done)}"
    gaps, skipped, partial = labels.not_checked(result), dict[str, list[str]](), list[str]()
    for gate in dict.fromkeys(gate for gate, _ in gaps):
        reasons = {reason: len(paths) for (name, reason), paths in gaps.items() if name == gate}
        said = _few(_unjudged(result, reasons) if gate == "audit" else _counted(reasons, total), len(reasons))
        if all(piece.gates[gate].status == "skipped" for piece in result.pieces if gate in piece.gates):
            skipped.setdefault(said, []).append(gate)
        else:
            partial.append(f"{bold(tr('In part:'))} {gate}: {plain(said)}")
    if skipped:
        listed = (f"{', '.join(gates)} ({plain(said).removesuffix('.')})" for said, gates in skipped.items())
        yield f"{bold(tr('Not checked:'))} {', '.join(listed)}"
    yield from partial


def _few(said: Iterable[str], reasons: int) -> str:
    kept = list(dict.fromkeys(said))
    if reasons > 1 and len(kept) > _REASONS_PER_GATE:
        kept[_REASONS_PER_GATE:] = [tr("other reasons (--format json)")]
    return " ".join(each if each.endswith(".") else f"{each};" for each in kept).removesuffix(";")


def _counted(reasons: dict[str, int], total: int) -> Iterator[str]:
    """The commonest first. Of those that differ only in a file's name, one stands for the rest."""
    counts, examples = Counter[str](), dict[str, str]()
    for reason, pieces in reasons.items():
        kind = re.sub(r"`[^`]*/[^`]*`", "", reason)
        counts[kind] += pieces
        examples.setdefault(kind, reason)
    for kind, pieces in counts.most_common():
        example = examples[kind]
        if pieces > reasons[example]:
            more = tr("and {count} more like it", count=pieces - reasons[example])
            yield f"{example.removesuffix('.')} ({more})"
        else:
            yield example if pieces == total else f"{example.removesuffix('.')} ({pieces}/{total})"


def _unjudged(result: RunResult, reasons: Iterable[str]) -> Iterator[str]:
    """Each piece's reason opens with its own count of points. Here they are added up."""
    partial = (piece for piece in result.pieces if (report := piece.gates.get("audit")) and report.reason)
    entries = [audit_details(piece).get("points", ()) for piece in partial]
    counts = [(sum(entry["value"] is None for entry in each), len(each)) for each in entries]
    if any(unjudged for unjudged, _ in counts):
        yield unjudged_count(*map(sum, zip(*counts, strict=True)))
    own = {unjudged_count(*count) for count in set(counts)}
    yield from (part for reason in reasons for part in re.split(r"(?<=\.) (?=[^a-z])", reason) if part not in own)
