import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from content_audit.formats.read_document import read_document
from content_audit.gates.audit.audit_text import AuditText
from content_audit.gates.audit.validator import Exam, validate
from support.audits import BODY, CASE, CLOSE, EDITORIAL, FIX, HOOK, PATH, document, false, piece, true

MATERIAL = AuditText(read_document(PATH, piece().encode()))


def failures(answer, **exam):
    return [(failure.campo, failure.tipo) for failure in validate(answer, Exam(EDITORIAL, **exam))]


@pytest.mark.parametrize("profile", EDITORIAL.profiles)
def test_a_whole_answer_is_accepted(profile):
    assert failures(document(profile=profile), material=MATERIAL) == []


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"schema_version": 1.0}, "$.schema_version"),
        ({"analisis": "Good."}, "$.analisis"),
        ({"analisis": " " * 300}, "$.analisis"),
        ({"checklist": []}, "$.checklist"),
        ({"mediciones": {"hueco_visual_max_s": "120"}}, "$.mediciones"),
        ({"mediciones": {"hueco_visual_max_s": True}}, "$.mediciones"),
        ({"pieza": {"tipo": "articulo", "id": 7}}, "$.pieza.id"),
        ({"pieza": {"tipo": "leaflet"}, "analisis": "", "checklist": {}}, "$.pieza.tipo"),
        ({"pieza": {"tipo": ["articulo"]}}, "$.pieza.tipo"),
    ],
)
def test_a_broken_structure_is_named_by_its_path(change, field):
    assert failures(document() | change) == [(field, "esquema")]


@pytest.mark.parametrize(
    "change",
    [
        {"analisis": "Good.\n\n" + "x" * 192 + " "},
        {"mediciones": None},
        {"mediciones": {"hueco_visual_max_s": 12, "tool": "ffprobe", "cuts": [3, 15]}},
    ],
)
def test_what_the_contract_allows_is_accepted(change):
    assert failures(document() | change) == []


@pytest.mark.parametrize("key", ["schema_version", "analisis", "checklist"])
def test_a_missing_key_fails_at_that_key(key):
    assert failures({name: value for name, value in document().items() if name != key}) == [(f"$.{key}", "esquema")]


@pytest.mark.parametrize(
    "answer",
    [True, {}, {"valor": "true", "evidencia": HOOK}, {"valor": 1, "evidencia": HOOK}, true(" "), true("N/A"), true(7)],
)
def test_a_malformed_answer(answer):
    assert failures(document(sin_relleno=answer)) == [("sin_relleno", "esquema")]


def test_failures_come_in_a_fixed_order_with_one_per_point():
    answer = document(zeta=true(HOOK), alfa=true(HOOK), sin_relleno={"valor": 0}, caso_concreto=None) | {"analisis": ""}
    answer["checklist"] = dict(reversed(answer["checklist"].items()))
    assert failures(answer) == [
        ("$.analisis", "esquema"),
        ("caso_concreto", "ausente"),
        ("sin_relleno", "esquema"),
        ("alfa", "campo_desconocido"),
        ("zeta", "campo_desconocido"),
    ]


@pytest.mark.parametrize(
    "filler",
    [
        *("", "N/A", "vacía", "...", "Improve the text.", "No hace falta ninguna corrección.", "Mejorar el gancho"),
        *("See above", "A passage could go without loss.", "The second paragraph drags on."),
        *("No changes needed at this time", "No further action is required", "Corregir según corresponda"),
    ],
)
def test_filler_is_no_correction(filler):
    answer = document(sin_relleno=false("The second paragraph drags on.", filler))
    assert failures(answer) == [("sin_relleno", "esquema")]


@pytest.mark.parametrize("correction", [FIX, "Acorta el título.", "Cut paragraph 4", "删除第四段"])
def test_a_short_correction_can_be_concrete(correction):
    assert failures(document(sin_relleno=false(correction=correction))) == []


def test_a_false_that_the_profile_does_not_require_needs_no_correction():
    assert failures(document(cierre_con_gancho={"valor": False})) == []


def test_producir_needs_the_content_and_every_point_true():
    answer = document(sin_relleno=false())
    assert failures(answer, mode="producir") == [("$.pieza.contenido", "esquema"), ("sin_relleno", "falso")]
    answer["pieza"]["contenido"] = BODY
    assert failures(answer, mode="producir", waived=frozenset({"sin_relleno"})) == []


@pytest.mark.parametrize(
    ("second", "breaks"), [(5, False), (5.1, True), (None, False), pytest.param(10**400, True, id="huge")]
)
def test_a_true_may_not_break_its_measurement(second, breaks):
    found = [("tiene_gancho_5s", "inconsistencia")] if breaks else []
    assert failures(document(profile="post") | {"mediciones": {"segundo_del_gancho": second}}) == found


