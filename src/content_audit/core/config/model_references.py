"""Checks that every key that names a model names one that is configured."""

from collections.abc import Iterator, Sequence

from content_audit.core.config.council import COUNCIL
from content_audit.core.config.root import Config
from content_audit.core.messages import did_you_mean, tr
from content_audit.core.records import KeyPath, RecordError


def check_model_names(variants: Sequence[Config]) -> None:
    """Takes the configuration, then the same under each override. Raises `RecordError`."""
    models = variants[0].models
    for name in models.keys() & {"rules", "auto", COUNCIL}:
        raise RecordError(("models", name), tr("this name is reserved"))
    for keys, name, built_in in _references(variants):
        if name not in (known := (*models, *built_in)):
            raise RecordError(
                keys,
                tr("there is no model called `{name}`", name=name),
                did_you_mean(name, known) or tr("Add [models.{name}].", name=name),
            )


def _references(variants: Sequence[Config]) -> Iterator[tuple[KeyPath, str, tuple[str, ...]]]:
    """Each key that names a model, the name, and the names that need no entry there."""
    config = variants[0]
    council = (COUNCIL,) if config.council.members else ()
    for n, variant in enumerate(variants):
        table: KeyPath = ("overrides", n - 1) if n else ()
        yield (*table, "audit", "generator"), variant.audit.generator, ("rules", "auto", *council)
        if variant.facts.judge is not None:
            yield (*table, "facts", "judge"), variant.facts.judge, ("auto",)
    yield from ((("routing", "ladder", n), name, ()) for n, name in enumerate(config.routing.ladder))
    yield from ((("council", *keys), name, ("auto",)) for keys, name in config.council.references())
    for name, model in config.models.items():
        if model.fallback:
            yield ("models", name, "fallback"), model.fallback, ()
