import subprocess
import tomllib

import pytest

from support import audits
from support.model_server import ModelServer
from support.pages import examples
from support.posts import prose
from support.repository import Repository

TEN = "One chair stood by the door for nine long years."
GUIDE = "content-audit.voice.toml"
DRAFTS = {
    "content/glue.md": ("Needless to say, hide glue sets slowly.", "Hide glue sets slowly."),
    "content/wax.md": ("Wax is, needless to say, easy to renew.", "Wax is easy to renew."),
}


def commit(repo, files, day=1):
    for path, text in files.items():
        repo.write(path, text)
    repo.git("add", "-A")
    repo.git("commit", "-m", "content", "--date", f"2026-03-{day:02}T12:00Z")


def edit(repo, drafts=DRAFTS, head=""):
    for side in (0, 1):
        commit(repo, {path: head + versions[side] for path, versions in drafts.items()})


def report(repo, *words):
    return repo.run("voice", *words, "--format", "json").json


def only(repo):
    (piece,) = report(repo)["pieces"]
    return piece


def proposed(repo):
    return {(each["phrase"], each["use"]): each for each in report(repo)["proposals"]}


def accept_all(repo):
    run = repo.run("voice", "accept", *(each["id"] for each in proposed(repo).values()))
    assert run.code == 0, run.err


@pytest.mark.parametrize(
    ("draft", "final", "kept", "pairs"),
    [
        (TEN, TEN.replace("nine", "many"), 9, [(TEN, TEN.replace("nine", "many"))]),
        (f"{TEN} Nobody sat there.", TEN, 10, [("Nobody sat there.", "")]),
        (f"{TEN} Nobody sat there.", f"Nobody sat there!\n\n**{TEN}** It creaked.", 13, []),
        (TEN, "One chair stood by the door. For nine long years. Yes.", 10, []),
        ("Sand it. Then oil it.", "Sand it and oil it.", 4, [("Sand it. Then oil it.", "Sand it and oil it.")]),
        ("It's a well-known chair.", "Its a wellknown chair. Yes.", 4, []),
        ("It is old. " * 60, "It is new. " * 60, 120, [("It is old.", "It is new.")] * 60),
        (TEN, "Something else entirely.", 0, [(TEN, "")]),
        (
            "Lo dijo la Dra. Ruiz ayer.",
            "Lo dijo la Dra. Ruiz.",
            5,
            [("Lo dijo la Dra. Ruiz ayer.", "Lo dijo la Dra. Ruiz.")],
        ),
    ],
)
def test_survival_counts_the_drafts_words_and_pairs_what_changed(repo, draft, final, kept, pairs):
    edit(repo, {"content/a.md": (draft, final)})
    piece = only(repo)
    assert (piece["words"], piece["kept"]) == (len(draft.split()), kept)
    assert [(pair["before"], pair["after"]) for pair in piece["pairs"]] == pairs


def test_the_mean_is_of_the_ten_drafted_last_and_is_held_against_the_target(repo):
    for day in range(11, 0, -1):
        commit(repo, {f"content/{day}.md": TEN}, day)
    commit(
        repo, {f"content/{day}.md": TEN.replace("nine", "six") for day in range(2, 12)} | {"content/1.md": "No."}, 20
    )
    found = report(repo)
    assert (found["mean"], found["target"], found["meets_target"]) == (90, 90, True)
    assert [(piece["drafted"], piece["in_mean"]) for piece in found["pieces"][:2]] == [
        ("2026-03-01", False),
        ("2026-03-02", True),
    ]
    repo.configure('language = "es"\n[voice]\ntarget = 95')
    run = repo.run("voice")
    assert (run.code, "90.0%, que no llega a la meta del 95%" in run.out, "content/1.md" in run.out) == (0, True, False)