def test_a_true_may_not_contradict_a_gate():
    blocked = {"pieza_distinta_a_las_publicadas": "It copies another piece."}
    assert failures(document(), blocked=blocked) == [("pieza_distinta_a_las_publicadas", "inconsistencia")]


@pytest.mark.parametrize(
    "evidence",
    [
        CASE,
        f'0:12 "{CASE}"',
        f"The author's case is ‘{CASE}’, and it's a good one",
        f"„{CASE.upper()}“",
        f"The third paragraph says: {CASE} That is concrete.",
        "«In March a neighbour […] with loose rails»",
        "«a   néighbour brought in, a beech chair»",
        "`a neighbour brought in`",
        "«loose rails. People have been»",
        "Its words are «beech», «rails» and «glue»",
        "«old glue»",
        "The case: «0:12 In March a neighbour 0:14 brought in»",
        "with a pile of books (0:40)",
        "00:00:12,500 --> 00:00:15,000 a neighbour brought in",
        "Line 9: a neighbour brought in",
        "It says »a neighbour brought in«",
        "It says <<a neighbour brought in>>",
        "«In March a neighbour . . . loose rails»",
        f"«{HOOK} {CASE}»",
        f"«{CASE[:25]}…»",
    ],
)
def test_a_quotation_is_found_however_it_is_marked(evidence):
    assert failures(document(caso_concreto=true(evidence)), material=MATERIAL) == []


@pytest.mark.parametrize(
    "evidence",
    [
        "«A dragon brought in a golden throne»",
        "«In March a neighbour brought in a beech chair with a secret drawer»",
        "«In March a neighbour … with a secret drawer»",
        "«the»",
        "«on a»",
        "«chair»",
        "«A golden throne», with «the», «and» and «on a»",
        f"«{CASE} It had a secret drawer.»",
        "Case: a beech throne (0:12)",
        "There is a concrete case about a beech chair.",
        "«eighbour brought in a bee»",
    ],
)
def test_what_is_not_in_the_piece_is_no_evidence(evidence):
    found = failures(document(caso_concreto=true(evidence)), material=MATERIAL)
    assert found == [("caso_concreto", "evidencia_no_hallada")]


@pytest.mark.parametrize(
    ("written", "quoted", "found"),
    [
        ("We **glued the [back rail](https://example.com/r)** first.", "We glued the back rail first", True),
        ("We glued the [back rail](https://example.com/r).", "glued the [back rail](https://example.com/r)", True),
        ("Run `clamp` as [the guide](https://example.com/g) says.", "Run clamp as the guide says", True),
        ("```sh\nclamp --hours 12 chair\n```", "clamp --hours 12 chair", True),
        ("<!-- A hidden case about a rocking chair -->", "A hidden case about a rocking chair", False),
    ],
)
def test_markup_and_code_can_be_quoted_but_comments_cannot(written, quoted, found):
    material = AuditText(read_document(PATH, piece(f"{BODY}\n\n{written}").encode()))
    assert (failures(document(caso_concreto=true(f"«{quoted}»")), material=material) == []) is found


@pytest.mark.parametrize("evidence", [f"«{CLOSE}»", f"«{BODY}»"])
def test_one_passage_cannot_carry_most_of_the_checklist(evidence):
    names = [point.id for point in EDITORIAL.required("post")]
    found = failures(document(profile="post", **dict.fromkeys(names, true(evidence))), material=MATERIAL)
    assert len(found) > len(names) / 2
    assert {kind for _, kind in found} == {"evidencia_no_hallada"}


def test_the_title_may_carry_every_point_about_the_title():
    required = EDITORIAL.ordered(EDITORIAL.aspect("titulo").points)
    assert failures(document([point.id for point in required]), material=MATERIAL, required=required) == []


def test_the_first_sentence_may_be_the_whole_opening():
    required = EDITORIAL.group("B")
    answer = document([], **{point.id: true(f"«{HOOK}»") for point in required})
    assert failures(answer, material=MATERIAL, required=required) == []


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["valor", "evidencia", "tipo"]), inner),
    max_leaves=4,
)


@given(st.sampled_from(["pieza", "analisis", "checklist", "mediciones", "schema_version"]), JSON, JSON)
def test_any_json_gets_an_answer_and_always_the_same(key, value, answer):
    broken = document(caso_concreto=answer) | {key: value}
    assert failures(broken, material=MATERIAL) == failures(json.loads(json.dumps(broken)), material=MATERIAL) != []
