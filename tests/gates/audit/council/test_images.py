import base64
import io
import re
import shlex

import pytest
from PIL import Image

from support.audits import BODY, PATH, TITLE, auditor, details, false, piece, points, true
from support.pages import examples

CRITERIA = ("fit", "taste", "composition", "originality", "appeal", "clarity")
VETOES = ("back", "cut_face", "fragment")
TASTE = "Warm daylight and hands at work."
TABLE = f'image.members = ["a", "b", "c"]\nimage.taste = "{TASTE}"'
CORRECTION = "Step back so that the whole chair shows."
THUMBNAIL = "content/chair.png"


def picture(colour="teal", size=(1280, 720)):
    data = io.BytesIO()
    Image.new("RGB", size, colour).save(data, "png")
    return data.getvalue()


def card(veto=None, rest=4, correction=CORRECTION, **scores):
    return {
        "description": "A wooden chair lies on a bench.",
        "scores": {key: {"score": scores.get(key, rest), "reason": f"The chair shows its {key}."} for key in CRITERIA},
        "vetoes": {
            key: {"present": key == veto, "reason": "At the left edge." if key == veto else ""} for key in VETOES
        },
        "correction": correction,
    }


def size_seen(request):
    (sent,) = request.body["imagenes"]
    return Image.open(io.BytesIO(base64.b64decode(sent["data"]))).size


@pytest.fixture
def jury(council, repo):
    council.seat(TABLE, audit="", every={"vision": True})
    council.say(**dict.fromkeys("abcd", card()))
    repo.write(THUMBNAIL, picture())
    repo.write("content/chair.media.yml", "thumbnail: chair.png\n")
    return council


def test_three_models_score_the_thumbnail_at_the_viewers_size(jury):
    run = jury.check()
    (image,) = details(run)["images"]
    assert (run.code, image["passed"], image["mean"], jury.asked) == (0, True, 4, {"a": 1, "b": 1, "c": 1})
    for request in (jury[name].requests[0] for name in "abc"):
        assert (size_seen(request), TASTE in request.prompt, TITLE in request.prompt) == ((360, 203), True, True)


@pytest.mark.parametrize(
    ("answer", "fault"),
    [
        (card(fit=3, appeal=5), None),
        (card(fit=3), "the mean is 3.94"),
        (card(rest=5, originality=2), "under 3 on originality (b: 2)"),
        (card("back", rest=5), "back is the main subject (b)"),
        (card("cut_face", rest=5), "cuts a face (b)"),
        (card("fragment", rest=5), "fragment with no context (b)"),
        (card(rest=3) | {"verdict": "pass", "mean": 5}, "the mean is 3.67"),
        (card(rest=5) | {"verdict": "reject"}, None),
    ],
)
def test_code_alone_decides_from_the_scores(jury, answer, fault):
    jury.say(b=answer)
    run = jury.check()
    assert run.code == (1 if fault else 0)
    if fault:
        (finding,) = run.findings("image-rejected")
        assert (fault in finding["message"], finding["fix"], len(finding["related"])) == (True, CORRECTION, 3)


@pytest.mark.parametrize(
    ("answer", "field"),
    [
        (card(fit=6), "$.scores.fit"),
        (card(fit=4.5), "$.scores.fit"),
        (card(fit=True), "$.scores.fit"),
        (card() | {"scores": card()["scores"] | {"taste": {"score": 5, "reason": "n/a"}}}, "$.scores.taste"),
        (card() | {"vetoes": []}, "$.vetoes.back"),
        (card() | {"description": ""}, "$.description"),
        (card(fit=2, correction="Improve it."), "$.correction"),
    ],
)
def test_scores_go_through_a_validator(jury, answer, field):
    jury["b"].steps = [answer, card()]
    assert (jury.check().code, f'"campo": "{field}"' in jury["b"].requests[1].prompt) == (0, True)


def test_two_opinions_are_too_few_and_a_spare_makes_three(jury):
    jury.say(c=503)
    assert jury.check().code == 2
    jury.seat(TABLE, audit="", every={"vision": True}, c={"fallback": "a"})
    assert jury.check().code == 2
    jury.seat(TABLE.replace('"c"', '"c", "d"'), audit="", every={"vision": True})
    run = jury.check()
    assert (run.code, len(run.findings("council-absent"))) == (0, 1)


def test_nothing_is_sent_when_a_member_is_blind_or_may_not_see_the_piece(jury, repo):
    jury.seat(TABLE, audit="", every={"vision": True}, c={"vision": False})
    assert (jury.check().code, jury.asked) == (2, {})
    jury.seat(TABLE, audit="", every={"vision": True, "confidential": True}, c={"confidential": False})
    repo.write(PATH, piece(options="audit: {confidential: true}\n"))
    assert (jury.check().code, jury.asked) == (2, {})


def test_only_a_new_image_or_title_asks_again(jury, repo):
    jury.check()
    repo.write(PATH, piece(f"{BODY}\n\nBring tea."))
    assert (jury.check().code, jury.asked["a"]) == (0, 1)
    repo.write(THUMBNAIL, picture("olive"))
    jury.check()
    repo.write(PATH, piece(title="A chair in one evening"))
    assert (jury.check().code, jury.asked["a"]) == (0, 3)


