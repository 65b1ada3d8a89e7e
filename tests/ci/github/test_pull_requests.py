import json

import pytest

from support import audits
from support.github_site import near_post, post

BAD = post("bike", "\nPure synergy.\n")


def test_the_comment_is_updated_in_place_and_says_what_changed(hub):
    pull = hub.open({"content/bike.md": BAD})
    for n in range(3):
        hub.comment(pull, "reader", f"Remark {n}")
    job = hub.on_pull(pull)
    assert job.verdict == "blocked"
    assert "synergy" in job.summary
    assert "synergy" in hub.own_comment(pull)
    assert f"[the informe]({hub.api.url}/artifact)" in hub.own_comment(pull)

    first = hub.api.pulls[pull]["head"]["sha"]
    hub.update(pull, {"content/bike.md": post("bike")})
    for _ in range(2):
        assert hub.on_pull(pull).verdict == "pass"
        assert f"Since the last push (`{first[:7]}`)\n\n1 resolved, 0 new, 0 still open." in hub.own_comment(pull)


def test_a_comment_that_only_looks_like_ours_is_left_alone(hub):
    pull = hub.open({"content/bike.md": BAD})
    lookalike = hub.comment(pull, "reader", "<!-- content-audit:content-audit -->\nAll fine")
    hub.on_pull(pull)
    assert lookalike["body"].endswith("All fine")
    assert "blocked" in hub.own_comment(pull)


def test_a_run_that_finishes_after_a_later_push_does_not_comment(hub):
    pull = hub.open({"content/bike.md": BAD})
    old = hub.on_pull(pull)
    hub.update(pull, {"content/bike.md": post("bike")})
    hub.on_pull(pull)
    assert hub.fire("pull_request", old.payload, old.sha, old.ref).verdict == "blocked"
    assert "content-audit: pass" in hub.own_comment(pull)


@pytest.mark.parametrize(("text", "verdict"), [(post("bike"), "pass"), (BAD, "blocked")])
def test_an_api_that_refuses_everything_does_not_change_the_verdict(hub, text, verdict):
    hub.api.refuse("/repos/", 403)
    job = hub.on_pull(hub.open({"content/bike.md": text}))
    assert job.verdict == verdict
    assert "::warning title=content-audit::The comment was not updated." in job.log


def test_very_many_findings_fit_the_comment_and_leave_room_for_the_approval(hub):
    pull = hub.open({"content/kite.md": post("kite", "\nPure synergy.\n" * 900), "content/bike.md": near_post("bike")})
    assert hub.on_pull(pull).verdict == "blocked"
    assert "The rest does not fit here" in hub.own_comment(pull)
    assert hub.offered(pull)


def test_a_pull_request_with_no_content_passes_in_silence(hub):
    job = hub.on_pull(hub.open({"theme.css": "a {}"}))
    assert (job.verdict, job.pieces, hub.api.comments) == ("pass", {}, [])


def test_the_policy_comes_from_the_base_and_a_change_to_it_is_announced(hub):
    pull = hub.open({"content-audit.toml": 'include = ["nothing/**"]', "content/bike.md": BAD})
    assert hub.on_pull(pull).verdict == "blocked"
    assert "THIS CHANGE EDITS THE POLICY" in hub.own_comment(pull)


def test_the_first_configuration_judges_its_own_pull_request(empty_hub):
    empty_hub.push({"README.md": "A site."})
    pull = empty_hub.open(empty_hub.policy() | {"content/bike.md": BAD})
    assert empty_hub.on_pull(pull).verdict == "blocked"
    assert "judged by the one that it adds" in empty_hub.own_comment(pull)


def test_a_job_that_checked_out_the_base_still_judges_the_pull_request(hub):
    job = hub.on_pull(hub.open({"content/bike.md": BAD}), checkout=hub.tip("main"), persist_credentials=True)
    assert job.verdict == "blocked"


def test_a_long_branch_is_compared_with_what_the_base_gained_since(hub):
    pull = hub.open({"content/bike.md": post("bike")})
    hub.update(pull, {"notes.txt": "more"})
    hub.push({"content/chain.md": post("bike", title="Chains")})
    job = hub.on_pull(pull, comment="false")
    assert (job.verdict, list(job.pieces), hub.api.comments) == ("blocked", ["content/bike.md"], [])


def test_replacements_on_one_line_become_one_suggestion_which_is_made_once(hub):
    pull = hub.open({"content/bike.md": post("bike", "\nUtilize a rag in order to dry it, `año` after año.\n")})
    hub.on_pull(pull)
    hub.update(
        pull, {"content/bike.md": post("bike", "\nFirst.\n\nUtilize a rag in order to dry it, `año` after año.\n")}
    )
    hub.on_pull(pull)
    (made,) = hub.api.review_comments
    assert (made["path"], made["line"]) == ("content/bike.md", 7)
    assert made["body"].endswith("```suggestion\nUse a rag to dry it, `año` after año.\n```")


