"""The policy: the configuration and the files that it names, all read from one tree."""

import dataclasses
import os
import posixpath
import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import filterfalse
from pathlib import Path
from typing import Any, cast

from content_audit.core.config.model_references import check_model_names
from content_audit.core.config.root import CONFIG_NAME, CONFIG_VERSION, Config, Override
from content_audit.core.errors import AuditError
from content_audit.core.messages import Language, known_language, tr
from content_audit.core.records import KeyPath, RecordError, build, field_types, to_json
from content_audit.core.result import GATES
from content_audit.formats.structured import Structured, load_toml
from content_audit.formats.structured.values import merged
from content_audit.repo.paths import glob_matcher, is_markdown, other_suffixes_in, outside_error
from content_audit.repo.tree import Tree, file_digest
from content_audit.site.piece import digest_of
from content_audit.site.policy_files import names_a_file, schema_files, with_extended
from content_audit.text.decoding import decode

# The Markdown files that are no pieces when the configuration has no `include`.
_PROJECT_FILES = frozenset(
    f"{name}.md"
    for name in (
        *("README", "readme", "Readme", "LEEME", "README.es", "README.en", "CHANGELOG", "CHANGES", "HISTORY"),
        *("CONTRIBUTING", "CODE_OF_CONDUCT", "SECURITY", "SUPPORT", "GOVERNANCE", "LICENSE", "LICENCE", "NOTICE"),
        *("AUTHORS", "CONTRIBUTORS", "MAINTAINERS", "TODO", "AGENTS", "CLAUDE", "GEMINI", "SKILL"),
        *("PULL_REQUEST_TEMPLATE", "ISSUE_TEMPLATE"),
    )
)
_TOOL_FOLDERS = frozenset(
    (".github", ".gitlab", ".gitea", ".claude", ".cursor", ".vscode", ".obsidian", ".changeset", ".trash", ".venv")
) | {"node_modules"}
_GENERATOR_FOLDERS = ("archetypes/", "themes/")


