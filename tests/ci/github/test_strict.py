import pytest

from support import audits
from support.github_site import near_post, post
from support.model_server import ModelServer


def test_the_status_follows_the_verdict_and_an_approval_needs_no_push(strict):
    strict.on_push()
    pull = strict.open({"content/bike.md": near_post("bike", "\nWe utilize oil.\n")}, fork=True)
    assert (strict.on_pull(pull).verdict, strict.status(pull)) == ("blocked", "failure")
    assert len(strict.api.review_comments) == 1
    strict.update(pull, {"content/bike.md": near_post("bike")})
    assert (strict.on_pull(pull).verdict, strict.status(pull)) == ("review", "failure")
    strict.on_comment(strict.comment(pull, "editor", strict.offered(pull)))
    assert strict.status(pull) == "success"
    assert {status["context"] for status in strict.api.statuses} == {"content-audit"}
    strict.squash(pull)
    assert (strict.on_push().pieces, strict.release().verdict) == ({}, "pass")


@pytest.mark.parametrize("workflow", ["pull-request.yml", "strict.yml"])
def test_report_only_fails_no_job_and_releases_nothing(hub, workflow):
    hub.workflow = workflow
    bad = {"content/bike.md": post("bike", "\nPure synergy.\n")}
    assert hub.on_pull(hub.open(bad | hub.policy(top="enforce = false"))).verdict == "blocked"
    hub.push(hub.policy(top="enforce = false"))
    pull = hub.open(bad)
    job = hub.on_pull(pull)
    assert (job.code, job.outputs["verdict"], job.informe["verdict"]) == (0, "blocked", "blocked")
    assert "only reports" in hub.own_comment(pull)
    assert workflow != "strict.yml" or hub.status(pull) == "success"
    hub.squash(pull)
    assert (hub.on_push().code, hub.release().verdict) == (0, "blocked")


def test_a_forks_spend_is_allowed_by_a_maintainer_for_one_commit(strict, model):
    pull = strict.open({audits.PATH: audits.piece()}, fork=True)
    strict.on_pull(pull)
    assert "content-audit: review" in strict.own_comment(pull)
    line = strict.offered(pull, "allow")
    strict.comment(pull, "reader", line)
    strict.api.edit_comment(strict.comment(pull, "owner", "Welcome"), line)
    strict.on_pull(pull)
    assert (strict.status(pull), model.requests) == ("pending", [])
    strict.comment(pull, "owner", line)
    strict.update(pull, {audits.PATH: audits.piece(audits.BODY + "\n\nAnd more.")})
    strict.on_pull(pull)
    assert (strict.status(pull), model.requests) == ("pending", [])


def test_a_pull_request_to_another_branch_gets_no_status_and_no_seal(strict):
    strict.push({"content-audit.toml": "", "notes.txt": "a branch with no rules"}, "lax")
    pull = strict.open({"content/bike.md": post("bike", "\nPure synergy.\n")}, base="lax")
    jobs = [
        strict.on_pull(pull),
        strict.on_comment(strict.comment(pull, "writer", "/content-audit approve")),
        strict.fire("pull_request_target", {"pull_request": strict.api.pulls[pull]}),
    ]
    assert [(job.verdict, job.artifacts) for job in jobs] == [("", {})] * 3
    assert strict.api.statuses == []


def test_a_policy_that_a_pull_request_brings_gets_no_key_and_no_model(empty_hub):
    hub = empty_hub
    hub.workflow = "strict.yml"
    hub.push({"README.md": "A site."})
    with ModelServer(audits.auditor()) as theirs:
        policy = hub.policy(f'[audit]\ngenerator = "scripted"\n{theirs.config()}')
        job = hub.on_pull(hub.open(policy | {audits.PATH: audits.piece()}))
    assert theirs.requests == []
    assert not (job.folder / "informe.dsse.json").exists()


def test_an_error_replaces_an_earlier_green(strict):
    pull = strict.open({"content/bike.md": post("bike")})
    strict.on_pull(pull)
    strict.secrets["CONTENT_AUDIT_KEY"] = "not a key"
    assert strict.status(pull) == "success"
    assert (strict.on_pull(pull).verdict, strict.status(pull)) == ("error", "error")


def test_a_status_that_cannot_be_set_fails_the_job(strict):
    strict.api.refuse("statuses", 403)
    job = strict.on_pull(strict.open({"content/bike.md": post("bike")}))
    assert job.code == 2
    assert "permissions" in job.log


def test_a_merge_group_gets_its_status(strict):
    pulls = [strict.open({f"content/{name}.md": post("bike", title=name)}) for name in ("one", "two")]
    job = strict.on_queue(*pulls)
    last = strict.api.statuses[-1]
    assert (last["sha"], last["state"]) == (job.payload["workflow_run"]["head_sha"], "failure")


def test_an_approval_after_the_merge_says_that_the_release_needs_starting(strict):
    strict.on_push()
    strict.squash(pull := strict.open({"content/bike.md": near_post("bike")}))
    assert strict.on_push().verdict == "review"
    assert strict.on_comment(strict.comment(pull, "editor", strict.offered(pull))).verdict == "pass"
    assert "Run workflow" in strict.own_comment(pull)


def test_our_own_comment_starts_nothing_when_a_persons_token_wrote_it(strict):
    pull = strict.open({"content/bike.md": near_post("bike")})
    strict.on_pull(pull)
    assert strict.on_comment(strict.comment(pull, "owner", strict.own_comment(pull))).verdict == ""


def test_no_annotation_marks_a_line_of_the_default_branch(strict):
    job = strict.on_pull(strict.open({"content/bread.md": near_post("bread", "\nPure synergy.\n")}))
    assert (job.verdict, "synergy" in job.log, "file=" in job.log) == ("blocked", True, False)
