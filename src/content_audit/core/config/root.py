"""The whole configuration, and its overrides by path."""

from dataclasses import field
from typing import Any

from content_audit.core.config.audit import AuditConfig
from content_audit.core.config.council import CouncilConfig
from content_audit.core.config.duplicates import DuplicatesConfig
from content_audit.core.config.facts import FactsConfig
from content_audit.core.config.linters import LinterConfig, check_linter_names
from content_audit.core.config.media import MediaConfig
from content_audit.core.config.models import LimitsConfig, ModelConfig, RoutingConfig
from content_audit.core.config.network import NetworkConfig
from content_audit.core.config.publish import PublishConfig
from content_audit.core.config.reading import ReadingConfig
from content_audit.core.config.rules import RuleSetting, check_settings
from content_audit.core.config.site import SiteConfig
from content_audit.core.config.text import TextConfig
from content_audit.core.config.value_types import PolicyFile
from content_audit.core.config.voice import VoiceConfig
from content_audit.core.frozen import frozen
from content_audit.core.messages import Language, tr
from content_audit.core.result import GateName

CONFIG_NAME = "content-audit.toml"
CONFIG_VERSION = 1


@frozen
class Approver:
    login: str
    """The GitHub login, and the name that the informe shows."""
    key: PolicyFile | None = None
    """The public key file, for `content-audit approve`."""


@frozen
class SealConfig:
    trusted: tuple[PolicyFile, ...] = ()
    """Public key files whose seals count. Keep a retired key here for as long as its seals should."""
    branch: str = "content-audit-seals"
    """The branch that keeps seals after a merge."""


@frozen
class Override:
    """Settings of any gate, for some paths only. Later overrides win."""

    paths: tuple[str, ...]
    """Globs of the pieces that it applies to."""
    duplicates: dict[str, Any] = field(default_factory=dict)
    """Keys of `[duplicates]`."""
    text: dict[str, Any] = field(default_factory=dict)
    """Keys of `[text]`."""
    facts: dict[str, Any] = field(default_factory=dict)
    """Keys of `[facts]`."""
    media: dict[str, Any] = field(default_factory=dict)
    """Keys of `[media]`."""
    audit: dict[str, Any] = field(default_factory=dict)
    """Keys of `[audit]`."""
    rules: dict[str, RuleSetting] = field(default_factory=dict)
    """Severities, as in `rules`."""

    def __post_init__(self) -> None:
        check_settings(self.rules)


@frozen
class Config:
    version: int = CONFIG_VERSION
    """The version of this file's format."""
    extends: tuple[PolicyFile, ...] = ()
    """Other configuration files in the repository, whose settings apply where this one gives none."""
    enforce: bool = True
    """False: the hook and the Action's check report, and never fail. Verdicts, seals and the release do not change."""
    language: Language = "en"
    """Of messages and the informe."""
    include: tuple[str, ...] | None = None
    """Globs of the pieces. Without it, every Markdown file except repository housekeeping."""
    exclude: tuple[str, ...] = ()
    """Globs to leave out."""
    require: tuple[GateName, ...] = ()
    """Gates that must have run in full."""
    approvers: tuple[Approver, ...] = ()
    """Who may clear a review. Empty: anyone with write access."""
    rules: dict[str, RuleSetting] = field(default_factory=dict)
    """Another severity for a rule of any gate, by its id. `"vale/*"` stands for all of that linter's."""
    site: SiteConfig = field(default_factory=SiteConfig)
    reading: ReadingConfig = field(default_factory=ReadingConfig)
    duplicates: DuplicatesConfig = field(default_factory=DuplicatesConfig)
    text: TextConfig = field(default_factory=TextConfig)
    linters: dict[str, LinterConfig] = field(default_factory=dict)
    facts: FactsConfig = field(default_factory=FactsConfig)
    media: MediaConfig = field(default_factory=MediaConfig)
    audit: AuditConfig = field(default_factory=AuditConfig)
    models: dict[str, ModelConfig] = field(default_factory=dict)
    network: NetworkConfig = field(default_factory=NetworkConfig)
    limits: LimitsConfig = field(default_factory=LimitsConfig)
    routing: RoutingConfig = field(default_factory=RoutingConfig)
    council: CouncilConfig = field(default_factory=CouncilConfig)
    voice: VoiceConfig = field(default_factory=VoiceConfig)
    publish: PublishConfig = field(default_factory=PublishConfig)
    seal: SealConfig = field(default_factory=SealConfig)
    overrides: tuple[Override, ...] = ()

    def __post_init__(self) -> None:
        if self.include == ():
            raise ValueError(tr("`include` is empty, so nothing is a piece"))
        check_settings(self.rules)
        check_linter_names(self.linters)

    def setting_of(self, rule: str) -> RuleSetting | None:
        """The severity that the configuration gives a rule, if it gives one."""
        if "/" not in rule:
            return self.rules.get(rule) or self.text.severity.get(rule)
        settings = {name.lower(): setting for name, setting in (self.text.severity | self.rules).items()}
        return settings.get(rule.lower()) or settings.get(f"{rule.lower().partition('/')[0]}/*")