def test_only_pieces_with_a_finished_draft_in_history_count(repo):
    draft = "---\ndraft: true\n---\n"
    commit(repo, {"content/once.md": TEN, "content/open.md": draft + TEN, "content/kept.md": draft + TEN})
    commit(repo, {"content/stub.md": "---\ntitle: Soon\n---\n", "content/dated.md": TEN, "content/broken.md": TEN})
    commit(repo, {"content/open.md": f"{draft}No.", "content/kept.md": TEN, "content/stub.md": TEN})
    commit(repo, {"content/dated.md": f"---\ndate: 2026-03-01\n---\n{TEN}", "content/broken.md": b"\0\1\2\0\0"})
    found = report(repo)
    assert found["mean"] == 100
    assert {piece["path"][8:-3]: piece["state"] for piece in found["pieces"]} == {
        "kept": "untouched",
        "open": "in-progress",
        "broken": "unreadable",
    } | dict.fromkeys(("once", "stub", "dated"), "no-draft")


def test_a_draft_is_followed_through_a_branch_and_its_renames(repo):
    repo.git("config", "diff.renames", "false")
    repo.git("switch", "-c", "writing")
    commit(repo, {"notes/primera idea.md": TEN}, 3)
    repo.git("mv", "notes/primera idea.md", "notes/añejo.md")
    repo.commit()
    (repo.root / "notes/añejo.md").unlink()
    commit(repo, {"content/añejo/index.md": "One chair stood by the door."}, 5)
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "writing")
    assert (only(repo)["drafted"], only(repo)["percent"]) == ("2026-03-03", 60)


def test_a_site_below_the_top_of_the_repository(tmp_path):
    top = Repository(tmp_path / "top")
    top.write("blog/content-audit.toml", "")
    edit(top, {"blog/a.md": (TEN, "One chair stood by the door."), "other/b.md": (TEN, "No.")})
    assert only(Repository(top.root / "blog", git=False))["path"] == "a.md"


def test_no_history_and_a_shallow_one_are_errors(repo, tmp_path):
    edit(repo)
    repo.git("clone", "--depth", "1", repo.root.as_uri(), tmp_path / "shallow")
    shallow, bare = (Repository(tmp_path / name, git=False).run("voice") for name in ("shallow", "bare"))
    assert (shallow.code, "--unshallow" in shallow.err, bare.code, "no git history" in bare.err) == (2, True, 2, True)


def test_the_same_cut_or_replacement_is_proposed_the_second_time(repo):
    edit(repo, {"content/a.md": ("Básicamente, hay que realizar un corte.", "Hay que hacer un corte.")})
    assert proposed(repo) == {}
    edit(repo, {"content/b.md": ("Es básicamente fácil realizar la prueba.", "Es fácil hacer la prueba.")})
    assert {key: each["times"] for key, each in proposed(repo).items()} == {
        ("básicamente", None): 2,
        ("realizar", "hacer"): 2,
    }


@pytest.mark.parametrize(
    "versions",
    [
        ("It costs 20 euros at most.", "It costs 25 euros at most."),
        ("Today we sand the old seat.", "We sand the old seat today."),
        ("Oil the seat, the legs, the rails and the back.", "Oil the seat, the legs, the rails and back."),
        ("Then run `make` twice on that file.", "Then on that file."),
        ("We found real synergy in this.", "We found real in this."),
    ],
)
def test_what_is_no_habit_of_wording_or_is_already_a_rule_is_not_proposed(repo, versions):
    repo.configure("[text]\nbanned = [{pattern = 'synerg(y|ies)'}]")
    edit(repo, dict.fromkeys(DRAFTS, versions))
    assert (proposed(repo), len(report(repo)["pieces"][0]["pairs"])) == ({}, 1)


