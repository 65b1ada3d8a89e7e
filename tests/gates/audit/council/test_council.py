import json
import threading

import pytest

from support.audits import BODY, CLOSE, FILLER, PATH, auditor, details, false, piece, points, true

OBJECTS = auditor(sin_relleno=false())
BETTER = BODY.replace(f"{FILLER}\n\n", "")
SECRET = piece(options="audit: {confidential: true}\n")
SUMMARY = "The members differ on one sentence, which one of them finds idle."


def rules(run):
    return sorted((finding["rule"], finding["severity"]) for finding in run.findings() if finding["gate"] == "audit")


def test_members_judge_side_by_side_and_apart(council):
    all_asked = threading.Barrier(3, timeout=20)

    def once_all_are_asked(request):
        all_asked.wait()
        return auditor()(request)

    council.say(a=once_all_are_asked, b=once_all_are_asked, c=once_all_are_asked)
    run = council.check()
    assert (run.code, rules(run), run.pieces[PATH]["gates"]["audit"]["status"]) == (0, [], "pass")
    assert len({council[name].requests[0].prompt for name in "abc"}) == 1
    assert [answer["model"] for answer in run.pieces[PATH]["answers"]] == ["a", "b", "c"]


def test_a_false_on_which_all_agree_blocks_once(council):
    council.say(a=OBJECTS, b=OBJECTS, c=OBJECTS)
    run = council.check()
    assert (run.code, rules(run)) == (1, [("point-false", "block")])


@pytest.mark.parametrize("objecting", ["a", "bc"])
def test_a_split_is_a_review_with_each_sides_evidence_whoever_has_the_majority(council, objecting):
    council.say(**dict.fromkeys(objecting, OBJECTS))
    run = council.check()
    (split,) = run.findings("council-split")
    sides = {side["label"]: side["text"] for side in split["related"]}
    assert (run.code, rules(run), split["excerpt"]) == (3, [("council-split", "review")], FILLER)
    assert set(sides) == {f"{name}, {'false' if name in objecting else 'true'}" for name in "abc"}
    assert all((FILLER in text) == label.endswith("false") for label, text in sides.items())
    assert (points(run)["sin_relleno"]["value"], len(details(run)["council"]["votes"]["sin_relleno"])) == (False, 3)


def test_a_person_can_clear_a_split_even_where_the_audit_is_required(council, repo, tmp_path):
    repo.run("keygen", tmp_path / "key")
    repo.write("editor.pub", (tmp_path / "key/seal.pub").read_bytes())
    council.seat(more='require = ["audit"]\napprovers = [{login = "editor", key = "editor.pub"}]')
    council.say(b=OBJECTS)
    assert repo.run("audit", PATH).code == 3
    approval = repo.run("approve", PATH, "--key", tmp_path / "key/seal.key")
    assert (approval.code, council.check().code) == (0, 0), approval.err


def test_a_split_weighs_no_more_than_a_false_and_can_be_waived(council, repo):
    council.say(b=OBJECTS)
    council.seat(audit='generator = "council"\nseverity = "advice"')
    assert rules(council.check()) == [("council-split", "advice")]
    council.seat()
    repo.write(PATH, piece(options="audit: {waive: {sin_relleno: It is a running joke}}\n"))
    assert rules(council.check()) == [("point-waived", "review")]


def test_each_answer_goes_through_the_loop_and_the_validator(council):
    council["b"].steps = [auditor(caso_concreto=true("«A sentence that the piece never had.»")), auditor()]
    assert (council.check().code, council.asked) == (0, {"a": 1, "b": 2, "c": 1})
    assert "evidencia_no_hallada" in council["b"].requests[1].prompt


def test_a_role_reaches_only_its_member(council):
    council.seat('members = ["a", {model = "b", role = "devils-advocate"}, {model = "c", role = "a wary tenant"}]')
    council.check()
    said = {name: council[name].requests[0].prompt for name in "abc"}
    assert [name for name in said if "devil's advocate" in said[name]] == ["b"]
    assert [name for name in said if "a wary tenant" in said[name]] == ["c"]


@pytest.mark.parametrize(("others", "code"), [(auditor(), 3), (OBJECTS, 1)])
def test_the_chair_summarises_and_cannot_change_a_verdict(council, others, code):
    council.seat('members = ["a", "b", "c"]\nchair = "d"')
    overruling = {"summary": SUMMARY, "verdict": "pass", "checklist": {"sin_relleno": true("Overruled.")}}
    council.say(a=OBJECTS, b=others, c=others, d=overruling)
    run = council.check()
    assert (run.code, details(run)["council"]["chair"]) == (code, {"model": "d", "summary": SUMMARY})
    assert SUMMARY in run.findings("council-summary")[0]["message"]
    assert FILLER in council["d"].requests[0].prompt


