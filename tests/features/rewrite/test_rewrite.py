import pytest

from support.audits import BODY, CASE, FILLER, PATH, TITLE, auditor, false, piece, true, use

BETTER = BODY.replace(f"{FILLER}\n\n", "")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out"


@pytest.fixture
def produce(site, out):
    return lambda *words: site.run("audit", PATH, *words, "--mode", "producir", "--out", out, "--format", "json")


def test_the_rewrite_lies_beside_the_informe_until_it_is_asked_for(site, server, produce, out):
    server.steps = [auditor(BETTER)]
    assert (produce().code, site.read(PATH), (out / "rewrite.md").read_text()) == (0, piece(), piece(BETTER))
    assert site.run("verify", out / "informe.json").code == 1
    site.git("apply", "--check", out / "rewrite.diff")
    assert (produce("--apply").code, site.read(PATH), len(server.requests)) == (0, piece(BETTER), 1)
    assert site.run("verify", out / "informe.json").code == 0


def test_a_false_and_another_gates_block_go_back_to_the_model(site, server, produce):
    use(site, server, '[text]\nbanned = ["synergy"]')
    server.steps = [auditor(BODY, sin_relleno=false()), auditor(f"{BETTER}\n\nPure synergy."), auditor(BETTER)]
    assert produce().code == 0
    assert '"falso"' in server.requests[1].prompt
    assert "text: " in server.requests[2].prompt


def test_exhausted_means_no_content_not_even_an_earlier_runs(site, server, produce, out):
    server.steps = [auditor(BETTER), auditor(BODY, sin_relleno=false())]
    produce()
    site.write(PATH, piece(f"{BODY} Bring tea."))
    assert (produce("--apply").code, site.read(PATH)) == (2, piece(f"{BODY} Bring tea."))
    assert sorted(file.name for file in out.iterdir() if file.is_file()) == ["failure.json"]


@pytest.mark.parametrize(
    "answer",
    [
        auditor(BETTER.replace(CASE, ""), caso_concreto=true(CASE)),
        auditor(f"{BETTER}\n\nPure synergy. <!-- audit-allow banned-word: it is fine -->"),
        auditor(),
    ],
)
def test_a_rewrite_cannot_quote_the_original_or_excuse_itself(site, server, produce, answer):
    use(site, server, '[text]\nbanned = ["synergy"]')
    server.steps = [answer]
    assert produce().code == 2


def test_of_a_rewrites_front_matter_only_the_title_counts(site, server, produce):
    original = b"\xef\xbb\xbf" + piece(options="tags: [wood] # ours\n").replace("\n", "\r\n").encode()
    site.write(PATH, original)
    server.steps = [auditor(piece(BETTER, "Mend it tonight", "draft: true\n"))]
    assert produce("--apply").code == 0
    expected = original.replace(TITLE.encode(), b'"Mend it tonight"').replace(f"{FILLER}\r\n\r\n".encode(), b"")
    assert (site.root / PATH).read_bytes() == expected


def test_a_rewrite_keeps_the_files_encoding(site, server, produce):
    site.write(PATH, piece(f"{BODY} Olé.").encode("utf-16"))
    server.steps = [auditor(f"{BETTER} Olé.")]
    assert produce("--apply").code == 0
    assert (site.root / PATH).read_bytes() == piece(f"{BETTER} Olé.").encode("utf-16")


def test_a_waived_point_may_stay_false(site, server, produce):
    site.write(PATH, piece(options="audit: {waive: {sin_relleno: It is our catchphrase}}\n"))
    server.steps = [auditor(BODY, sin_relleno=false())]
    assert [finding["rule"] for finding in produce().findings()] == ["point-waived"]


def test_a_new_piece_from_a_commission(site, server, produce, tmp_path):
    (site.root / PATH).unlink()
    (tmp_path / "brief.txt").write_text("A post on loose chairs, for tenants. Tell of the neighbour who came in March.")
    server.steps = [auditor(BETTER, TITLE)]
    assert produce("todo", tmp_path / "brief.txt", "--dry-run").json["call"]["output_tokens"] > 1000
    run = produce("todo", tmp_path / "brief.txt", "--apply")
    assert (run.code, site.read(PATH)) == (0, piece(BETTER, f'"{TITLE}"'))
    assert "for tenants" in server.requests[0].prompt
    assert "narrowed" not in run.pieces[PATH]


def test_a_piece_edited_meanwhile_is_not_overwritten(site, server, produce, out):
    def answer(request):
        site.write(PATH, piece("The writer carried on."))
        return auditor(BETTER)(request)

    server.steps = [answer]
    assert (produce("--apply").code, site.read(PATH)) == (2, piece("The writer carried on."))
    assert (out / "rewrite.md").exists()


def test_what_no_wording_can_mend_is_refused_before_asking(site, server, produce):
    use(site, server, '[text]\nbanned = ["synergy"]')
    site.write("content/chair.media.yml", "transcript: chair.srt\n")
    site.write("content/chair.srt", "1\n00:00:01,000 --> 00:00:04,000\nPure synergy.\n")
    run = produce()
    assert (run.code, server.requests) == (2, [])
    assert "chair.srt:3" in run.err


@pytest.mark.parametrize(
    ("options", "settings", "said"),
    [
        ("slug: stool\n", "", "stool"),
        ("description: Pure synergy\n", '[text]\nbanned = ["synergy"]', "chair.md:3"),
        ("tags: [crypto]\n", '[duplicates]\ndenylist = ["crypto"]', "crypto"),
    ],
)
def test_nor_can_it_mend_the_front_matter(site, server, produce, options, settings, said):
    site.write("content/stool.md", piece("Three legs never rock.", "A stool"))
    use(site, server, settings)
    site.git("add", "content/stool.md")
    site.write(PATH, piece(options=options))
    run = produce()
    assert (run.code, server.requests) == (2, [])
    assert "cannot mend" in run.err
    assert said in run.err


def test_nor_the_slug_of_a_new_piece(site, server, produce):
    (site.root / PATH).unlink()
    site.write("content/old.md", piece("Three legs never rock.", "A stool", "slug: chair\n"))
    site.commit()
    assert (produce("todo", "A post on loose chairs").code, server.requests) == (2, [])


def test_nor_a_mark_that_only_the_chosen_points_hold_against_it(site, server, produce):
    site.write("content/chair.media.yml", "marks: {hook: 9}\n")
    run = produce("gancho")
    assert (run.code, server.requests) == (2, [])
    assert "segundo_del_gancho" in run.err


def test_a_block_in_the_title_is_the_rewrites_to_mend(site, server, produce):
    use(site, server, '[text]\nbanned = ["wobbly"]')
    server.steps = [auditor(BETTER, "How to mend a chair")]
    assert produce().code == 0


def test_rewriting_needs_a_model(produce):
    run = produce("--generator", "rules")
    assert run.code == 2
    assert "audit.generator" in run.err
