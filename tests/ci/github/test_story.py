"""The real workflows and action.yml, under act."""

import pytest

from support import audits
from support.act import ActHub
from support.github_site import near_post, post
from support.model_server import ModelServer
from support.namespace import loopback_only
from support.programs import need

HUGO = {"hugo.toml": 'baseURL = "https://example.org/"\n', "layouts/_default/single.html": "{{ .Content }}"}


@pytest.fixture
def hub(tmp_path):
    need("act")
    need("hugo")
    with loopback_only(), ActHub(tmp_path) as hub:
        hub.push(hub.policy() | HUGO | {"content/bread.md": near_post("bread")})
        yield hub


def published(release):
    assert ("published bread/index.html" in release.log) == (release.code == 0), release.log
    return release.code == 0


def test_from_a_pull_request_to_a_release(hub):
    assert hub.on_push().verdict == "pass"
    assert "Cache save failed" not in hub.on_push().log

    pull = hub.open({"content/again.md": post("bread", title="A new title")})
    duplicate = hub.on_pull(pull)
    assert duplicate.verdict == "blocked"
    assert "::error file=content/again.md" in duplicate.log
    assert "content/bread.md" in duplicate.summary
    assert duplicate.informe["verdict"] == "blocked"
    assert f"/artifacts/content-audit-informe-pr-{pull})" in hub.own_comment(pull)

    hub.update(pull, {"content/again.md": None, "content/bike.md": near_post("bike")})
    assert hub.on_pull(pull).verdict == "review"
    approved = hub.on_comment(hub.comment(pull, "editor", hub.offered(pull)))
    assert (approved.event, approved.verdict) == ("pull_request", "pass")
    assert approved.pieces["content/bike.md"]["approvals"][0]["approver"] == "editor"
    assert hub.repo.run("verify", approved.folder).code == 0

    hub.update(pull, {"content/bike.md": near_post("bike", "\nWipe it dry.\n")})
    assert hub.repo.run("verify", approved.folder).code == 1
    assert hub.on_pull(pull).verdict == "review"
    assert "the piece changed afterwards" in hub.own_comment(pull)
    assert hub.on_comment(hub.comment(pull, "editor", hub.offered(pull))).verdict == "pass"
    hub.squash(pull)

    fork = hub.open({"content/kite.md": post("kite")}, fork=True)
    unsigned = hub.on_pull(fork)
    assert unsigned.verdict == "pass"
    assert "Unsigned" in (unsigned.folder / "informe.md").read_text()
    assert not (unsigned.folder / "informe.dsse.json").exists()
    hub.squash(fork)
    merged = hub.on_push()
    assert merged.verdict == "pass"
    assert merged.pieces.keys() == {"content/kite.md"}
    hub.api.artifacts.clear()
    hub.push({"content/lamp.md": post("lamp", front="draft: true\n")})
    assert published(hub.release())
    leaky = hub.release(build='hugo --quiet --buildDrafts --destination "$SITE"')
    assert not published(leaky)
    assert "content/lamp.md, which is a draft" in leaky.log

    hub.push({"content/soap.md": post("soap", "\nPure synergy, and a tpyo.\n")})
    hub.push({"content/soap.md": post("soap", "\nPure synergy, and a typo.\n")})
    assert hub.on_push().verdict == "blocked"
    hub.push({"content/kite.md": post("kite", "\nAdded after the seal.\n")})
    refused = hub.release()
    assert not published(refused)
    assert "content/soap.md: its seal says `blocked`" in refused.log
    assert "content/kite.md: it changed after its last seal" in refused.log


def test_the_strict_set_up_audits_a_fork_once_a_maintainer_allows_it(hub):
    hub.workflow = "strict.yml"
    with ModelServer(audits.auditor()) as model:
        hub.push(hub.policy(f'[audit]\ngenerator = "scripted"\n{model.config()}'))
        pull = hub.open({audits.PATH: audits.piece()}, fork=True)
        waiting = hub.on_pull(pull, semantic=True)
        assert (waiting.verdict, hub.status(pull), model.requests) == ("review", "pending", [])
        assert "[semantic,bedrock] --torch-backend cpu" in waiting.log
        allowed = hub.on_comment(hub.comment(pull, "owner", hub.offered(pull, "allow")))
    assert (allowed.verdict, hub.status(pull), len(model.requests)) == ("pass", "success", 1)
    assert hub.repo.run("verify", allowed.folder).code == 0


def test_a_matrix_splits_the_archive_and_seals_one_informe(hub):
    hub.push({f"content/{topic}.md": post(topic) for topic in ("bike", "kite", "soap", "lamp")})
    job = hub.fire("workflow_dispatch", {}, workflow="archive.yml")
    assert job.code == 0, job.log
    assert len(job.artifacts) == 5
    assert "5 pieces" in hub.repo.run("verify", job.artifacts["content-audit-informe"]).out
    hub.repo.run("seals", "fetch")
    assert hub.repo.run("verify", "--all").code == 0
