from datetime import UTC, datetime

from support.act import ActHub
from support.github_site import post
from support.namespace import loopback_only
from support.programs import need
from support.publishing import Site

WORKFLOW = "scheduled-posts.yml"


def approved_post(hub):
    """Sealed by the job that follows a push, and approved on Ana's own machine."""
    hub.repo.run("keygen", hub.folder / "ana")
    settings = '[publish]\nremote = "origin"\nsenders.telegram.apprise = "TELEGRAM_URL"\n'
    policy = hub.policy(settings, 'approvers = [{login = "ana", key = "keys/ana.pub"}]')
    piece = post("lamp", front=f"audit:\n  schedule: {{telegram: {datetime.now(UTC).isoformat()}}}\n")
    hub.push(policy | {"keys/ana.pub": (hub.folder / "ana/seal.pub").read_text(), "content/lamp.md": piece})
    assert hub.on_push().verdict == "pass"
    hub.repo.run("seals", "fetch")
    ticket = hub.repo.run("ticket", "lamp", "--to", "telegram", "--ok", "ok", "--key", hub.folder / "ana/seal.key")
    assert ticket.code == 0, ticket.err


def test_the_workflow_sends_once_and_the_approver_sees_it(tmp_path):
    need("act")
    with loopback_only(), ActHub(tmp_path) as hub, Site() as site:
        hub.secrets["TELEGRAM_URL"] = site.url.replace("http", "json", 1)
        approved_post(hub)
        for _ in range(2):
            job = hub.fire("schedule", {}, workflow=WORKFLOW)
            assert job.code == 0, job.log
        assert len(site.posts) == 1 and "Unplug it" in site.posts[0]
        assert "Sent, not confirmed" in hub.repo.run("agenda").out


def test_a_job_that_would_forget_what_it_sent_sends_nothing(hub):
    job = hub.fire("schedule", {}, workflow=WORKFLOW)
    assert job.verdict == "error" and "would forget" in job.summary
