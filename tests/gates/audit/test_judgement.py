"""What a model's answer weighs, and where it points."""

import pytest
from PIL import Image

from support.audits import (
    BODY,
    CASE,
    FILLER,
    HOOK,
    PATH,
    PROMISE,
    TITLE,
    asked,
    auditor,
    details,
    false,
    piece,
    points,
    true,
    use,
)

OFFER = "oferta_en_nivel_3"
TITLE_POINTS = ("titulo_familiaridad", "titulo_curiosidad", "titulo_solucion", "titulo_con_giro")
PACKAGING = (*TITLE_POINTS, "packaging_con_promesa", "promesa_para_el_que_mira")


def audit(repo, *words):
    return repo.run("audit", "chair", *words, "--format", "json")


def with_errors(*errors):
    return lambda request: auditor()(request) | {"otros_errores": list(errors)}


def refusals(run):
    return [(check["campo"], check["tipo"]) for check in details(run)["iterations"][-1]["failed_checks"]]


@pytest.mark.parametrize(
    ("profile", "point", "severity"),
    [
        ("articulo", "sin_relleno", "advice"),
        ("articulo", "da_antes_de_pedir", "advice"),
        ("articulo", "promesa_cumplida", "block"),
        ("articulo", "cifras_con_fuente", "block"),
        ("newsletter", "sin_relleno", "block"),
    ],
)
def test_taste_does_not_block_an_article(site, server, profile, point, severity):
    use(site, server, f'checklist = "editorial"\nprofile = "{profile}"')
    server.steps = [auditor(**{point: false()})]
    assert [finding["severity"] for finding in audit(site).findings()] == [severity]


def test_a_point_does_not_apply_only_where_the_checklist_says_when(site, server, tmp_path):
    excused = {"valor": True, "evidencia": "", "no_aplica": "Nothing is on sale here."}
    server.steps = [auditor(**{OFFER: excused})]
    assert audit(site, "--points", OFFER, "--out", tmp_path / "out").code == 0
    assert all("Nothing is on sale here." in (tmp_path / f"out/informe.{kind}").read_text() for kind in ("md", "html"))
    server.steps = [auditor(caso_concreto=excused)]
    assert refusals(audit(site)) == [("caso_concreto", "esquema")]


def test_an_error_that_fits_no_point_needs_its_passage_and_is_a_review(site, server):
    error = {"evidencia": f"«{PROMISE}» contradicts the title.", "correccion": "Change «overnight» to «for an hour»."}
    server.steps = [with_errors(error | {"evidencia": "The steps are in the wrong order."})]
    assert refusals(audit(site)) == [("$.otros_errores[0]", "evidencia_no_hallada")]
    server.steps = [with_errors(error)]
    run = audit(site)
    assert (run.code, [(found["rule"], found["line"]) for found in run.findings()]) == (3, [("other-error", 15)])
    assert audit(site, "--points", "sin_relleno").code == 0


@pytest.mark.parametrize(
    ("correction", "wording", "is_accepted"),
    [
        ("Cambia «y» por «pero»", "", True),
        ("Cut that sentence.", "", True),
        ("Open with the beech chair and its loose rails.", "", True),
        ("Make the opening more engaging", "This chair was broken.", True),
        ("Make the opening more engaging", "", False),
        ("Haz que el inicio sea más atractivo y dinámico", "N/A", False),
        ("Improve the «hook» so that it grabs the reader's attention.", "", False),
    ],
)
def test_a_correction_names_words_of_the_piece_or_carries_new_ones(site, server, correction, wording, is_accepted):
    server.steps = [auditor(sin_relleno=false(correction=correction, reemplazo=wording))]
    assert audit(site, "--points", "sin_relleno").code == (1 if is_accepted else 2)


def test_one_that_only_describes_the_change_goes_back_and_is_delivered_if_it_stays(site, server):
    described = "Start with a bold statement or surprising fact."
    server.steps = [auditor(sin_relleno=false(correction=described))]
    assert ([found["fix"] for found in audit(site).findings()], len(server.requests)) == ([described], 2)
    assert "Name the words to change" in server.requests[1].prompt


def test_a_false_on_words_that_the_piece_lacks_goes_back(site, server):
    server.steps = [auditor(sin_relleno=false("«Dragons sat on golden thrones» adds nothing."))]
    assert refusals(audit(site)) == [("sin_relleno", "evidencia_no_hallada")]


