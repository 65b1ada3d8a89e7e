import json

import pytest

from content_audit.llm.errors import OutageError, RefusedError, TooLongError
from support.asking import GOOD, KEYED_SCHEMA, LIST_SCHEMA, brief, picture
from support.model_server import Answer, ModelServer, Raw, failure


def local(server, **settings):
    return server.config(provider="openai", **settings)


def test_the_keyed_schema_is_enforced_and_explained_and_openais_key_stays_home(desk, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "dummy-key")
    with ModelServer(GOOD) as server:
        assert desk.ask(local(server)).document == GOOD
    (request,) = server.requests
    assert request.body["response_format"]["json_schema"] == {"name": "answer", "strict": True, "schema": KEYED_SCHEMA}
    assert set(request.body) == {"model", "messages", "response_format"}
    assert "keyed form" in request.prompt and "authorization" not in request.headers
    assert desk.models.spend()[0].cost_usd is None


@pytest.mark.parametrize("path", ["", "/", "/v1/", "/v1/chat/completions"])
def test_the_endpoint_may_be_written_in_any_usual_way(desk, path):
    with ModelServer(GOOD) as server:
        desk.ask(local(server, endpoint=server.url + path))
    assert server.requests[0].path == "/v1/chat/completions"


def test_key_limit_pictures_and_a_reported_cost(desk, monkeypatch):
    monkeypatch.setenv("ROUTER_KEY", "dummy-key")
    with ModelServer(Answer(GOOD, usage={"prompt_tokens": 300, "completion_tokens": 9, "cost": 0.25})) as server:
        config = local(server, key_variable="ROUTER_KEY", vision=True, max_output_tokens=500)
        desk.ask(config, brief(pictures=(picture(),)))
    (request,) = server.requests
    assert (request.headers["authorization"], request.body["max_tokens"]) == ("Bearer dummy-key", 500)
    assert request.body["messages"][1]["content"][1]["image_url"]["url"].startswith("data:image/png;base64,")
    assert desk.models.spend()[0].cost_usd == 0.25


@pytest.mark.parametrize(
    ("step", "error"),
    [
        (Answer(GOOD, stop="length"), TooLongError),
        (failure(400, "request (5000 tokens) is too big", "exceed_context_size_error"), TooLongError),
        (Answer(GOOD, stop="content_filter"), RefusedError),
        (Answer("", extra={"refusal": "I cannot."}), RefusedError),
        (Raw(200, {"choices": []}), OutageError),
        (Raw(200, {"error": {"code": 402, "message": "no credits"}}), OutageError),
    ],
)
def test_a_final_failure_ends_at_once(desk, step, error):
    with ModelServer(step, GOOD) as server, pytest.raises(error):
        desk.ask(local(server))
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    "step",
    [
        Raw(200, {"choices": [{"error": {"code": 502, "message": "upstream"}, "message": {"content": "{"}}]}),
        failure(400, "response_format is not supported"),
        failure(503, "Loading model"),
    ],
)
def test_a_passing_failure_costs_no_iteration(desk, step):
    with ModelServer(step, GOOD) as server:
        assert desk.ask(local(server)).iterations == 1


@pytest.mark.parametrize("read", [4096, 2050, 1500])
def test_a_server_that_cuts_the_piece_in_silence_is_caught(desk, read):
    usage = {"prompt_tokens": read, "completion_tokens": 5}
    with ModelServer(Answer(GOOD, usage=usage)) as server, pytest.raises(TooLongError, match=f"only {read} tokens"):
        desk.ask(local(server), brief("palabra " * 2000))


def test_a_piece_whose_length_only_looks_cut_is_accepted(desk):
    first, second = (Answer(GOOD, usage={"prompt_tokens": read, "completion_tokens": 1}) for read in (4096, 4160))
    with ModelServer(first, second) as server:
        assert desk.ask(local(server), brief("palabra " * 2000)).document == GOOD
    assert server.requests[1].body["max_tokens"] == 1
    assert desk.models.spend()[0].input_tokens == 4096 + 4160


def test_claude_behind_a_router_gets_the_schema_that_it_compiles(desk):
    with ModelServer(GOOD) as server:
        desk.ask(local(server, model="anthropic/claude-sonnet-5.6"))
    assert server.requests[0].body["response_format"]["json_schema"]["schema"] == LIST_SCHEMA


def routed(message):
    raw = json.dumps({"error": {"type": "invalid_request_error", "message": message}})
    return Raw(400, {"error": {"code": 400, "message": "Provider returned error", "metadata": {"raw": raw}}})


def test_a_router_passes_on_its_providers_reason(desk):
    with ModelServer(routed("For 'string' type, property 'maxLength' is not supported"), GOOD) as server:
        assert desk.ask(local(server)).document == GOOD
    assert "response_format" not in server.requests[1].body and "keyed form" in server.requests[1].prompt
    with ModelServer(routed("the image is damaged")) as server, pytest.raises(RefusedError, match="image is damaged"):
        desk.ask(local(server), brief("Another piece."))


def test_an_absurd_token_count_is_ignored(desk):
    with ModelServer(Answer(GOOD, usage={"prompt_tokens": 10**400, "completion_tokens": 5})) as server:
        desk.ask(local(server) + "price = {input = 1, output = 1}")
    assert desk.models.spend()[0].cost_usd < 1
