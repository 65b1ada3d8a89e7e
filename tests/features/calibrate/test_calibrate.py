import itertools
import re

import pytest
import yaml

from content_audit.core.storage import state_folder
from content_audit.features.calibrate.labels import BUNDLED_SET
from support.audits import BODY, EDITORIAL, FILLER, asked, auditor, document, false, piece, true, use

BETTER = BODY.replace(f"{FILLER}\n\n", "")
LABELS = yaml.safe_load((BUNDLED_SET / "calibration.yml").read_bytes())["pieces"]


@pytest.fixture
def own(site):
    site.write("set/bad.md", piece())
    site.write("set/good.md", piece(BETTER))
    labels = "pieces:\n  bad.md: {faults: {sin_relleno: A platitude.}, unsure: caso_concreto}\n  good.md:\n"
    site.write("set/calibration.yml", labels)
    return lambda *words: site.run("calibrate", "set", *words, "--format", "json")


def careful(request):
    return auditor(**({"sin_relleno": false()} if FILLER in request.prompt else {}))(request)


def fenced(label, request):
    return re.search(rf"<<<BEGIN {label} \w+>>>(.*?)<<<END", request.prompt, re.DOTALL)[1].strip()


def rubber_stamp(request):
    """Everything is true, on real quotations."""
    title, body = (fenced(label, request) for label in ("title", "piece"))
    quotes = dict(zip(asked(request), itertools.cycle(body.strip().split("\n\n"))))
    quotes |= {name: title for name in quotes if EDITORIAL.points[name].about in ("title", "packaging")}
    return document(asked(request), **{name: true(f"«{quote}»") for name, quote in quotes.items()})


def test_a_rubber_stamp_passes_every_planted_fault_of_the_bundled_set(site, server):
    server.steps = [rubber_stamp]
    run = site.run("calibrate", "--pieces", "*/*.md,*/long", "--format", "json")
    planted = sum(len(labels.get("faults", ())) for labels in LABELS.values())
    assert [piece for piece in run.json["pieces"] if piece["outcome"] != "answered"] == []
    assert (run.code, run.json["total"]["faults_passed"], run.json["not_measured"]) == (0, planted, {})
    assert not (state_folder() / "seals").exists() and not (state_folder() / "runs").exists()
    told = [why for labels in LABELS.values() for why in labels.get("faults", {}).values()]
    assert not any(why in request.prompt for why in told for request in server.requests)


def test_the_bundled_set_labels_each_piece_and_plants_the_same_faults_in_both_languages():
    def faults(language):
        return sorted(point for path in LABELS if path[:2] == language for point in LABELS[path].get("faults", ()))

    files = {file.relative_to(BUNDLED_SET).as_posix() for file in BUNDLED_SET.rglob("*.md")}
    assert files == {path for path, labels in LABELS.items() if "like" not in labels}
    assert faults("es") == faults("en")
    assert {point.id for point in EDITORIAL.required("articulo") if point.needs is None} <= set(faults("en"))


def test_agreement_on_a_users_set(site, server, own):
    server.steps = [careful]
    found = own().json
    assert (found["total"]["agreed"], found["total"]["labels"], found["points"]["caso_concreto"]["labels"]) == (
        15,
        15,
        1,
    )
    assert found["points"]["sin_relleno"]["faults_caught"] == 1


def test_the_brief_is_the_audits_own(site, server, own):
    own("--pieces", "bad.md")
    site.run("chair")
    assert server.requests[0].prompt == server.requests[1].prompt


def test_a_model_that_objects_to_everything_shows_in_false_alarms(site, server, own):
    server.steps = [auditor(sin_relleno=false("It drags."))]
    said = site.run("calibrate", "set", "--points", "sin_relleno").out
    assert re.search(r"sin_relleno +1/2 \(50%\) +0/1 +1/1 +0\n", said)
    assert "good.md: false alarm on `sin_relleno`" in said