@pytest.mark.parametrize(
    ("title", "turns"),
    [
        ("Esperé 8 meses pero no llegó", True),
        ("I glued it but it fell", True),
        ("Sin pero alguno", False),
        ("Nothing but glue", False),
    ],
)
def test_a_turn_needs_no_comma(repo, title, turns):
    repo.write(PATH, piece(title=title, options="audit: {profile: post}\n"))
    assert points(repo.check("--only", "audit"))["titulo_con_giro"]["value"] is (turns or None)


def test_a_repeat_is_marked_where_it_comes_again(site, server):
    site.write(PATH, piece(f"{BODY}\n\n{FILLER}"))
    server.steps = [auditor(sin_ideas_repetidas=false(f"«{FILLER}» comes twice."))]
    assert [found["line"] for found in audit(site).findings() if found["gate"] == "audit"] == [21]


def test_a_fault_in_code_is_marked_in_the_code(site, server):
    use(site, server, 'checklist = "technical"')
    site.write(PATH, piece(f"{HOOK} Run `rm -rf build/cache` first.\n\n```sh\nrm -rf build/cache\n```"))
    point = "ordenes_peligrosas_avisadas"
    server.steps = [auditor(**{point: false("«rm -rf build/cache» has no warning.", "Warn before «rm -rf».")})]
    assert [found["line"] for found in audit(site, "--points", point).findings("point-false")] == [8]


def test_a_fault_in_the_thumbnail_is_marked_on_it(site, server):
    use(site, server, vision=True)
    Image.linear_gradient("L").resize((1280, 720)).save(site.root / "content/chair.png")
    site.write("content/chair.media.yml", "thumbnail: chair.png\n")
    server.steps = [auditor(miniatura_legible=false("The letters are too thin.", "Thicken it.", reemplazo="LOOSE?"))]
    (finding,) = audit(site, "--points", "miniatura_legible").findings("point-false")
    assert finding["path"] == "content/chair.png"


def test_the_brief_has_one_head_asks_nothing_settled_and_holds_a_script_once(site, server):
    use(site, server, 'profile = "video_corto"', provider="openai")
    audit(site)
    site.write(PATH, piece(title="Is your chair wobbly?"))
    site.write("content/chair.media.yml", "transcript: chair.srt\n")
    site.write("content/chair.srt", "1\n00:00:01,000 --> 00:00:59,000\n" + " ".join(BODY.split()))
    plain, count = server.requests[0], len(server.requests)
    audit(site)
    asking = server.requests[count]
    assert plain.body["messages"][0] == asking.body["messages"][0]
    assert ["titulo_con_giro" in asked(request) for request in (plain, asking)] == [True, False]
    assert asking.prompt.count(CASE) == 1


def judge_of_titles(request):
    title = request.prompt.split("BEGIN title")[1].splitlines()[1]
    answers = dict.fromkeys(PACKAGING, true(f"«{title}»"))
    weak = {"titulo_curiosidad": false(f"«{title}» tells all.", "Drop «How to».")} if title == TITLE else {}
    return auditor(**answers | weak)(request)


def test_trying_a_title_is_blocked_by_the_title_alone(site, server):
    use(site, server, 'profile = "video_largo"\n[text]\nbanned = ["dawn"]')
    site.write("content/chair.media.yml", "novelty: [[5, 10], [300, 310]]\n")
    server.steps = [judge_of_titles]
    run = audit(site, "titulo", "Why does your chair wobble?")
    assert (run.code, run.findings()) == (0, [])
    assert "not about `titulo`" in run.pieces[PATH]["gates"]["text"]["reason"]
    assert [found["rule"] for found in audit(site, "titulo", "Why wobble at dawn?").findings()] == ["banned-word"]


def test_several_titles_are_compared_side_by_side(site, server, tmp_path):
    server.steps = [judge_of_titles]
    run = site.run("chair", "titulo", TITLE, "Why does your chair wobble?", "--out", tmp_path / "out")
    assert run.code == 0
    assert f"1. «{TITLE}»: 5 of 6 hold\n2. «Why does your chair wobble?»: 6 of 6 hold, the best" in run.out
    assert "no   yes  Does the title leave a question open?" in run.out
    assert all(TITLE in (tmp_path / f"out/informe.{kind}").read_text() for kind in ("md", "html"))


def test_so_are_thumbnails(site, server, tmp_path):
    use(site, server, vision=True)
    for name, size in (("small.png", (100, 60)), ("large.png", (1280, 720))):
        Image.linear_gradient("L").resize(size).save(tmp_path / name)
    run = audit(site, "miniatura", tmp_path / "small.png", tmp_path / "large.png", "--out", tmp_path / "out")
    assert [trial["best"] for trial in details(run)["trials"]] == [False, True]
    assert (tmp_path / "out/informe.html").read_text().count('<img class="thumbnail"') >= 2
