"""A generator's audit document, checked on its own. Nothing here can reach an informe."""

from typing import Literal, NamedTuple

from content_audit.core.records import Json
from content_audit.core.result import FailedCheck
from content_audit.formats.document_editing import rewritten
from content_audit.formats.read_document import read_document
from content_audit.formats.structured import load_json
from content_audit.gates.audit import AuditText, Exam, seconds_from_quotes, validate
from content_audit.gates.media import MARKS
from content_audit.site.checklist import Checklist, load_checklist
from content_audit.site.site import Site
from content_audit.text.decoding import decode


class Validation(NamedTuple):
    failures: list[FailedCheck]
    corrections: dict[str, str]
    """By point, in checklist order."""

    @property
    def status(self) -> str:
        return "failed" if self.failures else "ok"


def validate_file(
    name: str, data: bytes, mode: Literal["auditar", "producir"], site: Site, path: str | None
) -> Validation:
    """`path` is the piece in which to look for quotations. In `producir` that is the document's own content."""
    document = load_json(decode(name, data)).data
    config = site.policy.config_for(path) if path else site.policy.config
    checklist = load_checklist(config.audit.checklist, site.policy)
    if not isinstance(document, dict):
        return Validation(validate(document, Exam(checklist, mode)), {})
    piece = site.piece(path) if path else None
    material = AuditText.of(piece) if piece else None
    if mode == "producir":
        material = _rewritten(document, material)
    if material and isinstance(claimed := document.get("mediciones"), dict | None):
        claimed = claimed or {}
        marks = piece.media.manifest.marks if piece and piece.media else {}
        if material.cues:
            claimed = {key: value for key, value in claimed.items() if key not in MARKS.values()}
        timed = seconds_from_quotes(document, checklist, material)
        document["mediciones"] = claimed | timed | {MARKS[mark]: second for mark, second in marks.items()}
    return Validation(validate(document, Exam(checklist, mode, material=material)), _corrections(document, checklist))


def _rewritten(document: Json, original: AuditText | None) -> AuditText | None:
    piece = document.get("pieza")
    if not isinstance(piece, dict) or not isinstance(piece.get("contenido"), str):
        return original
    start = original.document if original else read_document("contenido.md", b"")
    text = rewritten(start, piece["contenido"], piece.get("titulo"))
    return AuditText(text, original.cues, original.context) if original else AuditText(text)


def _corrections(document: Json, checklist: Checklist) -> dict[str, str]:
    given = document.get("checklist")
    answers = {name: given.get(name) for name in checklist.points} if isinstance(given, dict) else {}
    return {
        name: answer["correccion"]
        for name, answer in answers.items()
        if isinstance(answer, dict) and answer.get("valor") is False and isinstance(answer.get("correccion"), str)
    }
