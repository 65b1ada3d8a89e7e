import io
import json
import subprocess

import pytest
from PIL import Image

from content_audit.gates.audit.prompt import listed_schema
from support.audits import (
    ANALYSIS,
    BODY,
    CASE,
    CLOSE,
    EDITORIAL,
    FILLER,
    FIX,
    HOOK,
    PATH,
    TITLE,
    asked,
    auditor,
    details,
    document,
    false,
    piece,
    points,
    true,
    use,
)
from support.programs import need


def audit(repo, *words):
    return repo.run("audit", "chair", *words, "--format", "json")


def failed_checks(run):
    return [(check["campo"], check["tipo"]) for check in details(run)["iterations"][-1]["failed_checks"]]


def subtitles(*cues):
    return "".join(
        f"{n}\n00:00:{at:02},000 --> 00:00:{at + 3:02},900\n{text}\n\n" for n, (at, text) in enumerate(cues, 1)
    )


def picture():
    data = io.BytesIO()
    Image.linear_gradient("L").resize((1280, 720)).save(data, "PNG")
    return data.getvalue()


def test_a_whole_audit_locates_its_evidence_and_verifies(site, tmp_path):
    run = audit(site, "--out", tmp_path / "out")
    hook = points(run)["gancho_confirma_el_titulo"]
    assert (run.code, hook["decided_by"], hook["path"], hook["line"], hook["column"]) == (0, "model", PATH, 5, 1)
    assert site.run("verify", tmp_path / "out/informe.json").code == 0


@pytest.mark.parametrize(("severity", "code"), [("block", 1), ("review", 3), ("advice", 0)])
def test_a_false_is_a_finding_at_its_quotation(site, server, severity, code):
    use(site, server, f'severity = "{severity}"')
    server.steps = [auditor(sin_relleno=false())]
    run = audit(site)
    (finding,) = run.findings()
    assert (run.code, finding["severity"], finding["line"], finding["fix"]) == (code, severity, 11, FIX)


@pytest.mark.parametrize(
    ("evidence", "replacement", "offered"),
    [
        (f"«{FILLER}»", "Old chairs fail at the joints.", True),
        (f"«{FILLER.upper()}»", "Old chairs fail at the joints.", False),
        (f"«Dragons sat on golden thrones» and «{FILLER}»", "Old chairs fail at the joints.", False),
        (f"«{TITLE}»", "Mend a wobbly chair tonight", True),
        (f"«{TITLE}»", "Chairs: a repair", False),
    ],
)
def test_a_replacement_is_offered_only_where_it_fits_exactly(site, server, evidence, replacement, offered):
    server.steps = [auditor(sin_relleno=false(evidence, reemplazo=replacement))]
    (finding,) = audit(site).findings()
    assert finding.get("replacement") == (replacement if offered else None)
    if offered:
        assert f"«{finding['excerpt'][finding['column'] - 1 : finding['end_column'] - 1]}»" == evidence


def test_a_waiver_turns_a_false_into_a_review_with_its_reason(site, server):
    site.write(PATH, piece(options="audit: {waive: {sin_relleno: It is our catchphrase}}\n"))
    server.steps = [auditor(sin_relleno=false())]
    run = audit(site)
    assert (run.code, [finding["rule"] for finding in run.findings()]) == (3, ["point-waived"])
    assert points(run)["sin_relleno"]["waiver"] == "It is our catchphrase"


def test_the_brief_fences_the_piece_and_leaves_out_what_readers_never_see(site, server):
    use(site, server, 'channel = "Repairs for tenants"')
    site.write("offer.txt", "Four Saturday classes.")
    site.write(PATH, piece(f"{BODY}\n\n<!-- private remark -->", options="audit: {context: [../offer.txt]}\n"))
    audit(site)
    prompt = server.requests[0].prompt
    assert prompt.index("<<<BEGIN piece") < prompt.index(HOOK) < prompt.index("<<<END piece")
    assert "Repairs for tenants" in prompt
    assert "Four Saturday classes." in prompt
    assert "private remark" not in prompt


def test_context_cannot_supply_the_pieces_own_hook(site, server):
    site.write("notes.txt", "Nobody believed that the stool would survive.")
    site.write(PATH, piece(options="audit: {context: [../notes.txt]}\n"))
    server.steps = [auditor(gancho_confirma_el_titulo=true("«Nobody believed that the stool would survive»"))]
    assert failed_checks(audit(site)) == [("gancho_confirma_el_titulo", "evidencia_no_hallada")]


