import json
import subprocess

import pytest

from support.keys import key_pair
from support.posts import BANNED, post, prose
from support.repository import COMMAND, Repository

CONFIG = BANNED + '[seal]\ntrusted = ["keys/seal.pub"]\n'
DEBT = "Pura sinergia."


@pytest.fixture
def key(repo):
    pair = key_pair(repo)
    repo.configure(CONFIG)
    repo.commit()
    repo.git("tag", "v1")
    return pair


def seal(repo, key, *flags):
    return repo.run("check", *flags, "--out", "../out", "--key", key.private).code


def states(repo, *flags):
    run = repo.run("verify", *(flags or ["--all"]), "--format", "json")
    found = {piece["path"].removeprefix("content/").removesuffix(".md"): piece["state"] for piece in run.json["pieces"]}
    assert run.code == (not set(found.values()) <= {"sealed", "adopted", "draft"})
    return found


def test_a_release_judges_piece_by_piece(repo, key):
    for name in ("good", "edited"):
        repo.write(f"content/{name}.md", post(name))
    repo.write("content/blocked.md", post("blocked", DEBT))
    repo.write("content/draft.md", post("draft", DEBT, "draft: true\n"))
    assert seal(repo, key) == 1
    repo.write("content/edited.md", post("edited", "Más."))
    for name in ("new", "narrow", "local"):
        repo.write(f"content/{name}.md", post(name))
    seal(repo, key, "content/narrow.md", "--only", "text")
    repo.run("check", "content/local.md", "--out", "../out")
    repo.commit()
    assert (
        states(repo)
        == states(repo, "--base", "v1")
        == {
            "good": "sealed",
            "draft": "draft",
            "edited": "stale",
            "blocked": "not-passed",
            "narrow": "not-passed",
            "new": "unsealed",
            "local": "unsealed",
        }
    )
    assert states(repo, "--base", "HEAD") == {}


def test_a_typo_fix_does_not_launder_a_blocked_piece_but_may_follow_an_adoption(repo, key):
    repo.write("content/a.md", post("a", DEBT))
    repo.commit()

    def fix_a_typo(times):
        for _ in range(times):
            repo.write("content/a.md", repo.read("content/a.md") + "Otra línea.\n")
            assert seal(repo, key, "--base", "HEAD") == 0
            repo.commit()

    fix_a_typo(2)
    assert states(repo) == {"a": "not-passed"}
    assert repo.run("adopt", "--key", key.private).code == 0
    assert states(repo) == {"a": "adopted"}
    fix_a_typo(2)
    assert states(repo) == {"a": "sealed"}


def test_adoption_takes_only_committed_pieces_needs_a_trusted_key_and_is_no_informe(repo, key):
    for name in ("a", "copy"):
        repo.write(f"content/{name}.md", post("a"))
    repo.commit()
    repo.write("content/writing.md", post("writing"))
    assert repo.run("adopt").code == 2
    assert repo.run("adopt", "--key", key.private).code == 0
    assert states(repo) == {"a": "adopted", "copy": "adopted", "writing": "unsealed"}
    (name,) = (n for n in repo.git("ls-tree", "-r", "--name-only", "content-audit-seals").split() if "envelopes" in n)
    run = repo.run("verify", repo.write("../adoption.dsse.json", repo.git("show", f"content-audit-seals:{name}")))
    assert (run.code, "adoption:v1" in run.out) == (1, True)


def test_any_policy_of_the_branchs_history_counts_and_a_retired_key_may_stay(repo, key):
    repo.write("content/a.md", post("a"))
    seal(repo, key)
    key_pair(repo, "next")
    repo.configure(BANNED + '[seal]\ntrusted = ["keys/next.pub", "keys/seal.pub"]\n')
    repo.commit()
    assert (states(repo), states(repo, "--all", "--current-policy")) == ({"a": "sealed"}, {"a": "not-passed"})
    repo.configure(BANNED + '[seal]\ntrusted = ["keys/next.pub"]\n')
    repo.commit()
    assert states(repo) == {"a": "unsealed"}


def test_a_policy_that_lived_only_on_a_merged_branch_releases_nothing(repo, key):
    repo.git("switch", "-c", "loose")
    repo.configure(CONFIG.replace("sinergia", "otra"))
    repo.write("content/a.md", post("a", DEBT))
    repo.commit()
    assert seal(repo, key, "--all") == 0
    repo.configure(CONFIG)
    repo.commit()
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "loose", "-m", "merge")
    assert states(repo) == {"a": "not-passed"}


