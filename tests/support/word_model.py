"""A real, tiny BERT on disk. Each word has a random vector, which it shares with its made-up synonym."""

import json
import re

import numpy as np
from safetensors.numpy import save_file
from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

_WIDTH = 64


def in_other_words(text):
    return re.sub(r"\w+", lambda word: f"x{word[0][::-1]}x", text)


def write_word_model(folder, texts):
    words = sorted(set(re.findall(r"\w+", " ".join(texts).lower())))
    numbers = {form: number for number, word in enumerate(words, 1) for form in (word, in_other_words(word))}
    # A vocabulary is saved by number, so each form needs one of its own.
    forms = {"?": 0} | numbers
    tokenizer = Tokenizer(models.WordLevel({form: n for n, form in enumerate(forms)}, unk_token="?"))
    tokenizer.normalizer, tokenizer.pre_tokenizer = normalizers.Lowercase(), pre_tokenizers.Whitespace()

    random = np.random.default_rng(1)
    weights = {
        "embeddings.word_embeddings.weight": random.normal(size=(len(words) + 1, _WIDTH))[list(forms.values())],
        "embeddings.position_embeddings.weight": np.zeros((128, _WIDTH)),
        "embeddings.token_type_embeddings.weight": np.zeros((2, _WIDTH)),
    }
    layer = "encoder.layer.0"
    for name in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        weights |= {f"{name}.LayerNorm.weight": np.ones(_WIDTH), f"{name}.LayerNorm.bias": np.zeros(_WIDTH)}
    attention = [f"attention.{name}" for name in ("self.query", "self.key", "self.value", "output.dense")]
    for name in (*attention, "intermediate.dense", "output.dense"):
        weights[f"{layer}.{name}.weight"] = random.normal(scale=0.02, size=(_WIDTH, _WIDTH))
        weights[f"{layer}.{name}.bias"] = np.zeros(_WIDTH)

    (folder / "1_Pooling").mkdir(parents=True)
    tokenizer.save(str(folder / "tokenizer.json"))
    save_file(weights, folder / "model.safetensors")
    sizes = {"num_hidden_layers": 1, "num_attention_heads": 4, "max_position_embeddings": 128}
    settings = {
        "config.json": {"model_type": "bert", "hidden_act": "gelu", "layer_norm_eps": 1e-12, **sizes},
        "modules.json": [{"type": f"sentence_transformers.models.{step}"} for step in ("Transformer", "Pooling")],
        "1_Pooling/config.json": {"pooling_mode_mean_tokens": True},
    }
    for name, content in settings.items():
        (folder / name).write_text(json.dumps(content))
