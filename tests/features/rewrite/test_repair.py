"""A rewrite for facts."""

import re

import pytest

from support.audits import BODY, FILLER, FIX, PATH, auditor, details, false, piece, use
from support.model_server import ModelServer

QUOTE = "Hide glue comes apart with warm water."
CLAIMS = ("Hide glue outlasts every other adhesive.", "Restorers everywhere swear by hide glue.")


def body(claim, opening=BODY):
    return f"{opening}\n\n## Glue\n\nChoose it with care. {claim}"


def verdict(request):
    sections = re.findall(r"<<<BEGIN section (\w+) \w+>>>(.*?)<<<END", request.prompt, re.DOTALL)
    unsourced = {"punto": "", "motivo": "No point says so.", "atribucion": "", "estado": "SIN FUENTE"}
    claims = {name: [unsourced | {"texto": claim} for claim in CLAIMS if claim in text] for name, text in sections}
    return {"secciones": claims, "veredicto": "BLOQUEA" if any(claims.values()) else "PASA"}


@pytest.fixture
def judge(site, server):
    with ModelServer(verdict) as running:
        use(site, server, f'[facts]\njudge = "judge"\n{running.config("judge")}')
        site.write("content/chair.dossier.yml", f"points:\n  - {{id: a, quote: {QUOTE}}}\n")
        site.write(PATH, piece(body(CLAIMS[0])))
        yield running


def produce(site):
    return site.run("chair", "--mode", "producir", "--apply", "--format", "json")


def test_only_the_blocked_section_may_change(site, server, judge):
    server.steps = [auditor(body("", BODY.replace("hardly", "scarcely"))), auditor(body("[FALTA DATO]"))]
    run = produce(site)
    assert "text that was not blocked has changed" in server.requests[1].prompt
    stops = [finding["rule"] for finding in run.findings() if finding["severity"] != "advice"]
    assert (run.code, stops) == (3, ["missing-fact"])
    assert site.read(PATH) == piece(body(CLAIMS[0]))
    assert [QUOTE in request.prompt for request in (*judge.requests, server.requests[0])] == [True] * 3


def test_the_auditors_objections_are_met_after_the_repair(site, server, judge):
    better = body("", BODY.replace(f"{FILLER}\n\n", ""))
    server.steps = [auditor(body(""), sin_relleno=false()), auditor(better)]
    assert (produce(site).code, site.read(PATH)) == (0, piece(better))
    assert FIX in server.requests[1].prompt


def test_a_second_block_goes_to_a_person_with_both_rounds(site, server, judge):
    server.steps = [auditor(body(CLAIMS[1]))]
    run = produce(site)
    (finding,) = run.findings("blocked-twice")
    assert (run.code, len(server.requests), site.read(PATH)) == (3, 1, piece(body(CLAIMS[0])))
    assert [related["label"] for related in finding["related"]] == ["round 1", "round 2"]
    for claim, sitting in zip(CLAIMS, details(run)["facts_rounds"], strict=True):
        assert claim in sitting["findings"][0]["excerpt"]


def test_a_claim_that_the_rewrite_brings_in_is_repaired(site, server, judge):
    site.write(PATH, piece(body("")))
    server.steps = [auditor(body(CLAIMS[1])), auditor(body(""))]
    assert (produce(site).code, site.read(PATH), len(server.requests)) == (0, piece(body("")), 2)


def test_a_figure_with_no_source_goes_back_without_paying_the_judge(site, server, judge):
    site.write(PATH, piece(body("")))
    server.steps = [auditor(body("It holds 470 kilos.")), auditor(body(""))]
    assert (produce(site).code, len(server.requests), len(judge.requests)) == (0, 2, 1)
