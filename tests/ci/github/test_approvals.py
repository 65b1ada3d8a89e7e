import pytest

from support import audits
from support.github_site import near_post


@pytest.fixture
def pull(hub):
    number = hub.open({"content/bike.md": near_post("bike")})
    assert hub.on_pull(number).verdict == "review"
    return number


def test_the_informe_records_who_approved_and_why(hub, pull):
    comment = hub.comment(pull, "editor", f"Read both.\r\n\r\n{hub.offered(pull)} Another topic altogether\r\n")
    job = hub.on_comment(comment)
    (approval,) = job.pieces["content/bike.md"]["approvals"]
    assert job.verdict == "pass"
    assert (approval["approver"], approval["through"]) == ("editor", "comment")
    assert approval["reason"] == "Another topic altogether"

    hub.api.comments.remove(comment)
    assert hub.on_comment(comment).verdict == "review"


def test_what_does_not_count_as_an_approval(hub, pull):
    line = hub.offered(pull)
    for shown in (f"> {line}", f"Is this it?\n```\n{line}\n```", f"Hello\n<!--\n{line}\n-->", f"Not yet: {line}"):
        hub.comment(pull, "owner", shown)
    hub.comment(pull, "reader", line)
    hub.comment(pull, "stranger", line)
    hub.comment(pull, "writer", line[:-3])
    hub.comment(pull, "writer", line[:-16] + "0" * 16)
    hub.api.edit_comment(hub.comment(pull, "editor", "Thanks"), line)
    assert hub.on_pull(pull).verdict == "review"
    said = hub.own_comment(pull)
    assert "`reader` does not count: they are not an approver" in said
    assert "`writer` does not count: the line is incomplete" in said
    assert "`editor` does not count: the comment was edited" in said
    assert "`owner`" not in said


def test_a_stranger_starts_no_run(hub, pull):
    job = hub.on_comment(hub.comment(pull, "stranger", hub.offered(pull)))
    assert (job.event, job.verdict) == ("issue_comment", "")


def test_once_the_base_lists_approvers_only_they_count(hub, pull):
    hub.push(hub.policy(top='approvers = [{ login = "Reader" }]'))
    hub.update(pull, {"keys/note.txt": "a later push"})
    hub.on_pull(pull)
    assert hub.on_comment(hub.comment(pull, "owner", hub.offered(pull))).verdict == "review"
    assert hub.on_comment(hub.comment(pull, "reader", hub.offered(pull))).verdict == "pass"


def test_an_approval_never_clears_a_block(hub):
    pull = hub.open({"content/bike.md": near_post("bike", "\nPure synergy.\n")})
    piece = hub.on_pull(pull).pieces["content/bike.md"]
    every_id = ",".join(finding["id"] for finding in piece["findings"])
    job = hub.on_comment(hub.comment(pull, "owner", f"/content-audit approve {piece['digest']} {every_id}"))
    assert (job.event, job.verdict) == ("pull_request", "blocked")


def test_a_permission_that_cannot_be_read_approves_nothing(hub, pull):
    hub.comment(pull, "editor", hub.offered(pull))
    hub.api.refuse("/permission", 403)
    assert hub.on_pull(pull).verdict == "review"
    assert "list them under `approvers`" in hub.own_comment(pull)


def test_the_recheck_waits_for_a_run_that_is_still_going(hub, pull):
    (run,) = hub.api.runs.values()
    run["status"] = "in_progress"
    assert hub.on_comment(hub.comment(pull, "editor", hub.offered(pull))).verdict == "pass"


def test_a_run_too_old_to_repeat_asks_for_a_push(hub, pull):
    hub.api.refuse("rerun", 403, message="Unable to retry this workflow run because it was created over a month ago")
    job = hub.on_comment(hub.comment(pull, "editor", hub.offered(pull)))
    assert job.verdict == "error"
    assert "Push a commit" in job.log


def test_the_model_is_asked_once_from_the_first_push_to_the_release(hub, model):
    model.steps = [audits.auditor(sin_promesas_de_resultado=audits.false())]
    pull = hub.open({audits.PATH: audits.piece()})
    assert hub.on_pull(pull).verdict == "review"
    assert hub.on_comment(hub.comment(pull, "editor", hub.offered(pull))).verdict == "pass"
    hub.update(pull, {"theme.css": "a {}"})
    hub.cache_of(f"refs/pull/{pull}/merge").rename(hub.folder / "evicted")
    assert hub.on_pull(pull).verdict == "pass"
    hub.squash(pull)
    assert (hub.on_push().verdict, hub.release().verdict, len(model.requests)) == ("pass", "pass", 1)


def test_a_forks_approval_holds_after_the_merge(hub):
    hub.on_push()
    pull = hub.open({"content/bike.md": near_post("bike")}, fork=True)
    line = next(line for line in hub.on_pull(pull).summary.splitlines() if line.startswith("/content-audit"))
    assert hub.on_comment(hub.comment(pull, "editor", line)).verdict == "pass"
    hub.squash(pull)
    job = hub.on_push()
    # The older piece, which it resembles, is not put under review in its turn.
    assert (job.verdict, list(job.pieces)) == ("pass", ["content/bike.md"])
    assert job.pieces["content/bike.md"]["approvals"][0]["approver"] == "editor"
    assert hub.release().verdict == "pass"


def test_a_fork_cannot_approve_itself_even_if_it_is_merged(hub):
    hub.on_push()
    pull = hub.open({"content/bike.md": near_post("bike")}, fork=True)
    assert hub.repo.run("approve", "content/bike.md").code == 0
    hub.update(pull, {})
    assert hub.on_pull(pull).verdict == "review"
    hub.squash(pull)
    assert hub.on_push().verdict == "review"


def test_a_comment_whose_time_moved_with_no_edit_counts_if_github_says_so(hub):
    pull = hub.open({"content/bike.md": near_post("bike")})
    assert hub.on_pull(pull).verdict == "review"
    hub.comment(pull, "editor", hub.offered(pull)).update(updated_at=hub.api.now())
    hub.api.refuse("graphql", 403)
    assert hub.on_pull(pull).verdict == "review"
    hub.api.failures.clear()
    assert hub.on_pull(pull).verdict == "pass"