def test_an_exhausted_piece_is_neither_caught_nor_agreed(server, own):
    server.steps = [lambda request: "Looks fine." if FILLER in request.prompt else careful(request)]
    run = own()
    assert (run.code, [piece["outcome"] for piece in run.json["pieces"]]) == (0, ["exhausted", "answered"])
    counts = {"labels": 15, "agreed": 8, "faults": 1, "faults_caught": 0, "faults_passed": 0, "unanswered": 7}
    assert run.json["total"] == counts | {"false_alarms": 0}


def test_an_outage_is_an_error_and_no_fallback_answers_for_the_model(site, server, own):
    use(site, server, server.config("spare", "openai"), retries=0, fallback="spare")
    server.steps = [lambda request: 503 if FILLER in request.prompt else careful(request)]
    run = own()
    assert (run.code, [piece["outcome"] for piece in run.json["pieces"]]) == (2, ["error", "answered"])
    assert [spend["name"] for spend in run.json["models"]] == ["scripted"]
    server.steps = [careful]
    assert [piece["reused"] for piece in own().json["pieces"]] == [False, True]
    assert [piece["reused"] for piece in own("--fresh").json["pieces"]] == [False, False]


def test_a_dry_run_gives_the_cost_and_sends_nothing(site, server):
    use(site, server, "[models.scripted.price]\ninput = 1.0\noutput = 5.0")
    plan = site.run("calibrate", "--pieces", "es", "--dry-run", "--format", "json").json
    assert (len(plan["pieces"]), server.requests) == (len(LABELS) // 2, [])
    assert plan["cost_usd"] == pytest.approx((plan["input_tokens"] + 5 * plan["output_tokens"]) / 1e6) != 0


@pytest.mark.parametrize(
    ("labels", "words", "said"),
    [
        ("pieces:\n  bad.md:\n    faults: {sin_releno: x}", [], "calibration.yml:3"),
        ("pieces: {gone.md: }", [], "gone.md"),
        ("pieces: {}", [], "no pieces"),
        ("version: 2\nother: 1", [], "Upgrade"),
        ("pieces: {bad.md: }", ["--pieces", "bda.md"], "Did you mean `bad.md`?"),
        ("pieces: {bad.md: }", ["--points", "un_solo_pedido"], "no labelled point"),
        ("pieces: {bad.md: }", ["--generator", "council"], "measures one model"),
        ("pieces: {bad.md: }", ["--generator", "rules"], "--generator: scripted"),
    ],
)
def test_bad_input_spends_nothing(site, server, own, labels, words, said):
    site.write("set/calibration.yml", labels)
    run = own(*words)
    assert (run.code, said in run.err, server.requests) == (2, True, []), run.err


def test_the_fact_judge_is_scored_claim_by_claim(site, server):
    labels = LABELS["en/facts/library.md"]
    missed, *caught = labels["unsupported"]

    def judge(request):
        sections = dict(re.findall(r"<<<BEGIN section (\w+) \w+>>>(.*?)<<<END", request.prompt, re.DOTALL))
        claims = [{"texto": claim, "motivo": "No point says so.", "estado": "SIN FUENTE"} for claim in caught]
        listed = {name: [claim for claim in claims if claim["texto"] in text] for name, text in sections.items()}
        return {"secciones": listed, "veredicto": "BLOQUEA"}

    server.steps = [judge]
    run = site.run("calibrate", "--pieces", "en/facts")
    assert re.search(r"facts_judge +10/11 \(90%\) +1/5 +0/6 ", run.out), run.out
    assert f"«{missed}»" in run.out


def test_subtle_faults_and_good_pieces_are_counted_apart(site, server):
    def strict(request):
        sentence = fenced("piece", request).split(". ")[0]
        answered = rubber_stamp(request)
        answered["checklist"]["sin_promesas_de_resultado"] = false(f"«{sentence}»", "Cut that sentence.")
        return answered

    server.steps = [strict]
    said = site.run("calibrate", "--pieces", "en/long/sewing*").out
    assert "Subtle faults caught: 1 of 4." in said
    assert "Good pieces that it would stop: 1 of 1." in said