def test_keys_and_pieces_are_those_of_head_whatever_the_disk_says(repo, key):
    repo.write("content/a.md", post("a"))
    own = key_pair(repo, "own")
    repo.commit()
    seal(repo, own, "--all")
    repo.configure('exclude = ["content/a.md"]\n[seal]\ntrusted = ["keys/own.pub"]\n')
    assert states(repo) == {"a": "unsealed"}
    assert states(repo, "--all", "--trust", own.public) == {"a": "sealed"}


def test_widening_include_brings_old_files_into_the_release(repo, key):
    repo.write("notes/a.md", post("a"))
    repo.commit()
    repo.write("content-audit.toml", CONFIG)
    repo.commit()
    assert states(repo, "--base", "HEAD~") == {"notes/a": "unsealed"}


def test_two_pull_requests_that_repeat_each_other_do_not_release(repo, key):
    for name in ("one", "two"):
        repo.git("switch", "-c", name, "v1")
        repo.write(f"content/{name}.md", post("story"))
        repo.write(f"content/{name}-more.md", post(name))
        repo.commit()
        assert seal(repo, key, "--base", "main") == 0
    repo.git("switch", "main")
    for name in ("one", "two"):
        repo.git("merge", "--squash", name)
        repo.commit()
    assert states(repo) == {"one": "repeats", "two": "repeats", "one-more": "sealed", "two-more": "sealed"}


@pytest.mark.parametrize(("adopts", "state"), [(True, "sealed"), (False, "repeats")])
def test_one_change_may_edit_both_pieces_of_an_accepted_repetition(repo, key, adopts, state):
    for name in ("one", "two"):
        repo.git("switch", "-c", name, "v1")
        repo.write(f"content/{name}.md", post(name, prose("story", 16)))
        repo.commit()
        assert seal(repo, key, "--base", "main") == 0
    repo.git("merge", "--no-edit", "one")
    if adopts:
        assert repo.run("adopt", "--key", key.private).code == 0
    for line in ("Thanks.", "Goodbye."):
        for path in ("content/one.md", "content/two.md"):
            repo.write(path, f"{repo.read(path)}\n{line}\n")
        repo.commit()
        assert seal(repo, key, "--base", "HEAD~") == 0
        assert states(repo) == {"one": state, "two": state}


@pytest.mark.parametrize("depth", [(), ("--depth=1",)])
def test_an_approved_repetition_outlives_the_commit_that_it_was_sealed_on(repo, key, tmp_path, depth):
    repo.write("content/a.md", post("a"))
    repo.commit()
    seal(repo, key, "--all")
    repo.git("switch", "-c", "quotes")
    repo.write("content/b.md", post("b", prose("a", 16)))
    repo.commit()
    assert (repo.run("approve", "content/b.md").code, seal(repo, key, "content/b.md")) == (0, 0)
    repo.commit()
    repo.git("switch", "main")
    repo.git("merge", "--squash", "quotes")
    repo.commit()
    repo.git("branch", "-D", "quotes")
    repo.run("seals", "keep")
    repo.git("clone", *depth, repo.root.as_uri(), tmp_path / "clone")
    clone = Repository(tmp_path / "clone", git=False)
    clone.run("seals", "fetch")
    assert states(clone) == {"a": "sealed", "b": "sealed"}


def test_seals_kept_in_git_at_the_same_time_all_reach_a_fresh_clone(repo, key, tmp_path, monkeypatch):
    names = ("a", "b", "c")
    for name in names:
        repo.write(f"content/{name}.md", post(name))
    repo.commit()
    repo.git("clone", "--bare", ".", tmp_path / "origin")

    def clone(name):
        repo.git("clone", tmp_path / "origin", tmp_path / name)
        return Repository(tmp_path / name, git=False)

    clones = [clone(name) for name in names]
    assert [seal(one, key, f"content/{name}.md") for one, name in zip(clones, names, strict=True)] == [0, 0, 0]
    pushes = [subprocess.Popen([COMMAND, "seals", "keep", "--push"], cwd=one.root) for one in clones]
    assert [push.wait() for push in pushes] == [0, 0, 0]
    assert clones[0].git("status", "--porcelain") == ""
    monkeypatch.setenv("HOME", str(tmp_path / "elsewhere"))
    assert states(clone("fresh")) == dict.fromkeys(names, "sealed")


def test_an_untrusted_seal_is_not_kept(repo, key):
    repo.write("content/a.md", post("a"))
    repo.run("check", "--out", "../out")
    assert repo.run("seals", "keep", "../out").code == 2


