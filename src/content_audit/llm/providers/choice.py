"""Imports only the client that a model needs: Anthropic's SDK alone takes seconds."""

from content_audit.llm.model_names import Model
from content_audit.llm.providers.base import Provider


def open_provider(model: Model) -> Provider:
    match model.config.provider:
        case "anthropic":
            from content_audit.llm.providers.anthropic import Anthropic

            return Anthropic(model)
        case "claude-code":
            from content_audit.llm.providers.claude_code import ClaudeCode

            return ClaudeCode(model)
        case "openai":
            from content_audit.llm.providers.openai import OpenAI

            return OpenAI(model)
        case "http":
            from content_audit.llm.providers.http import Http

            return Http(model)
