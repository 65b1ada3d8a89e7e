from support.audits import BODY, FILLER, PATH, TITLE, asked, auditor, details, false, piece

BETTER = BODY.replace(f"{FILLER}\n\n", "")


def test_flags_describe_a_piece_and_nothing_is_written(site, server, outside, tmp_path):
    (site.root / PATH).unlink()
    server.steps = [auditor(sin_relleno=false())]
    words = ("--pieza-id", "ep2", "--tipo", "articulo", "--titulo", TITLE, "--material", outside("a.txt", BODY))
    run = site.run("run", *words, "--contexto", outside("c.md", "Four Saturday classes."), "--format", "json")
    assert (run.code, [finding["rule"] for finding in run.findings()]) == (1, ["point-false"])
    assert run.pieces["content/ep2.md"]["narrowed"] == ["the piece was described by flags"]
    assert "Four Saturday classes." in server.requests[0].prompt
    assert site.git("status", "--porcelain") == ""


def test_the_aspect_moves_up_one_place(site, server):
    run = site.run("audit", "--piece-id", "chair", "cierre", "--format", "json")
    assert (run.code, asked(server.requests[0])) == (0, ["promesa_cumplida", "cierre_con_gancho"])


def test_a_mended_text_that_was_only_tried_does_not_clear_the_piece(site, server, outside):
    site.commit()
    assert site.run("audit", "--piece-id", "chair", "--material", outside("a.md", BODY + " Bring tea.")).code == 0
    server.steps = [auditor(sin_relleno=false())]
    run = site.run("chair", "--format", "json")
    assert (run.code, "carried" in details(run), site.read(PATH)) == (1, False, piece())


def test_in_producir_the_material_is_a_brief_for_a_new_piece(site, server, outside):
    (site.root / PATH).unlink()
    server.steps = [auditor(BETTER)]
    brief = outside("brief.md", "Write about regluing a chair in March.")
    words = (
        "audit",
        "--pieza-id",
        "ep3",
        "--alias",
        "silla",
        "--titulo",
        TITLE,
        "--material",
        brief,
        "--modo",
        "producir",
    )
    assert (site.run(*words).code, site.git("status", "--porcelain")) == (0, "")
    assert "Write about regluing a chair in March." in server.requests[0].prompt
    assert (site.run(*words, "--aplicar").code, len(server.requests)) == (0, 1)
    assert BETTER in site.read("content/ep3.md") and "regluing" not in site.read("content/ep3.md")
    site.commit()
    assert (
        site.run("verify", "--all").code,
        site.run("history", "silla", "--format", "json").json["pieces"][0]["remaining"],
    ) == (
        0,
        0,
    )


def test_a_dry_run_says_that_it_would_be_partial(site, server):
    run = site.run("audit", "--piece-id", "chair", "--type", "post", "--dry-run", "--format", "json")
    assert (run.json["profile"], run.json["narrowed"], server.requests) == (
        "post",
        "the piece was described by flags",
        [],
    )


def test_the_two_ways_do_not_mix(site):
    for words in (
        [],
        ["chair", "--title", "Another"],
        ["--piece-id", "chiar", "--title", "A"],
        ["--piece-id", "a", "b", "c", "d"],
    ):
        run = site.run("audit", *words)
        assert (run.code, run.err.startswith("error: ")) == (2, True)


def test_a_mistyped_register_gets_a_suggestion(site):
    assert "Did you mean `register`?" in site.run("regsiter", "ep3", "--title", "Hello").err


def test_a_trial_title_needs_no_quotes_and_is_called_partial(site, server):
    run = site.run("chair", "titulo", *TITLE.split(), "fast")
    assert (run.code, f"{TITLE} fast" in server.requests[0].prompt, "Sealed as partial" in run.err) == (0, True, True)
