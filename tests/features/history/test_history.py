import shutil

from content_audit.core.storage import state_folder
from support.audits import BODY, CLOSE, FILLER, PATH, auditor, false, piece, use
from support.keys import key_pair

BETTER = BODY.replace(f"{FILLER}\n\n", "")
NO_HOOK = false(f"«{CLOSE}» gives no reason to return.", "End by naming the table that comes next week.")


def course(site, *words, name="chair"):
    runs = site.run("history", name, *words, "--format", "json").json["pieces"][0]["runs"]
    return [
        (run["scope"], run["remaining"], {c.get("point", c["rule"]): c["change"] for c in run["corrections"]})
        for run in runs
    ]


def test_corrections_are_fixed_and_come_back(site, server):
    use(site, server, '[text]\nbanned = ["synergy"]')
    server.steps = [auditor(sin_relleno=false()), auditor(), auditor(sin_relleno=false())]
    for body in (f"{BODY} Synergy, more synergy.", f"{BETTER} Synergy.", BODY):
        site.write(PATH, piece(body))
        site.run("chair")
    assert course(site) == [
        ("full", 2, {"sin_relleno": "new", "banned-word": "new"}),
        ("full", 1, {"sin_relleno": "fixed", "banned-word": "open"}),
        ("full", 1, {"sin_relleno": "came_back", "banned-word": "fixed"}),
    ]
    site.write(PATH, piece(BETTER))
    said = site.run("historial", "chair").out
    assert "came back     sin_relleno\n" in said
    assert said.endswith(
        "Corrections remaining: 1\n  sin_relleno: Delete the sentence about the dawn of time.\n"
        "The piece has changed since it was last judged.\n"
    )


def test_a_run_that_did_not_ask_fixes_nothing(site, server, tmp_path):
    use(site, server, '[text]\nbanned = ["synergy"]')
    server.steps = [auditor(sin_relleno=false()), auditor(cierre_con_gancho=NO_HOOK)]
    site.write(PATH, piece(f"{BODY} Synergy."))
    site.run("chair")
    site.run("chair", "cierre")
    site.run("check", "--only", "duplicates", "--out", tmp_path / "out")
    site.run("check", "--offline", "--out", tmp_path / "out")
    unasked = {"sin_relleno": "not_asked", "cierre_con_gancho": "not_asked"}
    assert course(site)[1:] == [
        ("partial", 3, {"sin_relleno": "not_asked", "banned-word": "open", "cierre_con_gancho": "new"}),
        ("partial", 3, unasked | {"banned-word": "not_asked"}),
        ("partial", 3, unasked | {"banned-word": "open"}),
    ]


def test_a_trial_and_an_unapplied_rewrite_change_nothing(site, server, outside):
    server.steps = [auditor(sin_relleno=false()), auditor(), auditor(BETTER)]
    site.run("chair")
    site.run("chair", "todo", outside("better.md", BETTER))
    site.run("chair", "--mode", "producir")
    assert [run[:2] for run in course(site)] == [("full", 1), ("trial", 0), ("rewrite", 0)]
    assert site.run("history", "chair", "--format", "json").json["pieces"][0]["remaining"] == 1
    site.run("chair", "--mode", "producir", "--apply")
    assert site.run("history", "chair", "--format", "json").json["pieces"][0]["remaining"] == 0


def test_a_correction_that_became_advice_is_not_fixed(site, server):
    server.steps = [auditor(sin_relleno=false())]
    site.run("chair")
    use(site, server, 'severity = "advice"')
    site.run("chair")
    assert course(site)[1] == ("full", 0, {"sin_relleno": "excused"})


def test_runs_under_another_key_here_and_in_git(site, server):
    def seen(*words):
        found = site.run("history", "chair", *words, "--format", "json").json["pieces"][0]
        return [run["verified"] for run in found["runs"]], found["left_out"]

    key = key_pair(site)
    site.run("chair", "--key", key.private)
    assert (seen(), seen("--trust", key.public)) == (([False], 0), ([True], 0))
    use(site, server, '[seal]\ntrusted = ["keys/seal.pub"]')
    site.commit()
    assert site.run("seals", "keep").code == 0
    shutil.rmtree(state_folder())
    assert seen() == ([True], 0)
    use(site, server)
    assert seen() == ([], 1)


def test_a_renamed_piece_keeps_its_past_and_a_copy_has_none(site):
    site.commit()
    site.run("chair")
    site.git("mv", PATH, "content/seat.md")
    assert len(course(site, name="seat")) == 1
    site.commit()
    site.write("content/stool.md", piece())
    site.commit()
    assert (len(course(site, name="seat")), course(site, name="stool")) == (1, [])


def test_no_runs_and_no_piece(site):
    assert "No sealed run has judged this piece" in site.run("history", "chair").out
    run = site.run("history", "chiar")
    assert (run.code, "Did you mean `chair`?" in run.err) == (2, True)


def test_with_no_piece_each_judged_one_gets_a_line(site, server):
    assert site.run("history").out == "No sealed run has judged any piece.\n"
    server.steps = [auditor(sin_relleno=false()), auditor()]
    site.run("chair")
    site.write(PATH, piece(BETTER))
    site.run("chair")
    site.write("content/other.md", "Never audited.")
    _, line = site.run("history").out.splitlines()
    assert (line.startswith(f"{PATH}  2  "), line.endswith("1 → 0")) == (True, True)