def test_a_confidential_text_does_not_get_out_as_context_or_on_trial(site, server, outside):
    secret = piece("We are selling the workshop.", options="audit: {confidential: true}\n")
    assert "confidential" in site.run("chair", "cierre", outside("secret.md", secret)).err
    site.write("secret.md", secret)
    site.write(PATH, piece(options="audit: {context: [../secret.md]}\n"))
    assert "confidential" in audit(site).findings("gate-error")[0]["message"]
    assert server.requests == []


@pytest.mark.parametrize("rewrites", [False, True])
def test_the_schema_for_claude_has_only_what_structured_output_compiles(rewrites):
    def check(schema):
        assert schema.keys() <= {"type", "enum", "items", "properties", "required", "additionalProperties"}
        assert isinstance(schema["type"], str)
        if schema["type"] == "object":
            assert (schema["additionalProperties"], schema["required"]) == (False, list(schema["properties"]))
        for inner in filter(None, [schema.get("items"), *schema.get("properties", {}).values()]):
            check(inner)

    check(listed_schema(EDITORIAL.required("video_largo"), rewrites=rewrites))


def test_claude_answers_with_a_list_and_a_repeated_id_goes_back(site, server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy")
    use(site, server, provider="anthropic")
    listed = [{"id": name.upper(), "correccion": "", **answer} for name, answer in document()["checklist"].items()]
    server.steps = [{"analisis": ANALYSIS, "checklist": answers} for answers in ([*listed, listed[0]], listed)]
    run = audit(site)
    (answer,) = run.pieces[PATH]["answers"]
    settled = {"pieza_distinta_a_las_publicadas": true("The duplicates gate found nothing.")}
    assert (run.code, answer["iterations"], answer["document"]) == (0, 2, document(**settled))
    assert "exactly one answer" in server.requests[1].prompt


def test_a_gate_overrides_the_model_both_ways(site, server):
    other = "pieza_distinta_a_las_publicadas"
    server.steps = [auditor(**{other: false("It sounds familiar.")})]
    run = audit(site)
    assert (run.code, points(run)[other]["value"]) == (0, True)
    use(site, server, '[duplicates]\ndenylist = ["wobbly chair"]')
    server.steps = [auditor()]
    run = audit(site)
    assert (run.code, points(run)[other]["value"], other in server.requests[-1].prompt) == (1, False, False)
    server.steps = [auditor(**{other: true("It is new.")})]
    site.write(PATH, piece(f"{BODY} Bring tea."))
    assert failed_checks(audit(site)) == [(other, "inconsistencia")]


@pytest.mark.parametrize(
    ("quoted", "failure"), [(CASE, None), (CLOSE, "inconsistencia"), (HOOK, "evidencia_no_hallada")]
)
def test_the_hooks_second_is_where_the_transcript_says_it(site, server, quoted, failure):
    site.write("content/chair.media.yml", "transcript: chair.srt\n")
    site.write("content/chair.srt", subtitles((2, CASE), (30, CLOSE)))
    answer = document(["tiene_gancho_5s"], tiene_gancho_5s=true(f"0:00 «{quoted}»"))
    server.steps = [answer | {"mediciones": {"segundo_del_gancho": 0}}]
    run = audit(site, "--campos", "tiene_gancho_5s")
    if failure:
        assert failed_checks(run) == [("tiene_gancho_5s", failure)]
    else:
        assert details(run)["measurements"]["segundo_del_gancho"] == points(run)["tiene_gancho_5s"]["time_s"] == 2


@pytest.mark.parametrize(("vision", "code"), [(True, 0), (False, 3)])
def test_only_a_model_that_sees_the_thumbnail_judges_it(site, server, tmp_path, vision, code):
    use(site, server, provider="openai", vision=vision)
    (tmp_path / "new.png").write_bytes(picture())
    run = audit(site, "miniatura", tmp_path / "new.png")
    assert (run.code, points(run)["miniatura_legible"]["value"]) == (code, vision or None)
    assert ("image_url" in json.dumps(server.requests[0].body)) is vision
    assert ("miniatura_legible" in asked(server.requests[0])) is vision


def test_a_finding_on_a_trial_thumbnail_names_a_file_that_exists(site, tmp_path):
    Image.new("RGB", (100, 60)).save(tmp_path / "small.png")
    assert {finding["path"] for finding in audit(site, "miniatura", tmp_path / "small.png").findings()} == {PATH}


def test_an_aspect_that_lacks_its_material_says_what_to_pass(site, server):
    run = site.run("chair", "miniatura")
    assert (run.code, server.requests) == (2, [])
    assert "content-audit chair miniatura thumbnail.png" in run.err


def test_so_does_one_that_has_no_words_to_judge(site, server):
    site.write(PATH, piece(""))
    run = site.run("chair", "cierre")
    assert (run.code, server.requests) == (2, [])
    assert "content-audit chair cierre script.srt" in run.err


@pytest.mark.parametrize(("aspect", "said"), [("packaging", "pass an image"), ("edicion", "name a `video`")])
def test_so_does_one_that_can_be_judged_in_part(site, aspect, said):
    run = audit(site, aspect)
    (finding,) = run.findings("points-not-judged")
    assert (run.code, said in finding["fix"]) == (3, True)


def test_a_trial_title_is_sealed_as_partial_and_changes_no_file(site, server, tmp_path):
    title = 'Glue: why "strong" fails?'
    names = ("titulo_familiaridad", "titulo_curiosidad", "titulo_solucion", "titulo_con_giro")
    server.steps = [
        auditor(**dict.fromkeys((*names, "packaging_con_promesa", "promesa_para_el_que_mira"), true(title)))
    ]
    run = audit(site, "título", title, "--out", tmp_path / "out")
    assert (run.code, run.pieces[PATH]["title"], site.read(PATH)) == (0, title, piece())
    assert TITLE not in server.requests[0].prompt
    assert site.run("verify", tmp_path / "out/informe.json").code == 1


@pytest.mark.parametrize("name", ["ending.srt", "ending.md"])
def test_a_trial_ending_is_judged_in_place_of_the_old_one(site, server, tmp_path, name):
    ending = "Come back on Friday to meet the stool with five legs."
    (tmp_path / name).write_text(subtitles((0, ending)) if name.endswith("srt") else ending)
    assert failed_checks(audit(site, "cierre", tmp_path / name)) == [("cierre_con_gancho", "evidencia_no_hallada")]
    server.steps = [auditor(cierre_con_gancho=true(ending))]
    assert audit(site, "close", tmp_path / name).code == 0
    use(site, server, '[text]\nbanned = ["stool"]')
    assert audit(site, "cierre", tmp_path / name).findings("banned-word")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["chiar"], "`chair`?"),
        (["chekc"], "`check`?"),
        (["chair", "titlo"], "`titulo`?"),
        (["chair", "--points", "sin_rellenos"], "`sin_relleno`?"),
        (["chair", "--group", "Z"], "A, B"),
        (["chair", "--generator", "scriptde"], "`scripted`?"),
        (["chair", "--generator", "http"], "--endpoint"),
        (["chair", "cierre", "absent.srt"], "no such file"),
        (["chair", "--max-iter", "0"], "from 1 up"),
    ],
)
def test_a_mistake_is_explained_before_anything_is_spent(site, server, words, said):
    run = site.run(*words)
    assert (run.code, server.requests) == (2, [])
    assert said in run.err


