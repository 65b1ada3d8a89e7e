"""What users stored opens in every later release. Never edit `v1/`: for a new version, add a folder beside it."""

import shutil
from pathlib import Path

import pytest

from content_audit.llm.routing.record import RECORD_VARIABLE, Record
from content_audit.publishing.log import Log
from content_audit.publishing.tickets import TICKET_TYPE, Ticket
from content_audit.records import build
from content_audit.seal.envelope import open_envelope
from content_audit.seal.keys import PublicKey
from support.repository import Repository

STORED = Path(__file__).with_name("v1")


@pytest.fixture
def site(tmp_path):
    repo = Repository(tmp_path / "site")
    for branch, folder in (("content-audit-seals", "seals"), ("main", "site")):
        repo.git("switch", "--orphan", branch)
        shutil.copytree(STORED / folder, repo.root, dirs_exist_ok=True)
        repo.commit()
    return repo


def test_the_informe_verifies(site):
    assert site.run("verify", STORED / "informe").code == 0


def test_the_kept_seals_and_the_adoption_release(site):
    run = site.run("verify", "--all", "--format", "json")
    assert [piece["state"] for piece in run.json["pieces"]] == ["adopted", "sealed", "sealed"]


def test_the_approval_still_clears_its_review(site):
    run = site.check("content/approved.md")
    assert (run.code, run.findings("point-waived")[0]["approved_by"]) == (0, "editor")


def test_the_dossier_the_manifest_and_the_measurements_are_read(site):
    gates = site.check("content/sealed.md").pieces["content/sealed.md"]["gates"]
    duration = gates["media"]["details"]["measurements"]["duracion_s"]
    assert (duration["value"], duration["source"]) == (4, "recorded")
    assert [figure["point"] for figure in gates["facts"]["details"]["figures"]] == ["a"]


def test_the_ticket_and_the_decision_log_open(tmp_path):
    key = PublicKey((STORED / "site/keys/editor.pub").read_bytes(), "editor.pub")
    opened = open_envelope((STORED / "state/ticket.dsse.json").read_bytes(), [key], TICKET_TYPE)
    assert build(Ticket, opened.statement.predicate, ignore_unknown=True).colour == "red"
    (issued,) = Log(Path(shutil.copy(STORED / "state/decisions.jsonl", tmp_path))).of("issued")
    assert issued.ok.words == "ok, envíalo"


def test_the_routing_record_opens(tmp_path, monkeypatch):
    monkeypatch.setenv(RECORD_VARIABLE, shutil.copy(STORED / "state/routing.jsonl", tmp_path))
    assert [(entry.model, entry.by) for entry in Record(tmp_path).read()] == [("small", "person")]
