import subprocess

import pytest

from content_audit.release.shared_log import SharedLog
from support.publishing import PATH, TEXT
from support.repository import Repository

NINE = "2031-03-04 09:00"
SHARED = 'remote = "origin"\n[seal]\ntrusted = ["keys/seal.pub"]\n'
APPROVERS = 'approvers = [{login = "ana", key = "keys/ana.pub"}]\n'


@pytest.fixture
def runner(desk, site, clock, tmp_path, monkeypatch):
    """Ana approves on her machine. Each call is a job on a new machine, with nothing but a clone."""
    repo, origin = desk.repo, tmp_path / "origin.git"
    for name in ("seal", "ana"):
        repo.run("keygen", tmp_path / name)
        repo.write(f"keys/{name}.pub", (tmp_path / name / "seal.pub").read_bytes())
    subprocess.run(["git", "init", "-q", "--bare", "-b", "main", origin], check=True)
    repo.git("remote", "add", "origin", origin)
    desk.send_with(site.command, SHARED, before=APPROVERS)
    with monkeypatch.context() as sealing:
        sealing.setenv("CONTENT_AUDIT_KEY", (tmp_path / "seal/seal.key").read_text())
        desk.schedule({"telegram": NINE})
    repo.commit()
    repo.git("push", "-q", "origin", "main")
    assert repo.run("seals", "keep", "--push").code == 0
    assert desk.ticket("--ok", "ok", "--key", tmp_path / "ana/seal.key").code == 0
    jobs = iter(range(100))

    def job(*arguments):
        folder = tmp_path / f"job-{next(jobs)}"
        subprocess.run(["git", "clone", "-q", origin, folder / "site"], check=True)
        with monkeypatch.context() as machine:
            machine.setenv("CONTENT_AUDIT_STATE", str(folder / "state"))
            return Repository(folder / "site", git=False).run(*arguments or ("publish", "--due"))

    clock(NINE)
    return job


def test_what_one_job_sent_the_next_one_and_the_approver_know(runner, desk, site):
    assert [runner().code, runner().code] == [0, 0]
    assert desk.due().code == 0 and site.posts == [TEXT] and desk.state() == "unconfirmed"


def test_a_withdrawal_reaches_the_job(runner, desk, site):
    desk.repo.run("ticket", PATH, "--withdraw")
    assert runner().code == 3 and site.posts == []


def test_of_two_machines_that_race_one_sends(runner, desk, site, monkeypatch):
    push = SharedLog.push

    def after_the_other_machine(self, files):
        monkeypatch.setattr(SharedLog, "push", push)
        assert runner().code == 0
        return push(self, files)

    monkeypatch.setattr(SharedLog, "push", after_the_other_machine)
    assert desk.due().code == 0 and site.posts == [TEXT]


def test_nor_do_both_send_when_one_has_the_piece_under_a_new_name(runner, desk, site, monkeypatch, tmp_path):
    desk.repo.git("mv", PATH, new := "content/lamp.md")
    with monkeypatch.context() as sealing:
        sealing.setenv("CONTENT_AUDIT_KEY", (tmp_path / "seal/seal.key").read_text())
        desk.seal(desk.repo.read(new), new)
    assert desk.ticket("--ok", "ok", "--key", tmp_path / "ana/seal.key", path=new).code == 0
    test_of_two_machines_that_race_one_sends(runner, desk, site, monkeypatch)


def test_nothing_is_sent_that_could_not_be_recorded(runner, desk, site, tmp_path):
    hook = tmp_path / "origin.git/hooks/pre-receive"
    hook.write_text("#!/bin/sh\nexit 1\n")
    hook.chmod(0o755)
    run = runner()
    assert run.code == 2 and "cannot be reached" in run.out and site.posts == []
    hook.unlink()
    assert runner().code == 0 and site.posts == [TEXT]


def test_a_branch_that_was_wound_back_stops_a_machine_that_knew_more(runner, desk, site):
    branch = "content-audit-publishing"
    before = desk.repo.git("rev-parse", f"origin/{branch}")
    desk.due()
    desk.repo.git("push", "-q", "--force", "origin", f"{before}:refs/heads/{branch}")
    assert "lacks lines" in desk.due().err and site.posts == [TEXT]


def test_sharing_keeps_what_this_machine_had_sent(desk, tmp_path):
    desk.ticket("--ok", "ok")
    desk.publish()
    subprocess.run(["git", "init", "-q", "--bare", tmp_path / "origin.git"], check=True)
    desk.repo.git("remote", "add", "origin", tmp_path / "origin.git")
    desk.configure('remote = "origin"\n')
    assert desk.objections("--ok", "ok") == ["already-sent"]
    assert '"sent"' in desk.repo.git("show", "origin/content-audit-publishing:v1/decisions.jsonl")


def test_the_log_is_never_pushed_to_the_site_s_own_branch(desk):
    desk.repo.git("remote", "add", "origin", desk.repo.root)
    desk.configure('remote = "origin"\nbranch = "main"\n')
    assert "holds the site itself" in desk.ticket().err