def test_a_draft_whose_dossier_is_not_written_yet_does_not_stop_a_release(repo, key):
    for name, front in (("draft", "draft: true\n"), ("a", "")):
        repo.write(f"content/{name}.md", post(name, front=front + "audit: {dossier: later.yml}\n"))
    assert states(repo) == {"draft": "draft", "a": "unreadable"}


def test_a_seal_under_an_uncommitted_policy_says_so(repo, key):
    repo.configure(CONFIG.replace("sinergia", "otra"))
    repo.write("content/a.md", post("a"))
    seal(repo, key)
    assert "policy that is not committed" in repo.run("verify", "--all").out


def test_a_key_that_is_trusted_only_on_the_disk_says_to_commit(repo):
    key = key_pair(repo)
    repo.write("content/a.md", post("a"))
    repo.commit()
    repo.configure(CONFIG)
    seal(repo, key, "--all")
    said = repo.run("verify", "--all").out
    assert "Commit your changes" in said and "own key does not count" not in said
    repo.commit()
    assert states(repo) == {"a": "sealed"}


def test_a_refusal_names_the_fault_and_how_a_renamed_piece_keeps_its_adoption(repo, key):
    repo.write("content/a.md", post("a", DEBT))
    repo.commit()
    repo.run("adopt", "--key", key.private)
    repo.git("mv", "content/a.md", "content/b.md")
    repo.commit()
    assert seal(repo, key, "content/b.md") == 1
    said = repo.run("verify", "--all").out
    assert '"sinergia" is banned' in said and "add `--base`" in said and "shallow" not in said
    assert (seal(repo, key, "content/b.md", "--base", "HEAD~"), states(repo)) == (0, {"b": "sealed"})


def test_a_shallow_clone_that_lacks_a_seals_policy_says_how_to_get_it(repo, key, tmp_path):
    repo.write("content/a.md", post("a"))
    repo.commit()
    seal(repo, key, "--all")
    repo.configure(CONFIG.replace("sinergia", "otra"))
    repo.commit()
    repo.git("clone", "--depth=1", repo.root.as_uri(), tmp_path / "clone")
    clone = Repository(tmp_path / "clone", git=False)
    assert "`git fetch --unshallow`" in clone.run("verify", "--all", repo.root / "../out").out
    clone.git("fetch", "--unshallow")
    assert states(clone) == {"a": "sealed"}


def test_the_seals_of_every_earlier_name_are_kept(repo, key, home, monkeypatch):
    repo.write("content/a.md", post("a", DEBT))
    repo.commit()
    repo.run("adopt", "--key", key.private)
    repo.git("branch", "-D", "content-audit-seals")
    for old, new in ("ab", "bc"):
        repo.git("mv", f"content/{old}.md", f"content/{new}.md")
        seal(repo, key, "--base", "HEAD")
        repo.commit()
    repo.run("seals", "keep")
    monkeypatch.setenv("HOME", str(home / "elsewhere"))
    assert states(repo) == {"c": "sealed"}


def test_seals_are_never_committed_to_the_content_branch(repo, key):
    repo.configure(CONFIG + 'branch = "main"\n')
    repo.write("content/a.md", post("a"))
    repo.commit()
    seal(repo, key, "--all")
    assert (repo.run("seals", "keep").code, repo.git("status", "--porcelain")) == (2, "")


class TestShards:
    @pytest.fixture
    def parts(self, repo, key, tmp_path):
        for name in "abcde":
            repo.write(f"content/{name}.md", post(name))
        repo.commit()
        for n in (1, 2, 3):
            repo.run("check", "--all", "--shard", f"{n}/3", "--out", tmp_path / str(n), "--key", key.private)
        return [tmp_path / str(n) for n in (1, 2, 3)]

    def merge(self, repo, key, *parts):
        return repo.run("merge", *parts, "--out", "../out", "--key", key.private)

    def test_the_parts_merge_into_one_informe_that_verifies(self, repo, key, parts, tmp_path):
        assert (self.merge(repo, key, *parts).code, repo.run("verify", "../out").code) == (0, 0)
        assert len(json.loads((tmp_path / "out/informe.json").read_text())["predicate"]["pieces"]) == 5

    def test_a_missing_or_repeated_part_is_an_error(self, repo, key, parts):
        assert "missing parts: 2/3" in self.merge(repo, key, parts[0], parts[2], parts[2]).err
        assert self.merge(repo, key, *parts, parts[0]).code == 2

    def test_an_unsigned_part_is_never_signed(self, repo, key, parts):
        repo.run("check", "--all", "--shard", "1/3", "--out", parts[0], "--unsigned")
        assert self.merge(repo, key, *parts).code == 2
        assert repo.run("merge", *parts, "--out", "../out", "--unsigned").code == 0

    def test_parts_of_other_files_do_not_merge(self, repo, key, parts):
        repo.write("content/a.md", post("a", DEBT))
        assert self.merge(repo, key, *parts).code == 2


