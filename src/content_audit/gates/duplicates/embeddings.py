"""Sentence vectors from a model on a hub or in a folder, cached by content."""

import base64
import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from content_audit.core.cache import Cache, content_key
from content_audit.core.errors import AuditError
from content_audit.core.messages import tr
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
            found = self._model.encode(list(sentences), normalize_embeddings=True, show_progress_bar=False)
            # Rounded before use, so that the answer is the same from the model and from the cache.
            data = np.asarray(found, dtype="<f2").tobytes()
            self._cache.put("embeddings", key, base64.b64encode(data).decode())
        return np.frombuffer(data, dtype="<f2").astype(np.float64).reshape(len(sentences), -1)

    @cached_property
    def _identity(self) -> str:
        files = sorted(self._folder.rglob("*")) if self._folder else []
        return content_key(*(disk_digest(file) for file in files if file.is_file())) if files else self._name

    @cached_property
    def _model(self) -> Any:
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")
        os.environ.setdefault("TRANSFORMERS_VERBOSITY", "error")
        from sentence_transformers import SentenceTransformer

        # The hub, the loaders and torch each raise their own kinds of error.
        try:
            return SentenceTransformer(str(self._folder or self._name), device="cpu", local_files_only=True)
        except Exception as error:
            if self._folder:
                raise self._unloadable(error) from None
        try:
            return SentenceTransformer(self._name, device="cpu")
        except Exception as error:
            raise self._unloadable(error) from None

    def _unloadable(self, error: Exception) -> AuditError:
        cause = str(error).strip().partition("\n")[0]
        return AuditError(
            tr("cannot load the model `{name}`: {cause}", name=self._name, cause=cause),
            fix=tr("Check the network, or set `duplicates.semantic_model` to a folder that holds the model."),
        )
