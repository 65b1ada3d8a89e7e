"""The real SDK against a scripted server."""

import base64
import io
import threading

import pytest
from PIL import Image

from content_audit.llm.errors import ModelError, OutageError, RefusedError, TooLongError
from content_audit.llm.prompt import Picture
from support.asking import BAD, GOOD, LIST_SCHEMA, brief, picture
from support.episodes import only_programs
from support.model_server import Answer, ModelServer, Raw, failure


@pytest.fixture(autouse=True)
def dummy_key(home, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy-key")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")


def claude(server, **settings):
    return server.config(provider="anthropic", **settings)


def test_each_iteration_is_one_streamed_turn_with_a_stable_cached_prefix(desk, monkeypatch):
    with ModelServer(BAD, Answer(GOOD, thinking='Perhaps {"ok": false}')) as server:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        answer = desk.ask('[models.scripted]\nprovider = "anthropic"\neffort = "low"', brief(pictures=(picture(),)))
    first, second = (request.body for request in server.requests)
    assert answer.document == GOOD
    assert set(first) == {"model", "max_tokens", "system", "messages", "output_config", "stream"}
    assert first["output_config"] == {"effort": "low", "format": {"type": "json_schema", "schema": LIST_SCHEMA}}
    assert first["system"] == second["system"] and "cache_control" in first["system"][0]
    ((before,), (after,)) = ([turn["content"] for turn in body["messages"]] for body in (first, second))
    assert after[:-1] == before and "failed_checks" in after[-1]["text"]
    assert [(block["type"], "cache_control" in block) for block in before] == [
        ("text", False),
        ("image", False),
        ("text", True),
    ]


def test_cached_tokens_are_counted_and_priced(desk):
    usage = {
        "input_tokens": 100,
        "cache_creation_input_tokens": 2000,
        "cache_read_input_tokens": 10_000,
        "output_tokens": 500,
    }
    with ModelServer(Answer(GOOD, usage=usage)) as server:
        desk.ask(claude(server))
    (spend,) = desk.models.spend()
    assert (spend.model, spend.input_tokens, spend.output_tokens) == ("claude-sonnet-5-6", 12_100, 500)
    assert spend.cost_usd == pytest.approx(((100 + 2500 + 1000) * 2 + 500 * 10) / 1e6)


@pytest.mark.parametrize(
    "mishap",
    [
        Answer(GOOD | {"spoilt": 1}, stop="schema_enforcement_failed"),
        Answer(GOOD | {"spoilt": 1}, stop=None),
        Answer(GOOD | {"spoilt": 1}, error="overloaded_error"),
        Raw(200, "", {"Content-Type": "text/event-stream"}),
        Raw(200, "event: ping\n", {"Content-Type": "text/event-stream", "Content-Length": 999}),
        Raw(0),
        *(408, 409, 429, 500, 529),
    ],
    ids=str,
)
def test_a_passing_mishap_is_discarded_and_sent_again_within_the_iteration(desk, mishap):
    with ModelServer(mishap, GOOD) as server:
        answer = desk.ask(claude(server))
    assert (answer.document, answer.iterations, len(server.requests)) == (GOOD, 1, 2)


def test_a_lasting_overload_is_an_outage_that_still_cost_tokens(desk):
    with ModelServer(Answer("{", error="overloaded_error")) as server, pytest.raises(OutageError, match="overloaded"):
        desk.ask(claude(server, retries=2))
    assert [(spend.requests, spend.input_tokens) for spend in desk.models.spend()] == [(3, 3000)]


