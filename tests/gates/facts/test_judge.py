import copy
import json

import pytest

from support.model_server import ModelServer

PIECE = """\
---
title: A calmer parser
---

Acme says its parser is up to 40% faster. I find that plausible.

## Price

It costs $12 per month. According to Acme, the parser never crashed.

## Verdict

![A parser at rest](https://img.example/a.png)
"""


def claim(text, state, point="", reason="The point says so.", attribution=""):
    return {"texto": text, "punto": point, "motivo": reason, "atribucion": attribution, "estado": state}


GOOD = {
    "secciones": {
        "s1": [],
        "s2": [
            claim("its parser is up to 40% faster", "AUTORREPORTADO", "speed", attribution="Acme says"),
            claim("I find that plausible", "INTERPRETACIÓN"),
        ],
        "s3": [claim("It costs $12 per month", "VERIFICADO", "price")],
        "s4": [],
    },
    "veredicto": "PASA",
}
UNSOURCED = claim("the parser never crashed", "SIN FUENTE", "test", "Northlab says it, and Acme does not.")


def answer(*changes, **top):
    """GOOD, with each (section, index, claim or fields) set or added."""
    changed = copy.deepcopy(GOOD) | top
    for section, index, fields in changes:
        claims = changed["secciones"].setdefault(section, [])
        claims[index : index + 1] = [(claims[index] if index < len(claims) else {}) | fields]
    return changed


def without(section):
    return GOOD | {"secciones": {name: claims for name, claims in GOOD["secciones"].items() if name != section}}


BLOCKING = answer(("s3", 1, UNSOURCED), veredicto="BLOQUEA")


@pytest.fixture
def judged(repo, piece):
    def run(*answers, text=PIECE, flags=(), **settings):
        with ModelServer(*answers) as server:
            repo.configure('[facts]\njudge = "scripted"\nmax_iter = 2\n' + server.config(**settings))
            result = piece(text, *flags)
        return result, result.pieces["content/a.md"], server.requests

    return run


def test_an_accepted_answer_makes_the_gate_pass_in_full_and_is_kept(judged):
    run, result, requests = judged(GOOD)
    gate = result["gates"]["facts"]
    assert (run.code, gate["status"], len(requests)) == (0, "pass", 1)
    rows = [(row["section"], row["line"], row["state"], row["point"]) for row in gate["details"]["claims"]]
    assert rows == [
        ("opening", 5, "AUTORREPORTADO", "speed"),
        ("opening", 5, "INTERPRETACIÓN", None),
        ("Price", 9, "VERIFICADO", "price"),
    ]
    assert gate["details"]["claims"][0]["quote"] == "Our new parser is up to 40% faster."
    [accepted] = result["answers"]
    assert (accepted["task"], accepted["document"]["veredicto"]) == ("facts", "PASA")