def test_adopt_does_not_pretend_to_push_seals_that_only_this_machine_trusts(repo):
    repo.write("content/a.md", post("a"))
    repo.commit()
    run = repo.run("adopt", "--push")
    assert (run.code, "seal.trusted" in run.err) == (2, True)


@pytest.mark.parametrize("flags", [(), ("--base", "v1")])
def test_a_draft_cannot_take_a_page_out_of_the_release(repo, key, flags):
    repo.write("content/page.md", post("page", DEBT))
    repo.write("content/draft.md", post("draft", front="draft: true\naudit:\n  context: [page.md]\n"))
    repo.commit()
    assert seal(repo, key, "content/draft.md") == 0
    assert states(repo, *flags) == {"draft": "draft", "page": "unsealed"}


def test_a_broken_draft_hides_no_page_either(repo, key):
    repo.write("content/page.md", post("page", DEBT))
    repo.write("content/draft.md", post("draft", front="draft: true\naudit: {context: [page.md], dossier: no.yml}\n"))
    assert states(repo) == {"draft": "draft", "page": "unsealed"}


def test_context_needs_a_seal_when_it_is_a_page_and_not_when_it_is_a_note(repo, key):
    repo.write("content/offer.md", post("offer"))
    repo.write("content/notes.md", "Only notes.\n")
    repo.write("content/piece.md", post("piece", front="audit:\n  context: [offer.md]\n"))
    repo.write("content/draft.md", post("draft", front="draft: true\naudit:\n  context: [offer.md, notes.md]\n"))
    assert states(repo) == {"draft": "draft", "piece": "unsealed", "offer": "unsealed"}


def test_a_seal_too_large_for_one_file_is_kept_in_parts(repo, key, home, monkeypatch):
    monkeypatch.setattr("content_audit.seal.store._PART_BYTES", 1000)
    repo.write("content/a.md", post("a"))
    repo.commit()
    seal(repo, key, "--all")
    assert repo.run("seals", "keep").code == 0
    files = repo.git("ls-tree", "-r", "--format=%(objectsize) %(path)", "content-audit-seals").splitlines()
    assert max(int(line.split()[0]) for line in files) == 1000
    monkeypatch.setenv("HOME", str(home / "another"))
    assert states(repo) == {"a": "sealed"}


def test_hosts_that_build_every_branch_are_told_to_skip_the_seals(repo, key):
    repo.write("content/a.md", post("a"))
    seal(repo, key)
    repo.run("seals", "keep")
    assert repo.git("log", "-1", "--format=%s", "content-audit-seals").startswith("[skip ci]")
    assert json.loads(repo.git("show", "content-audit-seals:vercel.json")) == {"git": {"deploymentEnabled": False}}


def test_a_damaged_seal_is_replaced_by_its_informes(repo, key, home):
    repo.write("content/a.md", post("a"))
    seal(repo, key)
    (filed,) = home.rglob("*.dsse.json")
    filed.write_bytes(filed.read_bytes()[:100])
    assert states(repo) == {"a": "unsealed"}
    assert states(repo, "--all", "../out") == {"a": "sealed"}


def test_nothing_is_called_verified_when_no_piece_was_judged(repo, key):
    seal(repo, key)
    for flags in (["../out"], ["--all"]):
        assert repo.run("verify", *flags).out.startswith("EMPTY")


@pytest.mark.parametrize(
    "naming",
    [
        '<picture><source srcset="small.png 1x, pic.png 2x"></picture>',
        '{{< figure src="pic.png" >}}',
        "![A picture]({{ '/content/pic.png' | relative_url }})",
        "![[pic.png]]",
    ],
)
def test_a_picture_is_sealed_however_it_is_named(repo, key, naming):
    repo.write("content/pic.png", "one")
    repo.write("content/a.md", post("a", naming))
    repo.commit()
    assert seal(repo, key, "--all") == 0
    repo.write("content/pic.png", "two")
    assert (states(repo), list(repo.check().pieces)) == ({"a": "stale"}, ["content/a.md"])


