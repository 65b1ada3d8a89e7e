import itertools
import re
import shlex
import time

import pytest

from support import audits
from support.model_server import Answer, ModelServer
from support.repository import PROJECT

DAY = 24 * 3600
RUNGS = ("small", "medium", "large")
_titles = itertools.count()


@pytest.fixture
def server():
    with ModelServer(audits.auditor()) as running:
        yield running


@pytest.fixture
def site(repo, server):
    configure(repo, server)
    repo.write(audits.PATH, audits.piece())
    repo.commit()
    return repo


@pytest.fixture
def clock(monkeypatch):
    days = [0]
    monkeypatch.setattr("content_audit.core.clock.time", lambda: time.time() + days[0] * DAY)
    return days


def configure(repo, server, routing="", allowed=()):
    price = {"input": 1, "output": 1}
    models = (
        server.config(n, endpoint=f"{server.url}/{n}", retries=0, price=price, confidential=n in allowed) for n in RUNGS
    )
    repo.configure(f'audit.generator = "auto"\n[routing]\nladder = {list(RUNGS)}\n{routing}\n{"".join(models)}')


def rung(site, task):
    return site.run("route", task, "--format", "json").json["model"]


def judge(site, task, verdict, times=1):
    for _ in range(times):
        assert site.run("route", "outcome", task, verdict).code == 0


def audit(site, server, *steps, aspect="gancho", options=""):
    """Audits a piece that no model has seen, and says which rung was asked."""
    server.steps, server.requests = list(steps) or [audits.auditor()], []
    site.write(audits.PATH, audits.piece(title=f"{audits.TITLE} {next(_titles)}", options=options))
    site.run("audit", audits.PATH, aspect)
    return server.requests[0].path.strip("/")


def test_each_class_starts_on_its_rung_and_no_model_is_asked(site, server):
    tasks = {"titulo": "small", "edicion": "medium", "facts": "medium", "todo": "large", "rewrite": "large"}
    assert {task: rung(site, task) for task in tasks} == tasks
    assert rung(site, "audit:titulo") == "small" and rung(site, "all") == "large"
    assert "stays on the top rung" in site.run("route", "oferta").out
    assert not server.requests


def test_two_failures_in_a_row_move_that_task_alone_up(site, server):
    assert [audit(site, server, *steps) for steps in (["No."], [], ["No."], [503], ["No."], [])] == ["small"] * 5 + [
        "medium"
    ]
    assert rung(site, "titulo") == "small"
    assert "up to `medium`, after 2 failures" in site.run("route", "gancho").out


def test_five_clean_results_move_down_and_a_repair_is_not_clean(site, server):
    configure(site, server, 'classes = {gancho = "B"}')
    audit(site, server)
    audit(site, server, "No.", audits.auditor())
    assert [audit(site, server) for _ in range(6)] == ["medium"] * 5 + ["small"]


@pytest.mark.parametrize("task", ["facts", "todo", "rewrite"])
def test_only_classes_a_and_b_move_down(site, task):
    judge(site, task, "bad", 2)
    judge(site, task, "good", 6)
    assert rung(site, task) == "large"


def test_a_reversal_freezes_the_rule_for_thirty_days(site, clock):
    judge(site, "edicion", "good", 5)
    assert rung(site, "edicion") == "small"
    judge(site, "edicion", "bad", 2)
    clock[0] = 29
    judge(site, "edicion", "good", 5)
    assert rung(site, "edicion") == "medium" and "Frozen until" in site.run("route", "edicion").out
    clock[0] = 31
    judge(site, "edicion", "good", 4)
    assert rung(site, "edicion") == "medium" and "Frozen" not in site.run("route", "edicion").out
    judge(site, "edicion", "good")
    assert rung(site, "edicion") == "small"


def test_a_persons_verdict_replaces_the_validators(site, server):
    for _ in range(2):
        assert audit(site, server) == "small"
        assert "Recorded for `small` on `chair`: bad" in site.run("route", "outcome", "gancho", "bad").out
    assert rung(site, "gancho") == "medium"
    site.run("route", "outcome", "gancho", "good", "--piece", "chair")
    assert rung(site, "gancho") == "small"


def test_many_failures_in_one_run_move_one_rung(site, server):
    configure(site, server, 'classes = {todo = "A"}')
    server.steps = ["No."]
    for number in range(4):
        site.write(f"content/{number}.md", audits.piece(f"Text {number}."))
    site.check("--only", "audit")
    assert {request.path for request in server.requests} == {"/small"} and rung(site, "todo") == "medium"


