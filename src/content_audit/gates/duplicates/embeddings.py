"""Sentence vectors from a model on a hub or in a folder, cached by content."""

import base64
import os
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import RemoteEntryNotFoundError
from numpy.typing import NDArray

from content_audit.core.cache import Cache, content_key
from content_audit.core.errors import AuditError
from content_audit.core.extras import how_to_install
from content_audit.core.messages import tr
from content_audit.gates.duplicates.bert import Array, Bert
from content_audit.repo.tree import disk_digest

Vectors = NDArray[np.float64]


class Embedder:
    """The model is loaded only when a text is not in the cache."""

    def __init__(self, name: str, root: Path, cache: Cache) -> None:
        folder = root / os.path.expanduser(name)  # noqa: PTH111 - Path.expanduser raises with no home folder.
        self._name = name
        self._folder = folder if folder.is_dir() else None
        self._cache = cache

    def vectors(self, sentences: Sequence[str]) -> Vectors:
        """One row of length 1 for each sentence."""
        key = content_key(self._identity, *sentences)
        if stored := self._cache.get("embeddings", key):
            data = base64.b64decode(stored)
        else:
            found = self._encode(list(sentences))
            # Rounded before use, so that the answer is the same from the model and from the cache.
            data = (found / np.linalg.norm(found, axis=1, keepdims=True)).astype("<f2").tobytes()
            self._cache.put("embeddings", key, base64.b64encode(data).decode())
        return np.frombuffer(data, dtype="<f2").astype(np.float64).reshape(len(sentences), -1)

    @cached_property
    def _identity(self) -> str:
        files = sorted(self._folder.rglob("*")) if self._folder else []
        return content_key(*(disk_digest(file) for file in files if file.is_file())) if files else self._name

    @cached_property
    def _encode(self) -> Callable[[list[str]], Array]:
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
        os.environ.setdefault("HF_HUB_VERBOSITY", "error")
        os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
        # The hub and each loader raise their own kinds of error.
        try:
            if bert := Bert.load(self._file):
                return bert.encode
            if find_spec("sentence_transformers"):
                from sentence_transformers import SentenceTransformer

                model = SentenceTransformer(str(self._folder or self._name), device="cpu")
                return partial(model.encode, show_progress_bar=False)
        except Exception as error:
            raise self._unloadable(error) from None
        raise AuditError(
            tr("`{name}` is no BERT sentence model in safetensors, so it needs PyTorch", name=self._name),
            fix=how_to_install("semantic-torch"),
        )

    def _file(self, name: str) -> Path | None:
        """A model that is already downloaded needs no network."""
        if self._folder:
            return self._folder / name if (self._folder / name).is_file() else None
        model = self._name if "/" in self._name else f"sentence-transformers/{self._name}"
        if (known := try_to_load_from_cache(model, name)) is not None:
            return Path(known) if isinstance(known, str) else None
        try:
            return Path(hf_hub_download(model, name))
        except RemoteEntryNotFoundError:
            return None

    def _unloadable(self, error: Exception) -> AuditError:
        cause = str(error).strip().partition("\n")[0]
        return AuditError(
            tr("cannot load the model `{name}`: {cause}", name=self._name, cause=cause),
            fix=tr("Check the network, or set `duplicates.semantic_model` to a folder that holds the model."),
        )