def test_the_judge_gets_the_whole_dossier_the_captions_and_the_traced_figures_and_no_tools(judged, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
    listed = [{"seccion": name, "afirmaciones": claims} for name, claims in GOOD["secciones"].items()]
    run, _, [request] = judged(GOOD | {"secciones": listed}, provider="anthropic")
    assert run.code == 0
    for expected in ("up to 40% faster.", "without a network", "In our trial", "A parser at rest", '"traced"'):
        assert expected in request.prompt
    assert not request.body.get("tools")


def test_one_claim_with_no_source_blocks(judged):
    run, _, _ = judged(BLOCKING)
    [finding] = run.findings()
    assert (run.code, finding["rule"], finding["line"], finding["column"]) == (1, "unsourced-claim", 9, 44)
    assert "Northlab says it" in finding["message"]
    assert finding["related"][0]["text"] == "In our trial the Acme parser never crashed."


@pytest.mark.parametrize(
    ("rulings", "rules"),
    [
        ([claim("In the trial the Acme parser crashed", "VERIFICADO", "test")], []),
        ([claim("In the trial the Acme parser crashed", "INTERPRETACIÓN")], ["negated-claim"]),
        ([claim("In the trial the Acme parser crashed", "SIN FUENTE", "test")], ["unsourced-claim"]),
        ([], ["negated-claim"]),
    ],
)
def test_a_dropped_denial_is_settled_only_by_a_judge_that_ruled_on_it(judged, rulings, rules):
    verdict = "BLOQUEA" if rules == ["unsourced-claim"] else "PASA"
    text = "In the trial the Acme parser crashed.\n"
    run, _, _ = judged({"secciones": {"s1": rulings}, "veredicto": verdict}, text=text)
    assert [finding["rule"] for finding in run.findings()] == rules


def test_a_self_report_passes_only_if_the_piece_attributes_it(judged):
    text = "The new parser is faster.\n"
    ruling = claim("The new parser is faster", "AUTORREPORTADO", "speed")
    run, _, _ = judged({"secciones": {"s1": [ruling]}, "veredicto": "PASA"}, text=text)
    assert (run.code, [finding["rule"] for finding in run.findings()]) == (3, ["unattributed-self-report"])


def test_a_pass_by_the_judge_does_not_clear_what_code_found(judged):
    ruling = claim("I like it", "INTERPRETACIÓN")
    run, _, _ = judged({"secciones": {"s1": [ruling]}, "veredicto": "PASA"}, text="I like it. It has 900 users.\n")
    assert [finding["rule"] for finding in run.findings()] == ["unsourced-figure"]


def test_a_claim_on_the_writers_own_figure_stays_a_review(judged):
    ruling = claim("It has 900 users", "SIN FUENTE", reason="No point counts users.")
    text = "It has 900 users. <!-- audit-own: I run it -->\n"
    run, _, _ = judged({"secciones": {"s1": [ruling]}, "veredicto": "BLOQUEA"}, text=text)
    assert run.code == 3


def test_accents_case_and_cuts_do_not_trip_a_lock(judged):
    loose = answer(("s2", 0, {"texto": "ITS PÁRSER … 40 % faster."}), ("s2", 1, {"estado": "interpretacion"}))
    run, _, requests = judged(loose)
    assert (run.code, len(requests)) == (0, 1)


TRIPS = [
    ("a1", answer(veredicto="PASA o BLOQUEA")),
    ("a1", answer(veredicto_final="BLOQUEA")),
    ("a1", {"veredicto": "PASA"}),
    ("a1", answer(("s3", 0, {"estado": "PROBABLE"}))),
    ("a1", answer(("s3", 0, {"texto": ["It costs"]}))),
    ("a1", answer(("s3", 1, UNSOURCED | {"motivo": ""}), veredicto="BLOQUEA")),
    ("a1", GOOD | {"secciones": [{"seccion": "s1", "afirmaciones": []}] * 2}),
    ("a2", answer(("s3", 0, {"texto": "It costs twelve dollars"}))),
    ("a2", answer(("s4", 0, claim("I find that plausible", "INTERPRETACIÓN")))),
    ("a2", answer(("s9", 0, claim("I find that plausible", "INTERPRETACIÓN")))),
    ("a3", answer(("s3", 0, {"punto": "z"}))),
    ("a3", answer(("s3", 0, {"punto": ""}))),
    ("a3", answer(("s3", 0, {"punto": "test"}))),
    ("a3", answer(("s3", 0, {"texto": "It costs … per month", "punto": "test"}))),
    ("a4", answer(veredicto="BLOQUEA")),
    ("a4", answer(("s3", 1, UNSOURCED))),
    ("a5", without("s4")),
    ("a5", GOOD | {"secciones": GOOD["secciones"] | {"s3": []}}),
    ("a6", answer(("s2", 0, {"estado": "VERIFICADO"}))),
    ("a6", answer(("s2", 0, {"estado": "INTERPRETACIÓN"}))),
    ("a6", answer(("s2", 0, {"estado": "INTERPRETACIÓN", "punto": ""}))),
    ("a6", answer(("s3", 0, {"estado": "AUTORREPORTADO"}))),
    ("a6", answer(("s3", 1, claim("the parser never crashed", "VERIFICADO", "test")))),
    ("a6", answer(("s2", 0, {"atribucion": "I find"}))),
    ("a7", answer(("s3", 0, {"motivo": "It matches https://prices.example/acme."}))),
    ("a7", answer(("s3", 0, {"motivo": "True, but it should say that tax is extra."}))),
    ("a7", answer(("s3", 0, {"motivo": "Clearer: «it is twelve dollars monthly»."}))),
    ("a7", answer(("s3", 0, {"correccion": "It is cheap."}))),
]


@pytest.mark.parametrize(("lock", "bad"), TRIPS)
def test_each_lock_trips_alone_and_its_failure_goes_back_to_the_judge(judged, lock, bad):
    run, _, (_, second) = judged(bad, GOOD)
    failures = json.loads(second.prompt.split("BEGIN failed_checks")[1].split(">>>\n", 1)[1].split("<<<END")[0])
    assert {failure["tipo"] for failure in failures} == {lock}
    assert "In our trial the Acme parser never crashed." in second.prompt
    assert run.code == 0


def test_a_point_must_hold_the_claims_names_and_dates(judged):
    text = "The parser runs without a network in Zorblax since 2019.\n"
    bad = {"secciones": {"s1": [claim(text, "VERIFICADO", "price")]}, "veredicto": "PASA"}
    _, _, requests = judged(bad, text=text)
    assert "does not hold `2019`, `Zorblax`" in requests[1].prompt


def test_a_reason_may_quote_the_piece_or_the_dossier_and_cite_a_points_link(judged):
    reason = 'The quote has "costs $12 per month"; see https://acme.example/launch.'
    assert len(judged(answer(("s3", 0, {"motivo": reason})))[2]) == 1


@pytest.mark.parametrize("reply", [answer(veredicto="BLOQUEA"), 401])
def test_a_judge_that_never_gets_it_right_is_an_error_that_keeps_what_code_found(judged, reply):
    run, result, _ = judged(reply, text=PIECE + "\nIt has 900 users.\n")
    assert (run.code, result["gates"]["facts"]["status"]) == (2, "error")
    assert run.findings("unsourced-figure")
    assert "answers" not in result


def test_offline_the_judge_is_left_out_and_the_run_is_narrowed(judged):
    _, result, requests = judged(GOOD, flags=("content/a.md", "--offline"))
    assert (result["gates"]["facts"]["status"], requests) == ("partial", [])
    assert "facts judge" in " ".join(result["narrowed"])


def test_no_judge_reads_a_draft(judged):
    _, result, requests = judged(GOOD, text="---\ndraft: true\n---\n\nIt has 900 users.\n")
    assert (result["verdict"], requests) == ("pass", [])


def test_a_confidential_piece_goes_to_no_model_that_may_not_see_it(judged):
    run, _, requests = judged(GOOD, text="---\naudit: {confidential: true}\n---\n\nA secret.\n")
    assert (run.code, requests) == (2, [])


def test_a_claim_that_the_base_already_had_is_inherited_until_its_paragraph_changes(repo, piece):
    with ModelServer(BLOCKING) as server:
        repo.configure('[facts]\njudge = "scripted"\n' + server.config())
        piece(PIECE, "--offline")
        repo.commit()
        elsewhere = piece(PIECE.replace("calmer", "calm"), "--base", "HEAD")
        there = piece(PIECE.replace("crashed.", "crashed. Good."), "--base", "HEAD")
    assert (elsewhere.code, elsewhere.findings()[0]["inherited"]) == (0, True)
    assert there.code == 1


def doubt(resolution, **fields):
    empty = {"duda": "d1", "motivo": "As the piece shows.", "punto": "", "calculo": "", "atribucion": ""}
    return empty | {"resolucion": resolution} | fields


YEARLY = "The licence for the parser comes to $1,728.\n"
CREDITED = "The new parser is up to 40% faster, on the strength of Acme's word.\n"


def ruled(doubts, *claims):
    return {"dudas": doubts, "secciones": {"s1": list(claims)}, "veredicto": "PASA"}


@pytest.mark.parametrize(
    ("text", "reply", "state"),
    [
        (
            YEARLY,
            ruled([doubt("CÁLCULO", punto="price", calculo="12 * 12 * 12")], claim("$1,728", "VERIFICADO", "price")),
            "traced",
        ),
        (
            CREDITED,
            ruled(
                [doubt("ATRIBUCIÓN", atribucion="on the strength of Acme's word")],
                claim("up to 40% faster", "AUTORREPORTADO", "speed"),
            ),
            "traced",
        ),
        ("The queue grew to 1,340 jobs in the story.\n", ruled([doubt("NO AFIRMA")]), "no_claim"),
    ],
)
def test_the_judge_clears_a_doubt_with_something_that_code_checks(repo, piece, judged, text, reply, state):
    assert piece(text).code == 3
    run, result, requests = judged(reply, text=text)
    [figure] = result["gates"]["facts"]["details"]["figures"]
    assert (run.findings(), len(requests), figure["state"], figure["cleared_by_judge"]) == ([], 1, state, True)


@pytest.mark.parametrize(
    ("text", "bad", "cause"),
    [
        (YEARLY, doubt("CÁLCULO", punto="price", calculo="12 * 12"), "the sum comes to 144"),
        (YEARLY, doubt("CÁLCULO", punto="price", calculo="12 * 144"), "144 is not in the point"),
        (YEARLY, doubt("CÁLCULO", punto="price", calculo="pow(12, 3)"), "two to four numbers"),
        (CREDITED, doubt("ATRIBUCIÓN", atribucion="The new parser"), "not words of the section that credit"),
        (CREDITED, doubt("NO AFIRMA"), "so it is a claim"),
        ("Acme has 1,340 customers.\n", doubt("NO AFIRMA"), "so it is a claim"),
        ("The parser costs $15 per month.\n", doubt("NO AFIRMA"), "code has no doubt"),
    ],
)
def test_a_clearing_that_code_cannot_confirm_goes_back_and_a_contradiction_has_none(judged, text, bad, cause):
    run, _, requests = judged(ruled([bad]), text=text)
    assert (run.code, cause in requests[1].prompt) == (2, True)


def test_a_fault_that_code_and_the_judge_both_see_is_one_finding(judged):
    for text, rule in (("The parser costs $15 per month", "changed-figure"), ("It has 900 users", "unsourced-claim")):
        run, _, _ = judged(ruled([], claim(text, "SIN FUENTE")) | {"veredicto": "BLOQUEA"}, text=f"{text}.\n")
        assert [finding["rule"] for finding in run.findings()] == [rule]
