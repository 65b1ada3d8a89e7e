"""The plumbing against a real model. How well it judges is for `calibrate` to say."""

import pytest

from content_audit.core.result import FailedCheck
from content_audit.llm.errors import ExhaustedError, ModelError, TooLongError
from content_audit.llm.probe import probe_models
from support.asking import Desk, brief, validate

SCHEMA = {
    "type": "object",
    "additionalProperties": False,
    "required": ["quote"],
    "properties": {"quote": {"type": "string", "maxLength": 60}},
}
QUOTING = brief("The kiln was cold on Monday.", instructions="Copy the piece into `quote`.", keyed_schema=SCHEMA)


@pytest.fixture
def desk(tmp_path):
    return Desk(tmp_path)


def config(url, provider="openai", more=""):
    return f'[models.local]\nprovider = "{provider}"\nmodel = "local"\nendpoint = "{url}"\n{more}\n'


def test_a_second_iteration_fits_the_schema_and_is_reused(desk, llama):
    seen = []

    def refuse_the_first(answer):
        seen.append(answer)
        return answer, [FailedCheck("quote", "evidencia_no_hallada", "Quote it again.")] if len(seen) == 1 else []

    answer = desk.open(config(llama)).ask("local", QUOTING, refuse_the_first)
    (spend,) = desk.models.spend()
    assert answer.iterations == 2 and [list(document) for document in seen] == [["quote"]] * 2
    assert spend.requests == 2 and spend.input_tokens > 200 and spend.output_tokens > 0
    assert desk.open(config(llama)).ask("local", QUOTING, refuse_the_first).reused


def test_a_piece_beyond_the_context_is_an_error(desk, llama):
    with pytest.raises(TooLongError, match="too long"):
        desk.ask(config(llama), brief("kiln " * 6000), "local")


def test_an_answer_that_is_cut_is_an_error(desk, llama):
    with pytest.raises(TooLongError, match="room"):
        desk.ask(config(llama, more="max_output_tokens = 2"), QUOTING, "local")


def test_the_sdk_reaches_it_and_an_unenforced_answer_does_not_pass(desk, llama, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "dummy-key")
    models = desk.open(config(llama, "anthropic", "max_output_tokens = 40"))
    with pytest.raises((ExhaustedError, TooLongError)):
        models.ask("local", brief("The kiln was cold.", schema=SCHEMA), validate, max_iter=1)
    assert models.spend()[0].output_tokens > 0


def test_the_probe_tells_a_model_that_answers_from_one_that_cannot_see(desk, llama):
    blind = config(llama, more="vision = true\nretries = 0").replace("models.local", "models.blind")
    answers, fails = probe_models(desk.policy(config(llama) + blind))
    assert answers.error is None and isinstance(fails.error, ModelError) and "image" in fails.error.cause
