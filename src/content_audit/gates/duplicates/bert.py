"""Runs a BERT sentence-transformers model with numpy.

PyTorch would do the same, but on Linux it installs 5 GB with its CUDA libraries. Neither it nor ONNX Runtime has a
current build for every platform that the hook runs on.
"""

import json
from collections.abc import Callable, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file
from tokenizers import Tokenizer

Array = NDArray[np.float32]
Fetch = Callable[[str], Path | None]
"""Gives one of the model's files, or None if it has no such file."""


class Bert:
    def __init__(self, config: dict[str, Any], tokenizer: Tokenizer, weights: dict[str, Array]) -> None:
        self._config = config
        self._tokenizer = tokenizer
        self._weights = weights

    @classmethod
    def load(cls, fetch: Fetch) -> "Bert | None":
        """None for any other kind of model."""

        def settings(name: str) -> Any:
            return json.loads(file.read_bytes()) if (file := fetch(name)) else {}

        steps = [module["type"].rpartition(".")[2] for module in settings("modules.json")]
        config, pooling = settings("config.json"), settings("1_Pooling/config.json")
        options = settings("sentence_bert_config.json")
        modes = [key for key, is_on in pooling.items() if key.startswith("pooling_mode") and is_on]
        is_plain = (
            steps in (["Transformer", "Pooling"], ["Transformer", "Pooling", "Normalize"])
            and (config.get("model_type"), config.get("hidden_act")) == ("bert", "gelu")
            and config.get("position_embedding_type", "absolute") == "absolute"
            and (modes == ["pooling_mode_mean_tokens"] or pooling.get("pooling_mode") == "mean")
            and not options.get("do_lower_case")
        )
        if not (is_plain and (words := fetch("tokenizer.json")) and (weights := fetch("model.safetensors"))):
            return None
        tokenizer = Tokenizer.from_file(str(words))
        tokenizer.no_padding()
        tokenizer.enable_truncation(options.get("max_seq_length") or config["max_position_embeddings"])
        return cls(
            config, tokenizer, {name: each.astype("f4", copy=False) for name, each in load_file(weights).items()}
        )

    def encode(self, sentences: Sequence[str]) -> Array:
        """The mean of each sentence's token vectors. All the tokens are rows of one matrix, so nothing is padded."""
        tokens = [encoding.ids for encoding in self._tokenizer.encode_batch(list(sentences))]
        order = sorted(range(len(tokens)), key=lambda number: len(tokens[number]))
        lengths = [len(tokens[number]) for number in order]
        table = {
            kind: self._weights[f"embeddings.{kind}_embeddings.weight"] for kind in ("word", "position", "token_type")
        }
        rows = table["word"][np.concatenate([tokens[number] for number in order])] + table["token_type"][0]
        rows += table["position"][np.concatenate([np.arange(length) for length in lengths])]
        rows = self._normalise(rows, "embeddings")
        for number in range(self._config["num_hidden_layers"]):
            rows = self._layer(rows, lengths, f"encoder.layer.{number}")
        means = np.array([part.mean(0) for part in np.split(rows, np.cumsum(lengths)[:-1])])
        return means[np.argsort(order)]

    def _layer(self, rows: Array, lengths: list[int], name: str) -> Array:
        attended = self._attend(rows, lengths, f"{name}.attention.self")
        rows = self._normalise(
            rows + self._linear(attended, f"{name}.attention.output.dense"), f"{name}.attention.output"
        )
        wide = _gelu(self._linear(rows, f"{name}.intermediate.dense"))
        return self._normalise(rows + self._linear(wide, f"{name}.output.dense"), f"{name}.output")

    def _attend(self, rows: Array, lengths: list[int], name: str) -> Array:
        heads, start, attended = self._config["num_attention_heads"], 0, []
        width = rows.shape[1] // heads
        projected = [self._linear(rows, f"{name}.{part}") for part in ("query", "key", "value")]
        for length, same in groupby(lengths):
            end = start + length * len(list(same))
            query, key, value = (each[start:end].reshape(-1, length, heads, width).swapaxes(1, 2) for each in projected)
            scores = query @ key.swapaxes(2, 3) / width**0.5
            shares = np.exp(scores - scores.max(-1, keepdims=True))
            attended.append((shares / shares.sum(-1, keepdims=True) @ value).swapaxes(1, 2).reshape(end - start, -1))
            start = end
        return np.concatenate(attended)

    def _linear(self, rows: Array, name: str) -> Array:
        return rows @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]

    def _normalise(self, rows: Array, name: str) -> Array:
        spread = np.sqrt(rows.var(1, keepdims=True) + self._config["layer_norm_eps"])
        standard: Array = (rows - rows.mean(1, keepdims=True)) / spread
        return standard * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def _gelu(rows: Array) -> Array:
    """The usual approximation by tanh, since numpy has no error function."""
    curve: Array = np.tanh(rows * (0.7978846 + 0.0356774 * rows * rows))
    return 0.5 * rows * (1 + curve)