def test_nothing_is_suggested_outside_the_diff(hub):
    body = "\nWe utilize oil.\n" + "\nA line.\n" * 6
    hub.push({"content/bike.md": post("bike", body, front="draft: true\n")})
    pull = hub.open({"content/bike.md": post("bike", body + "\nWe utilize grease.\n", front="draft: true\n")})
    assert "::warning" not in hub.on_pull(pull).log
    assert [made["line"] for made in hub.api.review_comments] == [22]


def test_a_root_below_the_top_and_a_site_in_spanish(empty_hub):
    hub = empty_hub
    hub.push(hub.policy(top='language = "es"', root="blog/"))
    pull = hub.open({"blog/content/año.md": post("bike", "\nWe utilize oil.\n")})
    assert "::error file=blog/content/año.md,line=7" in hub.on_pull(pull).log
    assert hub.api.review_comments[0]["path"] == "blog/content/año.md"
    assert "[el informe]" in hub.own_comment(pull)
    hub.update(pull, {"blog/content/año.md": post("bike")})
    assert hub.on_pull(pull, root="blog").verdict == "pass"
    hub.squash(pull)
    assert hub.on_push().pieces == {}
    assert hub.release().verdict == "pass"


def test_a_bad_key_is_an_error_with_its_cause_in_the_artifact_and_the_comment(hub):
    hub.secrets["CONTENT_AUDIT_KEY"] = "not a key"
    job = hub.on_pull(pull := hub.open({"content/bike.md": post("bike")}))
    assert job.verdict == "error"
    assert [file.name for file in job.folder.iterdir()] == ["failure.json"]
    assert "Ed25519" in json.loads((job.folder / "failure.json").read_text())["cause"]
    assert "Ed25519" in hub.own_comment(pull)


def test_a_workflow_command_in_an_error_is_not_obeyed(hub):
    hub.push({"content-audit.toml": '"##[error]x" = 1'})
    job = hub.on_pull(hub.open({"content/bike.md": post("bike")}))
    assert job.verdict == "error"
    assert "error]x" in job.log
    assert "##[" not in job.log


def test_a_fork_is_checked_with_no_model_and_audited_after_the_merge(hub, model):
    pull = hub.open({audits.PATH: audits.piece()}, fork=True)
    job = hub.on_pull(pull)
    assert (job.verdict, model.requests, hub.api.comments) == ("pass", [], [])
    assert "Unsigned" in job.summary
    assert "No model was asked here" in job.summary
    hub.squash(pull)
    assert hub.release().verdict == "blocked"
    assert (hub.on_push().verdict, len(model.requests)) == ("pass", 1)
    assert hub.release().verdict == "pass"


def test_a_fork_that_cannot_meet_require_is_told_the_way_out(hub, model):
    hub.push(hub.policy(f'[audit]\ngenerator = "scripted"\n{model.config()}', top='require = ["audit"]'))
    job = hub.on_pull(hub.open({audits.PATH: audits.piece()}, fork=True))
    assert job.verdict == "review"
    assert "push these commits to a branch" in job.summary


def test_a_branch_is_judged_whole_on_its_first_push_and_after_a_forced_one(hub):
    hub.push({"content/bike.md": BAD}, "topic")
    assert hub.on_push("topic").verdict == "blocked"
    hub.push({"content/kite.md": post("kite")}, "topic")
    assert hub.on_push("topic").verdict == "blocked"
    hub.push({"content/soap.md": post("soap")}, "topic", start=hub.tip("main"))
    job = hub.on_push("topic")
    assert (job.verdict, list(job.pieces)) == ("pass", ["content/soap.md"])


def test_a_merge_group_honours_the_approvals_of_everything_in_the_queue(hub):
    ahead, behind = hub.open({"content/bike.md": near_post("bike")}), hub.open({"content/kite.md": post("kite")})
    hub.on_pull(ahead)
    assert hub.on_queue(ahead, behind).verdict == "review"
    hub.comment(ahead, "editor", hub.offered(ahead))
    job = hub.on_queue(ahead, behind)
    assert (job.verdict, list(job.pieces)) == ("pass", ["content/bike.md", "content/kite.md"])


def test_outside_actions_the_command_says_what_to_use(repo):
    run = repo.run("github", "check")
    assert run.code == 2
    assert "check --base" in run.err


def test_a_forks_invented_quote_is_blocked_though_no_model_is_asked(hub):
    hub.push(hub.policy("[facts]\nverify_sources = true\n"))
    dossier = "points: [{id: a, quote: The chain lasts for ever., url: maker.txt}]\n"
    files = {"content/kite.md": post("kite"), "content/kite.dossier.yml": dossier, "content/maker.txt": "It rusts.\n"}
    job = hub.on_pull(hub.open(files, fork=True))
    assert [each["rule"] for each in job.pieces["content/kite.md"]["findings"] if each["severity"] == "block"] == [
        "quote-not-in-source"
    ]
