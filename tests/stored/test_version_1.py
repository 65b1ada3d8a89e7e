"""What users stored opens in every later release. Never edit `v1/`: for a new version, add a folder beside it."""

import shutil
from pathlib import Path

import pytest

from content_audit.core.config.models import ModelConfig
from content_audit.core.records import build
from content_audit.engine.workspace import Workspace
from content_audit.features.calibrate.labels import CalibrationSet, Labels, PieceLabels
from content_audit.gates.text.platforms.catalog import Limit, Platform, load_platforms
from content_audit.llm.model_names import Model
from content_audit.llm.prices import Prices
from content_audit.llm.providers.base import Usage
from content_audit.llm.routing.record import RECORD_VARIABLE, RoutingRecord
from content_audit.release.decision_log import Log
from content_audit.release.tickets import TICKET_TYPE, Ticket
from content_audit.seal.envelope import open_envelope
from content_audit.seal.keys import PublicKey
from content_audit.site.checklist import Aspect, Bilingual, Measurement, Point, Profile, load_checklist
from content_audit.site.voice_guide import AcceptedPair, Guide, OwnText, read_guide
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
    log = Log(Path(shutil.copy(STORED / "state/decisions.jsonl", tmp_path)).parent)
    log.read()
    (issued,) = log.of("issued")
    assert issued.ok.words == "ok, envíalo"


def test_the_routing_record_opens(tmp_path, monkeypatch):
    monkeypatch.setenv(RECORD_VARIABLE, shutil.copy(STORED / "state/routing.jsonl", tmp_path))
    assert [(entry.model, entry.by) for entry in RoutingRecord(tmp_path).read()] == [("small", "person")]


@pytest.fixture
def amended(tmp_path):
    """A site whose policy has a checklist, platforms, prices and a voice guide of its own, with every key in use."""
    return Repository(shutil.copytree(STORED / "policy", tmp_path / "amended"), git=False)


@pytest.fixture
def policy(amended):
    return Workspace.open(amended.root).policy


def test_the_checklist_opens_whole(policy):
    checklist = load_checklist("checklist.toml", policy)
    assert checklist.points["avisa_del_riesgo"] == Point(
        id="avisa_del_riesgo",
        question=Bilingual("Does it warn of each risk?", "¿Avisa de cada riesgo?"),
        reason=Bilingual(*["A risky step has no warning."] * 2),
        example=Bilingual(*["Unplug it first."] * 2),
        group="S",
        about="opening",
        true_if="unplug|desenchufa",
    )
    brief, clean = checklist.points["breve"], checklist.points["sin_vetos"]
    assert (brief.evidence, brief.needs, clean.gate) == ("seen", "measurement", "text")
    assert ("identidad_al_compartir" in checklist.points, checklist.groups["S"]) == (
        False,
        Bilingual("Safety", "Seguridad"),
    )
    recipe, article = (set(checklist.profile(name).points) for name in ("receta", "articulo"))
    assert (recipe - article, article - recipe) == ({"un_solo_pedido", "avisa_del_riesgo", "breve"}, {"sin_relleno"})
    assert checklist.profile("clip") == Profile(("breve",), video=True)
    assert [checklist.measurements[name] for name in ("palabras", "segundo_del_aviso", "hueco_visual_max_s")] == [
        Measurement("palabras", "breve", min=5, max=200, decides=True),
        Measurement("segundo_del_aviso", "avisa_del_riesgo", max=30, from_quote=True),
        Measurement("hueco_visual_max_s", "sin_huecos_visuales_largos", max=60, decides=True),
    ]
    points = ("avisa_del_riesgo", "breve")
    assert checklist.aspect("safety") == Aspect("seguridad", points, ("safety",), "image", "thumbnail")


def test_the_platforms_open_whole(policy):
    platforms, heading = load_platforms("platforms.toml", policy), Limit(5, "bytes", "title", confirmed=False)
    assert [platforms["pager"], platforms["pager-long"]] == [
        Platform("Pager", None, "plain", "<>", {"length": Limit(20, "graphemes"), "heading": heading}),
        Platform("Pager", "pager", "plain", "<>", {"length": Limit(40, "graphemes"), "heading": heading}),
    ]
    assert platforms["mastodon"].limits["length"] == Limit(1000, "mastodon")


def test_the_checklist_and_the_platforms_still_judge(amended):
    run = amended.check("content/lamp.md")
    assert [finding["rule"] for finding in run.findings() if finding["severity"] == "block"] == ["platform-limit"]
    points = run.pieces["content/lamp.md"]["gates"]["audit"]["details"]["points"]
    assert {"avisa_del_riesgo", "breve"} <= {point["id"] for point in points if point["value"]}


@pytest.mark.parametrize(
    ("model", "tokens_in", "dollars"),
    [("house-small", 2000, 0.003), ("house-long", 1000, 0.005), ("house-long", 2000, 0.012)],
)
def test_the_prices_still_give_the_cost(policy, model, tokens_in, dollars):
    priced = Model("house", ModelConfig(provider="openai", model=model))
    assert Prices(policy).cost(priced, Usage(input=tokens_in, output=1000)) == pytest.approx(dollars)


def test_the_voice_guide_opens_whole(policy):
    edit = {"before": "Needless to say, the glue needs a night.", "after": "The glue needs a night."}
    origin = {"piece": "content/chair.md", "piece_id": "chair", "language": "en", "confidential": True}
    assert read_guide(policy) == Guide(
        rejected=("cd9df51b",),
        pairs=(
            AcceptedPair(id="5e0c41a7", **edit, **origin),
            AcceptedPair(id="90b2f6d3", before="Ni que decir tiene."),
        ),
        texts=(OwnText(id="1c7a88e0", text="La mesa cojeaba.\n\nBastó una cuña.", language="es"),),
    )


def test_the_calibration_set_opens_whole(repo):
    padded = PieceLabels({"sin_relleno": "The second sentence says nothing."}, unsure=("sin_ideas_repetidas",))
    assert CalibrationSet.read(STORED / "calibration").labels == Labels(
        {"sound.md": None, "padded.md": padded}, checklist="editorial", profile="articulo", channel="Repairs at home."
    )
    repo.configure('[audit]\ngenerator = "claude"\n[models.claude]\nprovider = "anthropic"')
    plan = repo.run("calibrate", STORED / "calibration", "--dry-run", "--format", "json").json
    assert (plan["pieces"], plan["faults"]) == (["sound.md", "padded.md"], 1)