@pytest.mark.parametrize(
    ("step", "error", "said"),
    [
        (
            Answer(GOOD, stop="refusal", extra={"stop_details": {"type": "refusal", "category": "cyber"}}),
            RefusedError,
            "cyber",
        ),
        (Answer(GOOD, stop="model_context_window_exceeded"), TooLongError, "too long"),
        (Answer(GOOD, stop="pause_turn"), RefusedError, "pause_turn"),
        (Answer(GOOD, stop="stop_sequence"), RefusedError, "stop_sequence"),
        (Answer(GOOD, tool="search"), RefusedError, "tool_use"),
        (Answer(GOOD, stop="not_invented_yet"), RefusedError, "not_invented_yet"),
        (failure(400, "prompt is too long: 1000001 tokens"), TooLongError, "1000001"),
        (failure(400, "Your credit balance is too low"), OutageError, "credit"),
        (401, OutageError, "valid key"),
        (402, OutageError, "402"),
        (404, OutageError, "404"),
        (413, TooLongError, "413"),
        (failure(429, retry_after="3600"), OutageError, "429"),
    ],
)
def test_a_final_failure_ends_at_once(desk, step, error, said):
    with ModelServer(step, GOOD) as server, pytest.raises(error, match=said):
        desk.ask(claude(server))
    assert len(server.requests) == 1


def test_a_cut_answer_gets_more_room_once_and_never_beyond_the_users_limit(desk):
    cut = Answer(GOOD, stop="max_tokens")
    with ModelServer(cut) as server:
        for settings in ({}, {"max_output_tokens": 32_000}):
            with pytest.raises(TooLongError, match="room"):
                desk.ask(claude(server, **settings))
    assert [request.body["max_tokens"] for request in server.requests] == [32_000, 64_000, 32_000]


def test_a_refused_schema_moves_to_the_prompt_visibly(desk, monkeypatch):
    with ModelServer(failure(400, "Schema is too complex for compilation"), GOOD) as server:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.url)
        assert desk.ask('[models.scripted]\nprovider = "anthropic"').iterations == 1
    assert [("output_config" in r.body, "JSON Schema" in r.prompt) for r in server.requests] == [
        (True, False),
        (False, True),
    ]
    assert "schema in the prompt" in desk.models.notices()[0]


def test_a_silent_server_meets_the_deadline(desk):
    released = threading.Event()
    with ModelServer(lambda _: released.wait(30) and GOOD) as server, pytest.raises(OutageError, match="deadline_s"):
        desk.ask(claude(server, deadline_s=0.2))
    released.set()


def test_no_credentials_is_a_message_and_a_token_will_do(desk, monkeypatch):
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    with ModelServer(GOOD) as server:
        with pytest.raises(OutageError, match="no credentials") as raised:
            desk.ask(claude(server))
        assert "ANTHROPIC_API_KEY" in raised.value.fix
        monkeypatch.setenv("ANTHROPIC_AUTH_TOKEN", "dummy-token")
        desk.ask(claude(server))
    assert server.requests[0].headers["authorization"] == "Bearer dummy-token"


def test_a_named_key_variable_is_never_replaced_by_the_default(desk):
    with ModelServer(GOOD) as server, pytest.raises(OutageError, match="WORK_KEY"):
        desk.ask(claude(server, key_variable="WORK_KEY"))
    assert not server.requests


def test_pictures_are_scaled_down_turned_upright_and_stripped(desk):
    exif = Image.Exif()
    exif[0x0112], exif[0x010F] = 6, "Camera"
    shown = (picture((3200, 1600), "jpeg", exif=exif), picture(kind="tiff", mode="CMYK"), picture(mode="RGBA"))
    with ModelServer(GOOD) as server:
        desk.ask(claude(server), brief(pictures=shown))
    sources = [block["source"] for block in server.requests[0].body["messages"][0]["content"] if "source" in block]
    photo, converted, clear = (Image.open(io.BytesIO(base64.b64decode(source["data"]))) for source in sources)
    assert [source["media_type"] for source in sources] == ["image/jpeg", "image/png", "image/png"]
    assert (photo.size, dict(photo.getexif()), converted.size) == ((784, 1568), {}, (64, 36))
    assert clear.getpixel((0, 0)) == (255, 255, 255)


def test_a_broken_picture_is_named(desk):
    with ModelServer(GOOD) as server, pytest.raises(ModelError, match="frame at 0:05"):
        desk.ask(claude(server), brief(pictures=(Picture(b"not a picture", "frame at 0:05"),)))


