"""Writes the files that follow from the source: schemas, docs, catalogues. A test fails when they drift."""

import json
from importlib.resources import files
from pathlib import Path

import reference_pages
from content_audit.core.config.root import Config
from content_audit.core.records import adapter
from content_audit.core.result import RunResult
from content_audit.features.calibrate.labels import Labels
from content_audit.features.replay.result import Replay
from content_audit.formats.document import AuditOptions
from content_audit.llm.prices import PriceList
from content_audit.release.decision_log import Decision
from content_audit.release.tickets import Ticket
from content_audit.seal.approvals import Approval
from content_audit.seal.informe import Informe
from content_audit.site.dossier import DossierFile
from content_audit.site.manifest import ManifestFile
from content_audit.site.measurement_record import Recording
from content_audit.site.voice_guide import Guide
from messages import catalogues

PROJECT = Path(__file__).resolve().parent.parent

# What users write refuses unknown keys. What the tool writes may gain keys within a version.
WRITTEN_BY_USERS = {
    "config": Config,
    "front-matter": AuditOptions,
    "manifest": ManifestFile,
    "dossier": DossierFile,
    "prices": PriceList,
    "calibration": Labels,
    "voice-guide": Guide,
}
WRITTEN_BY_THE_TOOL = {
    "result": RunResult,
    "replay": Replay,
    "informe": Informe,
    "approval": Approval,
    "measurements": Recording,
    "ticket": Ticket,
    "decision": Decision,
}
PACKAGED = {
    "checklist": "site/checklists/checklist.schema.json",
    "audit-document": "gates/audit/document.schema.json",
}


def schema(record: type, lenient: bool) -> str:
    definitions = adapter(record, lenient, documented=True).json_schema()["$defs"]
    top = definitions.pop(record.__name__)
    whole = {"$schema": "https://json-schema.org/draft/2020-12/schema", **top}
    return json.dumps(whole | ({"$defs": definitions} if definitions else {}), indent=2, ensure_ascii=False) + "\n"


def generated() -> dict[str, str]:
    schemas = {name: schema(record, lenient=False) for name, record in WRITTEN_BY_USERS.items()}
    schemas |= {name: schema(record, lenient=True) for name, record in WRITTEN_BY_THE_TOOL.items()}
    schemas |= {name: files("content_audit").joinpath(path).read_text("utf-8") for name, path in PACKAGED.items()}
    pages = reference_pages.pages(json.loads(schemas["config"]))
    pages |= {file.relative_to(PROJECT).as_posix(): str(catalogue) for file, catalogue in catalogues().items()}
    return {f"schemas/{name}.schema.json": text for name, text in schemas.items()} | pages


if __name__ == "__main__":
    for path, text in generated().items():
        (PROJECT / path).write_text(text, encoding="utf-8", newline="\n")
