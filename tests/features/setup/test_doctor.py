import json

import pytest

from support.github_api import REPOSITORY, GitHubApi
from support.github_site import post
from support.repository import Repository

ACTION = "workshop/content-audit@" + "a" * 40
CONFIG = "content-audit.toml"
GATE = ".github/workflows/content-audit.yml"
RELEASE = ".github/workflows/content-audit-release.yml"
TRIGGER = ".github/workflows/content-audit-trigger.yml"
OWNERS = "/.github/ @owner\n*.toml @owner\n.content-audit/ @workshop/editors\n"


def set_up(folder, *flags):
    site = Repository(folder / "site")
    site.write("hugo.toml", "")
    site.write("content/bike.md", post("bike"))
    site.write(".github/CODEOWNERS", OWNERS)
    site.run("init", "--action", ACTION, *flags)
    return site


def said(site, status, *flags):
    run = site.run("doctor", "--format", "json", *flags)
    assert run.code == any(check["status"] == "failed" for check in run.json["checks"])
    return [check["message"] for check in run.json["checks"] if check["status"] == status]


@pytest.mark.parametrize("flags", [(), ("--strict",)])
def test_a_finished_set_up_lacks_only_a_model(tmp_path, home, flags):
    site = set_up(tmp_path, *flags)
    site.commit()
    assert len(said(site, "warning")) == 3
    site.run("adopt", "--key", next(home.rglob("seal.key")))
    site.write(".git/hooks/pre-commit", "#!/bin/sh\n# Made by pre-commit\n")
    (site.root / ".git/hooks/pre-commit").chmod(0o755)
    assert said(site, "failed") == []
    assert [message.partition(":")[0] for message in said(site, "warning")] == ["no model audits"]


@pytest.mark.parametrize(
    ("flags", "file", "old", "new", "status", "expected"),
    [
        ((), CONFIG, "[text]", "[txet]", "failed", "content-audit.toml:8"),
        ((), CONFIG, "content/**", "content/posts/**", "failed", "matches none"),
        ((), CONFIG, 'include = ["content/**"]', 'include = ["*.md", "content/b*"]', "failed", "out: content/kite.md"),
        ((), CONFIG, "include", 'require = ["audit"]\ninclude', "failed", "every piece is stopped"),
        ((), CONFIG, "seal.pub", "lost.pub", "failed", "which is not there"),
        ((), CONFIG, "denylist = []", "semantic = true", "failed", "needs its extra"),
        ((), CONFIG, "denylist = []", 'also = ["drafts"]', "warning", "drafts"),
        ((), CONFIG, "[text]", '[models]\nm = {provider = "openai", model = "m"}\n[text]', "warning", "OPENAI_API_KEY"),
        ((), GATE, ACTION, "OWNER/content-audit@REF", "failed", "placeholder"),
        ((), GATE, "a" * 40, "v1", "warning", "can be moved"),
        ((), GATE, "  pull_request:\n", "  pull_request:\n    paths: [content/**]\n", "failed", "a filter"),
        ((), GATE, "synchronize, ", "", "failed", "some pushes unchecked"),
        ((), GATE, "!= 'issue_comment'", "== 'push'", "failed", "skipped as passed"),
        ((), GATE, "    timeout-minutes: 60", "    needs: build", "failed", "skipped as passed"),
        ((), GATE, "    timeout-minutes: 60", "    continue-on-error: true", "failed", "hides the verdict"),
        ((), GATE, "contents: write", "contents: read", "failed", "lacks `contents: write`"),
        ((), GATE, "branches: [main]", "branches: [master]", "warning", "no seal is kept"),
        ((), GATE, "key: ", "comment: ", "warning", "nothing is sealed"),
        ((), GATE, "jobs:", "jobs: [", "failed", "content-audit.yml:"),
        ((), RELEASE, "    needs: verify\n", "", "failed", "nothing waits"),
        ((), RELEASE, "    needs: verify\n", "    needs: verify\n    if: always()\n", "failed", "after a refusal"),
        ((), RELEASE, "command: release", "command: models", "warning", "no workflow verifies a release"),
        ((), ".github/CODEOWNERS", "editors\n", "editors\n/.github/workflows/*\n", "warning", "change to .github/work"),
        (("--strict",), GATE, "    environment: content-audit\n", "", "failed", "any branch can read the keys"),
        (
            ("--strict",),
            GATE,
            "fetch-depth: 0",
            "ref: ${{ github.event.workflow_run.head_sha }}",
            "failed",
            "checks out",
        ),
        (("--strict",), TRIGGER, "name: content-audit trigger", "name: content-audit 2", "failed", "no pull request"),
    ],
)
def test_it_names_the_hole(tmp_path, flags, file, old, new, status, expected):
    site = set_up(tmp_path, *flags)
    site.write("content/kite.md", post("kite"))
    assert old in site.read(file)
    site.write(file, site.read(file).replace(old, new))
    assert expected in "\n".join(said(site, status))


@pytest.mark.parametrize(("file", "warned"), [("hugo.toml", False), ("_config.yml", True)])
def test_a_draft_is_a_hole_where_the_generator_publishes_it(repo, file, warned):
    repo.write(file, "")
    repo.write("content/kite.md", post("kite", front="draft: true\n"))
    repo.write("content/bike.md", post("bike", "Mind the draft."))
    repo.commit()
    assert any(message.endswith("all the same: content/kite.md") for message in said(repo, "warning")) == warned


