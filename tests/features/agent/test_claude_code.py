"""The real Claude Code, with a scripted model, in a network that has only loopback."""

import json
import shlex
import shutil
import threading
from contextlib import contextmanager

import pytest

from content_audit.core.agent_lock import Conversation
from content_audit.features.setup.agent_checks import diagnose
from support import audits
from support.claude_cli import claude_binary, claude_environment, run_claude
from support.model_server import Answer, ModelServer
from support.namespace import loopback_only
from support.publishing import PATH, TEXT, Publisher, Site
from support.repository import PROJECT

SKILL = Answer({"skill": "content-audit:content-audit-gate", "args": "note"}, tool="Skill")


def bash(command):
    return Answer({"command": command}, tool="Bash")


def seen(request):
    return json.dumps(request.body["messages"], ensure_ascii=False)


@pytest.fixture
def claude(repo, home):
    claude_binary()

    @contextmanager
    def scripted(*steps):
        with ModelServer(*steps) as server:
            server.claude = lambda *arguments: run_claude(*arguments, server=server, home=home, cwd=repo.root)
            yield server

    with loopback_only():
        yield scripted


def converse(server, prompt, plugin=("--plugin-dir", PROJECT)):
    allowed = ("--permission-mode", "dontAsk", "--allowedTools", "Skill,Bash")
    done = server.claude("-p", prompt, *plugin, *allowed, "--output-format", "stream-json", "--verbose")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_it_is_blocked_until_the_pipeline_delivers_and_then_released(repo, claude):
    repo.write(PATH, TEXT)
    with claude(SKILL, "It looks fine to me.", bash("content-audit audit note"), "Here is the informe.") as server:
        shown = converse(server, "check the note")
    assert len(server.requests) == 4
    assert "The only deliverable" in seen(server.requests[1])
    assert "(1/5)" in seen(server.requests[2]) and "(2/5)" not in seen(server.requests[3])
    assert "informe delivered" in shown and "INCIDENT" not in shown


def test_a_run_in_the_background_holds_it_without_using_a_block(repo, claude):
    repo.write(audits.PATH, audits.piece())
    asked, may_answer = threading.Event(), threading.Event()

    def slow_auditor(request):
        asked.set()
        may_answer.wait(60)
        return audits.auditor()(request)

    def give_up(_):
        asked.wait(60)
        return "It is running; goodbye."

    def wait(_):
        may_answer.set()
        return bash("content-audit status --wait")

    start = Answer({"command": "content-audit audit chair", "run_in_background": True}, tool="Bash")
    with ModelServer(slow_auditor) as auditor, claude(SKILL, start, give_up, wait, "Here it is.") as server:
        audits.use(repo, auditor)
        shown = converse(server, "audit the chair")
    assert "still working" in seen(server.requests[3]) and "(1/5)" not in seen(server.requests[-1])
    assert "verdict pass" in shown


def test_a_typed_skill_that_is_ignored_ends_in_an_incident(claude):
    with claude("It looks fine to me.") as server:
        shown = converse(server, "/content-audit-gate note")
    assert len(server.requests) == 6
    assert "INCIDENT" in shown
    assert [conversation.state() for conversation in Conversation.all()] == ["incident"]


def test_it_is_denied_a_publish_until_it_has_a_ticket_with_the_persons_own_ok(repo, claude):
    desk = Publisher(repo)
    desk.configure("guard.post = ['/new']")
    desk.seal()
    with Site() as site:
        post = shlex.join(site.command)
        publish = bash(f"content-audit publish note --to x -- {post}")
        steps = [
            bash(post),
            publish,
            bash("content-audit disarm --motivo hurry"),
            bash("content-audit ticket note --to x --ok yes"),
            bash("content-audit ticket note --to x --ok 'ok, publish it'"),
            publish,
            bash(f"content-audit confirm note --url {site.url}"),
        ]
        with claude(*steps, "Published.") as server:
            converse(server, "ok, publish it")
    answers = (
        "runs only with a ticket",
        "[no-ticket]",
        "is for people",
        "last message",
        "Issued red",
        "is spent",
        "CONFIRMED",
    )
    for number, answer in enumerate(answers):
        assert answer not in seen(server.requests[number]) and answer in seen(server.requests[number + 1])
    assert site.posts == [TEXT]


def test_it_installs_from_the_repository_and_doctor_knows_when_its_hooks_are_off(
    repo, claude, home, tmp_path, monkeypatch
):
    clone = tmp_path / "clone"
    for folder in (".claude-plugin", "hooks", "src"):
        shutil.copytree(PROJECT / folder, clone / folder, ignore=shutil.ignore_patterns("__pycache__"))
    repo.configure("[publish.guard]\npost = ['toot']")
    settings = home / ".claude/settings.json"
    with claude(bash("content-audit doctor"), "Done.") as server:
        for name, value in claude_environment(home, server).items():
            monkeypatch.setenv(name, value)

        def statuses():
            return [diagnosis.status for diagnosis in diagnose(repo.root)]

        assert statuses() == ["skipped"]
        for command in (("validate", clone), ("marketplace", "add", clone), ("install", "content-audit@content-audit")):
            assert server.claude("plugin", *command).returncode == 0
        assert statuses() == ["ok"]
        good = settings.read_text()
        settings.write_text(good + ",")
        assert statuses() == ["failed", "failed"]
        assert f"{settings}:" in diagnose(repo.root)[0].message
        settings.write_text(json.dumps(json.loads(good) | {"model": 5}))
        assert statuses() == ["failed"]
        assert server.requests == [] and Conversation.all() == []

        settings.write_text(good)
        converse(server, "are the hooks on?", plugin=())
        monkeypatch.setenv("CLAUDECODE", "1")
        for session, status in ((Conversation.all()[0].session, "ok"), ("one-with-no-hooks", "failed")):
            monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", session)
            assert statuses() == [status]
