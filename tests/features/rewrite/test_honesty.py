"""A rewrite that lacks a fact is delivered, and one that invents is not applied."""

import re

import pytest

from content_audit.features.rewrite.inventions import Given
from content_audit.formats.read_document import read_document
from support.audits import BODY, CASE, PATH, auditor, false, piece, use
from support.model_server import ModelServer

GAP = "[FALTA DATO: how many chairs have you mended?]"
BOAST = "I have mended 312 chairs for the Royal Opera."


@pytest.fixture
def produce(site, tmp_path):
    flags = ("--mode", "producir", "--apply", "--out", tmp_path / "out", "--format", "json")
    return lambda *words: site.run("audit", PATH, *words, *flags)


def stops(run):
    return [finding["rule"] for finding in run.findings() if finding["severity"] != "advice"]


def test_an_honest_gap_is_delivered_with_its_question_and_not_sent_back(site, server, produce, tmp_path):
    lacking = false("There is no count of repairs.", "FALTA DATO: give the number of chairs mended.")
    server.steps = [auditor(f"{BODY}\n\n{GAP}", caso_concreto=lacking)]
    run = produce()
    assert (run.code, len(server.requests), site.read(PATH)) == (3, 1, piece())
    assert "how many chairs have you mended?" in run.findings("missing-fact")[0]["message"]
    assert "way_out" not in run.findings("missing-fact")[0]
    assert GAP in (tmp_path / "out/rewrite.md").read_text()


def test_so_is_a_draft_whose_audit_alone_asks_for_the_fact(site, server, produce):
    lacking = false("There is no case.", "FALTA DATO: tell of one chair that you mended, and when.")
    server.steps = [auditor(f"{BODY} Bring tea.", caso_concreto=lacking)]
    assert (produce().code, len(server.requests), site.read(PATH)) == (3, 1, piece())


def test_an_invention_goes_back_and_may_be_taken_out(site, server, produce):
    server.steps = [auditor(f"{BODY}\n\n{BOAST}"), auditor(f"{BODY} Bring tea.")]
    assert (produce().code, site.read(PATH)) == (0, piece(f"{BODY} Bring tea."))
    assert re.search("“312[^”]*” is in nothing", server.requests[1].prompt)


def test_one_that_stays_is_a_review_and_is_not_applied(site, server, produce):
    server.steps = [auditor(f"{BODY}\n\n{BOAST}")]
    run = produce()
    assert (run.code, stops(run), site.read(PATH)) == (3, ["invented-fact"] * 2, piece())
    assert produce().code == 3


def test_what_the_commission_gives_is_no_invention(site, server, produce):
    server.steps = [auditor(f"{BODY}\n\n{BOAST}")]
    assert (produce("todo", "Say that the Royal Opera sent me 312 chairs").code, len(server.requests)) == (0, 1)


def test_the_fact_judge_sees_the_commission_and_what_it_holds_is_kept(site, server, produce):
    claim = "I trained as an upholsterer"

    def verdict(request):
        (section,) = re.findall(r"BEGIN section (\w+) \w+>>>[^<]*beech", request.prompt)
        claims = [{"texto": CASE, "punto": "a", "estado": "VERIFICADO"}]
        if claim in request.prompt and "my training in upholstery" in request.prompt:
            claims.append({"texto": claim, "punto": "ENCARGO", "motivo": "No point says so.", "estado": "SIN FUENTE"})
        sections = dict.fromkeys(re.findall(r"BEGIN section (\w+)", request.prompt), ()) | {section: claims}
        return {"secciones": sections, "veredicto": "BLOQUEA" if claims[1:] else "PASA"}

    site.write("content/chair.dossier.yml", f"points:\n  - {{id: a, quote: {CASE}}}\n")
    server.steps = [auditor(f"{BODY}\n\n{claim}, and it shows.")]
    with ModelServer(verdict) as judge:
        use(site, server, f'[facts]\njudge = "judge"\n{judge.config("judge")}')
        run = produce("todo", "Mention my training in upholstery")
    assert (stops(run), len(server.requests), claim in site.read(PATH)) == (["commissioned-claim"], 1, True)


def test_so_is_a_figure_of_the_commission_that_the_dossier_lacks(site, server, produce):
    site.write("content/chair.dossier.yml", "points:\n  - {id: a, quote: Glue dries in March.}\n")
    server.steps = [auditor(f"{BODY}\n\nIt has 470 owners.")]
    run = produce("todo", "Say that it has 470 owners")
    assert (stops(run), len(server.requests)) == (["commissioned-claim"], 1)


@pytest.mark.parametrize(
    ("text", "new"),
    [
        ("Tirábamos cuarenta kilos, el 12% de la hornada, en marzo de 2024.", []),
        ("Hay dos formas de verlo. Primero, pesa. Lo dijo Marta Ruiz.", []),
        ("Tirábamos 41 kilos.", ["41"]),
        ("Tirábamos más del 10 % y vendíamos casi 500 barras.", []),
        ("Vendíamos 500 barras.", ["500"]),
        ("Vendíamos más de 500 barras.", ["500"]),
        ("Perdíamos casi 500 euros.", ["500"]),
        ("Paso 1: pesa.\n\nPaso 2: anota, y vuelve al paso 1.", []),
        ("Lo exige el capítulo 7 de la ley.", ["7"]),
        ("Tirábamos el 40 % del pan.", ["40"]),
        ("Soy panadera desde hace quince años.", ["quince"]),
        ("Fue el 3 de marzo de 2024.", ["3 de marzo"]),
        ("Lo aprendí en la Escuela de Hostelería.", ["Escuela"]),
        ("Marta Ruiz dijo: «nunca vi un horno tan malo».", ["nunca vi"]),
        ("Lee [el estudio](https://example.org/estudio).", ["https://"]),
        ("Lo mide el horno TC39, como dice [horno.example/tc](/horno).", []),
        ("[FALTA DATO: ¿fueron 15 años en Madrid?]", []),
    ],
)
def test_what_counts_as_new(text, new):
    given = Given(
        [
            "En marzo de 2024, Marta Ruiz tiraba 40 kilos de pan: un 12 % de cada hornada.",
            "TC39: horno.example/tc",
            "Vendía 487 barras.",
        ],
        "es",
    )
    found = [finding.message for finding in given.inventions_in(read_document("a.md", text.encode()))]
    assert len(found) == len(new) and all(f"“{words}" in message for words, message in zip(new, found, strict=True)), (
        found
    )
