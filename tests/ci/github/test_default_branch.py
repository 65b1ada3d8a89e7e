import json
import re

from support import audits
from support.github_site import near_post, post
from support.model_server import Answer
from support.repository import PROJECT

DEBT = "\nPure synergy, and a {}.\n"


def merge(hub, files, **options):
    pull = hub.open(files, **options)
    assert hub.on_pull(pull).verdict == "pass"
    hub.squash(pull)
    return pull


def adopted_archive(hub):
    hub.push({"content/old.md": post("soap", DEBT.format("tpyo"))})
    hub.push(hub.policy())
    assert hub.repo.run("adopt", "--key", hub.folder / "keys/seal.key", "--push").code == 0


def test_an_archive_older_than_the_gate_is_left_to_adopt(empty_hub):
    empty_hub.push({"content/old.md": post("soap")})
    empty_hub.push(empty_hub.policy() | {"content/bike.md": post("bike")})
    assert list(empty_hub.on_push().pieces) == ["content/bike.md"]
    release = empty_hub.release()
    assert release.verdict == "blocked"
    assert "content/old.md" in release.summary


def test_a_release_since_a_tag_looks_only_at_what_changed(empty_hub):
    empty_hub.push({"content/old.md": post("soap")} | empty_hub.policy())
    empty_hub.api.git("tag", "v1", "main")
    empty_hub.push({"theme.css": "a {}"})
    assert empty_hub.release(since="v1").verdict == "pass"
    empty_hub.push({"content/bike.md": post("bike")})
    assert empty_hub.release(since="v1").verdict == "blocked"
    assert empty_hub.release(since="v9").verdict == "error"


def test_a_typo_fix_and_a_rename_keep_an_adopted_pieces_debt(empty_hub):
    hub = empty_hub
    adopted_archive(hub)
    hub.push({"content/old.md": post("soap", DEBT.format("typo"))})
    hub.push({"content/old.md": None, "content/soap.md": post("soap", DEBT.format("typo"))})
    hub.on_push()
    assert hub.release().verdict == "pass"
    merge(hub, {"content/soap.md": post("soap", DEBT.format("joke"))}, fork=True)
    assert (hub.on_push().verdict, hub.release().verdict) == ("pass", "pass")


def test_a_pull_request_that_fixes_a_typo_does_not_launder_a_blocked_piece(hub):
    hub.push({"content/soap.md": post("soap", DEBT.format("tpyo"))})
    assert hub.on_push().verdict == "blocked"
    pull = merge(hub, {"content/soap.md": None, "content/bars.md": post("soap", DEBT.format("typo"))})
    assert (hub.on_push().verdict, hub.release().verdict) == ("blocked", "blocked")
    assert "answers for its old faults too" in hub.own_comment(pull)
    merge(hub, {"content/bars.md": post("soap")})
    assert (hub.on_push().verdict, hub.release().verdict) == ("pass", "pass")


def test_a_piece_pushed_straight_does_not_choose_its_exam(hub):
    hub.on_push()
    hub.push({"content/bread.md": post("bread", front="audit: {profile: newsletter}\n")})
    assert "exam-changed" in [finding["rule"] for finding in hub.on_push().pieces["content/bread.md"]["findings"]]


def test_two_merges_at_once_lose_no_seal_in_whichever_order_they_run(hub):
    hub.on_push()
    pulls = [hub.open({f"content/{topic}.md": post(topic)}) for topic in ("bike", "kite")]
    for pull in pulls:
        hub.on_pull(pull)
    hub.squash(pulls[0])
    earlier = hub.tip("main")
    hub.squash(pulls[1])
    later = hub.on_push()
    assert later.pieces == {}
    assert "sealed by their pull request: 2" in later.summary
    assert hub.fire("push", {}, earlier).verdict == "pass"
    assert hub.release().verdict == "pass"


def test_two_pull_requests_that_resemble_each_other_are_approved_after_the_merge(empty_hub):
    hub = empty_hub
    release = (PROJECT / "workflows/release.yml").read_text()
    by_hand = re.sub(r"  workflow_run:.*\n(    .*\n)+", "", release)
    hub.push(hub.policy() | {".github/workflows/release.yml": release, ".github/workflows/by-hand.yml": by_hand})
    pulls = [hub.open({f"content/{topic}.md": near_post(topic)}) for topic in ("bike", "kite")]
    assert [hub.on_pull(pull).verdict for pull in pulls] == ["pass", "pass"]
    for pull in pulls:
        hub.squash(pull)
    job = hub.on_push()
    assert (job.verdict, hub.release().verdict) == ("review", "blocked")
    assert "Judged after the merge" in hub.own_comment(pulls[0])
    wrong_line = hub.comment(pulls[1], "editor", "/content-audit approve nothing")
    assert (hub.on_comment(wrong_line).verdict, hub.api.dispatches) == ("review", [])
    again = hub.on_comment(hub.comment(pulls[1], "editor", "\n".join(map(hub.offered, pulls))))
    assert hub.api.dispatches == [("release.yml", "main")]
    assert (again.event, again.verdict, hub.release().verdict) == ("push", "pass", "pass")
    assert "content-audit: pass" in hub.own_comment(pulls[0])