@pytest.mark.parametrize(
    "settings",
    [
        "",
        '[text]\r\ndiscouraged = [\r\n  "very",  # Lazy.\r\n]\r\n[voice]\r\ntarget = 80\r\n',
        'text.discouraged = ["very"]  # Lazy.\nvoice.target = 80',
        'text = {banned = ["very"]}\nvoice = {target = 80}',
        '[[text.discouraged]]\npattern = "very"  # Lazy.\n',
        '[text.severity]\nplaceholder = "advice"\n[[overrides]]\npaths = ["x"]\n',
    ],
)
def test_an_accepted_proposal_becomes_advice_however_the_settings_are_written(repo, settings):
    repo.configure(settings)
    edit(
        repo, DRAFTS | {f"content/{n}.md": ("Buy oil (e.g. linseed) now.", "Buy oil (like linseed) now.") for n in "ab"}
    )
    before = repo.read("content-audit.toml")
    assert (len(proposed(repo)), repo.git("status", "--short")) == (2, "")
    accept_all(repo)
    run = repo.check(repo.write("content/new.md", "Needless to say, use wax, e.g. beeswax, and no egg."))
    found = [(each["severity"], each.get("replacement")) for each in run.findings("discouraged-word")]
    assert (found, proposed(repo)) == ([("advice", None), ("advice", "like")], {})
    assert repo.read("content-audit.toml").count("# Lazy.") == before.count("# Lazy.")


def test_a_rejected_proposal_stays_away_and_a_wrong_id_changes_nothing(repo):
    edit(repo)
    (proposal,) = proposed(repo).values()
    assert (repo.run("voice", "accept", proposal["id"], "nonsense").code, repo.git("status", "--short")) == (2, "")
    repo.run("voice", "confirm", "glue")
    assert (repo.run("voice", "reject", proposal["id"]).code, proposed(repo)) == (0, {})
    assert "discouraged" not in repo.read("content-audit.toml")


def test_an_agent_may_read_the_report_but_not_decide(repo, monkeypatch):
    edit(repo)
    monkeypatch.setenv("CLAUDECODE", "1")
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "scripted")
    (proposal,) = proposed(repo).values()
    refusals = [repo.run("voice", *words) for words in (("accept", proposal["id"]), ("confirm", "glue"))]
    assert (["is for people" in run.err for run in refusals], repo.git("status", "--short")) == ([True, True], "")


def test_a_guide_saved_with_no_last_line_end_takes_more(repo):
    commit(repo, {"content/a.md": TEN, "content/b.md": "Wax is easy to renew."})
    repo.run("voice", "confirm", "a")
    repo.write(GUIDE, repo.read(GUIDE).rstrip())
    assert (repo.run("voice", "confirm", "b").code, report(repo)["guide"]["texts"]) == (0, 2)


def test_a_guide_from_a_newer_release_is_left_alone(repo):
    repo.configure(f'[voice]\nguide = "{GUIDE}"')
    commit(repo, {GUIDE: "version = 2\nmoods = []\n", "content/a.md": TEN})
    run = repo.run("voice", "confirm", "a")
    assert (run.code, "Upgrade" in run.err, repo.git("status", "--short")) == (2, True, "")


def test_the_example_in_the_docs_runs(repo):
    drafting, deciding = examples("voice.md", "sh")
    outputs = [
        subprocess.run(["sh", "-ec", script], cwd=repo.root, capture_output=True, text=True, check=True).stdout
        for script in (drafting, deciding)
    ]
    guide = tomllib.loads(repo.read(GUIDE))
    assert (outputs[0], len(guide["pairs"]), len(guide["texts"])) == (examples("voice.md", "text")[0], 2, 1)


