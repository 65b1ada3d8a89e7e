import pytest

from support.posts import BANNED, post
from support.repository import Repository

DEBT = "Aquello fue pura sinergia."


@pytest.fixture
def branch(repo):
    repo.configure(BANNED)
    repo.write("content/old.md", post("old", DEBT))
    repo.commit()
    repo.git("switch", "-c", "change")
    return repo


def banned(run):
    return [(f["line"], f["severity"], f.get("inherited", False)) for f in run.findings("banned-word")]


@pytest.mark.parametrize("flags", [("--staged",), ("--base", "main")])
def test_old_debt_is_advice_on_whatever_line_and_after_a_rename(branch, flags):
    before = branch.check("content/old.md").pieces["content/old.md"]["digest"]
    branch.git("mv", "content/old.md", "content/renamed.md")
    branch.write("content/renamed.md", post("old", "Una línea más.\n\n" + DEBT))
    branch.git("add", "-A")
    run = branch.check(*flags)
    assert (run.code, banned(run)) == (0, [(32, "advice", True)])
    assert run.pieces["content/renamed.md"]["base_digest"] == before


def test_the_occurrence_that_was_added_is_the_one_that_blocks(branch):
    branch.write("content/old.md", post("old", "Nueva sinergia.\n\n" + DEBT))
    assert banned(branch.check("--base", "main")) == [(30, "block", False), (32, "advice", True)]


def test_without_a_base_nothing_is_inherited(branch):
    branch.write("content/old.md", post("old", DEBT + " Más."))
    assert branch.check().code == 1


@pytest.mark.parametrize("flags", [("--staged",), ("--base", "HEAD")])
def test_nothing_is_inherited_from_a_draft_or_from_what_was_not_a_piece(branch, flags):
    branch.write("content/draft.md", post("draft", DEBT, "draft: true\n"))
    branch.write("notes/note.md", post("note", DEBT))
    branch.commit()
    branch.write("content/draft.md", post("draft", DEBT))
    branch.git("mv", "notes/note.md", "content/note.md")
    branch.git("add", "-A")
    assert [piece["verdict"] for piece in branch.check(*flags).pieces.values()] == ["blocked", "blocked"]


def test_a_draft_is_stopped_only_as_a_duplicate(branch):
    branch.write("content/new.md", post("new", DEBT, "draft: true\n"))
    assert banned(run := branch.check()) == [(31, "advice", False)]
    assert run.code == 0
    branch.write("content/new.md", post("old", front="draft: true\n"))
    assert branch.check().code == 1


def test_the_policy_comes_from_the_base_and_changing_it_is_announced(branch):
    branch.configure("")
    branch.write("content/new.md", post("new", DEBT))
    branch.commit()
    branch.git("switch", "main")
    run = branch.check("--base", "main", "--head", "change")
    assert run.code == 1
    assert "EDITS THE POLICY" in run.json["notices"][0]


def test_moving_or_shadowing_the_configuration_does_not_escape_it(tmp_path):
    repo = Repository(tmp_path / "mono")
    repo.write("web/content-audit.toml", BANNED)
    repo.commit()
    repo.git("switch", "-c", "change")
    repo.git("mv", "web/content-audit.toml", "web/old.toml")
    repo.write("content-audit.toml", "")
    repo.write("web/a.md", post("a", DEBT))
    repo.commit()
    assert repo.check("--base", "main").code == repo.check("-C", "web", "--base", "main").code == 1


def test_the_change_that_adds_the_first_configuration_uses_it_and_says_so(tmp_path):
    repo = Repository(tmp_path / "new")
    repo.commit()
    repo.configure(BANNED)
    repo.write("content/a.md", post("a", DEBT))
    run = repo.check("--base", "main")
    assert run.code == 1
    assert "judged by the one that it adds" in run.json["notices"][0]


def test_what_the_base_published_after_the_branch_left_it_counts(branch):
    branch.write("content/mine.md", post("story"))
    branch.commit()
    branch.git("switch", "main")
    branch.write("content/theirs.md", post("story"))
    branch.commit()
    run = branch.check("--base", "main", "--head", "change")
    assert (run.code, list(run.pieces)) == (1, ["content/mine.md"])