def test_a_published_image_does_not_stop_a_typo_fix(jury, repo):
    jury.say(a=card("back"))
    repo.commit()
    repo.write(PATH, piece(BODY.replace("beech", "birch")))
    run = repo.check("--base", "HEAD")
    assert (run.code, run.findings("image-rejected")[0]["inherited"]) == (0, True)
    repo.write(THUMBNAIL, picture("olive"))
    assert repo.check("--base", "HEAD").code == 1


def test_an_image_that_nobody_scored_is_never_shown_as_passed(jury, repo, tmp_path):
    offline = jury.check("--offline", "--out", tmp_path / "out").pieces[PATH]
    assert "No model scored the images" in offline["gates"]["audit"]["reason"]
    assert repo.run("verify", tmp_path / "out/informe.json").code == 1
    repo.write(THUMBNAIL, f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 9\n")
    run = jury.check()
    assert (run.code, details(run)["images"][0]["passed"], jury.asked) == (0, None, {})
    assert "chair.png was not scored" in run.pieces[PATH]["gates"]["audit"]["reason"]


def test_a_commit_imports_no_council_and_no_voice(jury, repo, monkeypatch):
    repo.git("add", "-A")
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    run = repo.spawn("check", "--staged")
    assert (run.code, "gates.audit.point_selection" in run.err) == (0, True)
    assert not re.search(r"audit\.council|features\.voice|content_audit\.llm|tomlkit", run.err)


def test_only_the_images_of_the_body_that_the_policy_names_are_scored(jury, repo):
    jury.seat(f'{TABLE}\nimage.inline = ["content/cover.*"]', audit="", every={"vision": True})
    (repo.root / "content/chair.media.yml").unlink()
    repo.write("content/cover.png", picture(size=(1440, 400)))
    repo.write(PATH, piece(f"Here it is, mended.\n\n![A chair](cover.png)\n\n{BODY}\n\n![A diagram](chair.png)"))
    jury.say(c=card("fragment"))
    (finding,), (request,) = jury.check().findings("image-rejected"), jury["a"].requests
    assert (finding["line"], size_seen(request), "Here it is, mended." in request.prompt) == (7, (720, 200), True)


def test_a_rewrite_does_not_get_round_the_image_council_and_a_title_does_not_pay_for_it(jury, repo):
    jury.seat(TABLE, audit='generator = "d"', every={"vision": True})
    jury.say(a=card("back"), d=auditor(BODY))
    assert (repo.run("audit", PATH, "titulo").code, list(jury.asked)) == (0, ["d"])
    assert repo.run("audit", PATH, "--mode", "producir").code == 1


def test_only_members_that_see_pictures_vote_on_them(jury, repo):
    def legibility():
        return repo.run("audit", PATH, "--points", "miniatura_legible,sin_relleno", "--format", "json")

    jury.say(a=503, b=auditor(), c=auditor(miniatura_legible=true("Unseen, but surely it reads.")))
    jury.seat(a={"vision": True}, b={"vision": True})
    assert legibility().code == 2
    jury.say(a=auditor(miniatura_legible=false("The letters blur.", "Double the height of the letters.")))
    assert "No: a. Yes: b." in legibility().findings("council-split")[0]["message"]
    jury.seat(a={"vision": True})
    assert points(legibility())["miniatura_legible"]["value"] is None


def test_the_page_for_editors_has_each_members_scores(jury, repo, tmp_path):
    table = TABLE.replace('"c"', '"c", "d"') + '\nimage.inline = ["**/*.svg"]'
    jury.seat(table, audit="", every={"vision": True})
    jury.say(b=card("cut_face"), d=503)
    repo.write("content/plan.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>")
    repo.write(PATH, piece(f"{BODY}\n\n![The plan](plan.svg)"))
    assert jury.check("--out", tmp_path / "out").code == 1
    page = (tmp_path / "out/informe.html").read_text(encoding="utf-8")
    assert all(text in page for text in ("At the left edge.", "The chair shows its appeal.", "plan.svg was not scored"))


def test_the_examples_in_the_docs_run(council, repo, monkeypatch):
    def model(request):
        if "You chair a council" in request.prompt:
            return {"summary": "All three members accept every point of the checklist."}
        return card() if "You score one image" in request.prompt else auditor()(request)

    council.say(a=model)
    url = council["a"].url
    settings = re.sub(r'endpoint = ".*"', f'endpoint = "{url}/v1"', "\n".join(examples("council.md", "toml")))
    repo.configure(settings.replace('provider = "anthropic"', f'provider = "anthropic"\nendpoint = "{url}"'))
    for variable in ("ANTHROPIC_API_KEY", "OPENROUTER_API_KEY"):
        monkeypatch.setenv(variable, "dummy-key")
    repo.write(PATH, piece(options="slug: chair-repair\n"))
    repo.write("thumbnail.png", picture())
    commands = [shlex.split(line, comments=True) for line in "".join(examples("council.md", "sh")).splitlines()]
    runs = [repo.run(*command[1:]) for command in commands]
    assert [run.code for run in runs] == [0, 0, 0], runs[-1]
    scoring = {request.body["model"] for request in council["a"].requests if "You score" in request.prompt}
    assert (runs[0].out.count("Model: "), "The chair, claude" in runs[1].out, len(scoring)) == (3, True, 3)
