import json
import os
import threading
import time

import pytest

from content_audit.core.agent_lock import Conversation, log_path
from content_audit.features.agent.run_status import reporting_to_lock
from support.hooks import Harness

PIECE = "content/ep2.md"


@pytest.fixture
def agent(repo, monkeypatch):
    repo.write(PIECE, "---\ntitle: A wobbly chair\n---\nScrape the old glue and clamp it overnight.\n")
    harness = Harness(repo.root)
    harness.enter(monkeypatch)
    return harness


def state(repo):
    return [lock["state"] for lock in repo.run("status", "--format", "json").json["conversations"]]


def logged():
    return [json.loads(line) for line in log_path().read_text(encoding="utf-8").splitlines()]


def test_a_conversation_that_never_used_the_skill_is_free_and_unmarked(repo, agent):
    agent.arm("another:not-content-audit-gate")
    repo.run("audit", PIECE)
    assert agent.stop() == {}
    assert Conversation.all() == []


@pytest.mark.parametrize("name", ["content-audit-gate", "content-audit:content-audit-gate"])
def test_the_skill_arms_by_tool_or_typed_and_only_its_own_conversation(repo, name):
    by_tool, typed = Harness(repo.root, "one"), Harness(repo.root, "../two")
    by_tool.arm(name)
    assert typed.stop() == {}
    typed.send("UserPromptExpansion", command_name=name, command_args="ep2")
    assert by_tool.stop()["decision"] == typed.stop()["decision"] == "block"


def test_an_informe_releases_whatever_its_verdict_and_the_person_is_told_which(repo, agent):
    agent.arm()
    assert repo.run("audit", PIECE).code == 3
    assert state(repo) == ["passed"]
    message = agent.stop()["systemMessage"]
    assert "verdict review" in message and message.endswith("informe.json") and PIECE in message
    assert agent.stop() == {}


def test_a_failure_releases_as_exhausted(repo, agent):
    agent.arm()
    assert repo.run("audit", "no-such-piece").code == 2
    assert state(repo) == ["exhausted"]
    assert "no informe" in agent.stop()["systemMessage"]


def test_runs_that_audit_nothing_open_nothing(repo, agent, tmp_path):
    agent.arm()
    repo.commit()
    for command in (
        ("check", PIECE),
        ("check", "--staged"),
        ("audit", PIECE, "--dry-run"),
        ("check", "--out", tmp_path / "o"),
    ):
        repo.run(*command)
        assert state(repo) == ["armed"], command


def test_arming_again_clears_the_mark_and_disowns_a_run_under_way(repo, agent):
    agent.arm()
    repo.run("audit", PIECE)
    with reporting_to_lock() as run:
        agent.arm()
        assert state(repo) == ["armed"]
        run.failed("the model is down")
    assert agent.stop()["decision"] == "block"


def test_five_blocks_and_then_an_incident(repo, agent):
    agent.arm()
    assert [f"({n}/5)" in agent.stop()["reason"] for n in range(1, 6)] == [True] * 5
    assert list(release := agent.stop()) == ["systemMessage"] and "INCIDENT" in release["systemMessage"]
    assert state(repo) == [logged()[-1]["event"]] == ["incident"]


def test_a_working_run_uses_up_no_block_and_can_be_waited_for(repo, agent):
    agent.arm()
    started, may_end = threading.Event(), threading.Event()

    def pipeline():
        with reporting_to_lock() as run:
            started.set()
            may_end.wait()
            run.failed("the model is down")

    threading.Thread(target=pipeline, daemon=True).start()
    started.wait()
    assert all("still working" in agent.stop()["reason"] for _ in range(6))
    threading.Timer(0.3, may_end.set).start()
    (lock,) = repo.run("status", "--wait", "--format", "json").json["conversations"]
    assert (lock["state"], lock["blocks"]) == ("exhausted", 0)


def test_a_killed_run_stops_counting_and_an_old_lock_expires(repo, agent):
    agent.arm()
    conversation = Conversation(agent.session)
    with reporting_to_lock():
        (beat,) = conversation.folder.glob("working-*")
        os.utime(beat, (time.time() - 31,) * 2)
        assert "(1/5)" in agent.stop()["reason"]
    conversation.write("lock", conversation.read("lock") | {"time": time.time() - 7 * 3600})
    assert "expired" in agent.stop()["systemMessage"]


def test_disarming_is_for_people_needs_a_reason_and_is_logged(repo, agent, monkeypatch):
    agent.arm()
    Harness(repo.root, "second").arm()
    assert "is for people" in repo.run("disarm", "--motivo", "done").err
    monkeypatch.delenv("CLAUDE_CODE_SESSION_ID")
    assert repo.run("disarm", "--motivo", " ").code == 2
    assert "several conversations" in repo.run("disarm", "--motivo", "a mistake").err
    assert repo.run("disarm", "--motivo", "a mistake", "--session", "third").code == 2
    repo.write("content-audit.toml", "broken =")
    assert repo.run("disarm", "--motivo", "a mistake", "--session", "conv").code == 0
    assert agent.stop() == {}
    assert (logged()[-1]["event"], logged()[-1]["reason"]) == ("disarmed", "a mistake")
    shown = repo.run("status").out
    assert "second  armed" in shown and "opened by hand: a mistake" in shown