def test_a_change_of_rung_does_not_reopen_an_accepted_audit(site, server):
    configure(site, server, 'classes = {todo = "A"}')
    assert site.check(audits.PATH).code == 0
    judge(site, "todo", "bad", 2)
    again = site.check(audits.PATH)
    assert (rung(site, "todo"), again.code, len(server.requests)) == ("medium", 0, 1)
    assert [answer["model"] for answer in again.pieces[audits.PATH]["answers"]] == ["small"]


def test_trying_the_bottom_rung_by_flag_does_not_answer_for_the_top(site, server):
    site.run("audit", audits.PATH, "oferta", "--generator", "small")
    site.run("audit", audits.PATH, "oferta")
    assert [path for path, _ in itertools.groupby(request.path for request in server.requests)] == ["/small", "/large"]


def test_a_confidential_piece_takes_the_nearest_rung_that_may_see_it(site, server):
    secret = "audit: {confidential: true}\n"
    configure(site, server, allowed=["medium"])
    assert [audit(site, server, aspect=aspect, options=secret) for aspect in ("gancho", "oferta")] == ["medium"] * 2
    configure(site, server)
    server.requests = []
    refused = site.run("audit", audits.PATH, "cierre")
    assert refused.code == 2 and "confidential" in refused.out + refused.err and not server.requests


def test_status_shows_the_ladder_the_rules_and_the_last_week(site, server, clock):
    def paid(request):
        return Answer(audits.auditor()(request), usage={"input_tokens": 9000, "output_tokens": 1000})

    judge(site, "titulo", "bad", 2)
    clock[0] = 8
    audit(site, server, paid)
    audit(site, server, paid)
    judge(site, "gancho", "bad")
    status, text = site.run("route", "status", "--format", "json").json, site.run("route", "status").out
    assert [(step["name"], step["tasks"][-1]) for step in status["ladder"]][:2] == [
        ("small", "gancho"),
        ("medium", "titulo"),
    ]
    assert [(rule["task"], rule["model"]) for rule in status["learned"]] == [("titulo", "medium")]
    (week,) = status["last_week"]
    assert [week[key] for key in ("task", "runs", "clean", "failed", "by_people", "cost_usd")] == [
        "gancho",
        2,
        1,
        1,
        1,
        0.02,
    ]
    assert all(part in text for part in ("up to `medium`", "$0.0200", status["record"]))


def test_the_record_can_live_elsewhere_and_survives_a_torn_line(site, monkeypatch, home):
    monkeypatch.setenv("CONTENT_AUDIT_ROUTING_RECORD", "~/routing.jsonl")
    judge(site, "titulo", "bad")
    with (home / "routing.jsonl").open("ab") as file:
        file.write(b'[1]\n\xff\n{"version": 1, "id": "torn')
    judge(site, "titulo", "bad")
    assert rung(site, "titulo") == "medium"


def test_a_record_that_cannot_be_written_does_not_stop_an_audit(site, monkeypatch):
    monkeypatch.setenv("CONTENT_AUDIT_ROUTING_RECORD", str(site.root / "content-audit.toml/record"))
    run = site.check(audits.PATH)
    assert run.code == 0 and "routing record" in run.json["notices"][0]
    assert site.run("route", "outcome", "titulo", "bad").code == 2


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("titluo", "`titulo`"),
        ("stauts", "`status`"),
        ("outcome titulo", "`good` or `bad`"),
        ("outcome titulo maybe", "`good` or `bad`"),
        ("outcome titulo bad --piece nobody", "no run"),
        ("titulo bad", "only `route outcome`"),
    ],
)
def test_a_mistake_is_explained(site, words, said):
    run = site.run("route", *words.split())
    assert run.code == 2 and said in run.err


def test_without_a_ladder_it_names_the_setting(repo):
    run = repo.run("route", "status")
    assert run.code == 2 and "[routing] ladder" in run.err


def test_the_example_in_the_docs_runs(repo):
    page = (PROJECT / "docs/routing.md").read_text(encoding="utf-8")
    repo.configure(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1])
    steps = re.search(r"```console\n(.*?)```", page, re.DOTALL)[1].split("$ content-audit ")[1:]
    for command, _, output in (step.partition("\n") for step in steps):
        assert repo.run(*shlex.split(command)).out == output
    assert steps