class Policy:
    def __init__(self, tree: Tree, config: Config, file: Structured | None = None) -> None:
        self.tree = tree
        self._file = file
        self.config = config
        self._include = glob_matcher(config.include) if config.include else _is_content
        self._other_formats = [(glob, ends) for glob in config.include or () if (ends := other_suffixes_in(glob))]
        self._exclude = glob_matcher(config.exclude) if config.exclude else None
        self._by_overrides: dict[tuple[int, ...], Config] = {(): config}
        self.variants = [config, *(self._overridden((n,)) for n in range(len(config.overrides)))]
        """The configuration, then the same under each override."""
        self._topics = {_clean(variant.duplicates.topics or "") for variant in self.variants}

    @classmethod
    def load(cls, tree: Tree, on_language: Callable[[Language], None] = lambda _: None) -> "Policy":
        """`on_language` is told the policy's language early, so that a run can word the policy's errors in it."""
        if not tree.exists(CONFIG_NAME):
            on_language("en")
            return cls(tree, Config())
        file = load_toml(decode(CONFIG_NAME, tree.read(CONFIG_NAME)))
        on_language(known_language(file.data.get("language")))
        file.refuse_newer(CONFIG_VERSION)
        file = with_extended(tree, file)
        on_language(known_language(file.data.get("language")))
        try:
            policy = cls(tree, file.build(Config), file)
            on_language(policy.config.language)
            check_model_names(policy.variants)
        except RecordError as error:
            raise file.error(error.keys, error.cause, error.fix) from None
        return policy

    def error(self, keys: KeyPath, cause: str, fix: str) -> AuditError:
        """About a setting, at the file and line that give it."""
        return self._file.error(keys, cause, fix) if self._file else AuditError(cause, fix=fix, path=CONFIG_NAME)

    def includes(self, path: str) -> bool:
        """By its path alone. `Site.is_piece` has the last word."""
        return not path.startswith("../") and bool(self.included((path,)))

    def included(self, paths: Iterable[str]) -> list[str]:
        """Those of the paths below the root that `includes` takes. Every commit asks it of the whole archive."""
        is_page = self._is_page if self._other_formats else is_markdown
        markdown = [path for path in paths if path[-3:] == ".md" or is_page(path)]
        taken = filterfalse(self._topics.__contains__, filter(self._include, markdown))
        return list(filterfalse(self._exclude, taken) if self._exclude else taken)

    def _is_page(self, path: str) -> bool:
        named = (path.endswith(ends) and glob_matcher((glob,))(path) for glob, ends in self._other_formats)
        return is_markdown(path) or any(named)

    def may_reach(self, folder: str) -> bool:
        """False when no path below the folder can be a piece, so that nobody needs to walk it."""
        globs = (_clean(glob).lstrip("/") for glob in self.config.include or (".",))
        starts = ("" if glob == "." else re.split(r"[*?\[{]", glob)[0] for glob in globs)
        return any(f"{folder}/".startswith(start) or start.startswith(f"{folder}/") for start in starts)

    @staticmethod
    def looks_like_content(path: str) -> bool:
        """Whether it would be a piece with no configuration."""
        return is_markdown(path) and _is_content(path)

    def config_for(self, path: str) -> Config:
        return self._overridden(self._overrides_for(path))

    def profile_for(self, path: str, chosen: str | None) -> str:
        """An override beats the piece's own choice, which beats the default."""
        imposed = any("profile" in self.config.overrides[n].audit for n in self._overrides_for(path))
        return self.config_for(path).audit.profile if imposed or not chosen else chosen

    def is_outside(self, name: str) -> bool:
        """Whether a name that may leave the repository, as `duplicates.also` and `duplicates.topics` may, does."""
        return name.startswith(("~", "/")) or name[1:2] == ":" or not self.tree.contains(_clean(name))

    def place_of(self, name: str) -> Path:
        """Where such a name is on this machine."""
        return self.tree.root / os.path.expanduser(_clean(name))  # noqa: PTH111 - Path's raises with no home folder.

    def read(self, name: str) -> bytes:
        path = _clean(name)
        if not self.tree.contains(path):
            raise outside_error(name, CONFIG_NAME)
        if not self.tree.exists(path):
            raise AuditError(
                tr("names `{name}`, which is not there", name=name),
                fix=tr("Write the path from the configuration's folder, and commit the file with the configuration."),
                path=CONFIG_NAME,
            )
        return self.tree.read(path)

    @cached_property
    def named_files(self) -> set[str]:
        names = (name for variant in self.variants for name in _policy_files(Config, variant))
        named = {_clean(name) for name in names if "." in name or "/" in name}
        named -= {path for path in self._topics if self.is_outside(path)}
        for schema in {variant.text.schema for variant in self.variants if variant.text.schema}:
            named.update(schema_files(self.tree, _clean(schema)))
        for name, linter in self.config.linters.items():
            from content_audit.site.linter_files import LinterFiles

            named.update(path for path in LinterFiles(name, linter, self.tree).paths if not self.includes(path))
        return named

    @cached_property
    def files(self) -> dict[str, str]:
        """The SHA-256 of each file of the policy. With no configuration, that of an empty one."""
        paths = sorted({CONFIG_NAME, *self.named_files})
        present = (path for path in paths if self.tree.contains(path) and self.tree.exists(path))
        return {CONFIG_NAME: file_digest(b"")} | {path: self.tree.sha256(path) for path in present}

    @property
    def digest(self) -> str:
        return digest_of(self.files)

    def _overrides_for(self, path: str) -> tuple[int, ...]:
        return tuple(n for n, override in enumerate(self.config.overrides) if glob_matcher(override.paths)(path))

    def _overridden(self, numbers: tuple[int, ...]) -> Config:
        if numbers not in self._by_overrides:
            last = numbers[-1]
            earlier = self._overridden(numbers[:-1])
            self._by_overrides[numbers] = _apply(earlier, self.config.overrides[last], ("overrides", last))
        return self._by_overrides[numbers]


def _is_content(path: str) -> bool:
    *folders, name = path.split("/")
    tooling = not _TOOL_FOLDERS.isdisjoint(folders) or path.startswith(_GENERATOR_FOLDERS)
    return not tooling and name not in _PROJECT_FILES


def _clean(name: str) -> str:
    return posixpath.normpath(name.replace("\\", "/"))


def _apply(config: Config, override: Override, keys: KeyPath) -> Config:
    tables = {}
    for gate in GATES:
        if settings := getattr(override, gate):
            table = getattr(config, gate)
            try:
                tables[gate] = build(type(table), merged(to_json(table), settings))
            except RecordError as error:
                raise RecordError((*keys, gate, *error.keys), error.problem, error.fix) from None
    # The later setting wins, in whichever of the two tables it stands.
    earlier = {rule: setting for rule, setting in config.rules.items() if rule not in override.text.get("severity", ())}
    return dataclasses.replace(config, **tables, rules=earlier | override.rules)


def _policy_files(kind: Any, value: Any) -> Iterator[str]:
    if dataclasses.is_dataclass(value):
        for name, field_kind in field_types(cast(Any, type(value))).items():
            yield from _policy_files(field_kind, getattr(value, name))
    elif isinstance(value, tuple | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _policy_files(kind, item)
    elif isinstance(value, str) and names_a_file(kind):
        yield value
