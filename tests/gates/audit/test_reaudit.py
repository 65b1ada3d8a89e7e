import pytest

from support.audits import BODY, CASE, FILLER, HOOK, PATH, PROMISE, auditor, details, false, piece, points, true, use

ADDED = "Hide glue comes apart with warm water, which is why restorers still prefer it to the white kind."
TYPO = BODY.replace("hardly", "scarcely")


@pytest.fixture
def check(site, tmp_path):
    def run(body=BODY, *flags, **front):
        site.write(PATH, piece(body, **front))
        return site.check(PATH, "--out", tmp_path / "out", *flags)

    return run


def rules(run):
    return [finding["rule"] for finding in run.findings() if finding["gate"] == "audit"]


@pytest.mark.parametrize(
    ("body", "objection", "rule"),
    [
        (f"{BODY}\n\n{ADDED}", {"sin_relleno": false()}, "late-objection"),
        (f"{BODY}\n\n{ADDED}", {"caso_concreto": false("The case is thin.")}, "late-objection"),
        (f"{BODY}\n\n{ADDED}", {"gancho_confirma_el_titulo": false(f"«{HOOK}»")}, "late-objection"),
        (f"{BODY}\n\n{ADDED}", {"sin_relleno": false(f"«{ADDED}»")}, "point-false"),
        (f"{BODY}\n\n{ADDED}", {"sin_relleno": false(f"«{FILLER}» and «{ADDED}»")}, "point-false"),
        (f"{BODY}\n\n{ADDED}", {"sin_promesas_de_resultado": false("It promises too much.")}, "point-false"),
        (f"{BODY}\n\n{FILLER}", {"sin_ideas_repetidas": false()}, "point-false"),
        (f"{ADDED}\n\n{BODY}", {"gancho_confirma_el_titulo": false("It opens on glue.")}, "point-false"),
        (
            BODY.replace(CASE, ""),
            {"caso_concreto": false("No case."), "promesa_cumplida": true(PROMISE)},
            "point-false",
        ),
    ],
)
def test_on_a_re_audit_only_changed_text_can_be_newly_blocked(check, server, body, objection, rule):
    assert check().code == 0
    server.steps = [auditor(**objection)]
    run = check(body)
    assert (rules(run), run.code) == ([rule], int(rule == "point-false"))


def test_a_new_title_reopens_what_depends_on_it(site, check, server):
    check()
    site.commit()
    server.steps = [auditor(promesa_cumplida=false(f"«{PROMISE}» is about chairs."))]
    assert check(title="How to mend a wobbly table").code == 1


def test_an_objection_outlives_a_typo_fix(site, check, server):
    server.steps = [auditor(sin_relleno=false())]
    assert check().code == 1
    site.commit()
    assert (rules(check(TYPO)), len(server.requests)) == (["point-false"], 2)


def test_an_edit_that_changes_no_word_does_not_roll_the_dice_again(check, server):
    server.steps = [auditor(sin_relleno=false()), auditor()]
    check()
    assert (check(f"{BODY}\n\n<!-- again -->").code, len(server.requests)) == (1, 1)


def test_once_the_quoted_fault_is_mended_the_next_one_found_is_late(check, server):
    server.steps = [auditor(sin_relleno=false()), auditor(sin_relleno=false(f"«{HOOK}»"))]
    assert [check().code, check(BODY.replace(FILLER, "")).code] == [1, 0]


def test_the_first_audit_of_an_old_post_inherits_its_objections(site, check, server):
    site.commit()
    server.steps = [auditor(sin_relleno=false(), sin_promesas_de_resultado=false(f"«{ADDED}»"))]
    run = check(f"{BODY}\n\n{ADDED}", "--base", "HEAD")
    assert [(finding["severity"], finding.get("inherited")) for finding in run.findings()] == [
        ("block", None),
        ("advice", True),
    ]
    assert run.pieces[PATH]["base_digest"]


def test_an_inherited_objection_is_not_laundered_by_a_second_audit(site, check, server):
    site.commit()
    server.steps = [auditor(sin_relleno=false())]
    assert check(TYPO, "--base", "HEAD").code == 0
    assert check(TYPO).code == 1


def test_small_edits_add_up_until_a_model_reads_the_piece_again(site, check, server):
    use(site, server, "small_edit_words = 5")
    check()
    site.commit()
    run = check(f"{BODY} Bring your own.")
    assert (run.code, rules(run), len(server.requests)) == (0, ["small-edit"], 1)
    assert (details(run)["carried"]["words"], points(run)["caso_concreto"]["value"]) == (3, True)
    site.commit()
    assert (rules(check(f"{BODY} Bring your own. And some tea.")), len(server.requests)) == ([], 2)


@pytest.mark.parametrize(
    "change",
    [
        f"{BODY} {'x' * 400}",
        f"{BODY}\n\n```\n{ADDED}\n```",
        BODY.replace(FILLER, "") + f"\n\n{FILLER}".replace("People", "People\n") + f"\n\n{HOOK}",
    ],
)
def test_long_words_code_and_moves_count(site, check, server, change):
    check()
    site.commit()
    check(change)
    assert len(server.requests) == 2


@pytest.mark.parametrize("settings", ['profile = "newsletter"', 'channel = "Cookery"', "small_edit_words = 0"])
def test_another_exam_is_another_audit(site, check, server, settings):
    check()
    site.commit()
    use(site, server, settings)
    assert "small-edit" not in rules(check(TYPO))
    assert len(server.requests) == 2


def test_a_narrowed_audit_vouches_for_no_whole_one(site, check, server):
    site.commit()
    assert site.run("chair", "--points", "sin_relleno").code == 0
    server.steps = [auditor(sin_relleno=false())]
    assert rules(check(TYPO)) == ["point-false"]


def test_a_change_of_rung_reopens_nothing(site, check, server):
    models = server.config("small") + server.config("large", model="large")
    site.configure(f'[audit]\ngenerator = "auto"\n[routing]\nladder = ["small"]\n{models}')
    check()
    site.commit()
    site.configure(f'[audit]\ngenerator = "auto"\n[routing]\nladder = ["large"]\n{models}')
    assert (rules(check(TYPO)), len(server.requests)) == (["small-edit"], 1)


def test_a_typo_in_an_adopted_post_meets_require_and_is_shown_as_not_judged(site, check, server):
    site.configure(f'require = ["audit"]\n[audit]\ngenerator = "scripted"\n{server.config()}')
    site.commit()
    assert site.run("adopt").code == 0
    run = check(TYPO)
    assert (run.code, run.pieces[PATH]["gates"]["audit"]["status"], server.requests) == (0, "partial", [])
    server.steps = [auditor(sin_relleno=false())]
    assert rules(site.run("chair", "--format", "json")) == ["late-objection"]


def test_going_back_to_a_blocked_version_is_no_small_edit(site, check, server):
    server.steps = [auditor(sin_relleno=false()), auditor()]
    site.commit()
    assert [check().code, check(BODY.replace("dawn of time", "Bronze Age")).code, check().code] == [1, 0, 1]


def test_a_rewrite_that_was_not_applied_vouches_for_nothing(site, check, server):
    site.commit()
    server.steps = [auditor(BODY.replace("dawn of time", "first stool")), auditor(sin_relleno=false())]
    assert site.run("chair", "--mode", "producir").code == 0
    assert check().code == 1