class TestGuidingRewrites:
    BETTER = audits.BODY.replace(audits.FILLER, "Chairs outlive their glue.")

    @pytest.fixture
    def server(self, repo):
        with ModelServer(audits.auditor(self.BETTER)) as server:
            audits.use(repo, server, confidential=True)
            commit(repo, {audits.PATH: audits.piece()})
            yield server

    @pytest.fixture
    def brief(self, repo, server):
        """What a rewrite is told now. Each is of a new text, so that no answer is reused."""

        def rewrite(options=""):
            repo.write(audits.PATH, audits.piece(f"{audits.BODY} Take {len(server.requests)}.", options=options))
            run = repo.run("audit", audits.PATH, "--mode", "producir")
            assert run.code == 0, run
            return server.requests[-1].prompt

        return rewrite

    def test_only_what_was_accepted_or_confirmed_guides(self, repo, brief):
        edit(repo, DRAFTS | {"content/oil.md": ("Oil is a game changer for oak.", "Oil is good for oak.")})
        commit(repo, {"content/mine.md": f"{TEN}\n\n> Words of another.\n", "content/raw.md": "Delve into joinery."})
        assert not any(words in brief() for words in ("hide glue", TEN, "author's voice"))
        accept_all(repo)
        repo.run("voice", "confirm", "mine")
        told = brief()
        assert "Draft: Needless to say, hide glue sets slowly.\nAuthor: Hide glue sets slowly." in told
        assert (TEN in told, [words in told for words in ("Words of", "Delve", "game changer")]) == (True, [False] * 3)
        pair = report(repo, "oil")["pieces"][0]["pairs"][0]["id"]
        assert (repo.run("voice", "accept", pair).code, "game changer" in brief()) == (0, True)
        assert (repo.run("voice", "reject", pair).code, "game changer" in brief()) == (0, False)

    def test_a_confirmed_text_guides_as_it_stood_and_in_its_language(self, repo, brief, tmp_path):
        (tmp_path / "letter.txt").write_text('Dear neighbour, bring """the""" stool\\.', encoding="utf-16")
        commit(repo, {"content/en/mine.md": TEN, "content/es/mio.md": "Una silla junto a la puerta."})
        assert repo.run("voice", "confirm", "mine", "mio", tmp_path / "letter.txt").code == 0
        commit(repo, {"content/en/mine.md": prose(1)})
        told = brief("lang: en\n")
        assert [words in told for words in (TEN, 'bring """the"""', "silla", prose(1)[:30])] == [
            True,
            True,
            False,
            False,
        ]

    def test_an_unedited_draft_cannot_be_confirmed(self, repo, server, tmp_path):
        repo.write("content/open.md", f"---\ndraft: true\n---\n{TEN}")
        repo.run("audit", audits.PATH, "--mode", "producir", "--apply", "--out", tmp_path / "out")
        repo.write(audits.PATH, audits.piece(self.BETTER, options="date: 2026-03-02\n"))
        refusals = [repo.run("voice", "confirm", name) for name in ("open", audits.PATH, tmp_path / "out/rewrite.md")]
        assert ([run.code for run in refusals], (repo.root / GUIDE).exists()) == ([2, 2, 2], False)
        repo.write(audits.PATH, audits.piece(self.BETTER.replace("outlive", "bury")))
        assert repo.run("voice", "confirm", audits.PATH).code == 0

    def test_a_rewrite_is_a_new_first_draft_and_not_the_authors_edit(self, repo, server):
        repo.run("audit", audits.PATH, "--mode", "producir", "--apply")
        commit(repo, {}, 4)
        assert only(repo)["state"] == "no-draft"
        commit(repo, {audits.PATH: audits.piece(self.BETTER.replace("outlive", "bury"))}, 5)
        piece = only(repo)
        assert (piece["drafted"], [pair["after"] for pair in piece["pairs"]]) == (
            "2026-03-04",
            ["Chairs bury their glue."],
        )

    def test_what_a_confidential_piece_says_guides_only_confidential_pieces(self, repo, brief):
        secret = "audit: {confidential: true}\n"
        commit(repo, {"content/mine.md": TEN})
        repo.run("voice", "confirm", "mine")
        (repo.root / "content/mine.md").unlink()
        assert (TEN in brief(), len(report(repo)["guide"]["withheld"])) == (False, 1)
        repo.write("content/moved/mine.md", TEN)
        assert TEN in brief()
        repo.write("content/moved/mine.md", f"---\n{secret}---\n{TEN}")
        assert (TEN in brief(), TEN in brief(secret)) == (False, True)