@pytest.mark.parametrize("step", [503, {"summary": "Fine."}])
def test_a_chair_that_fails_changes_no_verdict_either(council, step):
    council.seat('members = ["a", "b", "c"]\nchair = "d"')
    council.say(d=step)
    run = council.check()
    assert (run.code, rules(run)) == (0, [("council-absent", "advice")])


@pytest.mark.parametrize("step", [503, "no JSON at all"])
def test_a_member_that_is_down_is_reported_and_only_it_is_asked_again(council, step):
    council.say(b=step)
    run = council.check()
    assert (run.code, run.findings("council-absent")[0]["message"][:15]) == (0, "b was not heard")
    assert ["absent" in member for member in details(run)["council"]["members"]] == [False, True, False]
    council.say(b=OBJECTS)
    assert (council.check().code, council.asked["a"], council.asked["c"]) == (3, 1, 1)


def test_a_member_that_was_down_keeps_its_say_after_a_seal(council, repo):
    council.say(b=503)
    assert repo.run("audit", PATH).code == 0
    council.say(b=OBJECTS)
    assert repo.run("audit", PATH).code == 3


@pytest.mark.parametrize(("quorum", "down"), [("", "ab"), ("quorum = 3", "c")])
def test_too_few_is_an_error_with_no_informe(council, tmp_path, quorum, down):
    council.seat(f'members = ["a", "b", "c"]\n{quorum}')
    council.say(**dict.fromkeys(down, 503))
    run = council.check("--out", tmp_path / "out")
    assert (run.code, (tmp_path / "out/informe.json").exists()) == (2, False)
    assert all(f"; {name}: " in (tmp_path / "out/failure.json").read_text() for name in down)


def test_a_fallback_onto_another_member_is_no_second_opinion(council):
    council.seat('members = ["a", "b"]', a={"fallback": "b"})
    council.say(a=503)
    run = council.check()
    assert (run.code, "same model as member b" in run.out) == (2, True)
    council.seat('members = ["a", "b"]', a={"fallback": "d"})
    assert details(council.check())["council"]["members"][0] == {"member": "a", "model": "d"}


@pytest.mark.parametrize("recovers", "ab")
def test_a_stand_ins_stored_answer_does_not_outlast_the_outage(council, recovers):
    council.seat('members = ["a", "b"]', a={"fallback": "d"}, b={"fallback": "d"})
    council.say(a=503, b=503)
    assert council.check().code == 2
    council.say(**{recovers: auditor()})
    run = council.check()
    assert (run.code, {member["model"] for member in details(run)["council"]["members"]}) == (0, {recovers, "d"})


def test_nor_is_auto_or_another_road_to_the_same_model(council):
    council.seat('members = ["auto", "b"]', more='[routing]\nladder = ["a", "b"]')
    assert council.check().code == 2
    council.seat(
        'members = ["a", "b"]',
        a={"model": "anthropic/claude-sonnet-5.6"},
        b={"model": "eu.anthropic.claude-sonnet-5-6"},
    )
    assert council.check().code == 2


def test_one_model_in_two_roles_is_heard_twice_and_counted_once(council):
    council.seat('members = ["a", {model = "a", role = "devils-advocate"}, "b"]')
    council.say(a=lambda request: (OBJECTS if "advocate" in request.prompt else auditor())(request), b=503)
    assert council.check().code == 2
    council.say(b=auditor())
    assert "No: a (devils-advocate). Yes: a, b." in council.check().findings("council-split")[0]["message"]


def test_a_confidential_piece_reaches_no_other_member_and_no_other_chair(council, repo):
    repo.write(PATH, SECRET)
    council.seat('members = ["a", "b", "c"]\nchair = "d"', a={"confidential": True})
    assert (council.check().code, council.asked) == (2, {})
    council.seat('members = ["a", "b", "c"]\nchair = "d"', a={"confidential": True}, c={"confidential": True})
    run = council.check()
    assert (run.code, council.asked) == (0, {"a": 1, "c": 1})
    assert ["confidential" in finding["message"] for finding in run.findings("council-absent")] == [True, True]


def test_no_member_is_asked_on_a_commit_offline_or_about_a_draft(council, repo):
    repo.git("add", "-A")
    assert repo.check("--staged").code == 0
    assert council.check("--offline").pieces[PATH]["narrowed"]
    repo.write(PATH, piece(options="draft: true\n"))
    assert (council.check().code, council.asked) == (0, {})


def test_a_typo_fix_asks_nobody_unless_the_council_has_changed(council, repo):
    repo.commit()
    assert repo.run("audit", PATH).code == 0
    repo.write(PATH, piece(BODY.replace("hardly", "scarcely")))
    assert (rules(council.check()), council.asked["a"]) == ([("small-edit", "advice")], 1)
    council.seat('members = ["a", "b", "d"]')
    council.say(d=OBJECTS)
    assert council.check().code == 3


def test_an_edit_of_the_front_matter_does_not_turn_a_split_into_a_block(council, repo):
    council.say(b=OBJECTS)
    assert repo.run("audit", PATH).code == 3
    repo.write(PATH, piece(options="date: 2026-03-02\n"))
    assert rules(council.check()) == [("council-split", "review")]


