import pytest

from support.github_site import post
from support.repository import Repository

BANNED = '[text]\nbanned = ["synergy"]\n'


def add(repo, path, text, message=None):
    repo.write(path, text)
    repo.commit(message or path)


def verdicts(repo, *flags):
    run = repo.run("replay", "--format", "json", *flags)
    assert run.code == 0, run.err
    return {commit["subject"]: commit["verdict"] for commit in run.json["commits"]}


def test_with_no_configuration_it_replays_what_the_generator_publishes(tmp_path):
    repo = Repository(tmp_path / "site")
    repo.write("web/hugo.toml", 'baseURL = "https://example.org"')
    add(repo, "web/content/a.md", post("bike"), "first")
    add(repo, "notes/b.md", "[insert quote]", "a note")
    add(repo, "web/content/b.md", post("bike").replace("title: ", "title: Again, "), "a copy")
    assert verdicts(repo) == {"a copy": "blocked", "first": "pass"}
    assert verdicts(repo, "--commits", "1") == {"a copy": "blocked"}
    assert verdicts(repo, "HEAD~1") == {"first": "pass"}
    assert verdicts(repo, "--include", "notes") == {"a note": "blocked"}
    assert repo.git("status", "--porcelain") == ""


def test_todays_policy_judges_old_commits_and_old_faults_are_inherited(repo):
    add(repo, "content/a.md", "Pure synergy.\n", "written")
    add(repo, "content/a.md", "Pure synergy.\n\nThanks.\n", "edited")
    repo.git("mv", "content/a.md", "content/b.md")
    repo.commit("renamed")
    repo.configure(f'require = ["audit"]\n{BANNED}')
    assert verdicts(repo) == {"renamed": "pass", "edited": "pass", "written": "blocked"}
    assert "`require` was ignored" in repo.run("replay").out


def test_each_cause_comes_with_a_setting_that_lets_its_commits_through(repo):
    repo.configure(f'{BANNED}[rules]\nplaceholder = "review"\n')
    add(repo, "content/news/one/index.md", "Pure synergy.")
    add(repo, "content/news/2020/two.md", "More synergy, and synergy.")
    add(repo, "content/[draft] notes/c.md", "[insert quote]")
    said = repo.run("replay").out
    assert "banned-word stopped 2 commits" in said
    assert '    paths = ["content/news"]\n    rules.banned-word = "advice"' in said
    assert "3 of 3 commits would have been stopped (blocked: 2, review: 1)." in said
    settings = [cause["setting"] for cause in repo.run("replay", "--format", "json").json["causes"]]
    repo.write("content-audit.toml", "\n".join([repo.read("content-audit.toml"), *settings]))
    assert set(verdicts(repo).values()) == {"pass"}
    add(repo, "content/elsewhere.md", "Only synergy here.", "elsewhere")
    assert verdicts(repo)["elsewhere"] == "blocked"


def test_a_merge_is_judged_as_its_pull_request(repo):
    repo.git("checkout", "-b", "work")
    add(repo, "content/a.md", "[insert quote]")
    add(repo, "content/a.md", "She said that it was late.")
    repo.git("checkout", "main")
    repo.git("merge", "--no-ff", "-m", "merged", "work")
    assert verdicts(repo) == {"merged": "pass"}


def test_an_unreadable_piece_has_no_setting_and_hides_no_other_commit(repo):
    add(repo, "content/a.md", "---\ntitle: [\n---\n", "broken \x1b[2J")
    repo.write("content/b.md", post("bike"))
    repo.git("add", "-A")
    repo.git("commit", "--allow-empty-message", "-m", "")
    assert verdicts(repo) == {"": "pass", "broken \x1b[2J": "error"}
    said = repo.run("replay").out
    assert ("No setting lowers this rule" in said, "\x1b" in said) == (True, False)


def test_the_cut_of_a_shallow_clone_is_not_taken_for_a_commit(repo, tmp_path):
    add(repo, "content/a.md", "[insert quote]", "old")
    add(repo, "content/b.md", post("bike"), "new")
    repo.git("clone", "--depth=2", repo.root.as_uri(), tmp_path / "clone")
    clone = Repository(tmp_path / "clone", git=False)
    assert verdicts(clone) == {"new": "pass"}
    assert "--unshallow" in clone.run("replay").out


@pytest.mark.parametrize(("git", "said"), [(False, "not in a git repository"), (True, "no commits yet")])
def test_with_no_history_it_says_so(tmp_path, git, said):
    run = Repository(tmp_path / "site", git=git).run("replay")
    assert (run.code, said in run.err) == (2, True)


def test_with_no_configuration_it_replays_what_init_would_include(tmp_path):
    repo = Repository(tmp_path / "site")
    repo.write("web/next.config.js", "export default {}\n")
    repo.write("web/essays/a.md", "It costs [insert price].\n")
    repo.write("admin/next.config.js", "export default {}\n")
    repo.commit()
    run = repo.run("replay")
    assert "(web/**)" in run.out
    assert "placeholder stopped 1 commit" in run.out