def test_it_says_what_it_knows_of_a_site_in_a_subfolder(repo):
    repo.write("web/hugo.toml", 'baseURL = "https://shed.org/notes/"')
    repo.write("web/content/v1/kite.md", "[a](/api/a/) [b](/api/b/) [c](/api/c/)")
    repo.write("web/content/v2/kite.md", post("kite"))
    repo.write("web/content/bike.md", post("bike"))
    repo.write("content-audit.toml", 'include = ["web/content/v*/**"]')
    repo.commit()
    assert said(repo, "failed") == ["Hugo publishes what `include` leaves out: web/content/bike.md"]
    assert {
        "Hugo serves web/content/v2/kite.md at /notes/v2/kite/",
        "versions are not compared with one another: v1, v2",
        "links to these are left to another server: /api/",
    } <= set(said(repo, "ok"))


def test_it_names_settings_that_do_not_parse(repo):
    repo.write("hugo.toml", "title = 'A'\nbaseURL = ")
    repo.write("content/kite.md", post("kite"))
    repo.commit()
    assert any(message.startswith("no address is known: hugo.toml:2") for message in said(repo, "warning"))


def test_a_committed_private_key_fails(tmp_path, home):
    site = set_up(tmp_path)
    site.git("add", site.write("copia año.txt", next(home.rglob("seal.key")).read_text()))
    run = site.run("doctor")
    assert run.code == 1
    assert "git tracks the private key copia año.txt" in run.out


def test_it_asks_github_for_the_rules_and_the_secrets(tmp_path, monkeypatch):
    site = set_up(tmp_path, "--strict")
    with GitHubApi(tmp_path) as api:
        for name, value in {"GITHUB_API_URL": api.url, "GITHUB_REPOSITORY": REPOSITORY}.items():
            monkeypatch.setenv(name, value)
        assert "401" in said(site, "failed", "--github")[0]
        monkeypatch.setenv("GH_TOKEN", api.token({}))
        api.settings = {
            "": {"full_name": REPOSITORY, "default_branch": "main"},
            "/rules/branches/main": [],
            "/branches/main": {"protection": {"enabled": False}},
            "/actions/secrets": {"secrets": [{"name": "CONTENT_AUDIT_KEY"}]},
            "/environments/content-audit": {"deployment_branch_policy": None},
        }
        not_required, shared = said(site, "failed", "--github")
        assert "a red pull request can be merged" in not_required
        assert "repository secret" in shared
        api.settings["/rules/branches/main"] = json.loads(site.read(".github/content-audit-ruleset.json"))["rules"]
        api.settings["/actions/secrets"] = {"secrets": []}
        assert said(site, "failed", "--github") == ["any branch can use the environment `content-audit`"]
        api.settings["/environments/content-audit"] = {"deployment_branch_policy": {"custom_branch_policies": True}}
        assert said(site, "failed", "--github") == []


def test_init_with_scheduled_posts_and_what_the_job_still_lacks(tmp_path):
    site = set_up(tmp_path, "--with", "scheduled-posts")
    job = ".github/workflows/content-audit-scheduled-posts.yml"

    def of_the_job(status):
        return [message.partition(": ")[2] for message in said(site, status) if message.startswith(job)]

    assert of_the_job("failed") == ["no approver has a key, so no ok counts in this job", "there is no sender"]
    site.run("keygen", tmp_path / "ana")
    site.write("keys/ana.pub", (tmp_path / "ana/seal.pub").read_text())
    config = 'approvers = [{login = "ana", key = "keys/ana.pub"}]\n' + site.read(CONFIG).replace("# senders", "senders")
    site.write(CONFIG, config)
    assert of_the_job("ok") == ["sends the approved posts at their time"] and of_the_job("warning") == []
    site.write(CONFIG, config.replace("TELEGRAM_URL", "OTHER").replace("remote =", "#").replace("late_minutes", "#"))
    assert of_the_job("failed") == ["this job would forget what it sent", "the step is not given OTHER"]
    assert "30 minutes late" in of_the_job("warning")[0]
    assert 'remote = "origin"' in site.run("init", "--action", ACTION, "--with", "scheduled-posts").out


def test_senders_that_cannot_start_and_a_time_with_no_sender(repo, monkeypatch):
    monkeypatch.setenv("BAD_URL", "nonsense://s3cret")
    repo.configure(
        '[publish.senders]\nblog = ["touch", "sent"]\nx = ["./lost.sh"]\n'
        'vk = {apprise = "UNSET_URL"}\nbluesky = {apprise = "BAD_URL"}\n'
    )
    times = "{mastodon: 2999-01-05 09:00, telegram: 2001-01-05 09:00, blog: 2999-01-05 09:00}"
    repo.write("content/a.md", f"---\naudit:\n  schedule: {times}\n---\nSoon.\n")
    warnings = "\n".join(said(repo, "warning"))
    assert all(cause in warnings for cause in ("./lost.sh", "UNSET_URL", "BAD_URL", "`mastodon` has no sender"))
    assert "telegram" not in warnings and "s3cret" not in warnings and not (repo.root / "sent").exists()
    assert "these senders can start, and nothing was sent: blog" in said(repo, "ok")
