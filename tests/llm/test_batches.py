import pytest

from content_audit.core.errors import AuditError
from content_audit.llm.errors import BudgetError, ExhaustedError, ModelError, OutageError
from support.asking import BAD, GOOD, brief, validate
from support.model_server import Answer, ModelServer, failure


@pytest.fixture(autouse=True)
def dummy_key(home, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy-key")


def by_piece(request):
    """The piece `hard` needs a second iteration, and `hopeless` never passes."""
    piece = request.prompt.split("Piece ")[1].split(".")[0]
    wrong = piece == "hopeless" or (piece == "hard" and "failed_checks" not in request.prompt)
    return (BAD if wrong else GOOD) | {"piece": piece}


def audit_all(desk, server, pieces, config="", progress=None, **options):
    models = desk.open(config + server.config(provider="anthropic", retries=1), batch=True, **options)

    def one(piece):
        try:
            return models.ask("scripted", brief(f"Piece {piece}.", piece_id=piece), validate).document["piece"]
        except ModelError as error:
            return type(error)

    return models.map(one, pieces, progress)


def sizes(server):
    return [len(batch) for batch in server.batches]


def test_each_round_is_one_batch_at_half_price(desk):
    pieces = ["a", "hard", "b", "c", "d", "hopeless"]
    with ModelServer(by_piece) as server:
        assert audit_all(desk, server, pieces) == [*pieces[:-1], ExhaustedError]
    assert sizes(server) == [6, 2]
    assert [(spend.requests, spend.cost_usd) for spend in desk.models.spend()] == [(8, pytest.approx(8 * 0.0015))]
    assert [event["event"] for event in desk.events("hard/audit")] == ["request", "validation"] * 2


@pytest.mark.parametrize("options", [{}, {"sealed_answer": {}.get}], ids=["local key", "trusted key"])
def test_an_interrupted_run_resumes_without_paying_again(desk, options):
    polls = []

    def interrupt(*_):
        if polls:
            raise KeyboardInterrupt

    with ModelServer(by_piece) as server:
        server.on_poll = lambda: "ended" if len(server.batches) == 1 else polls.append(1) or "in_progress"
        with pytest.raises(KeyboardInterrupt):
            audit_all(desk, server, ["a", "hard"], progress=interrupt, **options)
        server.on_poll = lambda: "ended"
        assert audit_all(desk, server, ["a", "hard"], **options) == ["a", "hard"]
    assert sizes(server) == [2, 1]


def test_a_batch_that_cannot_be_read_now_is_resumed_later(desk):
    with ModelServer(by_piece) as server:
        server.on_poll = lambda: "ended" if len(server.batches) == 1 else failure(503)
        assert audit_all(desk, server, ["hard"]) == [OutageError]
        server.on_poll = lambda: "ended"
        assert audit_all(desk, server, ["hard"]) == ["hard"]
    assert sizes(server) == [1, 1]


def test_a_batch_that_is_gone_is_sent_again(desk):
    with ModelServer(by_piece) as server:
        server.on_poll = lambda: failure(404)
        assert audit_all(desk, server, ["a"]) == [OutageError]
        server.on_poll = lambda: failure(404) if len(server.batches) == 1 else "ended"
        assert audit_all(desk, server, ["a"]) == ["a"]
    assert sizes(server) == [1, 1]


def test_a_piece_that_failed_gets_fresh_answers_in_the_next_run(desk):
    with ModelServer(BAD, BAD, by_piece) as server:
        assert audit_all(desk, server, ["a"]) == [ExhaustedError]
        assert audit_all(desk, server, ["a"]) == ["a"]


@pytest.mark.parametrize(
    ("step", "result"),
    [
        (Answer(error="expired"), "a"),
        (failure(529, kind="overloaded_error"), "a"),
        (Answer("{", stop="max_tokens"), "a"),
        (Answer(error="canceled"), OutageError),
    ],
)
def test_results_that_are_no_answer(desk, step, result):
    with ModelServer(step, by_piece) as server:
        assert audit_all(desk, server, ["a"]) == [result]


def test_the_budget_limits_what_enters_a_batch(desk):
    with ModelServer(by_piece) as server:
        results = audit_all(desk, server, ["a", "b", "c"], "limits = {token_budget = 700, concurrency = 1}\n")
    assert results == ["a", "b", BudgetError] and sizes(server) == [2]


def test_nested_work_shares_a_batch_and_other_providers_are_asked_once(desk):
    with ModelServer(GOOD) as claude, ModelServer(GOOD) as plain:
        config = claude.config("claude", "anthropic") + plain.config("plain")
        models = desk.open(config, batch=True, sealed_answer={}.get)
        models.map(lambda p: models.map(lambda name: models.ask(name, brief(p), validate), ["plain", "claude"]), "ab")
        assert models.ask("claude", brief("Outside any map."), validate).document == GOOD
    assert (sizes(claude), len(plain.requests)) == ([2, 1], 2)
    assert "`plain` takes no batches" in models.notices()[0]


def test_batch_with_no_model_that_takes_one_is_refused(desk):
    with pytest.raises(AuditError, match="takes batches"):
        desk.open('[models.m]\nprovider = "claude-code"', batch=True)