def test_a_link_under_other_settings_is_judged_by_them_and_is_no_copy(repo, key):
    repo.configure(CONFIG + '[[overrides]]\npaths = ["content/kids*"]\ntext.banned = ["cerveza"]\n')
    for name, extra in (("fine", ""), ("beer", "Una cerveza.")):
        repo.write(f"content/{name}.md", post(name, extra))
        (repo.root / f"content/kids-{name}.md").symlink_to(f"{name}.md")
    repo.commit()
    seal(repo, key, "--all")
    assert states(repo) == {"fine": "sealed", "beer": "sealed", "kids-fine": "sealed", "kids-beer": "not-passed"}


def test_an_old_fault_may_not_grow_by_many_small_edits(repo, key):
    def commit_post(words):
        repo.write("content/a.md", post("a", front=f"audit:\n  posts:\n    x: {'word ' * words}\n"))
        repo.commit()

    commit_post(60)
    repo.run("adopt", "--key", key.private)
    for words, state in ((62, "sealed"), (65, "sealed"), (68, "sealed"), (71, "not-passed")):
        commit_post(words)
        assert (seal(repo, key, "--base", "HEAD~1"), states(repo)) == (0, {"a": state})
    commit_post(600)
    assert seal(repo, key, "--base", "HEAD~1") == 1


def test_one_changed_byte_in_a_cache_changes_no_answer(repo, home):
    repo.write("content/a.md", post("a", front="audit:\n  context: [c.md]\n"))
    repo.write("content/c.md", "Only notes.\n")
    repo.write("content/b.md", prose("b"))
    repo.commit()
    repo.write("content/copy.md", prose("b"))
    before = repo.check("content/copy.md")
    assert before.code == 1
    for file in [file for file in (home / ".cache").rglob("*") if file.is_file()]:
        whole = file.read_bytes()
        file.write_bytes(whole.replace(b"c.md", b"b.md") if b'"c.md' in whole else whole[:-2] + b"x" + whole[-1:])
        assert repo.check("content/copy.md").out == before.out, file


def on_a_branch(repo, key, name, files):
    """Seals a change against main, and returns the exit code."""
    repo.git("switch", "--create", name, "main")
    for path, text in files.items():
        repo.write(f"content/{path}", text)
    repo.commit()
    code = seal(repo, key, "--base", "main")
    repo.git("switch", "main")
    return code


def test_a_typo_fix_does_not_clear_the_copy_of_a_transcript_that_arrived_beside_it(repo, key):
    repo.write("content/talk.md", post("talk"))
    repo.commit()
    seal(repo, key, "--all")
    spoken = {"talk.media.yml": "transcript: talk.srt\n", "talk.srt": f"1\n00:00:00,000 --> 00:02:00,000\n{prose('b')}"}
    for name, files in (("one", spoken), ("two", {"b.md": post("b")})):
        assert on_a_branch(repo, key, name, files) == 0
    repo.git("merge", "one", "two")
    assert on_a_branch(repo, key, "typo", {"b.md": post("b", "Gracias.")}) == 0
    repo.git("merge", "typo")
    assert states(repo)["b"] == "repeats"


def test_a_page_named_as_context_is_selected_only_when_it_changes_and_cannot_shed_its_dossier(repo, key):
    repo.write("content/a.md", post("a", front="audit:\n  context: [offer.md]\n"))
    repo.write("content/offer.md", post("offer"))
    repo.write("content/offer.dossier.yml", "points: []\n")
    repo.commit()
    assert repo.check("--base", "HEAD").pieces == {}
    repo.write("content/offer.md", post("offer", front="draft: true\n"))
    repo.git("rm", "content/offer.dossier.yml")
    repo.commit()
    repo.write("content/offer.md", post("offer"))
    assert "lost its dossier" in repo.check("--base", "HEAD").findings("exam-changed")[0]["message"]


@pytest.mark.parametrize(("setting", "state"), [("block", "not-passed"), ("advice", "sealed")])
def test_a_link_that_another_branch_broke_is_refused_if_its_rule_stops_a_piece(repo, key, setting, state):
    repo.configure(CONFIG + f'[rules]\nmissing-link = "{setting}"\n')
    repo.write("content/page.md", post("page"))
    repo.commit()
    assert on_a_branch(repo, key, "link", {"a.md": post("a", "Mira [esto](./page.md).")}) == 0
    repo.git("rm", "content/page.md")
    repo.commit()
    repo.git("merge", "link")
    assert states(repo) == {"a": state}
    repo.configure(CONFIG + '[rules]\nmissing-link = "block"\n')
    repo.commit()
    assert states(repo) == {"a": state}