@pytest.mark.parametrize(
    ("before", "after", "deleted"),
    [
        ("audit: {profile: newsletter}\n", "", None),
        ("", "audit: {waive: {titulo_con_giro: Formato fijo}}\n", None),
        ("audit: {posts: {x: Corto}}\n", "", None),
        ("audit: {confidential: true}\n", "", None),
        ("", "audit: {context: [plain.md]}\n", None),
        ("", "", "a.dossier.yml"),
        ("", "", "a.media.yml"),
    ],
)
def test_a_piece_does_not_choose_its_own_exam(branch, before, after, deleted):
    branch.write("content/a.md", post("a", front=before))
    branch.write("content/plain.md", "A piece with no front matter.\n")
    branch.write("content/a.dossier.yml", "points: []\n")
    branch.write("content/a.media.yml", "marks: {hook: 1}\n")
    branch.commit()
    branch.write("content/a.md", post("a", front=after))
    if deleted:
        (branch.root / "content" / deleted).unlink()
    run = branch.check("--base", "HEAD")
    assert (run.code, len([f for f in run.findings() if f["severity"] == "review"])) == (3, 1)


def test_an_unknown_ref_and_a_shallow_clone_name_the_next_step(branch, tmp_path):
    run = branch.run("check", "--base", "origin/nope")
    assert (run.code, "origin/nope" in run.err, "fetch-depth: 0" in run.err) == (2, True, True)
    branch.commit("on the branch")
    branch.git("clone", "--depth=1", "--no-single-branch", branch.root.as_uri(), tmp_path / "shallow")
    run = Repository(tmp_path / "shallow", git=False).run("check", "--base", "origin/main")
    assert (run.code, "no merge base" in run.err, "--unshallow" in run.err) == (2, True, True)


@pytest.mark.parametrize("flags", [("--base", ""), ("--base", "main", "--head", "")])
def test_an_unset_variable_as_the_ref_does_not_pass_by_checking_nothing(branch, flags):
    assert branch.check(*flags).code == 2


def test_a_rename_that_was_never_added_is_the_same_piece(branch):
    (branch.root / "content/old.md").rename(branch.root / "content/new.md")
    assert banned(branch.check("--base", "main")) == [(30, "advice", True)]


@pytest.mark.parametrize(("title", "code"), [("Corta", 0), ("Otra", 1)])
def test_a_short_piece_renamed_and_reworded_is_known_by_its_title(branch, title, code):
    branch.write("content/a.md", "---\ntitle: Corta\n---\n\nPura sinergia en el huerto, dijo Ana ayer por la tarrde.\n")
    branch.commit()
    branch.git("rm", "content/a.md")
    branch.write("content/b.md", f"---\ntitle: {title}\n---\n\nAyer: pura sinergia en el huerto, dijo Ana al salir.\n")
    branch.git("add", "-A")
    assert branch.check("--staged").code == code


def test_a_piece_that_the_base_has_since_renamed_does_not_repeat_itself(branch):
    branch.write("content/old.md", post("old", DEBT + " Más."))
    branch.commit()
    branch.git("switch", "main")
    branch.git("rm", "content/old.md")
    branch.write("content/moved.md", post("old", DEBT, "tags: [huerto]\n"))
    branch.commit()
    assert branch.check("--base", "main", "--head", "change").code == 0


def test_mending_a_mistyped_profile_inherits_like_any_other_fix(branch):
    branch.write("content/old.md", post("old", DEBT, "audit: {profile: artcle}\n"))
    branch.commit()
    branch.write("content/old.md", post("old", DEBT))
    branch.git("add", "-A")
    assert branch.check("--staged").code == 0


def test_a_draft_cannot_take_a_piece_out_of_the_gate_as_its_context(branch):
    branch.write("content/old.md", post("old", DEBT * 2))
    branch.write("content/draft.md", post("draft", front="draft: true\naudit: {context: [old.md]}\n"))
    run = branch.check("--base", "main")
    assert run.pieces["content/old.md"]["verdict"] == "blocked"


def test_a_waiver_does_not_hide_a_change_of_profile_on_its_line(branch):
    branch.write("content/old.md", post("old", DEBT, "audit: {profile: newsletter, waive: {sin_relleno: Serie}}\n"))
    reviews = [f["rule"] for f in branch.check("--base", "main").findings() if f["severity"] == "review"]
    assert sorted(reviews) == ["exam-changed", "point-waived"]


@pytest.mark.parametrize("line", ["video: a.mp4", "thumbnail: a.png", "transcript: a.srt"])
def test_emptying_a_manifest_is_a_review_like_deleting_it(branch, line):
    branch.write("content/a.md", post("a"))
    branch.write("content/a.media.yml", f"{line}\n")
    branch.commit()
    branch.write("content/a.media.yml", "{}\n")
    run = branch.check("--base", "HEAD")
    assert (run.code, line.partition(":")[0] in run.findings("exam-changed")[0]["message"]) == (3, True)