def test_a_new_objection_to_accepted_text_is_late_but_a_second_members_old_one_is_not(council, repo):
    about_the_close = auditor(sin_relleno=false(f"«{CLOSE}» is idle.", "Delete the closing sentence."))
    council.say(a=OBJECTS, b=about_the_close)
    assert repo.run("audit", PATH).code == 3
    repo.write(PATH, piece(BETTER))
    council.say(a=auditor(), c=auditor(sin_ideas_repetidas=false(f"«{CLOSE}» again.", "Delete the closing sentence.")))
    assert rules(council.check()) == [("council-split", "review"), ("late-objection", "advice")]


def test_a_batch_run_sends_the_members_together_and_then_the_chair(council, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy-key")
    models = {name: {"provider": "anthropic", "model": name, "endpoint": council["a"].url} for name in "abcd"}
    council.seat('members = ["a", "b", "c"]\nchair = "d"', **models)
    steps = {"b": OBJECTS, "d": lambda request: {"summary": SUMMARY}}
    council.say(a=lambda request: steps.get(request.body["model"], auditor())(request))
    sent = []
    council["a"].on_poll = lambda: sent.append(len(council["a"].batches)) or "ended"
    assert (council.check("--batch").code, set(sent)) == (3, {3, 4})


def test_the_first_member_rewrites_and_the_whole_council_judges_the_result(council, repo):
    def produce():
        return repo.run("audit", PATH, "--mode", "producir", "--apply", "--format", "json")

    def writer(request):
        return auditor(BETTER if request.body["modo"] == "producir" else None)(request)

    council.say(a=writer, c=auditor(sin_relleno=false(f"«{CLOSE}» is idle.", "Delete the closing sentence.")))
    assert (produce().code, repo.read(PATH), council.asked) == (3, piece(), {"a": 2, "b": 1, "c": 1})
    assert FILLER not in council["c"].requests[0].prompt
    council.seat('members = ["a", "b"]')
    assert (produce().code, repo.read(PATH)) == (0, piece(BETTER))


def test_a_flag_asks_the_council_once_and_a_dry_run_prices_each_member(council, repo):
    council.seat(audit='generator = "a"')
    plan = repo.run("audit", PATH, "--generator", "council", "--dry-run", "--format", "json").json
    assert ([call["name"] for call in plan["council"]], council.asked) == (["a", "b", "c"], {})
    assert (repo.run("audit", PATH, "--generator", "council").code, len(council.asked)) == (0, 3)
    council.seat("", audit="")
    assert "[council]" in repo.run("audit", PATH, "--generator", "council").err


def test_the_informe_shows_both_sides_in_spanish(council, repo, tmp_path):
    council.seat(more='language = "es"')
    council.say(b=OBJECTS)
    shown = repo.run("audit", PATH, "--out", tmp_path / "out").out
    pages = [(tmp_path / "out" / name).read_text(encoding="utf-8") for name in ("informe.md", "informe.html")]
    assert all("b, falso" in text and "a, cierto" in text for text in (shown, *pages))
    assert json.loads((tmp_path / "out/informe.json").read_bytes())["predicate"]["verdict"] == "review"


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ('members = ["a"]', "two different models"),
        ('members = ["a", "a", "b"]', "twice"),
        ('members = ["a", "z"]', "no model called `z`"),
        ('members = ["a", "b"]\nquorum = 1', "from 2 to 2"),
        ('members = ["a", "b"]\nquorum = 3', "from 2 to 2"),
        ('members = ["a", "b"]\nchair = "z"', "no model called `z`"),
        ('members = ["a", "b"]\nimage.members = ["a", "b"]', "three models"),
        ('members = ["a", "b"]\nimage.members = ["a", "b", "c"]', "`taste`"),
    ],
)
def test_a_council_that_cannot_work_is_a_configuration_error(council, repo, table, said):
    council.seat(table)
    run = repo.run("check", PATH)
    assert (run.code, said in run.err, "content-audit.toml:" in run.err) == (2, True, True)


def test_doctor_says_which_member_no_longer_answers(council, repo):
    council.say(b=404)
    run = repo.run("doctor", "--models")
    assert (run.code != 0, [f"`{name}` (http) answered" in run.out for name in "abc"]) == (True, [True, False, True])


def test_the_page_for_editors_has_the_members_and_the_summary(council, tmp_path):
    council.seat('members = ["a", "b", "c"]\nchair = "d"')
    council.say(a=auditor(sin_relleno=false(f"«{FILLER}» is <b>idle</b>.")), c=503, d={"summary": SUMMARY})
    assert council.check("--out", tmp_path / "out").code == 3
    page = (tmp_path / "out/informe.html").read_text(encoding="utf-8")
    assert [text in page for text in (SUMMARY, "scripted failure", "&lt;b&gt;idle", "<b>idle")] == [True] * 3 + [False]
