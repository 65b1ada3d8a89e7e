"""The words that every format uses for verdicts, severities and totals."""

import re
from collections import Counter
from collections.abc import Iterable

from content_audit.core.messages import Text, tr
from content_audit.core.result import ERROR_RULES, Finding, Related, RunResult, Spend
from content_audit.gates.text import text_details
from content_audit.text.timecode import clock

STATUSES = {
    "pass": Text("pass", "aprobado"),
    "blocked": Text("blocked", "bloqueado"),
    "review": Text("review", "revisión"),
    "error": Text("error", "error"),
    "partial": Text("partial", "parcial"),
    "skipped": Text("skipped", "omitido"),
}
MEANINGS = {
    "pass": Text("Nothing blocks.", "Nada bloquea."),
    "blocked": Text("There are corrections to make.", "Hay correcciones que hacer."),
    "review": Text("A person must decide.", "Debe decidir una persona."),
    "error": Text("No verdict could be reached.", "No se pudo llegar a un veredicto."),
}
GATE_NAMES = {
    "duplicates": Text("Duplicates", "Duplicados"),
    "text": Text("Text", "Texto"),
    "facts": Text("Facts", "Hechos"),
    "media": Text("Media", "Medios"),
    "audit": Text("Audit", "Auditoría"),
}
UNSIGNED = Text(
    "Unsigned. This run had no key, so this informe proves nothing and releases nothing.",
    "Sin firmar. Esta ejecución no tenía clave, así que este informe no prueba ni publica nada.",
)
SEVERITY_NAMES = {
    "error": Text("error", "error"),
    "block": Text("block", "bloquea"),
    "review": Text("review", "revisión"),
    "advice": Text("advice", "consejo"),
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


def count(number: int, one: Text, many: Text) -> str:
    return f"{number} {one if number == 1 else many}"


def pieces_count(number: int) -> str:
    return count(number, Text("piece", "pieza"), Text("pieces", "piezas"))


def totals(result: RunResult) -> str:
    """Such as "3 pieces: 2 to correct, 1 as advice"."""
    found = Counter(kind_of(finding) for piece in result.pieces for finding in piece.findings)
    labels = {
        "error": tr("with no verdict", "sin veredicto"),
        "block": tr("to correct", "por corregir"),
        "review": tr("to review", "por revisar"),
        "advice": tr("as advice", "como consejo"),
    }
    parts = ", ".join(f"{found[kind]} {label}" for kind, label in labels.items() if kind in found)
    return pieces_count(len(result.pieces)) + (f": {parts}" if parts else "")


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
        return tr(f"approved by {finding.approved_by}", f"aprobado por {finding.approved_by}")
    return tr("already there before this change", "ya estaba antes de este cambio") if finding.inherited else ""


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


def spending(spends: Iterable[Spend]) -> list[str]:
    requests = Text("request", "petición"), Text("requests", "peticiones")
    return [
        f"{spend.model or spend.name}: {count(spend.requests, *requests)}, "
        + tr(
            f"{spend.input_tokens} tokens in and {spend.output_tokens} out",
            f"{spend.input_tokens} tokens de entrada y {spend.output_tokens} de salida",
        )
        + ("" if spend.cost_usd is None else f", {spend.cost_usd:.4f} USD")
        for spend in spends
    ]