def test_bedrock_signs_with_static_credentials_and_is_priced(desk, monkeypatch):
    monkeypatch.setenv("AWS_ACCESS_KEY_ID", "dummy-id")
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "dummy-secret")
    with ModelServer(GOOD) as server:
        assert desk.ask(claude(server, cloud="bedrock", region="eu-west-1")).document == GOOD
    (request,) = server.requests
    assert request.path == "/model/global.anthropic.claude-sonnet-5-6/invoke-with-response-stream"
    assert request.headers["authorization"].startswith("AWS4-HMAC-SHA256 Credential=dummy-id/")
    assert desk.models.spend()[0].cost_usd == pytest.approx(0.003)


def test_vertex_takes_a_token_a_region_and_a_project(desk, monkeypatch):
    monkeypatch.setenv("VERTEX_TOKEN", "dummy-token")
    settings = {"cloud": "vertex", "project": "taller", "key_variable": "VERTEX_TOKEN"}
    with ModelServer(GOOD) as server:
        with pytest.raises(OutageError, match="region"):
            desk.ask(claude(server, **settings))
        assert desk.ask(claude(server, region="global", **settings)).document == GOOD
    (request,) = server.requests
    assert request.path.endswith(
        "/projects/taller/locations/global/publishers/anthropic/models/claude-sonnet-5-6:streamRawPredict"
    )
    assert request.headers["authorization"] == "Bearer dummy-token"


@pytest.mark.parametrize("provider", ["anthropic", "openai", "http"])
def test_a_piece_for_this_machine_goes_to_no_proxy(desk, monkeypatch, provider):
    with ModelServer(GOOD) as server, ModelServer(GOOD) as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url)
        desk.ask(server.config(provider=provider))
    assert (len(server.requests), proxy.requests) == (1, [])


@pytest.mark.parametrize("provider", ["anthropic", "openai", "http"])
def test_a_redirect_does_not_take_the_piece_or_the_key_elsewhere(desk, provider):
    with ModelServer(GOOD) as elsewhere:
        moved = Raw(307, "", headers={"Location": f"{elsewhere.url}/v1/messages"})
        with ModelServer(moved) as server, pytest.raises(OutageError, match="307"):
            desk.ask(server.config(provider=provider))
    assert elsewhere.requests == []


def test_a_format_that_pillow_hands_to_another_program_is_not_opened(desk, tmp_path, monkeypatch):
    only_programs(tmp_path / "bin", monkeypatch, gs=f"echo > {tmp_path}/ran")
    with ModelServer(GOOD) as server, pytest.raises(ModelError, match="cannot be read"):
        desk.ask(claude(server), brief(pictures=(picture(kind="eps"),)))
    assert not (tmp_path / "ran").exists()


def test_a_key_for_several_workspaces_is_told_which(desk):
    needs_one = failure(400, "anthropic-workspace-id is required for this key", "invalid_request_error")
    with ModelServer(lambda request: GOOD if "anthropic-workspace-id" in request.headers else needs_one) as server:
        with pytest.raises(OutageError) as raised:
            desk.ask(claude(server))
        assert desk.ask(claude(server, workspace="wrkspc_1")).document == GOOD
    assert "`workspace`" in raised.value.fix
    assert server.requests[-1].headers["anthropic-workspace-id"] == "wrkspc_1"


def test_a_spend_limit_asks_the_fallback(desk):
    spent = failure(400, "You have reached your specified API usage limits.", "invalid_request_error")
    with ModelServer(spent) as main, ModelServer(GOOD) as spare:
        assert desk.ask(claude(main, fallback="spare") + spare.config("spare")).model == "spare"


def test_a_cache_read_has_its_own_price(desk):
    with ModelServer(
        Answer(GOOD, usage={"input_tokens": 0, "output_tokens": 0, "cache_read_input_tokens": 10**6})
    ) as server:
        desk.ask(claude(server) + "price = {input = 10, output = 50, cache_read = 0.25}")
    assert desk.models.spend()[0].cost_usd == 0.25
