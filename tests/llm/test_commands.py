"""Providers, the bill and batches, as the command line shows them."""

import json
import signal
import subprocess
import threading

import pytest

from content_audit.gates.audit import keyed_schema
from support import audits
from support.claude_cli import claude_binary, claude_environment
from support.model_server import Answer, ModelServer
from support.namespace import loopback_only
from support.repository import COMMAND


@pytest.fixture
def site(repo, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy-key")
    repo.write(audits.PATH, audits.piece())
    return repo


def test_the_informe_has_the_bill_and_says_who_stood_in(site, tmp_path):
    with ModelServer(401) as main, ModelServer("No.", audits.auditor()) as spare:
        site.configure(
            'audit.generator = "main"\n'
            + main.config("main", "openai", fallback="spare")
            + spare.config("spare", "anthropic")
        )
        assert site.check("--out", tmp_path / "out").code == 0
    predicate = json.loads((tmp_path / "out/informe.json").read_text())["predicate"]
    bill = [(spend["name"], spend["requests"], spend.get("cost_usd")) for spend in predicate["models"]]
    assert bill == [("main", 1, None), ("spare", 2, 0.006)]
    assert "`spare` was asked in its place" in " ".join(predicate["notices"])
    assert not [path for path in (tmp_path / "out").rglob("*.*") if b"dummy-key" in path.read_bytes()]


def test_a_spent_budget_is_an_error_and_the_next_run_goes_on_from_there(site):
    site.write("content/second.md", audits.piece())
    usage = {"input_tokens": 20_000, "output_tokens": 1000}
    with ModelServer(lambda request: Answer(audits.auditor()(request), usage=usage)) as server:
        site.configure(
            'audit.generator = "scripted"\nlimits = {token_budget = 22_000, concurrency = 1}\n' + server.config()
        )
        runs = [site.check("--only", "audit") for _ in range(2)]
    assert [[piece["verdict"] for piece in run.json["pieces"]] for run in runs] == [["pass", "error"], ["pass", "pass"]]
    assert "token budget" in runs[0].out and len(server.requests) == 2


def test_claude_code_audits_a_piece(site, home, monkeypatch):
    def auditor(request):
        answered = audits.auditor()(request)
        fields = request.body["tools"][0]["input_schema"]["properties"]["checklist"]["items"]["required"]
        listed = [dict.fromkeys(fields, "") | answer | {"id": name} for name, answer in answered["checklist"].items()]
        return Answer(
            {"analisis": answered["analisis"], "checklist": listed, "otros_errores": []}, tool="StructuredOutput"
        )

    claude_binary()
    site.configure('audit.generator = "claude"\nmodels.claude.provider = "claude-code"\n')
    with loopback_only(), ModelServer(auditor) as server:
        run = site.spawn("audit", audits.PATH, env=claude_environment(home, server))
    assert run.code == 0 and len(server.requests) == 1, run.out


def interrupt(site, reached, *arguments):
    # A shell's background job starts with Ctrl-C ignored, and its children would too.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([COMMAND, *arguments], cwd=site.root, stderr=subprocess.PIPE, text=True) as process:
        try:
            assert reached.wait(60)
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130 and "Traceback" not in process.stderr.read()
        finally:
            process.kill()


def test_ctrl_c_does_not_wait_for_an_open_request(site):
    asked, released = threading.Event(), threading.Event()
    with ModelServer(lambda _: asked.set() or (released.wait(120) and 503)) as server:
        audits.use(site, server)
        interrupt(site, asked, "check")
        released.set()


def test_a_batch_resumes_after_ctrl_c(site):
    site.write("content/second.md", audits.piece())
    polled, command = threading.Event(), ("check", "--all", "--only", "audit", "--batch")
    with ModelServer(audits.auditor()) as server:
        audits.use(site, server, provider="anthropic")
        server.on_poll = lambda: polled.set() or "in_progress"
        interrupt(site, polled, *command)
        server.on_poll = lambda: "ended"
        run = site.run(*command, "--format", "json")
    assert run.code == 0 and [len(batch) for batch in server.batches] == [2]
    assert run.json["models"][0]["cost_usd"] == 0.003


def test_doctor_sends_the_schema_of_an_audit(site):
    with ModelServer("{}") as server:
        site.configure(server.config(provider="openai"))
        site.run("doctor", "--models")
    schema = server.requests[0].body["response_format"]["json_schema"]["schema"]
    assert schema == keyed_schema(list(audits.EDITORIAL.points.values()))
