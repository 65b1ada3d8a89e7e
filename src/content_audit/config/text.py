from dataclasses import dataclass


@dataclass(frozen=True)
class WordRule:
    pattern: str
    message: str | None = None
    use: str | None = None


@dataclass(frozen=True)
class TextConfig:
    banned: tuple[str | WordRule, ...] = ()
    discouraged: tuple[str | WordRule, ...] = ()
