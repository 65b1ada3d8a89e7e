import json

import pytest

from content_audit.engine.run import Options, check
from content_audit.engine.workspace import Workspace
from support.keys import key_pair
from support.posts import BANNED, post
from support.repository import Repository

APPROVERS = 'approvers = [{login = "editor", key = "keys/editor.pub"}]\n'


def raise_a_review(repo, config=""):
    repo.configure(config + BANNED)
    repo.write("content/a.md", post("a", front="audit: {posts: {x: Corto}}\n"))
    repo.commit()
    repo.git("switch", "-c", "change")
    repo.write("content/a.md", post("a"))
    assert repo.check("--base", "main").code == 3


def approve(repo, *flags):
    return repo.run("approve", "content/a.md", "--base", "main", *flags)


def test_an_approval_clears_the_review_is_recorded_and_any_edit_withdraws_it(repo):
    key = key_pair(repo, "editor")
    raise_a_review(repo, APPROVERS)
    assert approve(repo, "--key", key.private, "--reason", "Ya no usamos X").code == 0
    repo.commit()
    run = repo.check("--base", "main", "--head", "change")
    (approval,) = run.pieces["content/a.md"]["approvals"]
    assert (run.code, approval["approver"], approval["reason"]) == (0, "editor", "Ya no usamos X")
    assert run.findings("exam-changed")[0]["approved_by"] == "editor"
    repo.write("content/a.md", post("a", "Otra."))
    assert repo.check("--base", "main").code == 3


def test_a_solo_author_needs_no_key_but_a_fork_cannot_approve_itself(repo):
    raise_a_review(repo)
    assert (approve(repo).code, repo.check("--base", "main").code) == (0, 0)
    workspace = Workspace.open(repo.root, base="main")
    assert check(workspace, ["content/a.md"], Options(from_writer=False)).result.verdict == "review"


def test_approvers_come_from_the_base(repo):
    key_pair(repo, "editor")
    raise_a_review(repo, APPROVERS)
    own = key_pair(repo, "own")
    repo.write("keys/editor.pub", own.public.read_bytes())
    assert approve(repo, "--key", own.private).code == 2
    repo.run("check", "--base", "main", "--out", "../out")
    assert repo.run("approve", "content/a.md", "--informe", "../out", "--key", own.private).code == 0
    assert repo.check("--base", "main").code == 3


def test_a_tampered_approval_clears_nothing(repo):
    raise_a_review(repo)
    approve(repo)
    (file,) = (repo.root / ".content-audit/approvals").iterdir()
    file.write_text(json.dumps(json.loads(file.read_text()) | {"signatures": [{"sig": "AAAA"}]}))
    assert repo.check("--base", "main").code == 3


@pytest.mark.parametrize(("config", "extra", "code"), [("", "Pura sinergia.", 1), ('require = ["facts"]\n', "", 3)])
def test_no_approval_clears_a_block_or_a_required_gate(repo, config, extra, code):
    repo.configure(config + BANNED)
    repo.write("content/a.md", post("a", extra))
    run = repo.check()
    assert repo.run("approve", "content/a.md").code == 2
    assert repo.run("approve", "content/a.md", "--finding", run.findings()[0]["id"]).code == 2
    assert run.code == repo.check().code == code


def test_an_approvers_key_signs_no_informe(repo):
    key = key_pair(repo, "editor")
    repo.write("content/a.md", post("a"))
    assert repo.run("check", "--out", "../out", "--key", key.private).code == 0
    repo.configure(APPROVERS)
    assert repo.run("verify", "../out", "--trust", key.public, "--seal-only").code == 1
    run = repo.run("check", "--out", "../out", "--key", key.private)
    assert (run.code, "signs no informe" in run.err) == (2, True)


def test_an_agent_may_not_approve(repo, monkeypatch):
    raise_a_review(repo)
    monkeypatch.setenv("CLAUDECODE", "1")
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "test")
    assert (approve(repo).code, repo.check("--base", "main").code) == (2, 3)


WAIVED = "audit: {waive: {sin_relleno: Es una serie}}\n"


def test_an_approval_counts_outside_git(tmp_path):
    site = Repository(tmp_path / "plain", git=False)
    site.configure("")
    site.write("content/a.md", post("a", front=WAIVED))
    assert [site.run(*words).code for words in (["check"], ["approve", "content/a.md"], ["check"])] == [3, 0, 0]


def test_an_approval_that_git_ignores_says_so(repo):
    repo.write(".gitignore", ".content-audit/\n")
    assert "git add --force" in repo.run("approve", repo.write("content/a.md", post("a", front=WAIVED))).out


@pytest.mark.parametrize("front", ["", "draft: true\n"])
def test_points_that_nobody_judged_are_a_review_that_nobody_can_approve(repo, front):
    path = repo.write("content/a.md", post("a", front=front))
    assert [repo.run(command, path).code for command in ("audit", "approve", "audit", "check")] == [3, 2, 3, 0]
