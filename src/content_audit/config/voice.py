from dataclasses import dataclass


@dataclass(frozen=True)
class VoiceConfig:
    pass
