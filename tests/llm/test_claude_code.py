"""The real Claude Code CLI, in a namespace with nothing but a scripted server."""

import json
import os
from contextlib import contextmanager

import pytest

from content_audit.llm.errors import OutageError, RefusedError, TooLongError
from support.asking import GOOD, LIST_SCHEMA, brief, picture
from support.claude_cli import claude_binary, claude_environment
from support.model_server import Answer, ModelServer, failure
from support.namespace import loopback_only

CONFIG = '[models.scripted]\nprovider = "claude-code"\nretries = 0\n'


def structured(document):
    return Answer(document, tool="StructuredOutput")


@pytest.fixture
def serving(home, monkeypatch):
    claude_binary()

    @contextmanager
    def serve(*steps):
        with loopback_only(), ModelServer(*steps) as server:
            for name, value in claude_environment(home, server).items():
                monkeypatch.setenv(name, value)
            yield server

    return serve


def test_it_gets_the_brief_and_nothing_else(desk, serving, home, monkeypatch):
    outside = desk.root / "outside.txt"
    outside.write_text("A private note.")
    (desk.root / "CLAUDE.md").write_text("Project instructions.")
    (home / ".claude").mkdir()
    (home / ".claude/CLAUDE.md").write_text("Personal instructions.")
    hook = {"hooks": [{"type": "command", "command": f"touch {home}/hooked"}]}
    (home / ".claude/settings.json").write_text(json.dumps({"hooks": {"SessionStart": [hook], "Stop": [hook]}}))
    monkeypatch.chdir(desk.root)
    with serving(structured(GOOD), "done") as server:
        answer = desk.ask(CONFIG + 'effort = "low"', brief(f"Mira @{outside} ahora.", pictures=(picture(),)))
    request = server.requests[0]
    assert answer.document == GOOD and not (home / "hooked").exists()
    assert [(tool["name"], tool["input_schema"]) for tool in request.body["tools"]] == [
        ("StructuredOutput", LIST_SCHEMA)
    ]
    assert "Judge the piece." in request.prompt and f"@{outside}" in request.prompt
    assert not any(text in request.prompt for text in ("A private note", "Project instr", "Personal instr"))
    assert "image" in [block["type"] for block in request.body["messages"][0]["content"]]
    (spend,) = desk.models.spend()
    assert spend.model == "claude-sonnet-5-6" and spend.input_tokens >= 1000 and spend.cost_usd > 0


@pytest.mark.parametrize("wrong", ["I would rather not.", structured({"ok": "maybe"})], ids=["prose", "bad tries"])
def test_a_bad_answer_costs_an_iteration(desk, serving, wrong):
    with serving(lambda request: structured(GOOD) if "failed_checks" in request.prompt else wrong):
        assert desk.ask(CONFIG).iterations == 2


@pytest.mark.parametrize(
    ("step", "error"),
    [
        (failure(529, kind="overloaded_error"), OutageError),
        (failure(400, "prompt is too long: 1000001 tokens > 1000000 maximum", "invalid_request_error"), TooLongError),
        (Answer("No.", stop="refusal"), RefusedError),
        (Answer("Let me", stop="max_tokens"), TooLongError),
    ],
)
def test_an_api_failure_is_no_answer_whatever_its_subtype(desk, serving, step, error):
    with serving(step), pytest.raises(error):
        desk.ask(CONFIG)


def test_it_says_when_nobody_is_logged_in(desk, serving, monkeypatch):
    with serving(GOOD), pytest.raises(OutageError) as raised:
        monkeypatch.delenv("ANTHROPIC_API_KEY")
        desk.ask(CONFIG)
    assert "log in" in raised.value.fix


def test_it_says_when_claude_is_not_installed(desk, monkeypatch):
    monkeypatch.setenv("PATH", os.fspath(desk.root))
    with pytest.raises(OutageError, match="not on the PATH"):
        desk.ask(CONFIG)


def test_a_login_is_used_though_a_key_is_in_the_environment(desk, serving, monkeypatch):
    with serving(structured(GOOD), "done") as server:
        monkeypatch.setenv("CLAUDE_CODE_OAUTH_TOKEN", "dummy-login")
        desk.ask(CONFIG)
    headers = server.requests[0].headers
    assert (headers["authorization"], headers.get("x-api-key")) == ("Bearer dummy-login", None)