def test_an_expired_or_foreign_artifact_only_costs_another_audit(hub, model):
    merge(hub, {audits.PATH: audits.piece()})
    genuine = hub.api.artifacts[-1]
    hub.api.artifacts.append(genuine | {"id": 1, "zip": b"not a zip"})
    genuine["expired"] = True
    assert (hub.on_push().verdict, len(model.requests)) == ("pass", 2)


def test_a_seal_by_a_key_that_is_not_trusted_is_not_taken(hub, model):
    trusted = hub.secrets
    hub.repo.run("keygen", hub.folder / "other")
    hub.secrets = {"CONTENT_AUDIT_KEY": (hub.folder / "other/seal.key").read_text()}
    merge(hub, {audits.PATH: audits.piece()})
    hub.secrets = trusted
    assert (list(hub.on_push().pieces), len(model.requests)) == ([audits.PATH], 2)


def test_seals_that_cannot_be_kept_fail_the_job(hub):
    hook = hub.api.origin / "hooks/pre-receive"
    hook.write_text("#!/bin/sh\nexit 1\n")
    hook.chmod(0o755)
    job = hub.on_push()
    assert job.verdict == "error"
    assert "contents: write" in job.log


def test_with_no_key_a_push_is_still_checked_be_it_the_first_or_forced(hub):
    hub.secrets = {}
    first = hub.tip("main")
    job = hub.on_push()
    assert (list(job.pieces), hub.tip("content-audit-seals")) == (["content/bread.md"], "")
    assert "no seal was kept" in job.summary
    hub.push({"content/kite.md": post("kite")})
    hub.push({"content/soap.md": post("soap", DEBT.format("typo"))}, start=first)
    job = hub.on_push()
    assert (job.verdict, list(job.pieces)) == ("blocked", ["content/soap.md"])


def test_a_merge_of_parts_needs_them_all(hub):
    hub.push({"content/bike.md": post("bike")})
    part = hub.fire("workflow_dispatch", {}, workflow="archive.yml", shard="1/2")
    assert (list(part.artifacts), len(part.pieces)) == (["content-audit-informe-part-1"], 1)
    for parts, cause in ((part.folder, "missing parts: 2/2"), (hub.folder / "none", "no parts")):
        job = hub.fire("workflow_dispatch", {}, workflow="archive.yml", command="merge", shard="", parts=parts)
        assert job.verdict == "error"
        assert cause in json.loads((job.folder / "failure.json").read_text())["cause"]


def test_the_weekly_run_fails_when_a_model_stops_answering(hub, model):
    model.steps = [{"ready": True}, 404]
    assert hub.fire("schedule", {}, workflow="models.yml").verdict == "pass"
    job = hub.fire("schedule", {}, workflow="models.yml")
    assert job.code == 1
    assert "scripted" in job.summary


def test_the_token_budget_is_for_the_whole_run_however_many_pushes_it_completes(hub, model):
    answer = audits.auditor()
    model.steps = [lambda request: Answer(answer(request), usage={"input_tokens": 90_000, "output_tokens": 100})]
    hub.push(hub.policy(f'[audit]\ngenerator = "scripted"\n[limits]\ntoken_budget = 90_000\n{model.config()}'))
    for path in (audits.PATH, "content/more/chair.md"):
        hub.push({path: audits.piece()})
    job = hub.on_push()
    assert (job.verdict, len(model.requests)) == ("error", 1)
    assert "token budget is spent" in job.summary


def test_a_review_that_was_pushed_straight_is_told_how_to_be_cleared(hub):
    hub.on_push()
    hub.push({"content/bike.md": near_post("bike")})
    assert "content-audit approve PIECE" in hub.on_push().summary
    assert hub.repo.run("approve", "content/bike.md", "--reason", "A second part").code == 0
    hub.push({})
    assert (hub.on_push().verdict, hub.release().verdict) == ("pass", "pass")