def test_a_dry_run_shows_points_material_model_and_cost_and_spends_nothing(site, server, home):
    use(site, server, provider="anthropic")
    run = site.run("chair", "--dry-run")
    assert (run.code, server.requests, list(home.rglob("informe*"))) == (0, [], [])
    assert all(said in run.out for said in ("sin_relleno", f"piece: {PATH}", "claude-sonnet", "about $0.0"))


def test_a_dry_run_knows_when_the_answer_is_stored(site, server):
    assert not audit(site, "--dry-run").json["call"]["reused"]
    assert [audit(site).code, audit(site).code, len(server.requests)] == [0, 0, 1]
    assert audit(site, "--dry-run").json["call"]["reused"]


@pytest.mark.parametrize(("video", "shown"), [("cut.mp4", True), ("../cut.mp4", False)])
def test_a_trial_video_is_measured_and_shown_only_from_inside_the_repository(site, server, video, shown):
    sources = [f"{name}=size=320x180:rate=5:duration=4" for name in ("smptebars", "rgbtestsrc", "yuvtestsrc")]
    inputs = [word for source in sources for word in ("-f", "lavfi", "-i", source)]
    subprocess.run([need("ffmpeg"), "-v", "error", *inputs, "-lavfi", "concat=n=3", site.root / video], check=True)
    use(site, server, provider="openai", vision=True)
    judged = points(audit(site, "edicion", video))
    assert judged["sin_huecos_visuales_largos"]["decided_by"] == "code"
    assert judged["coherencia_entre_guion_y_visuales"]["value"] is (shown or None)
    assert ("image_url" in json.dumps(server.requests[0].body)) is shown
