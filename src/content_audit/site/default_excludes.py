"""The Markdown files that are no pieces when the configuration has no `include`."""

_HOUSEKEEPING_NAMES = frozenset(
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


def is_not_housekeeping(path: str) -> bool:
    *folders, name = path.split("/")
    tooling = not _TOOL_FOLDERS.isdisjoint(folders) or path.startswith(_GENERATOR_FOLDERS)
    return not tooling and name not in _HOUSEKEEPING_NAMES
